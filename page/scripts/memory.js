// What the keeper chose last time. Settings go by the log's name, and answers by its headers.

import { ask } from './python.js';
import { store, stored } from './store.js';

/**
 * @typedef {import('./python.js').Log} Log
 * @typedef {import('./place.js').Place} Place
 */

const INTERVIEW = '/questions';

/** @param {Log} log */
const settingsKey = (log) => `settings of ${log.name}`;

/** @type {(one: string[], other: string[]) => boolean} */
const areEqual = (one, other) => one.join('\n') === other.join('\n');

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
 * A place's settings, with any that were chosen since it was shown. So Back takes back an answer, and not a setting.
 * @param {Log} log
 * @param {Place} place
 * @param {boolean} isAForm
 */
export async function upToDate(log, { page, settings, chosen = [], remembered }, isAForm) {
  if (!log.isKeeper || (page === INTERVIEW && !isAForm)) return { settings, remembered };
  /** @type {string[] | undefined} */
  const latest = await stored(settingsKey(log));
  if (!latest || !remembered || areEqual(latest, remembered)) return { settings, remembered: latest ?? [] };
  return { settings: [...settings.filter((line) => !chosen.includes(line)), ...latest], remembered: latest };
}

/**
 * Stores what a form has changed. An interview that is under way leaves the earlier answers as they are.
 * @param {Log} log
 * @param {string[]} before the settings that went with the form
 * @param {import('./python.js').Reply} reply
 * @param {Place} place
 */
export function remember(log, before, { settings, chosen, answersToOffer }, { headersKey, chosen: earlier = [] }) {
  const isNew = chosen.some((line) => !before.includes(line));
  const isWithdrawn = earlier.some((line) => before.includes(line) && !chosen.includes(line));
  if (isNew || isWithdrawn) store(settingsKey(log), chosen);
  if (headersKey && (answersToOffer.length || settings.length === chosen.length)) store(headersKey, answersToOffer);
}
