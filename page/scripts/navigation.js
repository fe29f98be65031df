// Moving between places. Links, forms and requests of the shown page go to Python, as they would to a server.

import { logOf } from './logs.js';
import { START, addressOf, placeAt } from './place.js';
import { ask, started } from './python.js';
import { attend, element, showTrouble } from './status.js';
import { store, stored } from './store.js';
import { completeCard, download, postponedCard, showPage, showStart, shown } from './view.js';

/** @typedef {import('./place.js').Place} Place */

/** @type {Place} */
let here = START;
let turn = 0;

/**
 * Shows a place, or downloads it if it is no page.
 * @param {Place} place
 * @param {{form?: string, isInHistory?: boolean, isAfresh?: boolean}} [how]
 * @returns {Promise<void>}
 */
export async function visit(place, { form, isInHistory = false, isAfresh = false } = {}) {
  const own = ++turn;
  const log = place.file || place.sheet ? await logOf(place, isAfresh) : undefined;
  let reply = log && (await ask(log, { page: place.page, settings: place.settings, form }));
  const headersKey = place.headersKey || reply?.headersKey;
  /** @type {string[] | undefined} */
  const earlier = isAfresh && reply?.headersKey && (await stored(reply.headersKey));
  if (log && earlier?.length) reply = await ask(log, { page: '/', settings: earlier });
  if (own !== turn) return; // the user has moved on
  if (reply && reply.type !== 'text/html') {
    return isInHistory ? visit({ ...place, page: '/' }, { isInHistory }) : download(reply);
  }

  if (!isInHistory) history.replaceState({ ...here, scroll: scrollY }, '');
  const anchor = /#.*/s.exec(place.page)?.[0] ?? '';
  here = reply ? { ...place, page: reply.page + anchor, settings: reply.settings, headersKey } : place;
  history[isInHistory ? 'replaceState' : 'pushState'](here, '', addressOf(here));
  showTrouble();
  if (!log || !reply) return showFirstPage();
  showPage(reply, here);
  if (form !== undefined && headersKey && (reply.toRemember.length || !reply.settings.length)) {
    store(headersKey, reply.toRemember);
  }
  complete(log, here);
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
  try {
    if (card) completeCard(card, await ask(log, { page: place.page, settings: place.settings, isWhole: true }), place);
  } catch (trouble) {
    card?.querySelector('[data-postponed]')?.replaceChildren(/** @type {Error} */ (trouble).message);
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
