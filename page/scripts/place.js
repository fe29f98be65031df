// Where the user is: which log, under which settings, on which page. It is the state of an entry in the history.

import { Trouble } from './status.js';

/**
 * @typedef {object} Place
 * @property {string} [file] the id of a chosen log
 * @property {string} [sheet] the id of a Google Sheet
 * @property {string} [gid] and of its tab, if the link gave one
 * @property {boolean} [isKeeper] whether the log was opened from the first page, rather than by an address
 * @property {string[]} settings
 * @property {string[]} [chosen] those of the settings that are no answers
 * @property {string[]} [remembered] the log's settings in the browser's store, when this place was asked for
 * @property {string} page
 * @property {string} [headersKey] under which the answers are remembered
 * @property {number} [scroll]
 */

const SHEET_ID = /^[\w-]{20,}$/;
const SHEET_LINK = /^(?:https?:\/\/)?docs\.google\.com\/(?:a\/[^/]+\/)?spreadsheets\/(?:u\/\d+\/)?d\/([\w-]{20,})/;
const OWN_PATH = /^\/[\w.-]*([?#]|$)/;

/** @type {Place} */
export const START = { settings: [], page: '/' };

/**
 * A file's address is bare, because browsers copy their history to other devices.
 * @param {Place} place
 */
export function addressOf({ sheet, gid, settings, page }) {
  const base = location.href.replace(/#.*/s, '');
  if (!sheet) return base;
  const pairs = [['sheet', sheet], ...(gid ? [['gid', gid]] : []), ...settings.map((line) => ['set', line])];
  return `${base}#${new URLSearchParams(page === '/' ? pairs : [...pairs, ['page', page]])}`;
}

/**
 * Anyone can write an address, so only a well-formed id ever reaches a request.
 * @param {string} address
 * @returns {Place}
 */
export function placeAt(address) {
  const fragment = new URLSearchParams(/#(.*)/s.exec(address)?.[1]);
  const [sheet, gid = '', page = ''] = ['sheet', 'gid', 'page'].map((name) => fragment.get(name) ?? undefined);
  if (sheet === undefined) return START;
  if (!SHEET_ID.test(sheet) || !/^\d*$/.test(gid)) {
    throw new Trouble('This address is cut short or mistyped. Ask for it again, or paste the Sheet’s own link below.');
  }
  return { sheet, gid, settings: fragment.getAll('set'), page: OWN_PATH.test(page) ? page : '/' };
}

/**
 * @param {string} link a Sheet's, or an address for friends whose settings are to be changed
 * @returns {Place}
 */
export function placeOfLink(link) {
  const sheet = SHEET_LINK.exec(link.trim())?.[1];
  const place = sheet ? { ...START, sheet, gid: /.*[#?&]gid=(\d+)/.exec(link)?.[1] } : placeAt(link.trim());
  if (!place.sheet) {
    throw new Trouble('That is not a Sheet’s own link. Open the tab with your games, and copy the browser’s address.');
  }
  return { ...place, page: '/', isKeeper: true };
}
