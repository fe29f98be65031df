// What the phone keeps. It goes by the group and not by the link, so that it outlasts a new link.
import { evening } from './server.js';

/** A browser may refuse to store anything. Then a value is kept here, until the page is closed. */
class Shelf {
  /** @type {Map<string, string>} */
  #refused = new Map();
  #prefix = `podrank ${evening.group} `;
  #storage;

  /** @param {() => Storage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @template T @param {(storage: Storage) => T} act */
  #attempt(act) {
    try {
      return act(this.#storage());
    } catch {
      return undefined;
    }
  }

  /** @param {string} name */
  get(name) {
    return JSON.parse(this.#refused.get(name) ?? this.#attempt((all) => all.getItem(this.#prefix + name)) ?? 'null');
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    const text = JSON.stringify(value);
    this.#refused.set(name, text);
    this.#attempt((all) => {
      all.setItem(this.#prefix + name, text);
      this.#refused.delete(name);
    });
  }

  /** @param {string} name */
  remove(name) {
    this.#refused.delete(name);
    this.#attempt((all) => all.removeItem(this.#prefix + name));
  }

  /** @param {string} start */
  namesFrom(start) {
    const stored = (this.#attempt(Object.keys) ?? []).filter((key) => key.startsWith(this.#prefix));
    const names = new Set([...stored.map((key) => key.slice(this.#prefix.length)), ...this.#refused.keys()]);
    return [...names].filter((name) => name.startsWith(start));
  }
}

export const forThisTab = new Shelf(() => sessionStorage);
export const forThisPhone = new Shelf(() => localStorage);

const ID_LETTERS = 'bcdfghjkmnpqrstv'; // no spreadsheet takes these for a number, and they spell nothing
const ID_LENGTH = 14;

export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(ID_LENGTH));
  return Array.from(bytes, (byte) => ID_LETTERS[byte % ID_LETTERS.length]).join('');
}
