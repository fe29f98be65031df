// The game that is being entered. It keeps one id from the first tap until it is confirmed, so it is added once.
import { evening } from './server.js';

/**
 * @typedef {object} Side
 * @property {string[]} players
 * @property {string} deck
 * @property {number | null} seat
 * @property {boolean} isPlaced Those that are come first, in finishing order. The rest share the next place.
 * @property {boolean} isSeated It came with its table, so taking back its place leaves it in the game.
 * @property {boolean} ties With the side above.
 *
 * @typedef {object} Draft
 * @property {string} id
 * @property {Side[]} sides
 * @property {string} title
 * @property {string} date Blank for today.
 * @property {string} begun The day of its first tap.
 * @property {'' | 'draw' | 'zap' | 'bye'} ending
 * @property {boolean} winnerOnly
 * @property {boolean} wasSent And not confirmed.
 */

const ID_LETTERS = 'bcdfghjkmnpqrstv'; // no spreadsheet takes these for a number, and they spell nothing
const ID_LENGTH = 14;

export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(ID_LENGTH));
  return Array.from(bytes, (byte) => ID_LETTERS[byte % ID_LETTERS.length]).join('');
}

/** @param {Draft | null} before @returns {Draft} */
export function newDraft(before) {
  const tonight = evening.games.find((game) => !game.void)?.title;
  return {
    id: newId(),
    sides: [],
    title: tonight || (evening.titles.length === 1 ? evening.titles[0] : ''),
    date: '',
    begun: evening.today,
    ending: '',
    winnerOnly: before?.winnerOnly ?? evening.winner_only,
    wasSent: false,
  };
}

/** @param {string[]} players @param {Partial<Side>} more @returns {Side} */
export function newSide(players, more = {}) {
  return { players, deck: '', seat: null, isPlaced: false, isSeated: false, ties: false, ...more };
}

/** @param {Draft} draft */
const placedIn = (draft) => draft.sides.filter((side) => side.isPlaced);

/** Counted as 1, 2, 2, 4. Null while nobody has won. @param {Draft} draft */
export function placesOf(draft) {
  const placed = placedIn(draft).length;
  if (draft.ending === 'draw' || draft.ending === 'bye') return draft.sides.map(() => 1);
  let place = 1;
  return draft.sides.map((side, index) => {
    const onlyLost = place > 1 && (draft.winnerOnly || draft.ending === 'zap');
    if (index <= placed && !(side.isPlaced && side.ties) && !onlyLost) place = index + 1;
    return placed ? place : null;
  });
}

/** What the game still lacks, if anything. @param {Draft} draft */
export function lacking(draft) {
  if (draft.ending === 'bye') return '';
  if (draft.sides.length === 1) return 'Tap the others';
  return draft.sides.length && placesOf(draft)[0] ? '' : 'Tap the winner';
}

/** Puts right whatever a change of sides has made untrue. @param {Draft} draft @param {boolean} areOthers */
function tidyUp(draft, areOthers) {
  draft.sides = [...placedIn(draft), ...draft.sides.filter((side) => !side.isPlaced)];
  draft.sides.forEach((side, index) => {
    side.ties &&= side.isPlaced && index > 0;
    if (areOthers && side.seat !== 1) side.seat = null;
  });
  if (!draft.sides.length || (draft.ending === 'bye' && draft.sides.length > 1)) draft.ending = '';
}

/** @param {Draft} draft @param {Side} side */
export function removeSide(draft, side) {
  draft.sides = draft.sides.filter((other) => other !== side);
  tidyUp(draft, true);
}

/** Gives it the next place, or takes its place back. @param {Draft} draft @param {Side} side */
export function tapSide(draft, side) {
  if (side.isPlaced && !side.isSeated) return removeSide(draft, side);
  side.isPlaced = !side.isPlaced;
  tidyUp(draft, false);
}

/** Each guest is someone else. @param {Draft} draft @param {string} name */
export function tapName(draft, name) {
  const found = draft.sides.find((side) => side.players.includes(name) && !(name === evening.guest && side.isPlaced));
  if (found) return tapSide(draft, found);
  if (!draft.sides.length) draft.begun = evening.today;
  draft.sides.push(newSide([name], { isPlaced: true }));
  tidyUp(draft, true);
}

/** @param {Draft} draft @param {number} index */
export function joinAbove(draft, index) {
  const [above, side] = [draft.sides[index - 1], draft.sides[index]];
  above.players.push(...side.players);
  above.deck ||= side.deck;
  if (side.seat === 1) above.seat = 1;
  removeSide(draft, side);
}

/** @param {Draft} draft @param {number} index */
export function splitUp(draft, index) {
  const side = draft.sides[index];
  const { isPlaced, isSeated } = side;
  draft.sides.splice(index + 1, 0, ...side.players.splice(1).map((name) => newSide([name], { isPlaced, isSeated })));
  tidyUp(draft, true);
}

/** Where every seat is known, the turn goes on round the table from there. @param {Draft} draft @param {Side} first */
export function toggleFirst(draft, first) {
  const { sides } = draft;
  const from = first.seat ?? 0;
  const areKnown = sides.every((side) => side.seat);
  for (const side of sides) {
    if (from === 1) side.seat = null;
    else if (areKnown) side.seat = (((side.seat ?? 0) - from + sides.length) % sides.length) + 1;
    else side.seat = side === first ? 1 : null;
  }
}

/** @param {Draft} draft */
export function bodyOf(draft) {
  const places = placesOf(draft);
  return {
    id: draft.id,
    date: draft.date || null,
    title: draft.title,
    zap: draft.ending === 'zap',
    sides: draft.sides.map(({ players, deck, seat }, index) => ({ players, place: places[index], deck, seat })),
  };
}
