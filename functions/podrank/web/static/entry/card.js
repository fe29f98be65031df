// The draft on the page: how the result is given, the title, and what is seldom needed, folded away.
import { choose } from './chooser.js';
import { draft, seatingOfTheDraft, startAgain, startTable, tableThatChanged, titleOfTheDraft } from './current.js';
import { button, buttons, changed, fold, hint, listed, make, named, notice, toggle } from './dom.js';
import { clearTaps, goesByTaps, namesIn, setScore, setTitle, setWay } from './draft.js';
import { sideRows } from './rows.js';
import { currentRound, evening, tonight } from './server.js';

const MOST_TITLES = 8;
const WAYS = /** @type {const} */ ([
  ['order', 'Finishing order'],
  ['winner', 'Only the winner'],
  ['scores', 'Scores'],
  ['knockout', 'Knocked out'],
  ['together', 'Co-op'],
]);
const ENDINGS = { draw: 'Draw', zap: 'Table zap', bye: 'Bye', won: 'Won', lost: 'Lost' };
const MATCH_SCORES = [
  [2, 0],
  [2, 1],
  [1, 1],
  [1, 2],
  [0, 2],
];

/** @param {string} current @param {(title: string) => void} take */
export const chooseTitle = async (current, take) =>
  take((await choose('Find or add a title', evening.titles)) ?? current);

/** @param {string} current @param {(title: string) => void} take */
export function titleStrip(current, take) {
  const recent = evening.titles.slice(0, MOST_TITLES);
  // In the order of the alphabet, so that none moves when another phone saves.
  const titles = [...new Set([...recent, current])].filter(Boolean).sort((one, other) => one.localeCompare(other));
  const chips = titles.map((title) =>
    toggle(named(title), title === current, () => take(title === current ? '' : title)),
  );
  const strip = { class: 'buttons strip', id: 'titles', role: 'group', 'aria-label': 'Title' };
  return (
    chips.length > 0 &&
    make(
      'div',
      strip,
      ...chips,
      button('Other…', () => chooseTitle(current, take)),
    )
  );
}

/** @param {string} title */
export function untitledNotice(title) {
  const words = [
    'With no title, this gives no league points. The league is of ',
    named(listed(evening.league_titles)),
    '.',
  ];
  return !title && evening.league_titles.length > 0 && notice(...words);
}

/** @param {keyof typeof ENDINGS} ending */
function endingToggle(ending) {
  return toggle(ENDINGS[ending], draft.ending === ending, () => (draft.ending = draft.ending === ending ? '' : ending));
}

/** It names the winner, so that nobody has to work out whose score comes first. @param {number[]} scores */
function matchToggle(scores) {
  const { sides } = draft;
  const [most, least] = [Math.max(...scores), Math.min(...scores)];
  const winner = most > least && named(`${namesIn(sides[scores.indexOf(most)]).join(' + ')} `);
  const isOn = !draft.lowestWins && !draft.ending && sides.every((side, index) => side.score === `${scores[index]}`);
  return toggle([winner, `${most}–${least}`], isOn, () => {
    sides.forEach((side, index) => setScore(draft, side, `${scores[index]}`));
    Object.assign(draft, { lowestWins: false, ending: '' });
  });
}

function scoreOptions() {
  return buttons(
    ...(draft.sides.length === 2 ? MATCH_SCORES.map(matchToggle) : []),
    toggle('Lowest wins', draft.lowestWins, () => (draft.lowestWins = !draft.lowestWins)),
  );
}

function seldomNeeded() {
  const forSeveral = draft.way !== 'together' ? /** @type {const} */ (['draw', 'zap']) : [];
  const offered = draft.sides.length === 1 && draft.way !== 'together' ? /** @type {const} */ (['bye']) : forSeveral;
  const day = make('input', { type: 'date', value: draft.date || tonight(), max: tonight() });
  day.onchange = (event) => {
    const { value } = /** @type {HTMLInputElement} */ (event.target);
    if (value) draft.date = value === tonight() ? '' : value;
    if (value) changed();
  };
  const ending = draft.way !== 'together' && draft.ending && ENDINGS[draft.ending];
  const chosen = [ending, draft.date !== tonight() && draft.date].filter(Boolean).join(' · ');
  const hasNoTitles = !evening.titles.length && !draft.title;
  return fold(
    `more ${draft.key}`,
    chosen ? make('b', {}, chosen) : 'Draw, zap, date…',
    buttons(
      ...offered.map(endingToggle),
      hasNoTitles && button('Title…', () => chooseTitle('', (title) => setTitle(draft, title))),
      !draft.replaces && button('Start again', startAgain),
    ),
    make('label', { class: 'spread' }, 'Played on', day),
  );
}

function heading() {
  if (draft.replaces) {
    return make(
      'div',
      { class: 'spread' },
      make('h2', {}, 'Correcting a game'),
      button('Cancel', startAgain, { class: 'plain' }),
    );
  }
  const seating = draft.sides.length > 0 ? seatingOfTheDraft() : null;
  const more = seating?.round !== currentRound()?.id ? ' of an earlier round' : draft.isRematch ? ', another game' : '';
  return seating?.table && make('h2', {}, `Table ${seating.table}${more}`);
}

function aboveTheSides() {
  const [round, moved] = [currentRound(), tableThatChanged()];
  const hasPlaces = goesByTaps(draft) && draft.sides.some((side) => side.tap);
  return [
    round &&
      moved &&
      notice(`Table ${moved} is now `, ...round.tables[moved - 1].flatMap((name) => [', ', named(name)]).slice(1), '.'),
    round && moved && buttons(button('Use these players', () => startTable(round, moved, draft.isRematch))),
    draft.way === 'knockout' && draft.sides.length > 0 && hint('Tap whoever is out first. The last one in wins.'),
    draft.replaces && hasPlaces && buttons(button('Tap the order again', () => clearTaps(draft))),
  ];
}

export function draftCard() {
  const ways = WAYS.map(([way, label]) => toggle(label, draft.way === way, () => setWay(draft, way)));
  const isBegun = draft.sides.length > 0;
  return make(
    'section',
    { id: isBegun ? 'draft' : 'next', 'aria-label': isBegun ? 'This game' : 'The next game' },
    heading(),
    make('div', { class: 'switch ways', role: 'group', 'aria-label': 'How to give the result' }, ...ways),
    titleStrip(titleOfTheDraft(), (title) => setTitle(draft, title)),
    untitledNotice(titleOfTheDraft()),
    ...aboveTheSides(),
    isBegun && make('ol', { class: 'sides' }, ...sideRows(draft)),
    isBegun && draft.way === 'scores' && scoreOptions(),
    isBegun && draft.way === 'together' && buttons(endingToggle('won'), endingToggle('lost')),
    isBegun && seldomNeeded(),
  );
}
