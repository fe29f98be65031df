// The game that is being entered. It holds what was tapped and typed, and places.js works out the rest from that.
import { isComplete, placesOf, scoreIn, sidesInOrder } from './places.js';
import { evening, tonight } from './server.js';
import { forThisPhone, newId } from './storage.js';

/**
 * @typedef {{name: string, deck: string}} Member
 *
 * @typedef {object} Side
 * @property {string} key
 * @property {Member[]} members
 * @property {number | null} tap When it was tapped, counted from 1. Sides that tie have the same number.
 * @property {string} score As typed.
 * @property {number} tiebreak Of sides with equal scores, those that have one go first, the lowest leading.
 * @property {number | null} seat
 * @property {boolean} isSeated It came with its table, so taking back its tap leaves it in the game.
 *
 * @typedef {'order' | 'winner' | 'scores' | 'knockout' | 'together'} Way
 *
 * @typedef {object} Draft
 * @property {string} key
 * @property {string} night On which it was begun.
 * @property {string} date Blank for tonight.
 * @property {string} title
 * @property {Way} way In which the result is given.
 * @property {boolean} isWayChosen Until it is, the way follows the title.
 * @property {boolean} lowestWins
 * @property {'' | 'draw' | 'zap' | 'bye' | 'won' | 'lost'} ending
 * @property {Side[]} sides
 * @property {{round: string, table?: number} | null} seating Where in a round it was played. A bye has no table.
 * @property {string[]} [seated] Who its table had when it was begun.
 * @property {boolean} isRematch Its table has a result, and this is known to be another game.
 * @property {boolean} keepsScores It corrects a game whose scores do not give its places, so they stay as they are.
 * @property {string} replaces The id of the game that it corrects.
 */

/** @param {string} title @returns {Draft} */
export function newDraft(title) {
  /** @type {Draft} */
  const draft = {
    key: newId(),
    night: tonight(),
    date: '',
    title: '',
    way: 'order',
    isWayChosen: false,
    lowestWins: false,
    ending: '',
    sides: [],
    seating: null,
    isRematch: false,
    keepsScores: false,
    replaces: '',
  };
  setTitle(draft, title);
  return draft;
}

/** @param {Member[]} members @param {Partial<Side>} more @returns {Side} */
export function newSide(members, more = {}) {
  return { key: newId(), members, tap: null, score: '', tiebreak: 0, seat: null, isSeated: false, ...more };
}

/** @param {string} name @returns {Member} */
export const newMember = (name) => ({ name, deck: '' });

/** @param {Side} side */
export const namesIn = (side) => side.members.map(({ name }) => name);

/** A title that was last logged with scores starts that way. @param {Draft} draft @param {string} title */
export function setTitle(draft, title) {
  const scored = evening.scored.find((each) => each.title === title);
  draft.title = title;
  if (draft.sides.some((side) => side.score)) return;
  draft.lowestWins = scored?.lowest_wins ?? false;
  if (draft.isWayChosen || draft.ending) return;
  draft.way = scored ? 'scores' : (forThisPhone.get('way') ?? (evening.winner_only ? 'winner' : 'order'));
}

/** The phone remembers only the ways in which the winner is tapped first. @param {Way} way */
export function rememberWay(way) {
  if (way === 'order' || way === 'winner') forThisPhone.set('way', way);
}

/** @param {Draft} draft @param {Way} way */
export function setWay(draft, way) {
  Object.assign(draft, { way, isWayChosen: true, ending: '' });
  if (way === 'scores') draft.keepsScores = false;
  rememberWay(way);
}

/** Whether the order of the taps gives the result. @param {Draft} draft */
export const goesByTaps = (draft) => draft.way !== 'scores' && draft.way !== 'together';

/** @param {number[]} numbers */
const oneMore = (numbers) => Math.max(0, ...numbers) + 1;

/** @param {Draft} draft */
const nextTap = (draft) => oneMore(draft.sides.map((side) => side.tap ?? 0));

/** With other sides, the turn order after the first is not known, and an ending may not fit. @param {Draft} draft */
function noteOtherSides(draft) {
  for (const side of draft.sides) if (side.seat !== 1) side.seat = null;
  const isAlone = draft.sides.length <= 1;
  if (draft.ending === 'bye' || (isAlone && draft.way !== 'together')) draft.ending = '';
  if (!draft.sides.length) Object.assign(draft, { seating: null, isRematch: false });
}

/** @param {Draft} draft @param {Side} side */
export function removeSide(draft, side) {
  draft.sides = draft.sides.filter((other) => other !== side);
  noteOtherSides(draft);
}

/** Taps it, or takes its tap back. @param {Draft} draft @param {Side} side */
export function tapSide(draft, side) {
  if (!side.isSeated && (side.tap || !goesByTaps(draft))) removeSide(draft, side);
  else if (goesByTaps(draft)) side.tap = side.tap ? null : nextTap(draft);
}

/** Everyone stays in the game, to be tapped again. @param {Draft} draft */
export function clearTaps(draft) {
  for (const side of draft.sides) Object.assign(side, { tap: null, isSeated: true });
}

/** Each guest is someone else. @param {Draft} draft @param {string} name */
export function tapName(draft, name) {
  const isWaiting = (/** @type {Side} */ side) => goesByTaps(draft) && !side.tap;
  const found = draft.sides.find((side) => namesIn(side).includes(name) && (name !== evening.guest || isWaiting(side)));
  if (found) return tapSide(draft, found);
  draft.sides.push(newSide([newMember(name)], { tap: nextTap(draft) }));
  noteOtherSides(draft);
}

/** Ties it with the side that is shown above it, or parts them again. @param {Draft} draft @param {number} index */
export function toggleTie(draft, index) {
  const shown = sidesInOrder(draft);
  const [above, own] = [shown[index - 1].tap, shown[index].tap];
  const tappedLater = draft.way === 'knockout' ? shown.slice(0, index) : shown.slice(index);
  if (above === own) for (const side of tappedLater) side.tap &&= side.tap + 1;
  else for (const side of shown) if (side.tap === own) side.tap = above;
}

/** @param {Draft} draft @param {Side} side @param {string} score */
export function setScore(draft, side, score) {
  for (const other of draft.sides) if (scoreIn(other) === scoreIn(side)) other.tiebreak = 0;
  side.score = score;
}

/** @param {Draft} draft @param {Side} side */
export function toggleTiebreak(draft, side) {
  side.tiebreak = side.tiebreak ? 0 : oneMore(draft.sides.map((other) => other.tiebreak));
}

/** @param {Draft} draft @param {number} index */
export function joinAbove(draft, index) {
  const [above, side] = sidesInOrder(draft).slice(index - 1);
  above.members.push(...side.members);
  above.score ||= side.score;
  if (side.seat === 1) above.seat = 1;
  removeSide(draft, side);
}

/** The others keep no place, so that none becomes a winner unasked. @param {Draft} draft @param {Side} side */
export function splitUp(draft, side) {
  const others = side.members.splice(1).map((member) => newSide([member], { isSeated: side.isSeated }));
  draft.sides.splice(draft.sides.indexOf(side) + 1, 0, ...others);
  noteOtherSides(draft);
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

/** A game as it was entered, to be corrected. @param {import('./server.js').Game} game */
export function draftOf(game) {
  const draft = newDraft(game.title);
  const teams = game.sides.map(({ players, decks }) => players.map((name, at) => ({ name, deck: decks[at] ?? '' })));
  Object.assign(draft, { replaces: game.id, date: game.date ?? '', way: 'order', isWayChosen: true });
  if (game.together) {
    const sides = teams[0].map((member) => newSide([member], { tap: 1 }));
    return Object.assign(draft, { sides, way: 'together', ending: game.together });
  }
  draft.sides = game.sides.map(({ place, score, seat }, index) =>
    newSide(teams[index], { tap: place, tiebreak: place, score: `${score ?? ''}`, seat, isSeated: true }),
  );
  draft.ending = game.sides.length === 1 ? 'bye' : game.zap ? 'zap' : '';
  const givesItsPlaces = (/** @type {Draft} */ other) =>
    isComplete(other) && draft.sides.every((side) => placesOf(other).get(side) === side.tap);
  const byScores = [draft.lowestWins, !draft.lowestWins].map((lowestWins) => ({ ...draft, way: 'scores', lowestWins }));
  const found = /** @type {Draft[]} */ (byScores).find((other) => !draft.ending && givesItsPlaces(other)) ?? draft;
  // Only a tie that was broken keeps its tiebreak.
  const isBroken = (/** @type {Side} */ side) =>
    draft.sides.some((other) => other.score === side.score && other.tiebreak > side.tiebreak);
  for (const side of draft.sides.filter((each) => !isBroken(each))) side.tiebreak = 0;
  return Object.assign(found, { keepsScores: found.way !== 'scores' });
}

/** All but its id. A correction says what it clears, since it would keep whatever is left out. @param {Draft} draft */
export function bodyOf(draft) {
  const places = placesOf(draft);
  const isTogether = draft.way === 'together';
  /** @param {Member[]} members */
  const team = (members) => ({ players: members.map(({ name }) => name), decks: members.map(({ deck }) => deck) });
  /** @type {import('./server.js').SentSide[]} */
  const sides = isTogether
    ? [{ ...team(draft.sides.flatMap((side) => side.members)), place: 1, seat: null }]
    : sidesInOrder(draft).map((side) => ({
        ...team(side.members),
        place: places.get(side) ?? 1,
        score: draft.keepsScores ? undefined : draft.way === 'scores' && draft.ending !== 'bye' ? scoreIn(side) : null,
        seat: side.seat,
      }));
  return {
    date: draft.date || draft.night,
    title: draft.title,
    zap: draft.ending === 'zap',
    together: isTogether ? draft.ending : null,
    replaces: draft.replaces || null,
    another: draft.isRematch && Boolean(draft.seating?.table),
    ...draft.seating,
    sides: sides.sort((one, other) => one.place - other.place),
  };
}
