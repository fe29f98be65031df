// Games that have left the draft and are not confirmed. Each keeps its id, so sending it again cannot add it twice.
// They are kept on the phone one by one, so any tab can send them and none can overwrite another's.
import { changed } from './dom.js';
import { bodyOf } from './draft.js';
import { NO_ANSWER, ask, reasonFor, refresh } from './server.js';
import { forThisPhone, newId } from './storage.js';

/**
 * @typedef {import('./draft.js').Draft} Draft
 * @typedef {import('./server.js').Game} Game
 *
 * @typedef {object} Unsent
 * @property {string} id
 * @property {number} order
 * @property {number} since By the phone's clock.
 * @property {Draft} draft As the page showed it.
 * @property {Record<string, unknown>} body
 * @property {'waiting' | 'asks' | 'refused' | 'aside'} state Only one that is waiting is sent. One that was put
 *   aside was never saved.
 * @property {string} reason Why it was refused, or why the last try failed.
 * @property {{code: string, game: Game}} [clash] What it asks about.
 */

const PREFIX = 'unsent ';
// These will never pass. Any other failure may, and the game may even have been added.
const FINAL = ['bad_entry', 'too_late', 'no_such_game', 'too_large'];
const RETRY_MILLISECONDS = { withNoAnswer: 5_000, afterAFailure: 60_000 };

export let idBeingSent = '';
/** What Podrank answered for the games that this page sent. @type {Map<string, Game>} */
export const receipts = new Map();
let retry = 0;

/** Oldest first. @returns {Unsent[]} */
export function unsent() {
  const all = forThisPhone.namesFrom(PREFIX).map((name) => forThisPhone.get(name));
  return all.filter(Boolean).sort((one, other) => one.order - other.order);
}

/** @param {Unsent} game */
export const forget = (game) => forThisPhone.remove(PREFIX + game.id);

/** Another tab may have dealt with it meanwhile. @param {Unsent} game @param {Partial<Unsent>} changes */
function amend(game, changes) {
  const kept = forThisPhone.get(PREFIX + game.id);
  if (kept) forThisPhone.set(PREFIX + game.id, { ...kept, ...changes });
}

/** @param {Draft} draft @param {Unsent['state']} state */
export function keep(draft, state, id = newId()) {
  const order = Math.max(0, ...unsent().map((game) => game.order)) + 1;
  forThisPhone.set(PREFIX + id, { id, order, since: Date.now(), draft, body: bodyOf(draft), state, reason: '' });
  return id;
}

/** Answers its question. @param {Unsent} game @param {Unsent['body']} body */
export function sendAs(game, body) {
  amend(game, { body, state: 'waiting', reason: '' });
  return sendAll();
}

/** Gives false if Podrank could not be reached, so the later games wait too. @param {Unsent} game */
async function send(game) {
  const waited = Math.max(0, Math.round((Date.now() - game.since) / 1000));
  const { data, failure = NO_ANSWER } = await ask('games', { ...game.body, id: game.id, waited });
  if (data?.saved) {
    receipts.set(game.id, data);
    forget(game);
  } else if (failure.game) {
    amend(game, { state: 'asks', clash: { code: failure.code, game: failure.game } });
    refresh(false).then(changed);
  } else if (FINAL.includes(failure.code)) {
    amend(game, { state: 'refused', reason: reasonFor(failure) });
  } else {
    amend(game, { reason: failure.message });
    retry = setTimeout(sendAll, RETRY_MILLISECONDS[failure === NO_ANSWER ? 'withNoAnswer' : 'afterAFailure']);
    return false;
  }
  return true;
}

/** One at a time, in the order of play. */
export async function sendAll() {
  if (idBeingSent) return;
  clearTimeout(retry);
  for (let isReachable = true; isReachable;) {
    const next = unsent().find((game) => game.state === 'waiting');
    if (!next) break;
    idBeingSent = next.id;
    changed();
    isReachable = await send(next);
    idBeingSent = '';
  }
  changed();
}
