// Building the page. Text only ever goes in as text, so no name can become markup.

/**
 * @typedef {Node | string | number | false | null | undefined} Child
 * @typedef {Record<string, string | boolean | undefined>} Attributes
 */

const DOUBLE_TAP_MILLISECONDS = 500;
const HANDLERS = /** @type {const} */ (['onclick', 'oninput', 'onchange', 'onkeydown']);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Child[]} children */
const nodesOf = (children) =>
  children.flatMap((each) => (!each ? [] : [each instanceof Node ? each : new Text(`${each}`)]));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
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

/** Equal for a node that is on the page and the one that is drawn in its place. @param {Node} node */
function identityOf(node) {
  if (!(node instanceof HTMLElement)) return node.nodeName;
  const label = node.matches('button') ? (node.ariaLabel ?? node.textContent) : '';
  return `${node.tagName} ${node.id} ${node.dataset.key ?? label}`;
}

/** @param {Node} shown @param {Node} wanted */
function updated(shown, wanted) {
  if (!(shown instanceof HTMLElement && wanted instanceof HTMLElement)) {
    if (shown.nodeValue !== wanted.nodeValue) shown.nodeValue = wanted.nodeValue;
    return shown;
  }
  const value = wanted.matches('input, select') ? /** @type {HTMLInputElement} */ (wanted).value : null;
  for (const name of shown.getAttributeNames()) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of wanted.attributes)
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  for (const name of HANDLERS) Object.assign(shown, { [name]: wanted[name] });
  fill(shown, ...wanted.childNodes);
  const field = /** @type {HTMLInputElement} */ (shown);
  if (value !== null && field.value !== value) field.value = value;
  return shown;
}

/**
 * Makes the element hold these children. Whatever is there already stays, with its focus, its scrolling and any picker
 * that is open, so a handler must find its element in the event.
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of element.childNodes) spare.set(identityOf(node), [...(spare.get(identityOf(node)) ?? []), node]);
  const nodes = nodesOf(children).map((wanted) => {
    const shown = spare.get(identityOf(wanted))?.shift();
    return shown ? updated(shown, wanted) : wanted;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, index) => {
    if (element.childNodes[index] !== node) element.insertBefore(node, element.childNodes[index] ?? null);
  });
}

/** Keeps a right-to-left name from reordering what is around it. @param {string} text */
export const named = (text) => make('bdi', {}, text);

/** Asks for the page to be drawn again. */
export const changed = () => void dispatchEvent(new Event('redraw'));

/**
 * Covers the spot for a moment, so that the second half of a double tap lands on nothing.
 * @param {HTMLElement} tapped
 */
function shield(tapped) {
  const { left, top, width, height } = tapped.getBoundingClientRect();
  const style = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  const cover = make('div', { class: 'shield', style });
  cover.onclick = () => {}; // or a phone would pass the tap on to the nearest button
  document.body.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_TAP_MILLISECONDS);
}

/** The page is drawn again as soon as `act` has started, and when it has finished. @param {() => unknown} act */
const tapping = (act) => (/** @type {Event} */ event) => {
  const tapped = /** @type {HTMLElement} */ (event.currentTarget);
  event.preventDefault();
  if (!tapped.hasAttribute('data-repeats')) shield(tapped);
  const outcome = act();
  changed();
  if (outcome instanceof Promise) outcome.finally(changed);
};

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} act
 * @param {Attributes} attributes With `data-repeats`, quick taps all count.
 */
export function button(label, act, attributes = {}) {
  const element = make('button', { type: 'button', ...attributes }, ...[label].flat());
  element.onclick = tapping(act);
  return element;
}

/** @param {Child | Child[]} label @param {boolean} isOn @param {() => unknown} act */
export const toggle = (label, isOn, act) => button(label, act, { 'aria-pressed': isOn });

/** @param {Child[]} children */
export const buttons = (...children) => make('div', { class: 'buttons' }, ...children);

/** @param {Child[]} children */
export const notice = (...children) => make('p', { class: 'notice' }, ...children);

/** @param {Child[]} children */
export const hint = (...children) => make('p', { class: 'hint' }, ...children);

/** @param {string | undefined} message */
export const faultNote = (message) => message && make('p', { class: 'fault', role: 'alert' }, message);

/** @type {Set<string>} */
const openFolds = new Set();

/** @param {string} key @param {Child} summary @param {Child[]} children */
export function fold(key, summary, ...children) {
  const handle = make('summary', {}, summary);
  handle.onclick = (event) => {
    const details = /** @type {HTMLElement} */ (event.currentTarget).parentElement;
    tapping(() => openFolds.delete(key) || openFolds.add(key))(event);
    // Otherwise it can open out of sight, behind the names.
    if (openFolds.has(key)) details?.scrollIntoView({ block: 'nearest' });
  };
  const isOpen = openFolds.has(key);
  return make('details', { open: isOpen, 'data-key': key }, handle, ...(isOpen ? children : []));
}

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? '' : 's'}`;

/** Such as "1, 2 and 4". @param {(string | number)[]} items */
export const listed = (items) => [items.slice(0, -1).join(', '), ...items.slice(-1)].filter(Boolean).join(' and ');

/** @typedef {'game' | 'tables' | 'night'} View */

/** A step in the browser's history, so that Back returns. @param {View} view */
export function goTo(view) {
  if (history.state?.view !== view) history.pushState({ view }, '');
  scrollToTop();
}

export function scrollToTop() {
  byId('view').scrollTop = byId('names').scrollTop = 0;
}
