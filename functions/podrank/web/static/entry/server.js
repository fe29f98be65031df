// Talking to Podrank, and the latest that it has told.
import { byId } from './dom.js';

/**
 * @typedef {{player: string, place: number | null, change_text: string, rating_text: string,
 *   league_text?: string}} Result
 * @typedef {{players: string[], decks: (string | null)[], place: number, score?: number | null, seat?: number | null}}
 *   SentSide
 * @typedef {{id: string, ids: string[], words: string, title: string, date: string | null, void: boolean,
 *   corrected: boolean, rated: boolean, can_change: boolean, zap: boolean, together: 'won' | 'lost' | null,
 *   sides: SentSide[], players: Result[]}} Game
 * @typedef {{id: string, version: number, date: string, title?: string, tables: string[][], out: string[],
 *   number?: number, size?: number, by?: string}} Round
 * @typedef {{heading: string, rows: {rank: number?, player: string, figure: string}[], left_out: number}} Leaders
 * @typedef {{group: string, read_at: number, today: string, seconds_left_tonight: number,
 *   players: {name: string, decks: string[]}[], decks: string[], guest: string | null, titles: string[],
 *   scored: {title: string, lowest_wins: boolean}[], most_sides: number, usual_size: number, winner_only: boolean,
 *   games: Game[], nights: string[], round: Round | null, results: Record<number, {id: string, words: string}>,
 *   points: Record<string, string>, leaders: Leaders | null, rated: boolean, scoreboard: string | null,
 *   screen: string, league_titles: string[]}} Evening
 * @typedef {{code: string, message: string, fields?: Record<string, string>, game?: Game}} Failure
 */

const PATIENCE_MILLISECONDS = 90_000;
const A_DAY_IN_MILLISECONDS = 24 * 3600 * 1000;
/** @type {Failure} */
export const NO_ANSWER = { code: 'no_answer', message: 'Podrank did not answer. Check the connection.' };
const ENDED = { code: 'ended', message: 'This link has ended. Ask an editor of the spreadsheet for the new one.' };

/** @type {Evening} */
export let evening;
/** By the phone's clock. That may be wrong, so only its passing is used. */
let nightEndsAt = 0;
/** Why the last call for news failed, if it did. @type {Failure | undefined} */
export let outOfTouch;

/** An answer may be overtaken, or come from an instance with an older memory. @param {Evening} latest */
function learn(latest, isFresh = false) {
  if (!isFresh && latest.read_at < evening.read_at) return;
  evening = latest;
  nightEndsAt = Date.now() + 1000 * latest.seconds_left_tonight;
  outOfTouch = undefined;
}
learn(JSON.parse(byId('evening').textContent ?? ''), true);

/** The night that is under way, even if the page has had no news for days. */
export function tonight() {
  const nights = Math.max(0, Math.floor((Date.now() - nightEndsAt) / A_DAY_IN_MILLISECONDS) + 1);
  return new Date(Date.parse(evening.today) + nights * A_DAY_IN_MILLISECONDS).toISOString().slice(0, 10);
}

export const currentRound = () => (evening.round && evening.round.date >= tonight() ? evening.round : null);

/**
 * Never throws. Whatever is not Podrank's own answer, such as a hotel's sign-in page, is a failure.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<{data?: any, failure?: Failure}>}
 */
export async function ask(path, body, method = 'POST') {
  const sent = body && { method, headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
  try {
    const reply = await fetch(path, { ...sent, signal: AbortSignal.timeout?.(PATIENCE_MILLISECONDS) });
    const data = await reply.json();
    if (reply.ok && data.evening) learn(data.evening, true);
    if (reply.ok) return { data };
    if (data.error.code === 'not_found') return { failure: ENDED };
    return { failure: data.error.message ? data.error : NO_ANSWER };
  } catch {
    return { failure: NO_ANSWER };
  }
}

/** A failure in words, without the names of fields. @param {Failure} [failure] */
export const reasonFor = (failure = NO_ANSWER) => Object.values(failure.fields ?? {}).join(' ') || failure.message;

/** Picks up what other phones did. @param {boolean} inBackground lets Podrank answer from an older read. */
export async function refresh(inBackground) {
  const { data, failure } = await ask(`evening.json${inBackground ? '?in_background' : ''}`);
  if (data?.games) learn(data);
  else outOfTouch = failure ?? NO_ANSWER;
}
