// Changing the round in play: a latecomer, a drop, a swap or a move. Nobody else moves.
import { choosePlayer } from './chooser.js';
import { button, buttons, hint, make, named } from './dom.js';
import { beginPlan } from './here.js';
import { everyoneIn, hasResults, say, store } from './rounds.js';
import { evening } from './server.js';

/**
 * @typedef {import('./server.js').Round} Round
 * @typedef {number | 'out'} List The index of a table, or those who sit out.
 * @typedef {{name: string, from: {list: List, index: number} | null, version: number}} Held
 *   A latecomer is from nowhere.
 */

export let isMoving = false;
/** The person who was tapped, and is about to be moved. @type {Held | null} */
let held = null;

/** @param {boolean} isOn */
export function setMoving(isOn) {
  [isMoving, held] = [isOn, null];
  say('');
}

/** @param {Round} round @param {List} list */
const namesAt = (round, list) => (list === 'out' ? round.out : (round.tables[list] ??= []));

/** @param {Round} round @param {(next: Round, person: Held) => void} change */
function changeRound(round, change) {
  const [next, person] = [{ ...structuredClone(round), version: round.version + 1 }, held];
  if (!person) return;
  change(next, person);
  held = null;
  return store(next);
}

/** @param {Round} round @param {Held} person */
const lift = (round, { from }) => from && namesAt(round, from.list).splice(from.index, 1);

/** @param {Round} round @param {List} list */
const moveTo = (round, list) =>
  changeRound(round, (next, person) => {
    lift(next, person);
    namesAt(next, list).push(person.name);
  });

/** An empty table's number is used again. @param {Round} round */
function freeTable(round) {
  const empty = round.tables.findIndex((names, index) => !names.length && !evening.results[index + 1]);
  return empty < 0 ? round.tables.length : empty;
}

/** @param {Round} round @param {number} index Among those who sit out. */
const pairWith = (round, index) =>
  changeRound(round, (next, person) => {
    const [other] = next.out.splice(index, 1);
    if (person.from?.list === 'out') next.out.splice(next.out.indexOf(person.name), 1);
    else lift(next, person);
    namesAt(next, freeTable(round)).push(other, person.name);
  });

/** @param {Round} round @param {List} list @param {number} index */
function personButton(round, list, index) {
  const name = namesAt(round, list)[index];
  const from = held?.from;
  const isHeld = from?.list === list && from.index === index;
  function tap() {
    if (!from) return (held = { name, from: { list, index }, version: round.version });
    if (isHeld) return (held = null);
    return changeRound(round, (next, person) => {
      namesAt(next, from.list)[from.index] = name;
      namesAt(next, list)[index] = person.name;
    });
  }
  return button(named(name), tap, { 'aria-pressed': isHeld, disabled: Boolean(held && !from) });
}

/** @param {Round} round @param {number} table Its index. */
function tableCard(round, table) {
  const names = round.tables[table];
  const isDone = Boolean(evening.results[table + 1]);
  const hasRoom = held && held.from?.list !== table && names.length < evening.most_sides;
  const join = hasRoom && button(`Join table ${table + 1}`, () => moveTo(round, table), { class: 'plain' });
  const people = names.map((_, index) => personButton(round, table, index));
  return make(
    'section',
    { class: 'moving', 'data-key': `table ${table}` },
    make('div', { class: 'spread' }, make('span', { class: 'soft' }, `Table ${table + 1}`), !isDone && join),
    isDone ? make('small', {}, named(names.join(', ')), '. It has a result, so it cannot change.') : buttons(...people),
  );
}

/** @param {Round} round @param {number} index */
function byeCard(round, index) {
  const mayPair = held && !(held.from?.list === 'out' && held.from.index === index);
  const pair = mayPair && button(['Play ', named(round.out[index])], () => pairWith(round, index), { class: 'plain' });
  const heading = make('div', { class: 'spread' }, make('span', { class: 'soft' }, 'Has the bye'), pair);
  return make(
    'section',
    { class: 'moving', 'data-key': `out ${index}` },
    heading,
    buttons(personButton(round, 'out', index)),
  );
}

/** @param {Round} round */
async function addLatecomer(round) {
  const name = await choosePlayer([]);
  const isHere = name !== evening.guest && everyoneIn(round).includes(name ?? '');
  say(isHere ? `${name} is in this round already.` : '');
  if (name && !isHere) held = { name, from: null, version: round.version };
}

/** @param {Round} round */
function shuffle(round) {
  const { size = evening.usual_size, by = 'mix', title, version } = round;
  const [names, unlike] = [everyoneIn(round), round.tables.filter((table) => table.length)];
  return store({ ...round, version: version + 1 }, { names, size, by, title, shuffle: version, unlike, instead: true });
}

/** @param {Round} round @returns {import('./dock.js').Screen} */
export function movingScreen(round) {
  if (held?.from && held.version !== round.version) held = null; // another phone may have moved them
  const tables = round.tables.flatMap((names, table) => (names.length ? [tableCard(round, table)] : []));
  const cards = [...round.out.map((_, index) => byeCard(round, index)), ...tables];
  if (!held) {
    const reseat = () => (setMoving(false), beginPlan(round, true));
    return {
      view: [
        ...cards,
        !hasResults() &&
          buttons(
            button('Shuffle', () => shuffle(round)),
            button('Seat again', reseat),
          ),
      ],
      said: [hint('Tap someone to swap, move or drop them.')],
      actions: [
        button('+ Latecomer', () => addLatecomer(round)),
        button('Done', () => setMoving(false), { class: 'main' }),
      ],
    };
  }
  const { name, from } = held;
  return {
    view: cards,
    said: [hint(named(name), from ? ': tap someone to swap with, or choose where to go.' : ': choose where to go.')],
    actions: [
      button('New table', () => moveTo(round, freeTable(round))),
      from?.list !== 'out' && button('Bye', () => moveTo(round, 'out')),
      from && button('Drop', () => changeRound(round, lift)),
      button('Cancel', () => (held = null)),
    ],
  };
}
