// The names under the thumb, for a result and for who is here.
import { choosePlayer } from './chooser.js';
import { button, named } from './dom.js';
import { evening } from './server.js';

const MOST_NAMES = 72;

/**
 * @typedef {import('./dom.js').Child} Child
 * @typedef {{view: Child[], said?: Child[], names?: Child[], actions: Child[], isBusy?: boolean}} Screen
 * @typedef {{isOn: boolean, badge?: number | null, isWaiting?: boolean}} Mark
 */

export class Dock {
  /** @type {string[]} */
  #order = [];

  /** Names keep their spots until this is called, whatever other phones enter meanwhile. @param {string[]} first */
  arrange(first = []) {
    this.#order = [...new Set([...first, ...evening.players.slice(0, MOST_NAMES).map((player) => player.name)])];
  }

  /**
   * @param {string[]} chosen
   * @param {(name: string) => Mark} markOf
   * @param {(name: string) => void} tap
   */
  draw(chosen, markOf, tap) {
    if (!chosen.length || !this.#order.length) this.arrange();
    this.#order.unshift(...new Set(chosen.filter((name) => !this.#order.includes(name))));
    const { guest } = evening;

    async function find() {
      const name = await choosePlayer(chosen);
      if (name && (name === guest || !markOf(name).isOn)) tap(name);
    }

    const names = this.#order
      .filter((name) => name !== guest)
      .map((name) => {
        const { isOn, badge, isWaiting } = markOf(name);
        const looks = { class: isWaiting && 'waiting', 'data-badge': badge ? `${badge}` : undefined };
        return button(named(name), () => tap(name), { 'aria-pressed': isOn, ...looks });
      });
    const more = evening.players.filter((player) => !this.#order.includes(player.name)).length;
    return {
      names: [...names, more > 0 && button(`${more} more…`, find)],
      adders: [button('+ Name', find), guest && button('+ Guest', () => tap(guest))],
    };
  }
}
