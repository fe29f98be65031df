// A row for each side of the draft, with its place, score and decks.
import { choose } from './chooser.js';
import { button, buttons, changed, faultNote, make, named, toggle } from './dom.js';
import * as edit from './draft.js';
import { placeBadge } from './games.js';
import { placesOf, scoreIn, sidesInOrder } from './places.js';
import { evening } from './server.js';

/**
 * @typedef {import('./draft.js').Draft} Draft
 * @typedef {import('./draft.js').Side} Side
 * @typedef {import('./draft.js').Member} Member
 */

const MOST_OTHER_DECKS = 40;
const ANOTHER_DECK = ' '; // no deck has this name
const HALF_TYPED = /^[+−-]?(\d*|\d+[.,])$/;
const SCORELINE = /^(\d+) ?[-–:] ?(\d+)$/;

/** The key of the side whose options are showing. */
let opened = '';

/** @param {Member} member */
async function chooseDeck(member) {
  member.deck = (await choose('Find or add a deck', evening.decks)) ?? member.deck;
}

/** @param {Member} member */
function deckMenu(member) {
  const usual = evening.players.find(({ name }) => name === member.name)?.decks ?? [];
  const others = [...new Set([member.deck, ...evening.decks])].filter((deck) => deck && !usual.includes(deck));
  /** @param {string} label @param {string[]} decks */
  const group = (label, decks) =>
    decks.length > 0 && make('optgroup', { label }, ...decks.map((deck) => make('option', { value: deck }, deck)));
  const menu = make(
    'select',
    { 'aria-label': `Deck of ${member.name}`, class: !member.deck && 'blank' },
    make('option', { value: '' }, 'Deck'),
    group('Usual', usual),
    make('option', { value: ANOTHER_DECK }, 'Find or add a deck…'),
    group('Recent', others.slice(0, MOST_OTHER_DECKS)),
  );
  menu.value = member.deck;
  menu.onchange = async (event) => {
    const { value } = /** @type {HTMLSelectElement} */ (event.target);
    if (value === ANOTHER_DECK) await chooseDeck(member);
    else member.deck = value;
    changed();
  };
  return menu;
}

/** @param {Draft} draft @param {Side} side */
function scoreField(draft, side) {
  const field = make('input', {
    class: 'score',
    inputmode: 'decimal',
    enterkeyhint: 'next',
    autocomplete: 'off',
    placeholder: 'Score',
    'aria-label': `Score of ${edit.namesIn(side).join(' + ')}`,
  });
  field.value = side.score;
  field.oninput = (event) => {
    edit.setScore(draft, side, /** @type {HTMLInputElement} */ (event.target).value);
    changed();
  };
  field.onchange = () => {
    const both = draft.sides.length === 2 && SCORELINE.exec(side.score.trim());
    if (both) draft.sides.forEach((each) => edit.setScore(draft, each, both[each === side ? 1 : 2]));
    changed();
  };
  field.onkeydown = (event) => {
    if (event.key !== 'Enter') return;
    const fields = /** @type {HTMLElement[]} */ ([...document.querySelectorAll('.score')]);
    const own = /** @type {HTMLElement} */ (event.target);
    own.blur();
    fields[fields.indexOf(own) + 1]?.focus();
  };
  return field;
}

/** @param {Draft} draft @param {Side} side @param {number} index */
function sideOptions(draft, side, index) {
  /** @param {string} label @param {() => unknown} act @param {boolean} [isOn] */
  function option(label, act, isOn) {
    const once = () => ((opened = ''), act());
    return button(label, once, { 'aria-pressed': isOn });
  }
  const above = sidesInOrder(draft)[index - 1];
  const hasSides = draft.way !== 'together';
  const mayTie =
    edit.goesByTaps(draft) && side.tap && above?.tap && (draft.way !== 'winner' || placesOf(draft).get(above) === 1);
  const negated = side.score.startsWith('-') ? side.score.slice(1) : `-${side.score}`;
  const withNoDeck = evening.decks.length ? [] : side.members.filter((member) => !member.deck);
  return buttons(
    mayTie && option('Tie with above', () => edit.toggleTie(draft, index), side.tap === above.tap),
    // A phone's keypad for numbers may have no minus.
    draft.way === 'scores' && option('Minus', () => edit.setScore(draft, side, negated), side.score.startsWith('-')),
    hasSides && above && option('Team with above', () => edit.joinAbove(draft, index)),
    hasSides && side.members.length > 1 && option('Split the team', () => edit.splitUp(draft, side)),
    hasSides && option('Went first', () => edit.toggleFirst(draft, side), side.seat === 1),
    ...withNoDeck.map((member) =>
      option(side.members.length > 1 ? `Deck of ${member.name}…` : 'Deck…', () => chooseDeck(member)),
    ),
    option('Remove', () => edit.removeSide(draft, side)),
  );
}

/**
 * What goes below a side's score: what is wrong with it, or a way to break its tie.
 * @param {Draft} draft
 * @param {Side} side
 */
function belowScore(draft, side) {
  const score = scoreIn(side);
  if (score === null) {
    const isOnItsWay =
      HALF_TYPED.test(side.score) || (draft.sides.length === 2 && /^\d+ ?[-–:] ?\d*$/.test(side.score));
    return !isOnItsWay && faultNote('Type just the number, with two decimals at most and no mark between thousands.');
  }
  const isTied = draft.sides.some((other) => other !== side && scoreIn(other) === score);
  const label = { 'aria-label': `${edit.namesIn(side).join(' + ')} wins the tie`, 'aria-pressed': side.tiebreak > 0 };
  return isTied && buttons(button('Wins the tie', () => edit.toggleTiebreak(draft, side), label));
}

/** @param {Draft} draft */
export function sideRows(draft) {
  const places = placesOf(draft);
  const hasScores = draft.way === 'scores' && draft.ending !== 'bye';
  return sidesInOrder(draft).map((side, index) => {
    const names = edit.namesIn(side);
    const wentFirst = side.seat === 1 && draft.way !== 'together' && make('small', {}, 'went first');
    const who = make('span', {}, ...names.flatMap((name) => [' + ', named(name)]).slice(1), wentFirst);
    const isWaiting = edit.goesByTaps(draft) && !side.tap;
    const badge = draft.way !== 'together' && placeBadge(places.get(side), isWaiting && draft.ending !== 'draw');
    const showOptions = () => (opened = opened === side.key ? '' : side.key);
    const more = {
      class: 'plain',
      'aria-label': `More for ${names.join(' + ')}`,
      'aria-expanded': opened === side.key,
    };
    const withDecks = side.members.filter((member) => evening.decks.length > 0 || member.deck);
    const hasRoomForItsDeck = names.length === 1 && !hasScores;
    const deckLine = (/** @type {Member} */ member) =>
      make('div', { class: 'deck' }, names.length > 1 && make('small', {}, named(member.name)), deckMenu(member));
    return make(
      'li',
      { 'data-key': side.key },
      make(
        'div',
        { class: 'side' },
        button([badge, who], isWaiting ? () => edit.tapSide(draft, side) : showOptions, {
          class: 'player',
          'data-key': 'who',
        }),
        hasScores && scoreField(draft, side),
        ...(hasRoomForItsDeck ? withDecks.map(deckMenu) : []),
        button('⋯', showOptions, more),
      ),
      ...(hasRoomForItsDeck ? [] : withDecks.map(deckLine)),
      hasScores && belowScore(draft, side),
      opened === side.key && sideOptions(draft, side, index),
    );
  });
}
