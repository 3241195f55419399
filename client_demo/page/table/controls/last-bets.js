/** The bets that Rebet repeats. The browser keeps them from table to table. */

/** @import { Bet, Kind } from "../bets.js" */

import { getPreference, setPreference } from "../../core/preferences.js";

export class LastBets {
  #key;
  /** @type {Record<number, Bet>} By seat. One that sat the round out has an empty bet. */
  #bets;

  /** @param {string} key of the preference */
  constructor(key) {
    this.#key = key;
    this.#bets = getPreference(key, {});
  }

  /** @param {Record<number, Bet>} bets */
  remember(bets) {
    if (JSON.stringify(bets) === JSON.stringify(this.#bets)) return;
    this.#bets = bets;
    setPreference(this.#key, bets);
  }

  /**
   * Each seat's last bet, as far as this table has those circles. A new seat copies another's.
   * @param {number[]} seats
   * @param {Kind[]} kinds
   * @returns {Bet[]}
   */
  at(seats, kinds) {
    const usual = Object.values(this.#bets).find(({ main }) => main) ?? {};
    const anyPlayed = seats.some((seat) => this.#bets[seat]?.main);
    return seats.map((seat) => {
      const bet = (anyPlayed && this.#bets[seat]) || usual;
      return Object.fromEntries(kinds.flatMap((kind) => (bet[kind] ? [[kind, bet[kind]]] : [])));
    });
  }
}
