// The Game screen. It shows the draft, or else what became of the last game, and never both.
import { draft, gameDock, last, sameTableAgain, save } from './current.js';
import { button, goTo, hint, make, notice } from './dom.js';
import { goesByTaps, namesIn, tapName } from './draft.js';
import { leadersCard, savedCard } from './games.js';
import { receipts, unsent } from './outbox.js';
import { lacking, placesOf } from './places.js';
import { currentRound, evening } from './server.js';
import { draftCard } from './card.js';
import { unsentCard } from './unsent.js';

const FIRST_STEPS = {
  order: 'Tap the players in finishing order.',
  winner: 'Tap the winner, then the others.',
  scores: 'Tap who played, then type their scores.',
  knockout: 'Tap each player as they are knocked out, and the winner last.',
  together: 'Tap who played together, then say whether they won.',
};

/** The game that this tab saved last, as it is now. Only one that Podrank has confirmed is ever called saved. */
function lastSaved() {
  const id = last?.id ?? '';
  return evening.games.find((game) => game.ids.includes(id)) ?? receipts.get(id);
}

function saveButton() {
  const what = draft.replaces ? 'the correction' : draft.ending === 'bye' ? 'the bye' : 'game';
  return button(lacking(draft) || `Save ${what}`, save, { class: 'main', disabled: Boolean(lacking(draft)) });
}

function betweenGames() {
  const waiting = unsent();
  const saved = waiting.some((game) => game.id === last?.id) ? undefined : lastSaved();
  const isBehind = !evening.rated && !saved;
  return [
    ...waiting.map(unsentCard),
    saved && savedCard(saved),
    isBehind && notice('The ratings are not up to date. Games can still be entered.'),
    draftCard(),
    hint(evening.players.length ? FIRST_STEPS[draft.way] : 'Add the players with + Name, winner first.'),
    ...leadersCard(),
  ];
}

/** @returns {import('./dock.js').Screen} */
export function gameScreen() {
  const places = placesOf(draft);
  /** @param {string} name */
  function markOf(name) {
    const side = draft.sides.find((each) => namesIn(each).includes(name));
    const isOn = Boolean(side && (side.tap || !goesByTaps(draft)));
    return { isOn, badge: side && isOn ? places.get(side) : null, isWaiting: Boolean(side) && !isOn };
  }
  const { names, adders } = gameDock.draw(draft.sides.flatMap(namesIn), markOf, (name) => tapName(draft, name));
  const actions = [...adders, saveButton()];
  if (draft.sides.length || draft.replaces) return { view: [draftCard()], names, actions };
  const before = last && last.draft.sides.length > 1 && !last.draft.replaces && last.draft;
  const back =
    before && before.seating && currentRound() && button('Back to the tables', () => goTo('tables'), { class: 'main' });
  const again = before && button('Same table again', () => sameTableAgain(before), { class: back ? '' : 'main' });
  return { view: betweenGames(), said: [again && make('div', { class: 'next' }, again, back)], names, actions };
}
