// The names under the thumb, for a result and for who is here. They move only when this phone's own tap moves them.
import { choosePlayer } from './chooser.js';
import { button, named } from './dom.js';
import { evening, tonight } from './server.js';

const MOST_NAMES = 72;

/**
 * @typedef {import('./dom.js').Child} Child
 * @typedef {{view: Child[], said?: Child[], names?: Child[], actions: Child[], isBusy?: boolean}} Screen
 * @typedef {{isOn: boolean, badge?: number | null, isWaiting?: boolean}} Mark
 */

const everyone = () => evening.players.map((player) => player.name);

export class Dock {
  /** @type {string[]} */
  #usual = [];
  /** Those of the game in hand. @type {string[]} */
  #first = [];
  #hasMore = false;

  constructor() {
    this.startAfresh();
  }

  startAfresh() {
    this.#usual = [];
    this.bringUp([]);
  }

  /** Tonight's players come first, with these among them, and anyone new is added. @param {string[]} names */
  bringUp(names) {
    const games = evening.games.filter((game) => game.date === tonight() && !game.void);
    const played = new Set([...names, ...games.flatMap((game) => game.players.map(({ player }) => player))]);
    const all = [...new Set([...this.#usual, ...everyone(), ...names])];
    const inOrder = [...all.filter((name) => played.has(name)), ...all.filter((name) => !played.has(name))];
    this.#usual = inOrder.slice(0, MOST_NAMES);
    this.#hasMore = inOrder.length > MOST_NAMES;
  }

  /** @param {string[]} names */
  putFirst(names) {
    this.#first = [...names];
  }

  /**
   * @param {string[]} chosen
   * @param {(name: string) => Mark} markOf
   * @param {(name: string) => void} tap
   */
  draw(chosen, markOf, tap) {
    this.#first.unshift(...chosen.filter((name) => !this.#first.includes(name) && !this.#usual.includes(name)));
    const { guest } = evening;

    async function find() {
      const name = await choosePlayer(chosen);
      if (name && (name === guest || !markOf(name).isOn)) tap(name);
    }

    const names = [...new Set([...this.#first, ...this.#usual])]
      .filter((name) => name !== guest)
      .map((name) => {
        const { isOn, badge, isWaiting } = markOf(name);
        const looks = { class: isWaiting && 'waiting', 'data-badge': badge ? `${badge}` : undefined };
        return button(named(name), () => tap(name), { 'aria-label': name, 'aria-pressed': isOn, ...looks });
      });
    return {
      names: [...names, this.#hasMore && button('More…', find)],
      adders: [button('+ Name', find), guest && button('+ Guest', () => tap(guest))],
    };
  }
}
