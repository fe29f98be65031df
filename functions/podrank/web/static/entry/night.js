// The Night screen: a night's recap and its games, for tonight and for any night whose games can still be changed.
import { button, byId, changed, counted, hint, make, notice, scrollToTop, toggle } from './dom.js';
import { gameFold } from './games.js';
import { ask, evening, reasonFor, tonight } from './server.js';
import { share } from './share.js';

/**
 * @typedef {import('./server.js').Game} Game
 * @typedef {{date: string, page: number, games: Game[], earlier: number, recap: string | null}} Night
 */

/** Blank for tonight. */
let chosen = '';
let page = 1;
/** @type {Night | null} */
let loaded = null;
/** What was last asked for, and under which news. */
let asked = { path: '', evening };
let trouble = '';
let remark = '';

/** It is asked for again with each piece of news. @param {string} path */
async function load(path) {
  const own = (asked = { path, evening });
  const { data, failure } = await ask(path);
  if (own !== asked) return;
  loaded = data?.games ? data : loaded;
  trouble = data?.games ? '' : reasonFor(failure);
  changed();
}

/** @param {string} date @param {number} number */
function turnTo(date, number) {
  [chosen, page, remark, trouble] = [date === tonight() ? '' : date, number, '', ''];
  scrollToTop();
}

/** @param {string} date */
function nameOf(date) {
  const parts = /** @type {const} */ ({ weekday: 'short', day: 'numeric', month: 'short', timeZone: 'UTC' });
  return date === tonight() ? 'Tonight' : new Date(date).toLocaleDateString('en-GB', parts);
}

/** @param {Night} night */
function gamesCard({ date, games, earlier }) {
  const later = page > 1 && button('Later games', () => turnTo(date, page - 1));
  const more = earlier > 0 && button(counted(earlier, 'earlier game'), () => turnTo(date, page + 1));
  const folds = games.map((game, index) => gameFold(game, earlier + games.length - index));
  const pager = (later || more) && make('div', { class: 'buttons' }, later, more);
  return make(
    'section',
    { class: 'earlier' },
    make('h2', {}, 'Games'),
    make('small', {}, 'Tap one to correct it or make it void.'),
    ...folds,
    pager,
  );
}

/** @returns {import('./dock.js').Screen} */
export function nightScreen() {
  const date = chosen || tonight();
  const path = `night.json?date=${date}&page=${page}`;
  if (asked.path !== path || asked.evening !== evening) load(path);
  const night = loaded?.date === date && loaded.page === page ? loaded : null;
  const recap = night?.recap;
  const dates = [...new Set([tonight(), ...evening.nights, date])];
  const chips = dates.map((each) => toggle(nameOf(each), each === date, () => turnTo(each, 1)));
  const shareIt = async () => (remark = await share(recap ?? '', byId('recap')));
  return {
    view: [
      dates.length > 1 && make('div', { class: 'buttons strip', role: 'group', 'aria-label': 'Night' }, ...chips),
      !night && !trouble && hint('Loading…'),
      night && (night.games.length ? gamesCard(night) : hint('No games yet.')),
      recap && make('section', { 'data-key': 'recap' }, make('h2', {}, 'Recap'), make('pre', { id: 'recap' }, recap)),
    ],
    said: [trouble && notice(trouble), remark && notice(remark)],
    actions: [button('Share the recap', shareIt, { class: 'main', disabled: !recap })],
  };
}
