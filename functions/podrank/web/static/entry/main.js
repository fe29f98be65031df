// Draws the page from what is known, after every tap and whenever there is news.
import { draft, keepThisTab, noteTheNight } from './current.js';
import { button, byId, changed, counted, fill, goTo, toggle } from './dom.js';
import { gameScreen } from './entering.js';
import { keepPlan } from './here.js';
import { nightScreen } from './night.js';
import { sendAll, unsent } from './outbox.js';
import { currentRound, refresh } from './server.js';
import { tablesScreen } from './tables.js';
import { isAnOldSeating, takeOverTheOldDraft } from './upgrade.js';

/** @typedef {import('./dom.js').View} View */

const SCREENS = { game: gameScreen, tables: tablesScreen, night: nightScreen };
const LABELS = /** @type {[View, string][]} */ (Object.entries({ game: 'Game', tables: 'Tables', night: 'Night' }));
const MILLISECONDS_BETWEEN_NEWS = { inARound: 10_000, otherwise: 30_000 };
// A page that nobody has touched for this long stops asking, since it may be open for days.
const MILLISECONDS_UNTIL_IDLE = 2 * 3600 * 1000;
const FIRST_VIEW = isAnOldSeating() || (currentRound() && !draft.sides.length && !unsent().length) ? 'tables' : 'game';
let touchedAt = Date.now();

/** @returns {View} */
const currentView = () => history.state?.view ?? FIRST_VIEW;
const isIdle = () => Date.now() - touchedAt > MILLISECONDS_UNTIL_IDLE;

/** Where the outbox's cards are not shown, a line says that they need looking at. @param {View} view */
function unsentLine(view) {
  const stuck = unsent().filter((game) => game.state !== 'waiting' || game.reason).length;
  const isEntering = draft.sides.length > 0 || Boolean(draft.replaces);
  if (!stuck || (view === 'game' && !isEntering)) return null;
  const words = `${counted(stuck, 'earlier game')} ${stuck === 1 ? 'is' : 'are'} not saved yet`;
  return button(isEntering ? `${words}. More after this one.` : `${words} ›`, () => goTo('game'), {
    disabled: view === 'game',
  });
}

const chosenTitle = () => document.querySelector('#titles [aria-pressed=true]');

/** Only the strip scrolls, so nothing else moves under the thumb. @param {Element} chip */
function bringIntoItsStrip(chip) {
  const [own, strip] = [chip.getBoundingClientRect(), byId('titles').getBoundingClientRect()];
  byId('titles').scrollLeft += Math.min(0, own.left - strip.left) + Math.max(0, own.right - strip.right);
}

function draw() {
  noteTheNight();
  const view = currentView();
  const screen = SCREENS[view]();
  const rowsBefore = new Set(document.querySelectorAll('.sides > li'));
  const titleBefore = chosenTitle();
  fill(
    byId('views'),
    ...LABELS.map(([other, label]) => toggle(label, other === view, () => (goTo(other), getNews(true)))),
  );
  document.body.dataset.view = view;
  fill(byId('unsent'), unsentLine(view));
  fill(byId('view'), ...screen.view);
  fill(byId('said'), ...(screen.said ?? []));
  fill(byId('names'), ...(screen.names ?? []));
  fill(byId('actions'), ...screen.actions);
  for (const id of ['view', 'said', 'names', 'actions']) byId(id).inert = Boolean(screen.isBusy);

  const newRows = [...document.querySelectorAll('.sides > li')].filter((row) => !rowsBefore.has(row));
  if (newRows.length === 1) newRows[0].scrollIntoView({ block: 'nearest' });
  const title = chosenTitle();
  if (title && title !== titleBefore) bringIntoItsStrip(title);
  keepThisTab();
  keepPlan();
}

/** @param {boolean} inBackground */
async function getNews(inBackground) {
  if (document.hidden || isIdle()) return;
  await refresh(inBackground);
  changed();
}

async function keepAsking() {
  await getNews(true);
  askAgainLater();
}

function askAgainLater() {
  const isInARound = currentRound() || currentView() === 'tables';
  setTimeout(keepAsking, MILLISECONDS_BETWEEN_NEWS[isInARound ? 'inARound' : 'otherwise']);
}

function wake() {
  touchedAt = Date.now();
  draw();
  sendAll();
  getNews(false);
}

addEventListener('redraw', draw);
addEventListener('popstate', draw);
addEventListener('storage', draw);
// Before the tap is acted on, so that it cannot land in the draft of an earlier night.
addEventListener('pointerdown', () => (isIdle() ? wake() : ((touchedAt = Date.now()), draw())), { capture: true });
addEventListener('online', wake);
document.addEventListener('visibilitychange', wake);
history.replaceState({ view: currentView() }, '');
takeOverTheOldDraft();
draw();
sendAll();
askAgainLater();
