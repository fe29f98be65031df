// What a draft comes to: each side's place, and what it still lacks. The page shows these, and saves the same.

/**
 * @typedef {import('./draft.js').Draft} Draft
 * @typedef {import('./draft.js').Side} Side
 */

const LAST = Number.MAX_SAFE_INTEGER;
// With three digits after the mark, it could be thousands.
const SCORE = /^[+-]?\d{1,12}([.,]\d{1,2})?$/;

/** Null if nothing is typed, or not a number. @param {Side} side */
export function scoreIn(side) {
  const text = side.score.trim().replace('−', '-');
  return SCORE.test(text) ? Number(text.replace(',', '.')) : null;
}

/**
 * Lower is better, and the second figure parts those who are equal in the first.
 * @param {Draft} draft
 * @param {Side} side
 */
function meritOf(draft, side) {
  if (draft.way === 'scores') return [(scoreIn(side) ?? 0) * (draft.lowestWins ? 1 : -1), side.tiebreak || LAST];
  return [draft.way === 'knockout' ? -(side.tap ?? LAST) : (side.tap ?? LAST), 0];
}

/** @param {Draft} draft @param {Side} one @param {Side} other */
function compare(draft, one, other) {
  const [a, b] = [meritOf(draft, one), meritOf(draft, other)];
  return a[0] - b[0] || a[1] - b[1];
}

/** As the page lists them. Rows that are being typed in stay where they are. @param {Draft} draft */
export function sidesInOrder(draft) {
  const staysPut = draft.way === 'scores' || draft.way === 'together';
  return staysPut ? draft.sides : [...draft.sides].sort((one, other) => compare(draft, one, other));
}

/** Counted as 1, 2, 2, 4. A side has none while it cannot be told. @param {Draft} draft @returns {Map<Side, number>} */
export function placesOf(draft) {
  const { sides, way, ending } = draft;
  if (way === 'together' || ending === 'bye') return new Map();
  if (ending === 'draw') return new Map(sides.map((side) => [side, 1]));
  const stillIn = sides.filter((side) => !side.tap);
  const isKnown = (/** @type {Side} */ side) => {
    if (way === 'scores') return scoreIn(side) !== null;
    return way === 'knockout' ? Boolean(side.tap) || stillIn.length === 1 : stillIn.length < sides.length;
  };
  const known = sides.filter(isKnown);
  const rivals = way === 'scores' ? known : sides;
  const ahead = (/** @type {Side} */ side) => rivals.filter((other) => compare(draft, other, side) < 0).length;
  const winners = rivals.filter((side) => !ahead(side)).length;
  const losersTie = way === 'winner' || ending === 'zap';
  return new Map(known.map((side) => [side, 1 + (losersTie ? Math.min(ahead(side), winners) : ahead(side))]));
}

/** What the game still lacks, in the words of the Save button. @param {Draft} draft */
export function lacking(draft) {
  const { sides, way, ending } = draft;
  if (ending === 'bye') return '';
  if (!sides.length)
    return {
      scores: 'Tap who played',
      together: 'Tap who played',
      knockout: 'Tap who is out',
      order: 'Tap the winner',
      winner: 'Tap the winner',
    }[way];
  if (way === 'together') {
    return sides.flatMap((side) => side.members).length < 2 ? 'Tap the others' : ending ? '' : 'Won or lost?';
  }
  if (sides.length === 1) return 'Tap the others';
  if (way === 'scores' && sides.some((side) => side.score && scoreIn(side) === null)) return 'Type each score';
  const places = [...placesOf(draft).values()];
  if (places.length < sides.length) {
    return way === 'scores' ? 'Type each score' : way === 'knockout' ? 'Tap who is out' : 'Tap the winner';
  }
  return ending === 'zap' && places.every((place) => place === 1) ? 'A zap needs a loser' : '';
}

/** @param {Draft} draft */
export const isComplete = (draft) => !lacking(draft);
