// What the keeper chose last time. Settings go by the log's name, and answers by its headers.

import { ask } from './python.js';
import { store, stored } from './store.js';

/** @typedef {import('./python.js').Log} Log */

const INTERVIEW = '/questions';

/** @param {Log} log */
const settingsKey = (log) => `settings of ${log.name}`;

/**
 * The first page of a log that has just been chosen, and the key of its headers.
 * @param {Log} log
 */
export async function openAsLastTime(log) {
  /** @type {string[]} */
  const settings = (await stored(settingsKey(log))) ?? [];
  const first = await ask(log, { page: '/', settings });
  /** @type {string[] | undefined} */
  const answers = first.headersKey && (await stored(first.headersKey));
  const reply = answers?.length ? await ask(log, { page: '/', settings: [...settings, ...answers] }) : first;
  return { ...reply, headersKey: first.headersKey };
}

/**
 * The settings of an earlier entry in the history. Back takes back an answer, but not what was chosen in Settings.
 * @param {Log} log
 * @param {import('./place.js').Place} place
 */
export async function settingsOnReturn(log, { page, settings, chosen = [] }) {
  /** @type {string[] | undefined} */
  const latest = log.isKeeper && page !== INTERVIEW ? await stored(settingsKey(log)) : undefined;
  return latest ? [...settings.filter((line) => !chosen.includes(line)), ...latest] : settings;
}

/**
 * An interview that is under way leaves the earlier answers as they are.
 * @param {Log} log
 * @param {import('./python.js').Reply} reply to a form, or for a log that has just been chosen
 * @param {string} [headersKey]
 */
export function remember(log, { settings, chosen, answersToOffer }, headersKey) {
  store(settingsKey(log), chosen);
  if (headersKey && (answersToOffer.length || settings.length === chosen.length)) store(headersKey, answersToOffer);
}
