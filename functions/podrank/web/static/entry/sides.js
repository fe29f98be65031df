// The result so far, with everything that is seldom needed folded away.
import { choose } from './chooser.js';
import { button, changed, faultNote, fill, fold, make, named, toggle } from './dom.js';
import { joinAbove, placesOf, removeSide, splitUp, tapSide, toggleFirst } from './draft.js';
import { placeBadge } from './games.js';
import { evening } from './server.js';

/**
 * @typedef {import('./draft.js').Draft} Draft
 * @typedef {import('./draft.js').Side} Side
 * @typedef {Record<string, string>} Faults By field, as Podrank names them.
 */

const MOST_TITLES = 8;
const MOST_OTHER_DECKS = 40;

/** The side whose options are showing. @type {Side | null} */
let opened = null;

/** @param {Faults} faults @param {RegExp} field */
function faultsAt(faults, field) {
  return Object.entries(faults).map(([key, message]) => field.test(key) && faultNote(message));
}

/** @param {Side} side */
async function chooseDeck(side) {
  side.deck = (await choose('Find or add a deck', evening.decks)) ?? side.deck;
}

/** @param {Side} side */
function deckMenu(side) {
  const own = evening.players.filter(({ name }) => side.players.includes(name)).flatMap(({ decks }) => decks);
  const usual = [...new Set(own)];
  const others = [...new Set([side.deck, ...evening.decks])].filter((deck) => deck && !usual.includes(deck));
  /** @param {string} label @param {string[]} decks */
  const group = (label, decks) =>
    decks.length > 0 && make('optgroup', { label }, ...decks.map((deck) => make('option', { value: deck }, deck)));
  const another = make('option', { value: ' ' }, 'Find or add a deck…');
  const menu = make(
    'select',
    { 'aria-label': `Deck of ${side.players.join(' + ')}`, class: !side.deck && 'blank' },
    make('option', { value: '' }, 'Deck'),
    group('Usual', usual),
    another,
    group('Recent', others.slice(0, MOST_OTHER_DECKS)),
  );
  menu.value = side.deck;
  menu.addEventListener('change', async () => {
    if (another.selected) await chooseDeck(side);
    else side.deck = menu.value;
    changed();
  });
  return menu;
}

/** @param {Draft} draft @param {Side} side @param {number} index */
function sideOptions(draft, side, index) {
  /** @param {() => unknown} act */
  const once = (act) => () => {
    opened = null;
    return act();
  };
  return make(
    'div',
    { class: 'buttons' },
    index > 0 &&
      side.isPlaced &&
      toggle(
        'Tie with above',
        side.ties,
        once(() => (side.ties = !side.ties)),
      ),
    index > 0 &&
      button(
        'Team with above',
        once(() => joinAbove(draft, index)),
      ),
    side.players.length > 1 &&
      button(
        'Split the team',
        once(() => splitUp(draft, index)),
      ),
    toggle(
      'Went first',
      side.seat === 1,
      once(() => toggleFirst(draft, side)),
    ),
    !evening.decks.length &&
      !side.deck &&
      button(
        'Deck…',
        once(() => chooseDeck(side)),
      ),
    button(
      'Remove',
      once(() => removeSide(draft, side)),
    ),
  );
}

/** @param {Draft} draft @param {Faults} faults */
function sideRows(draft, faults) {
  const places = placesOf(draft);
  return draft.sides.map((side, index) => {
    const names = side.players.flatMap((name) => [' + ', named(name)]).slice(1);
    const who = make('span', {}, ...names, side.seat === 1 && make('small', {}, 'went first'));
    const badge = placeBadge(draft.ending === 'bye' ? null : places[index], !side.isPlaced && draft.ending !== 'draw');
    const about = {
      class: 'plain',
      'aria-label': `More for ${side.players.join(' + ')}`,
      'aria-expanded': opened === side,
    };
    const showOptions = () => (opened = opened === side ? null : side);
    return make(
      'li',
      {},
      make(
        'div',
        { class: 'side' },
        button([badge, who], side.isPlaced ? showOptions : () => tapSide(draft, side), { class: 'player' }),
        (evening.decks.length > 0 || side.deck) && deckMenu(side),
        button('⋯', showOptions, about),
      ),
      ...faultsAt(faults, new RegExp(`^sides\\.${index}\\.`)),
      opened === side && sideOptions(draft, side, index),
    );
  });
}

/** @param {Draft} draft */
async function chooseTitle(draft) {
  draft.title = (await choose('Find or add a title', evening.titles)) ?? draft.title;
}

/** @param {Draft} draft */
function titleStrip(draft) {
  const recent = evening.titles.slice(0, MOST_TITLES);
  const titles = draft.title && !recent.includes(draft.title) ? [draft.title, ...recent] : recent;
  const chips = titles.map((title) =>
    toggle(named(title), title === draft.title, () => (draft.title = title === draft.title ? '' : title)),
  );
  const strip = { class: 'buttons strip', id: 'titles', role: 'group', 'aria-label': 'Title' };
  return (
    chips.length > 0 &&
    make(
      'div',
      strip,
      ...chips,
      button('Other…', () => chooseTitle(draft)),
    )
  );
}

/** @param {Draft} draft @param {Faults} faults @param {() => void} clear */
function seldomNeeded(draft, faults, clear) {
  const endings = /** @type {const} */ ({ draw: 'Draw', zap: 'Table zap', bye: 'Bye' });
  const offered = /** @type {(keyof typeof endings)[]} */ (draft.sides.length === 1 ? ['bye'] : ['draw', 'zap']);
  const day = make('input', { type: 'date', value: draft.date || evening.today, max: evening.today });
  const summary = make('span');
  function sumUp() {
    const chosen = [draft.ending && endings[draft.ending], draft.date].filter(Boolean).join(' · ');
    fill(summary, chosen ? make('b', {}, chosen) : 'Draw, zap, date…');
  }
  sumUp();
  // Drawing the whole page would close the date's picker.
  day.addEventListener('change', () => {
    draft.date = day.value === evening.today ? '' : day.value;
    sumUp();
  });
  return [
    fold(
      `more ${draft.id}`,
      summary,
      make(
        'div',
        { class: 'buttons' },
        ...offered.map((key) =>
          toggle(endings[key], draft.ending === key, () => (draft.ending = draft.ending === key ? '' : key)),
        ),
        !evening.titles.length && !draft.title && button('Title…', () => chooseTitle(draft)),
        button('Start again', clear),
      ),
      make('label', { class: 'spread' }, 'Played on', day),
    ),
    ...faultsAt(faults, /^(?!title$|sides\.)/),
  ];
}

/** @param {Draft} draft @param {Faults} faults @param {() => void} clear */
export function draftCard(draft, faults, clear) {
  const how = make(
    'div',
    { class: 'switch' },
    toggle('Finishing order', !draft.winnerOnly, () => (draft.winnerOnly = false)),
    toggle('Only the winner', draft.winnerOnly, () => (draft.winnerOnly = true)),
  );
  return make(
    'section',
    { id: 'draft', 'aria-label': 'This game' },
    how,
    titleStrip(draft),
    ...faultsAt(faults, /^title$/),
    make('ol', { class: 'sides' }, ...sideRows(draft, faults)),
    ...seldomNeeded(draft, faults, clear),
  );
}
