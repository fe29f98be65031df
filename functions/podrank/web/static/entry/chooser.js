// The one dialog: find a player, a deck or a title among those that the log has, or give a new one.
import { button, byId, faultNote, fill, make, named } from './dom.js';
import { ask, evening } from './server.js';

const MOST_MATCHES = 12;
const LONGEST_NAME = 100;

/** @param {string} text */
const loosely = (text) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().trim();

/** @typedef {{name: string, alike: string[], fault?: string}} Verdict */

/**
 * @param {string} label
 * @param {string[]} known
 * @param {(text: string) => Promise<Verdict>} judge Of a text that is not among them.
 * @returns {Promise<string | null>} Null if it was closed.
 */
export function choose(label, known, judge = async (name) => ({ name, alike: [] })) {
  const dialog = /** @type {HTMLDialogElement} */ (byId('chooser'));
  const input = make('input', {
    id: 'chosen',
    maxlength: `${LONGEST_NAME}`,
    autocomplete: 'off',
    autocorrect: 'off',
    autocapitalize: 'words',
    spellcheck: 'false',
    enterkeyhint: 'done',
    dir: 'auto',
    autofocus: true,
  });
  const below = make('div');
  /** @param {string} text */
  const offer = (text) => button(named(text), () => dialog.close(text));

  function showMatches() {
    const typed = loosely(input.value);
    const matches = typed ? known.filter((text) => loosely(text).includes(typed)) : [];
    const more = matches.length - MOST_MATCHES;
    fill(
      below,
      make('div', { class: 'buttons' }, ...matches.slice(0, MOST_MATCHES).map(offer)),
      more > 0 && make('small', {}, `And ${more} more. Type on to find them.`),
    );
  }

  async function submit() {
    const typed = input.value;
    const text = typed.trim().replace(/\s+/g, ' ');
    const same = known.find((other) => other.toLowerCase() === text.toLowerCase());
    if (same || !text) return dialog.close(same ?? '');
    fill(below, make('small', {}, 'Checking…'));
    const { name, alike, fault } = await judge(text);
    if (!input.isConnected || !dialog.open || input.value !== typed) return;
    if (!fault && !alike.length) return dialog.close(name);
    const asNew = button(['No, add ', named(name), ' as new'], () => dialog.close(name));
    const warning = make('p', { class: 'notice', role: 'alert' }, named(name), ' is new. Did you mean:');
    fill(
      below,
      ...(fault ? [faultNote(fault)] : [warning, make('div', { class: 'buttons' }, ...alike.map(offer), asNew)]),
    );
  }

  const form = make(
    'form',
    {},
    make(
      'div',
      { class: 'spread' },
      make('label', { id: 'chooser-label', for: 'chosen' }, label),
      button('Cancel', () => dialog.close(''), { class: 'plain' }),
    ),
    make('div', { class: 'spread' }, input, make('button', { class: 'main' }, 'Add')),
    below,
  );
  input.addEventListener('input', showMatches);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    submit();
  });
  dialog.replaceChildren(form);
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener('close', () => resolve(dialog.returnValue || null), { once: true }),
  );
}

/** Without a connection the name is taken as it is, and checked when its game is sent. @param {string[]} others */
export function choosePlayer(others) {
  const known = [...new Set([...evening.players.map((player) => player.name), ...others])];
  return choose('Find or add a player', known, async (name) => {
    const { data, failure } = await ask('names', { name });
    return data ?? { name, alike: [], fault: failure?.fields?.name };
  });
}
