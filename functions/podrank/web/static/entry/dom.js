// Building the page. Text only ever goes in as text, so no name can become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Child[]} children */
const nodesOf = (children) => children.flatMap((each) => (!each ? [] : [each instanceof Node ? each : String(each)]));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean | undefined>} attributes
 * @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && (value !== false || name.startsWith('aria-'))) element.setAttribute(name, String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/** @param {HTMLElement} element @param {Child[]} children */
export const fill = (element, ...children) => element.replaceChildren(...nodesOf(children));

/** Keeps a right-to-left name from reordering what is around it. @param {string} text */
export const named = (text) => make('bdi', {}, text);

/** Asks for the page to be drawn again. */
export const changed = () => void dispatchEvent(new Event('redraw'));

/**
 * The page is drawn again as soon as `act` has started, and when it has finished.
 * @param {Child | Child[]} label
 * @param {() => unknown} act
 * @param {Record<string, string | boolean | undefined>} attributes
 */
export function button(label, act, attributes = {}) {
  const element = make('button', { type: 'button', ...attributes }, ...[label].flat());
  element.addEventListener('click', () => {
    const outcome = act();
    changed();
    if (outcome instanceof Promise) outcome.finally(changed);
  });
  return element;
}

/** @param {Child} label @param {boolean} isOn @param {() => unknown} act */
export const toggle = (label, isOn, act) => button(label, act, { 'aria-pressed': isOn });

/** @param {string | undefined} message */
export const faultNote = (message) => message && make('p', { class: 'fault', role: 'alert' }, message);

/** @type {Set<string>} */
const openFolds = new Set();

/** A fold that stays open when the page is drawn again. @param {string} key @param {Child} summary @param {Child[]} children */
export function fold(key, summary, ...children) {
  const handle = make('summary', {}, summary);
  const element = make('details', { open: openFolds.has(key) }, handle, ...children);
  handle.addEventListener('click', () => {
    if (element.open) return void openFolds.delete(key);
    openFolds.add(key);
    // Otherwise it can open out of sight, behind the names.
    requestAnimationFrame(() => element.scrollIntoView({ block: 'nearest' }));
  });
  return element;
}

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? '' : 's'}`;

/** @typedef {'game' | 'tables'} View */

/** A step in the browser's history, so that Back returns. @param {View} view */
export function goTo(view, address = location.href) {
  history.pushState({ view }, '', address);
  byId('view').scrollTop = byId('names').scrollTop = 0;
}
