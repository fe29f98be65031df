// Storing the round. Each change names the version that it was made on, so Podrank refuses one that is out of date.
import { named, notice } from './dom.js';
import { ask, evening, reasonFor, refresh } from './server.js';

/** @typedef {import('./server.js').Round} Round */

export let isStoring = false;
/** Why the last change was not made. */
export let remark = '';

/** @param {string} text */
export const say = (text) => (remark = text);

/** The numbers of the tables that have a game and no result. @param {Round} round */
export function stillOut(round) {
  return round.tables.flatMap((names, index) => (names.length > 1 && !evening.results[index + 1] ? [index + 1] : []));
}

/** Whoever is alone at a table gets no points for the round, which is easy to miss. @param {Round} round */
export function aloneNotices(round) {
  const alone = round.tables.filter((names) => names.length === 1).flat();
  return alone.map((name) => notice(named(name), ' has no opponent and no bye. Give them one under Change.'));
}

/** @param {Round} round */
export const everyoneIn = (round) => [...round.tables.flat(), ...round.out];

export const hasResults = () => Object.keys(evening.results).length > 0;

/**
 * Gives true once the page shows the round as it is: this one, or another phone's.
 * @param {Omit<Round, 'tables' | 'out'> & Partial<Round>} round
 * @param {object} [request] Asks Podrank for its tables first.
 */
export async function store(round, request) {
  if (isStoring) return false;
  [isStoring, remark] = [true, ''];
  let answer = request ? await ask('tables', request) : { data: {} };
  if (answer.data) answer = await ask('round', { ...round, ...answer.data }, 'PUT');
  await refresh(false);
  isStoring = false;
  const { failure } = answer;
  if (!failure) return true;
  const isOvertaken = failure.code === 'round_changed';
  // If only the answer was lost, the news has the round.
  if (failure.code === 'no_answer' && evening.round?.id === round.id && evening.round.version === round.version)
    return true;
  remark = isOvertaken ? `${failure.message} This is how they are now.` : reasonFor(failure);
  return isOvertaken;
}
