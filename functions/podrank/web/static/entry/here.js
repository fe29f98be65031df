// Who is here, and how to seat them: for the night's first round, for the next, or in place of this one.
import { chooseTitle, titleStrip, untitledNotice } from './card.js';
import { Dock } from './dock.js';
import { button, buttons, counted, hint, listed, make, notice, scrollToTop, toggle } from './dom.js';
import { aloneNotices, everyoneIn, isStoring, say, stillOut, store } from './rounds.js';
import { currentRound, evening, tonight } from './server.js';
import { forThisPhone, forThisTab, newId } from './storage.js';

/**
 * @typedef {import('./server.js').Round} Round
 *
 * @typedef {object} Plan
 * @property {string} night
 * @property {string[]} names
 * @property {number} size
 * @property {string} by
 * @property {string} title
 * @property {Round | null} after The round as it was when this plan was begun.
 * @property {boolean} isInstead It is to take that round's place.
 */

const WAYS = {
  mix: ['Mix', 'Avoids pairs who have met tonight, or lately.'],
  level: ['Level', 'Puts close ratings, or league points, together.'],
  swiss: ['Swiss', 'Puts close points from tonight together, with no rematch if it can be helped.'],
};
const dock = new Dock();

/** @param {Round | null} after @returns {Plan} */
function planFor(after, isInstead = false) {
  const title = evening.league_titles.length === 1 && !after ? evening.league_titles[0] : '';
  const habit = { size: evening.usual_size, by: 'mix', title, ...forThisPhone.get('seating'), ...after };
  const names = after ? everyoneIn(after) : [];
  return { night: tonight(), names, size: habit.size, by: habit.by, title: habit.title, after, isInstead };
}

/** @type {Plan} */
let plan = forThisTab.get('plan') ?? planFor(null);

export const keepPlan = () => forThisTab.set('plan', plan);

/** Whether this tab is in the middle of ticking who is here. */
export function isPlanning() {
  if (plan.night !== tonight()) plan = planFor(null);
  return Boolean(plan.after) || plan.names.length > 0;
}

/** @param {Round | null} after @param {boolean} [isInstead] */
export function beginPlan(after, isInstead) {
  plan = planFor(after, isInstead);
  dock.bringUp(plan.names);
  say('');
  scrollToTop();
}

async function seat() {
  const { names, size, by, title, after, isInstead } = plan;
  const id = after && isInstead ? after.id : newId();
  const number = isInstead ? after?.number : (after?.number ?? (after ? 1 : 0)) + 1;
  const round = { id, version: (after?.version ?? 0) + 1, date: tonight(), title, number, size, by };
  forThisPhone.set('seating', { size, by });
  if (await store(round, { names, size, by, title, instead: isInstead })) plan = planFor(null);
  scrollToTop();
}

function howCard() {
  /** @param {string} sign @param {string} label @param {number} size */
  const step = (sign, label, size) =>
    button(sign, () => (plan.size = size), {
      'aria-label': label,
      'data-repeats': true,
      disabled: size < 2 || size > evening.most_sides,
    });
  const stepper = [
    step('−', 'Smaller tables', plan.size - 1),
    make('b', {}, plan.size),
    step('+', 'Larger tables', plan.size + 1),
  ];
  const ways = Object.entries(WAYS).map(([by, [label]]) => toggle(label, plan.by === by, () => (plan.by = by)));
  const takeTitle = (/** @type {string} */ title) => (plan.title = title);
  return make(
    'section',
    {},
    make('div', { class: 'spread' }, 'Players at a table', make('div', { class: 'stepper' }, ...stepper)),
    make('div', { class: 'buttons switch' }, ...ways),
    make('small', {}, WAYS[/** @type {keyof typeof WAYS} */ (plan.by)][1]),
    titleStrip(plan.title, takeTitle) || buttons(button('Title…', () => chooseTitle('', takeTitle))),
    untitledNotice(plan.title),
  );
}

function warning() {
  const round = currentRound();
  if (round && round.version !== plan.after?.version)
    return 'Another phone has changed the tables. Tap Cancel to see them.';
  const out = round && !plan.isInstead ? stillOut(round) : [];
  const which = out.length === 1 ? `Table ${out[0]} is` : `Tables ${listed(out)} are`;
  return (
    out.length > 0 &&
    `${which} still out. The next round would be seated without waiting. A late result still counts: enter it under Game.`
  );
}

/** @returns {import('./dock.js').Screen} */
export function whoIsHere() {
  const { guest } = evening;
  /** @param {string} name */
  function tick(name) {
    const isHere = name !== guest && plan.names.includes(name);
    plan.names = isHere ? plan.names.filter((other) => other !== name) : [...plan.names, name];
  }
  const { names, adders } = dock.draw(plan.names, (name) => ({ isOn: plan.names.includes(name) }), tick);
  const guests = plan.names.filter((name) => name === guest).length;
  const people = plan.names.length;
  const label = isStoring ? 'Seating…' : people < 2 ? 'Tick who is here' : `Seat ${counted(people, 'player')}`;
  const [round, warned] = [currentRound(), warning()];
  const heading = plan.after && !plan.isInstead ? 'Next round' : 'Who is here';
  const cancel = button('Cancel', () => beginPlan(null), { class: 'plain' });
  return {
    view: [
      round && make('div', { class: 'spread' }, make('h2', {}, heading), cancel),
      warned && notice(warned),
      ...(round && !plan.isInstead ? aloneNotices(round) : []),
      howCard(),
      hint(
        plan.after
          ? 'Untick anyone who has left, and tick anyone who has come.'
          : 'Tick who is here. + Name adds a newcomer.',
      ),
      buttons(
        guests > 0 && button(`Remove a guest (${guests})`, () => plan.names.splice(plan.names.indexOf(guest ?? ''), 1)),
        people > 0 && button('Untick everyone', () => (plan.names = [])),
      ),
    ],
    names,
    actions: [...adders, button(label, seat, { class: 'main', disabled: people < 2 })],
  };
}
