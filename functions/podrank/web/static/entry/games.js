// Games that are in the log, with each player's change and the ways to put them right, and who leads after them.
import { correct } from './current.js';
import { button, buttons, counted, faultNote, fold, hint, make, named, notice } from './dom.js';
import { receipts } from './outbox.js';
import { ask, evening, reasonFor, refresh, tonight } from './server.js';
import { newId } from './storage.js';

/** @typedef {import('./server.js').Game} Game */

/** By id: blank while a change to the game is under way, and then why that failed. @type {Map<string, string>} */
const changing = new Map();

/** @param {number | null | undefined} place @param {boolean} isOpen */
export function placeBadge(place, isOpen = false) {
  return make('span', { class: `place ${isOpen || !place ? 'open' : place === 1 ? 'first' : ''}` }, place);
}

/** @param {string} change */
function changeCell(change) {
  return make('td', { class: change.startsWith('+') ? 'up' : change.startsWith('−') ? 'down' : '' }, change);
}

/** @param {Pick<Game, 'players' | 'sides'>} game */
export function resultsTable({ players, sides }) {
  const details = sides.flatMap((side) => side.decks.map((deck) => ({ deck, score: side.score })));
  const rows = players.map(({ player, place, change_text, rating_text, league_text }, index) => {
    const { deck, score } = details[index];
    const about = [typeof score === 'number' && `score ${score}`, deck, league_text].filter(Boolean).join(' · ');
    return make(
      'tr',
      {},
      make('td', {}, placeBadge(place)),
      make('td', { class: 'name' }, named(player), about && make('small', {}, named(about))),
      changeCell(change_text),
      make('td', { class: 'soft' }, rating_text),
    );
  });
  return make('table', { class: 'changes' }, make('tbody', {}, ...rows));
}

/** @param {{title: string, date: string | null}} game @param {string | false} [more] */
export function smallPrint({ title, date }, more) {
  return [title, date !== tonight() && date, more].filter(Boolean).join(' · ');
}

/**
 * Either can be sent again without harm.
 * @param {Game} game
 * @param {string} label
 * @param {string} path
 * @param {object} body
 */
function changeButton(game, label, path, body) {
  async function change() {
    changing.set(game.id, '');
    const { data, failure } = await ask(path, body);
    if (data?.saved) {
      for (const id of data.ids) receipts.set(id, data);
      return changing.delete(game.id);
    }
    await refresh(false);
    changing.delete(game.id);
    const isUnsure = !failure || failure.code === 'no_answer';
    // If another phone has corrected the game, the page now lists that version.
    changing.set(
      failure?.game?.id ?? game.id,
      isUnsure ? `That is not confirmed, so tap it again. ${reasonFor(failure)}` : reasonFor(failure),
    );
  }
  return button(label, change, { disabled: changing.get(game.id) === '' });
}

/** @param {Game} game @param {string} voidLabel */
function changeButtons(game, voidLabel) {
  if (!game.can_change) return [];
  if (game.void) return [changeButton(game, 'Put it back', 'games', { id: newId(), replaces: game.id })];
  const undo = `games/${encodeURIComponent(game.id)}/undo`;
  return [
    game.sides.length > 0 && button('Correct', () => correct(game)),
    game.corrected && changeButton(game, 'Undo the correction', undo, {}),
    changeButton(game, game.corrected ? 'Void' : voidLabel, undo, { whole: true }),
  ];
}

/** @param {Game} game */
const hasPlaces = (game) => game.players.some((each) => each.place);

/** The game that this tab saved last. @param {Game} game */
export function savedCard(game) {
  const lagging =
    'It is in the log, but the ratings could not be updated yet. Podrank keeps trying. ' +
    'If this lasts, the top of Standings says why.';
  return make(
    'section',
    { class: `latest ${game.void ? 'void' : ''}`, role: 'status', 'data-key': game.id },
    make(
      'div',
      { class: 'spread' },
      make('h2', {}, game.void ? 'Undone' : '✓ Saved'),
      make('small', {}, smallPrint(game, game.corrected && 'corrected')),
    ),
    hasPlaces(game) ? resultsTable(game) : make('p', {}, named(game.words), '. ', game.players[0]?.league_text),
    !game.rated && notice(lagging),
    buttons(...changeButtons(game, 'Undo')),
    faultNote(changing.get(game.id)),
  );
}

/** A line of the night's list. @param {Game} game @param {number} number Tells typed games apart, which have no id. */
export function gameFold(game, number) {
  const mark = game.corrected && make('small', {}, ' corrected');
  const where = game.id
    ? 'This game is older than a phone may change.'
    : 'This game was typed in the log, so change it there.';
  return fold(
    game.ids[0] ?? `typed ${number}`,
    make('span', {}, make(game.void ? 's' : 'span', {}, game.words), mark),
    make('small', {}, smallPrint(game)),
    hasPlaces(game) && resultsTable(game),
    game.can_change ? buttons(...changeButtons(game, 'Void')) : hint(where),
    faultNote(changing.get(game.id)),
  );
}

export function leadersCard() {
  const { leaders, scoreboard } = evening;
  const rows = (leaders?.rows ?? []).map(({ rank, player, figure }) =>
    make(
      'tr',
      {},
      make('td', {}, placeBadge(rank)),
      make('td', { class: 'name' }, named(player)),
      make('td', {}, figure),
    ),
  );
  const table = make('table', { class: 'changes' }, make('tbody', {}, ...rows));
  const rest = leaders?.left_out ? `The full table has ${counted(leaders.left_out, 'more player')}.` : '';
  return [
    rows.length > 0 &&
      make('section', { id: 'leaders' }, make('h2', {}, leaders?.heading), table, make('small', {}, rest)),
    scoreboard && hint(make('a', { href: scoreboard }, 'Scoreboard')),
  ];
}
