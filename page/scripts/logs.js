// The files of a place's log: those that the user chose, or a Sheet's tab as it is now.

import { Trouble } from './status.js';
import { removeAll, store, stored } from './store.js';

/**
 * @typedef {import('./python.js').Log} Log
 * @typedef {{id: string, files: {name: string, data: ArrayBuffer}[]}} Kept
 */

export const EXAMPLE = 'example';
const LATEST = 'latest log';
const MOST_BYTES = Number(document.body.dataset.mostBytes);
const PAST_THE_LIMIT = `past the limit of ${MOST_BYTES >> 20} MB. Save a copy with only the games in it, and open that.`;
const BY_HAND = 'Or download it (File, Download, Microsoft Excel), and choose that file below.';
const NO_SUCH_TAB = `Google has no such Sheet or tab. Open the tab with the games, and copy its link again. ${BY_HAND}`;
// To a page, a Sheet that is not shared looks the same as a request that was blocked.
const UNREAD =
  'The Sheet cannot be read. In Google Sheets, under Share, it must be open to “Anyone with the link”. If it is, then ' +
  `you are offline, or something blocks this page from reaching Google. Put that right, and try again. ${BY_HAND}`;
const UNREAD_BY_A_FRIEND =
  'The group’s Sheet cannot be read. Check that you are online and that nothing blocks Google, and reload this page. ' +
  'If it is no longer shared, ask whoever sent you this address.';

/** @type {Map<string, Promise<Log>>} what has been opened since the page was loaded */
const opened = new Map();
/** @type {Set<string>} the ids of chosen files that have not proved to be a log */
const notKeptYet = new Set();

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join('-');

/** @param {Kept} kept */
function asLog({ id, files }) {
  const copies = files.map(({ name, data }) => new File([data], name));
  return { id, files: copies, isKeeper: true, isASheet: false, name: files[0].name };
}

/**
 * Takes a copy of the files, which may change or go, and returns its id.
 * @param {File[]} files
 */
export async function take(files) {
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    throw new Trouble(`${files.length > 1 ? 'Together, these files are' : `${files[0].name} is`} ${PAST_THE_LIMIT}`);
  }
  const copies = await contentsOf(files).catch(() => {
    throw new Trouble('That cannot be opened. Choose a file that is on this device, and not a folder.');
  });
  const id = newId();
  notKeptYet.add(id);
  opened.set(id, Promise.resolve(asLog({ id, files: copies })));
  return id;
}

/** @param {File[]} files */
const contentsOf = (files) => Promise.all(files.map(async (file) => ({ name: file.name, data: await file.arrayBuffer() })));

/**
 * Keeps the user's own files for next time, in place of the last ones. That is done once for each choice.
 * @param {Log} log
 */
export async function keep({ id, files }) {
  if (notKeptYet.delete(id)) await store(LATEST, { id, files: await contentsOf(files) });
}

/** @returns {Promise<Kept | undefined>} */
export const latestKept = () => stored(LATEST);

export async function removeKept() {
  opened.clear();
  await removeAll();
}

/**
 * @param {import('./place.js').Place} place
 * @param {boolean} isAfresh whether to fetch a Sheet again
 */
export function logOf({ file, sheet, gid, isKeeper = false }, isAfresh = false) {
  const key = file ?? `${sheet} ${gid ?? ''} ${isKeeper}`;
  const known = sheet && isAfresh ? undefined : opened.get(key);
  const log = known ?? (sheet ? fetched(sheet, gid, isKeeper) : file === EXAMPLE ? example() : fromStore(key));
  opened.set(key, log);
  log.catch(() => opened.delete(key));
  return log;
}

async function example() {
  const response = await fetch(new URL('example.csv', import.meta.url)).catch(() => undefined);
  if (!response?.ok) throw new Trouble('The made-up log did not arrive. Check your connection, and reload this page.');
  return asLog({ id: EXAMPLE, files: [{ name: 'A made-up group.csv', data: await response.arrayBuffer() }] });
}

/** @param {string} id */
async function fromStore(id) {
  const kept = await latestKept();
  if (kept?.id !== id) throw new Trouble('That log is no longer in this browser. Choose its file again.');
  return asLog(kept);
}

/**
 * @param {string} sheet
 * @param {string | undefined} gid
 * @param {boolean} isKeeper
 */
async function fetched(sheet, gid, isKeeper) {
  const url = `https://docs.google.com/spreadsheets/d/${sheet}/export?format=csv${gid ? `&gid=${gid}` : ''}`;
  const unread = isKeeper ? new Trouble(UNREAD, url) : new Trouble(UNREAD_BY_A_FRIEND);
  const response = await fetch(url, { credentials: 'omit', cache: 'no-store' }).catch(() => undefined);
  if (response?.status === 400 || response?.status === 404) {
    throw isKeeper ? new Trouble(NO_SUCH_TAB) : unread;
  }
  if (!response?.ok || !response.headers.get('Content-Type')?.startsWith('text/csv')) throw unread;
  const data = await response.blob().catch(() => Promise.reject(unread));
  if (data.size > MOST_BYTES) throw new Trouble(`This tab is ${PAST_THE_LIMIT}`);
  return { id: newId(), files: [new File([data], 'Podrank.csv')], isKeeper, isASheet: true, name: `${sheet}/${gid ?? ''}` };
}
