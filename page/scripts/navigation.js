// Moving between places. Links, forms and requests of the shown page go to Python, as they would to a server.

import { keep, logOf } from './logs.js';
import { openAsLastTime, remember, upToDate } from './memory.js';
import { START, addressOf, placeAt } from './place.js';
import { NOT_FOUND, OK, ask, started } from './python.js';
import { attend, element, showTrouble } from './status.js';
import { completeCard, download, postponedCard, showPage, showStart, shown } from './view.js';

/** @typedef {import('./place.js').Place} Place */

const MILLISECONDS_TO_SETTLE = 500; // a visitor who taps straight on should not wait behind the forecast

/** @type {Place} */
let here = START;
let turn = 0;

/**
 * @typedef {object} How
 * @property {string} [form] its fields, if it is a POST
 * @property {boolean} [isInHistory] whether the browser is at this entry already
 * @property {boolean} [isAfresh] whether the log has just been chosen on the first page
 */

/**
 * @param {Place} place
 * @param {How} how
 */
async function load(place, { form, isAfresh }) {
  if (!place.file && !place.sheet) return {};
  const log = await logOf(place, isAfresh);
  const { settings, remembered } = await upToDate(log, place, form !== undefined);
  const reply = await (isAfresh && !settings.length ? openAsLastTime(log) : ask(log, { page: place.page, settings, form }));
  if (form !== undefined) remember(log, settings, reply, place);
  if (reply.status === OK) await keep(log);
  return { log, reply, remembered };
}

/**
 * Shows a place, or downloads it if it is no page. Once the user has moved on, neither a reply nor a failure counts.
 * @param {Place} place
 * @param {How} [how]
 * @returns {Promise<void>}
 */
export async function visit(place, how = {}) {
  const own = ++turn;
  const [loaded] = await Promise.allSettled([load(place, how)]);
  if (own !== turn) return;
  if (loaded.status === 'rejected') throw loaded.reason;
  const { log, reply, remembered } = loaded.value;
  const isNoPage = reply && (reply.type !== 'text/html' || reply.status === NOT_FOUND);
  if (isNoPage && how.isInHistory && place.page !== '/') return visit({ ...place, page: '/' }, how);
  if (reply && reply.type !== 'text/html') return download(reply);

  if (!how.isInHistory) noteScroll();
  const [anchor, headersKey] = [/#.*/s.exec(place.page)?.[0] ?? '', reply?.headersKey || place.headersKey];
  const answered = reply && { page: reply.page + anchor, settings: reply.settings, chosen: reply.chosen };
  here = { ...place, ...answered, headersKey, remembered };
  history[how.isInHistory ? 'replaceState' : 'pushState'](here, '', addressOf(here));
  showTrouble();
  if (!log || !reply) return showFirstPage();
  showPage(reply, here);
  complete(log, here);
}

function noteScroll() {
  if (history.state) history.replaceState({ ...history.state, scroll: scrollY }, '');
}

function showFirstPage() {
  here = START;
  showStart();
  element('#start').dispatchEvent(new Event('shown'));
  started.catch(showTrouble);
}

/**
 * Fills in the card that had to wait for more of Python.
 * @param {import('./python.js').Log} log
 * @param {Place} place
 */
async function complete(log, place) {
  const card = postponedCard();
  if (!card) return;
  await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_TO_SETTLE));
  if (!card.isConnected) return;
  try {
    completeCard(card, await ask(log, { page: place.page, settings: place.settings, isWhole: true }), place);
  } catch (trouble) {
    card.querySelector('[data-postponed]')?.replaceChildren(/** @type {Error} */ (trouble).message);
  }
}

/** Shows what the address and the history say. If that fails, the first page stands below the reason. */
export function followHistory() {
  return attend(async () => {
    try {
      const place = history.state ?? placeAt(location.href);
      if (place.file || place.sheet) element('#start').hidden = true;
      await visit(place, { isInHistory: true });
    } catch (trouble) {
      showFirstPage();
      throw trouble;
    }
  });
}

/** @param {string} page */
const at = (page) => ({ ...here, page, scroll: undefined });

/** @param {FormData} data */
const encoded = (data) => String(new URLSearchParams(/** @type {any} */ (data)));

history.scrollRestoration = 'manual';
addEventListener('popstate', followHistory);
addEventListener('scrollend', noteScroll);

shown.addEventListener('click', (event) => {
  const link = /** @type {Element} */ (event.target).closest('a[data-page], a[href="./"]');
  if (!link || (here.sheet && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
  event.preventDefault();
  const page = link.getAttribute('data-page');
  attend(() => visit(page ? at(page) : START));
});

shown.addEventListener('submit', (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const [action, fields] = [form.getAttribute('action') ?? '', encoded(new FormData(form, event.submitter))];
  attend(() => (form.method === 'post' ? visit(at(action), { form: fields }) : visit(at(`${action}?${fields}`))));
});

// The interview's script posts its ticks to a path, to show the games that they give.
const plainFetch = fetch;
globalThis.fetch = async (url, options) => {
  if (!(options?.body instanceof FormData)) return plainFetch(url, options);
  const reply = await ask(await logOf(here), { page: String(url), settings: here.settings, form: encoded(options.body) });
  return new Response(reply.body);
};
