// The Tables screen: the round that every phone and the screen show, or else who is here.
import { correct, startTable } from './current.js';
import { button, buttons, byId, fold, hint, make, named, notice } from './dom.js';
import { placeBadge } from './games.js';
import { beginPlan, isPlanning, whoIsHere } from './here.js';
import { isMoving, movingScreen, setMoving } from './moving.js';
import { unsent } from './outbox.js';
import { aloneNotices, isStoring, remark, stillOut } from './rounds.js';
import { currentRound, evening, outOfTouch } from './server.js';
import { share } from './share.js';
import { offerOfAnOldSeating } from './upgrade.js';

/** @typedef {import('./server.js').Round} Round */

/** The table with a result whose options are showing. */
let opened = '';
/** What became of the screen’s link, where the phone has no share sheet. */
let howShared = '';

/** @param {string} heading @param {string} status @param {string[]} names */
function cardContent(heading, status, names) {
  const points = new Map(Object.entries(evening.points));
  const turns = names.map((name, index) =>
    make(
      'span',
      {},
      names.length > 1 && placeBadge(index + 1, true),
      named(name),
      points.has(name) && make('small', {}, points.get(name) === '1' ? '1 pt' : `${points.get(name)} pts`),
    ),
  );
  return [
    make(
      'span',
      { class: 'spread' },
      make('span', { class: 'soft' }, heading),
      make('span', { class: 'go' }, named(status)),
    ),
    make('span', { class: 'turns' }, ...turns),
  ];
}

/**
 * A card keeps its height when its result comes, so no other moves under the thumb.
 * @param {Round} round
 * @param {number} table
 */
function tableCard(round, table) {
  const [names, result, key] = [round.tables[table - 1], evening.results[table], `${round.id} ${table}`];
  const heading = `Table ${table}`;
  if (names.length < 2)
    return names.length > 0 && make('div', { class: 'table' }, ...cardContent(heading, 'Waits for others', names));
  const isOwn = unsent().some(
    ({ body, state }) => state !== 'aside' && body.round === round.id && body.table === table,
  );
  const status = result ? `✓ ${result.words}` : isOwn ? 'Not confirmed yet' : 'Enter the game ›';
  const tap = () => (result ? (opened = opened === key ? '' : key) : startTable(round, table, false));
  const game = evening.games.find(({ id }) => id === result?.id);
  return make(
    'div',
    { 'data-key': key },
    button(cardContent(heading, status, names), tap, { class: result ? 'table done' : 'table', 'data-key': 'table' }),
    result &&
      opened === key &&
      buttons(
        game && button('Correct', () => correct(game)),
        button('Enter another game', () => startTable(round, table, true)),
      ),
  );
}

function screenFold() {
  const url = new URL(evening.screen, location.href).href;
  const shareIt = async () => (howShared = await share(url, byId('screen-link')));
  return fold(
    'screen',
    'The screen, for a TV and for players',
    hint('It shows the round and the top of the table, and can change nothing. It has its own QR code.'),
    make('a', { id: 'screen-link', href: url, target: '_blank', rel: 'noreferrer' }, url),
    buttons(button('Share the screen’s link', shareIt)),
    howShared && hint(howShared),
  );
}

/** @param {Round} round @returns {import('./dock.js').Screen} */
function roundScreen(round) {
  const out = stillOut(round).length;
  const name = [round.number ? `Round ${round.number}` : 'This round', round.title].filter(Boolean).join(' · ');
  return {
    view: [
      make(
        'div',
        { class: 'spread round' },
        make('h2', {}, named(name)),
        make('small', {}, out ? `${out} still out` : 'All in'),
      ),
      ...aloneNotices(round),
      ...round.tables.map((_, index) => tableCard(round, index + 1)),
      ...round.out.map((person) => make('div', { class: 'table' }, ...cardContent('Has the bye', '', [person]))),
      hint('The circles give the turn order.', Object.keys(evening.points).length > 0 && ' The points are tonight’s.'),
      screenFold(),
    ],
    actions: [button('Change', () => setMoving(true)), button('Next round', () => beginPlan(round), { class: 'main' })],
  };
}

/** @returns {import('./dock.js').Screen} */
export function tablesScreen() {
  const round = currentRound();
  const screen = isPlanning() || !round ? whoIsHere() : isMoving ? movingScreen(round) : roundScreen(round);
  const mayBeOld = outOfTouch && !remark && notice(`These tables may be out of date. ${outOfTouch.message}`);
  return {
    ...screen,
    view: round ? screen.view : [offerOfAnOldSeating(), ...screen.view, screenFold()],
    said: [remark && notice(remark), mayBeOld, ...(screen.said ?? [])],
    isBusy: isStoring,
  };
}
