// What phones hold from before 0.5.0: a game that was not sent, and the address of a seating.
import { button, buttons, make, named } from './dom.js';
import { newDraft, newSide } from './draft.js';
import { keep } from './outbox.js';
import { store } from './rounds.js';
import { evening, tonight } from './server.js';
import { newId } from './storage.js';

/** @typedef {{players: string[], deck: string, seat: number | null, isPlaced: boolean, ties: boolean}} OldSide */

/** One that was sent keeps its id, since it may have been added. */
export function takeOverTheOldDraft() {
  const key = `draft ${location.pathname}`;
  let old;
  try {
    old = JSON.parse(localStorage.getItem(key) ?? 'null');
    localStorage.removeItem(key);
  } catch {
    return; // the browser stores nothing
  }
  if (!old?.wasSent && !(old?.sides.length > 1)) return;
  let taps = 0;
  const sides = old.sides.map((/** @type {OldSide} */ { players, deck, seat, isPlaced, ties }) => {
    const members = players.map((name) => ({ name, deck }));
    return newSide(members, { seat, tap: isPlaced ? (taps += ties ? 0 : 1) : null });
  });
  const { title, date, ending, begun: night } = old;
  const way = old.winnerOnly ? 'winner' : 'order';
  keep(
    { ...newDraft(title), night, date, ending, sides, way, isWayChosen: true },
    old.wasSent ? 'waiting' : 'aside',
    old.id,
  );
}

const oldAddress = () => new URLSearchParams(location.hash.slice(1));

export const isAnOldSeating = () => oldAddress().has('table');

export function offerOfAnOldSeating() {
  if (!isAnOldSeating()) return null;
  const address = oldAddress();
  const [tables, out] = [address.getAll('table').map((table) => table.split('\n')), address.getAll('out')];
  const [size, by] = [Number(address.get('size')) || evening.usual_size, address.get('by') ?? 'mix'];
  const start = () => store({ id: newId(), version: 1, date: tonight(), tables, out, number: 1, size, by });
  const lines = [
    ...tables.map((names, index) => [`Table ${index + 1}`, names.join(', ')]),
    ...out.map((name) => ['Bye', name]),
  ];
  return make(
    'section',
    {},
    make('h2', {}, 'The tables in this address'),
    ...lines.map(([label, names]) => make('p', {}, `${label}: `, named(names))),
    buttons(button('Start a round with them', start)),
  );
}
