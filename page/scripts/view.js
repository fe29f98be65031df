// Puts Python's replies on the screen.

import { addressOf } from './place.js';
import { OK } from './python.js';
import { Trouble, element } from './status.js';

/** @typedef {import('./python.js').Reply} Reply */

const SECONDS_TO_START_A_DOWNLOAD = 60;
export const shown = element('#shown');

/** @param {Reply} reply */
function parsed(reply) {
  return new DOMParser().parseFromString(new TextDecoder().decode(reply.body), 'text/html');
}

/**
 * Gives each link to one of Python's pages an address that works in this browser, and keeps that page in data-page.
 * @param {ParentNode} part
 * @param {import('./place.js').Place} place
 */
function readdress(part, place) {
  for (const link of part.querySelectorAll('a[href^="/"]')) {
    const page = link.getAttribute('href') ?? '';
    link.setAttribute('data-page', page);
    link.setAttribute('href', addressOf({ ...place, page }));
  }
}

/**
 * @param {Reply} reply
 * @param {import('./place.js').Place} place
 */
export function showPage(reply, place) {
  const page = parsed(reply);
  readdress(page, place);
  page.querySelector('#link')?.append(addressOf({ ...place, page: '/' }));
  document.title = place.file ? 'Podrank' : page.title; // the history keeps titles too
  element('#start').hidden = true;
  element('#first-tab').hidden = !(place.isKeeper && place.sheet && !place.gid);
  shown.replaceChildren(...page.head.querySelectorAll('style'), ...page.body.childNodes);
  // A parsed script does not run. The page's policy allows a fresh copy only if it is one of Podrank's own.
  for (const script of shown.querySelectorAll('script')) {
    script.replaceWith(Object.assign(document.createElement('script'), { type: 'module', text: script.text }));
  }
  const anchor = document.getElementById(place.page.split('#')[1]);
  if (anchor && place.scroll === undefined) anchor.scrollIntoView();
  else scrollTo(0, place.scroll ?? 0);
}

export function showStart() {
  document.title = 'Podrank';
  shown.replaceChildren();
  element('#first-tab').hidden = true;
  element('#start').hidden = false;
}

export const postponedCard = () => shown.querySelector('section:has([data-postponed])');

/**
 * @param {Element} card
 * @param {Reply} reply the same page, whole
 * @param {import('./place.js').Place} place
 */
export function completeCard(card, reply, place) {
  const whole = parsed(reply).getElementById(card.id);
  if (whole) readdress(whole, place);
  card.replaceWith(whole ?? '');
}

/** @param {Reply} reply */
export function download(reply) {
  if (reply.status !== OK) throw new Trouble(JSON.parse(new TextDecoder().decode(reply.body)).error.message);
  const href = URL.createObjectURL(new Blob([reply.body], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: reply.filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 1000 * SECONDS_TO_START_A_DOWNLOAD);
}
