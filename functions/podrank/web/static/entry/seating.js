// The Tables screen. A seating is written out in the address, after the #, so it is the same on every phone that is
// sent it, whatever has been played since, and its names reach no request log.
import { Dock } from './dock.js';
import { button, counted, goTo, make, named, toggle } from './dom.js';
import { startTable } from './entering.js';
import { placeBadge } from './games.js';
import { ask, evening, recalled, remember } from './server.js';

/**
 * @typedef {{names: string[], size: number, by: string}} Wish
 * @typedef {{tables: string[][], out: string[], size: number, by: string, shuffle: number, after: number}} Seating
 *   `after` is how many games had been entered when it was made.
 */

const AN_EVENING_MILLISECONDS = 12 * 3600 * 1000;
const WAYS = {
  mix: 'Avoids pairs who have met today, or lately.',
  level: 'Puts close ratings, or league points, together.',
};
const hereDock = new Dock();

/** @type {{wish: Wish, address: string, at: number} | null} */
const kept = recalled('tables');
const isTonights = kept && Date.now() - kept.at < AN_EVENING_MILLISECONDS;
/** @type {Wish} */
let wish = isTonights ? kept.wish : { size: evening.usual_size, by: 'mix', ...kept?.wish, names: [] };
/** The seating that this phone saw last, for when the plain link is opened. */
let address = isTonights ? kept.address : '';
let isSeating = false;
let remark = '';

/** @param {Seating} seating */
function addressOf({ tables, out, size, by, shuffle, after }) {
  const lists = [...tables.map((table) => ['table', table.join('\n')]), ...out.map((name) => ['out', name])];
  return `#${new URLSearchParams([...lists, ...Object.entries({ size: `${size}`, by, shuffle: `${shuffle}`, after: `${after}` })])}`;
}

/** @param {string} fragment @returns {Seating | null} */
export function seatingIn(fragment) {
  const parts = new URLSearchParams(fragment.slice(1));
  const tables = parts.getAll('table').map((table) => table.split('\n'));
  const [size, shuffle, after] = ['size', 'shuffle', 'after'].map((key) => Number(parts.get(key)) || 0);
  const by = parts.get('by') === 'level' ? 'level' : 'mix';
  return tables.length
    ? { tables, out: parts.getAll('out'), size: size || evening.usual_size, by, shuffle, after }
    : null;
}

/** The address to show Tables at. */
export const tablesAddress = () => (seatingIn(location.hash) ? location.href : address || location.pathname);

export function keepSeating() {
  if (seatingIn(location.hash)) address = location.hash;
  remember('tables', { wish, address, at: Date.now() });
}

/** @param {Seating} seating @returns {Wish} */
const wishFor = ({ tables, out, size, by }) => ({ names: [...tables.flat(), ...out], size, by });

/** @param {Wish} asked @param {Seating | null} unlike */
async function seat(asked, unlike = null) {
  if (isSeating) return;
  const shuffle = unlike ? unlike.shuffle + 1 : 0;
  isSeating = true;
  remark = '';
  const { data, failure } = await ask('tables', { ...asked, shuffle, unlike: unlike?.tables });
  isSeating = false;
  if (data?.tables) goTo('tables', addressOf({ ...asked, ...data, shuffle, after: evening.entered }));
  else remark = Object.values(failure?.fields ?? {})[0] ?? failure?.message ?? '';
}

/** @returns {import('./dock.js').Screen} */
function whoIsHere() {
  /** @param {string} name */
  function tick(name) {
    const isHere = name !== evening.guest && wish.names.includes(name);
    wish.names = isHere ? wish.names.filter((other) => other !== name) : [...wish.names, name];
  }
  const { names, adders } = hereDock.draw(wish.names, (name) => ({ isOn: wish.names.includes(name) }), tick);
  const guests = wish.names.filter((name) => name === evening.guest).length;
  /** @param {string} sign @param {string} label @param {number} size */
  const step = (sign, label, size) =>
    button(sign, () => (wish.size = size), { 'aria-label': label, disabled: size < 2 || size > evening.most_sides });
  const stepper = [
    step('−', 'Smaller tables', wish.size - 1),
    make('b', {}, wish.size),
    step('+', 'Larger tables', wish.size + 1),
  ];
  const card = make(
    'section',
    {},
    make('div', { class: 'spread' }, 'Players at a table', make('div', { class: 'stepper' }, ...stepper)),
    make(
      'div',
      { class: 'buttons switch' },
      toggle('Mix', wish.by === 'mix', () => (wish.by = 'mix')),
      toggle('Level', wish.by === 'level', () => (wish.by = 'level')),
    ),
    make('small', {}, wish.by === 'level' ? WAYS.level : WAYS.mix),
  );
  const others = make(
    'div',
    { class: 'buttons' },
    guests > 0 &&
      button(`Remove a guest (${guests})`, () => wish.names.splice(wish.names.indexOf(evening.guest ?? ''), 1)),
    wish.names.length > 0 && button('Untick everyone', () => (wish.names = [])),
  );
  const people = wish.names.length;
  const label = isSeating ? 'Seating…' : people < 2 ? 'Tick who is here' : `Seat ${counted(people, 'player')}`;
  return {
    view: [card, make('p', { class: 'hint' }, 'Tick who is here. + Name adds a newcomer.'), others],
    names,
    actions: [...adders, button(label, () => seat(wish), { class: 'main', disabled: isSeating || people < 2 })],
  };
}

/** The game of just these people that has been entered since they were seated. @param {string[]} names @param {number} after */
function resultAt(names, after) {
  /** @param {string[]} list */
  const key = (list) =>
    list
      .map((name) => name.toLowerCase())
      .sort()
      .join('\n');
  const since = evening.games.filter((game) => !game.void && (game.order ?? 0) > after);
  return since.find((game) => key(game.players.map(({ player }) => player)) === key(names));
}

/** @param {string} heading @param {string[]} names @param {number} after */
function tableCard(heading, names, after) {
  const result = resultAt(names, after);
  const turns = names.map((name, index) =>
    make('span', {}, names.length > 1 && placeBadge(index + 1, true), named(name)),
  );
  const go = result ? 'Enter another ›' : names.length > 1 ? 'Enter the game ›' : 'Enter the bye ›';
  const content = [
    make('span', { class: 'spread' }, make('span', { class: 'soft' }, heading), make('span', { class: 'go' }, go)),
    make('span', { class: 'turns' }, ...turns),
    result && make('span', { class: 'done' }, `✓ ${result.words}`),
  ];
  return button(content, () => startTable(names), { class: 'table' });
}

async function share() {
  try {
    if (navigator.share) return await navigator.share({ url: location.href });
    await navigator.clipboard.writeText(location.href);
    remark = 'The address of these tables is copied. Whoever has it can enter games.';
  } catch (error) {
    if (!(error instanceof DOMException && error.name === 'AbortError'))
      remark = 'Copy this page’s address to share these tables.';
  }
}

/** @param {Seating} seating @returns {import('./dock.js').Screen} */
function seated(seating) {
  const { tables, out, after } = seating;
  function change() {
    wish = wishFor(seating);
    address = remark = '';
    hereDock.arrange(wish.names);
    goTo('tables', location.pathname);
  }
  const hasBegun = tables.some((table) => resultAt(table, after));
  const next = hasBegun
    ? button('Next round', () => seat(wishFor(seating)), { class: 'main', disabled: isSeating })
    : button('Shuffle', () => seat(wishFor(seating), seating), { class: 'main', disabled: isSeating });
  return {
    view: [
      ...tables.map((table, index) => tableCard(`Table ${index + 1}`, table, after)),
      ...out.map((name) => tableCard('Sits out', [name], after)),
      make('p', { class: 'hint' }, 'The numbers are the turn order. Share puts these tables on other phones.'),
    ],
    actions: [button('Who is here', change), button('Share', share), next],
  };
}

/** @returns {import('./dock.js').Screen} */
export function tablesScreen() {
  const seating = seatingIn(location.hash);
  const said = [remark && make('p', { class: 'notice' }, remark)];
  return { ...(seating ? seated(seating) : whoIsHere()), said, isBusy: isSeating };
}
