// This tab's one draft, and the game that it saved last. A game is in the draft, in the outbox or in the log, and the
// functions here are the only ones that move it out of the draft or back.
import { Dock } from './dock.js';
import { goTo, scrollToTop } from './dom.js';
import { draftOf, namesIn, newDraft, newMember, newSide, rememberWay } from './draft.js';
import { forget, keep, sendAll } from './outbox.js';
import { currentRound, evening, tonight } from './server.js';
import { forThisTab } from './storage.js';

/** @typedef {import('./draft.js').Draft} Draft */

function usualTitle() {
  const latest = evening.games.find((game) => !game.void && game.date === tonight())?.title;
  return currentRound()?.title || latest || (evening.titles.length === 1 ? evening.titles[0] : '');
}

export const gameDock = new Dock();
/** @type {Draft} */
export let draft = forThisTab.get('draft');
if (!draft?.sides.length) draft = newDraft(draft?.night === tonight() && draft.title ? draft.title : usualTitle());
/** @type {{id: string, draft: Draft} | null} */
export let last = forThisTab.get('last');

export function keepThisTab() {
  forThisTab.set('draft', draft);
  forThisTab.set('last', last);
}

/** @param {Draft} next */
function begin(next) {
  draft = next;
  keepThisTab();
  gameDock.putFirst(next.sides.flatMap(namesIn));
  scrollToTop();
}

export const startAgain = () => begin(newDraft(draft.replaces ? usualTitle() : draft.title));

/** Begins another. A result that was tapped but not saved is put aside, under its own date. @param {Draft} next */
function turnTo(next) {
  const hasAResult = draft.sides.length > 1 && (draft.ending || draft.sides.some((side) => side.tap || side.score));
  if (hasAResult && !draft.replaces) keep(draft, 'aside');
  begin(next);
}

/** Nothing that was tapped on an earlier night becomes part of tonight's games. */
export function noteTheNight() {
  if (last && last.draft.night !== tonight()) last = null;
  if (draft.night === tonight()) return;
  gameDock.startAfresh();
  turnTo(newDraft(usualTitle()));
}

/** @param {string[]} names */
const asASet = (names) => JSON.stringify(names.map((name) => name.toLowerCase()).sort());

/**
 * Its place in the round. That goes by its players, who may have been tapped by name, or moved since it was begun.
 * @returns {Draft['seating']}
 */
export function seatingOfTheDraft() {
  const round = currentRound();
  if (!round || draft.replaces || draft.date || (draft.seating && draft.seating.round !== round.id))
    return draft.seating;
  const players = asASet(draft.sides.flatMap(namesIn));
  if (draft.ending === 'bye') return round.out.some((name) => asASet([name]) === players) ? { round: round.id } : null;
  const table = 1 + round.tables.findIndex((names) => names.length > 1 && asASet(names) === players);
  const isAnotherTitle = !draft.seating && draft.title && round.title && draft.title !== round.title;
  return table && !isAnotherTitle ? { round: round.id, table } : draft.seating;
}

/** The number of its table, if others have been seated there since it was begun. */
export function tableThatChanged() {
  const [round, seating] = [currentRound(), seatingOfTheDraft()];
  if (!round || seating?.round !== round.id || !seating.table || !draft.seated) return null;
  const now = round.tables[seating.table - 1] ?? [];
  const isKnown = [draft.seated, draft.sides.flatMap(namesIn)].some((names) => asASet(names) === asASet(now));
  return now.length > 1 && !isKnown ? seating.table : null;
}

/** A game in a round has the round's title unless it is given another. */
export function titleOfTheDraft() {
  const round = currentRound();
  return (
    draft.title || (round && draft.sides.length > 0 && seatingOfTheDraft()?.round === round.id && round.title) || ''
  );
}

export function save() {
  const saved = { ...draft, seating: seatingOfTheDraft(), title: titleOfTheDraft() };
  last = { id: keep(saved, 'waiting'), draft: saved };
  gameDock.bringUp(saved.sides.flatMap(namesIn));
  startAgain();
  // The log has not heard of this game yet, so it cannot say whether its title goes by scores.
  const showsTheWay = !saved.replaces && saved.way !== 'together' && saved.ending !== 'bye';
  if (showsTheWay) Object.assign(draft, { way: saved.way, lowestWins: saved.lowestWins });
  if (showsTheWay && saved.sides.length > 2) rememberWay(saved.way);
  sendAll();
}

/** The outbox's game turned out to be in the log already. @param {string} ownId @param {string} idInTheLog */
export function noteSameGame(ownId, idInTheLog) {
  if (last?.id === ownId) last.id = idInTheLog;
}

/** @param {import('./outbox.js').Unsent} game */
export function reopen(game) {
  const date = game.draft.date || game.draft.night;
  forget(game);
  if (last?.id === game.id) last = null;
  turnTo({ ...game.draft, night: tonight(), date: date === tonight() ? game.draft.date : date });
  goTo('game');
}

/** @param {import('./server.js').Round} round @param {number} table @param {boolean} isRematch */
export function startTable(round, table, isRematch) {
  const names = round.tables[table - 1];
  const isUnderWay =
    draft.seating?.round === round.id && draft.seating.table === table && draft.isRematch === isRematch;
  if (!isUnderWay || asASet(draft.sides.flatMap(namesIn)) !== asASet(names)) {
    const sides = names.map((name, index) => newSide([newMember(name)], { isSeated: true, seat: index + 1 }));
    turnTo({
      ...newDraft(round.title || draft.title),
      sides,
      seating: { round: round.id, table },
      seated: names,
      isRematch,
    });
  }
  goTo('game');
}

/** @param {Draft} before */
export function sameTableAgain(before) {
  const { title, date, way, lowestWins } = before;
  const sides = before.sides.map((side) => newSide(structuredClone(side.members), { isSeated: true }));
  turnTo({ ...newDraft(title), date, way, lowestWins, isWayChosen: true, sides, isRematch: true });
}

/** @param {import('./server.js').Game} game */
export function correct(game) {
  turnTo(draftOf(game));
  goTo('game');
}
