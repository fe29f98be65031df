// Keeps the screen up to date, and turns its pages where the tables do not all fit.

const MILLISECONDS_BETWEEN_NEWS = { inARound: 5_000, otherwise: 15_000, whenIdle: 60_000 };
const MILLISECONDS_UNTIL_IDLE = 2 * 3600 * 1000; // with no change. A TV may be left on for weeks
const MILLISECONDS_A_PAGE = 10_000;
const SCALES = [2, 1.6, 1.3, 1.15, 1, 0.9, 0.8];
const PATIENCE_MILLISECONDS = 30_000;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
let shown = '';
let changedAt = Date.now();
let turns = 0;

/** The page that each table is on. @param {HTMLElement} list @param {HTMLElement[]} cards @param {number} scale */
function pagesAt(list, cards, scale) {
  list.style.setProperty('--scale', `${scale}`);
  let [page, top] = [1, cards[0]?.offsetTop];
  return cards.map((card) => {
    const isTooLow = card.offsetTop > top && card.offsetTop + card.offsetHeight - top > list.clientHeight + 1;
    if (isTooLow) [page, top] = [page + 1, card.offsetTop];
    return page;
  });
}

/** Names get smaller only if that saves a page. On a phone the list is as long as it needs to be, so it has one. */
function showPage() {
  const list = document.getElementById('tables');
  if (!list) return;
  const cards = /** @type {HTMLElement[]} */ ([...list.children]);
  for (const card of cards) card.hidden = false;
  const counts = SCALES.map((scale) => pagesAt(list, cards, scale).at(-1) ?? 1);
  const pages = Math.min(...counts);
  const pageOf = pagesAt(list, cards, SCALES[counts.indexOf(pages)]);
  const page = (turns % pages) + 1;
  cards.forEach((card, index) => (card.hidden = pageOf[index] !== page));
  byId('page').textContent = pages > 1 ? `Page ${page} of ${pages}` : '';
}

async function follow() {
  if (document.hidden) return;
  const reply = await fetch('now', { signal: AbortSignal.timeout?.(PATIENCE_MILLISECONDS) }).catch(() => null);
  if (reply?.status === 404) return location.reload(); // the link has ended, and the page that comes says so
  const text = reply?.ok ? await reply.text().catch(() => '') : '';
  const now = new DOMParser().parseFromString(text, 'text/html').getElementById('now');
  byId('lost').hidden = Boolean(now);
  if (!now || text === shown) return;
  [shown, changedAt] = [text, Date.now()];
  byId('now').replaceWith(now);
  showPage();
}

function followLater() {
  const isIdle = Date.now() - changedAt > MILLISECONDS_UNTIL_IDLE;
  const wait =
    MILLISECONDS_BETWEEN_NEWS[document.getElementById('tables') ? 'inARound' : isIdle ? 'whenIdle' : 'otherwise'];
  setTimeout(() => follow().finally(followLater), wait);
}

setInterval(() => ((turns += 1), showPage()), MILLISECONDS_A_PAGE);
addEventListener('resize', showPage);
addEventListener('online', follow);
document.addEventListener('visibilitychange', follow);
showPage();
followLater();
