/**
 * The chips in my circles. They change at once, and the server is told the sums: one command at a
 * time, always the latest, so that quick clicks can be neither lost nor put out of order.
 */

/** @import { Bet, Piles } from "../bets.js" */
/** @import { Context } from "./control.js" */

import { Refused } from "../../core/requests.js";
import { pause } from "../../core/retry.js";
import { chipsFor } from "../../ui/art/chips.js";
import { toastRefusal } from "../../ui/toast.js";
import { betIn, costOf, isSameBet, pilesFor, sumOf } from "../bets.js";

/**
 * @typedef {object} Book The server's side of some bets: those on my seats, or mine behind one.
 * @property {() => Record<number, Bet>} placed by seat
 * @property {(seat: number) => boolean} takes whether a bet of mine can stand at that seat
 * @property {(round: number, seat: number, bet: Bet) => Promise<unknown>} place
 */

const RATE_LIMIT_WAIT_MS = 500;

export class BetDraft {
  /** @type {Record<number, Piles>} By seat. */
  chips = {};
  #round = 0;
  /** @type {Record<number, Bet>} What the server last accepted. */
  #agreed = {};
  #lastPlaced = "";
  #hasNews = false;
  #sending = false;
  #outcome = Promise.resolve(true);
  #session;
  #changed;
  #book;

  /**
   * @param {Context} context
   * @param {Book} book
   */
  constructor({ session, changed }, book) {
    this.#session = session;
    this.#changed = changed;
    this.#book = book;
  }

  get total() {
    return sumOf(Object.values(this.chips).map((piles) => costOf(betIn(piles))));
  }

  /** @param {number} seat */
  betAt(seat) {
    return betIn(this.chips[seat]);
  }

  /** Takes up a new round, and a bet that was changed elsewhere, as in another tab. */
  reconcile() {
    const { table } = this.#session;
    if (!table) return;
    const placed = this.#book.placed();
    // A reply may come before the news of its bet, and the old bet must not return meanwhile.
    this.#hasNews ||= JSON.stringify(placed) !== this.#lastPlaced;
    this.#lastPlaced = JSON.stringify(placed);
    const isNewRound = table.round !== this.#round;
    if (!isNewRound && this.#sending) return;
    for (const seat of seatsIn(this.chips, this.#agreed, placed)) {
      const differs = this.#hasNews && !isSameBet(placed[seat], this.#agreed[seat]);
      if (!isNewRound && !differs && this.#book.takes(seat)) continue;
      this.#agreed[seat] = placed[seat] ?? {};
      this.chips[seat] = pilesFor(placed[seat]);
    }
    this.#round = table.round;
    this.#hasNews = false;
  }

  /** @param {Record<number, Piles>} changes the seats that are left out stay as they are */
  set(changes) {
    for (const seat of seatsIn(changes)) this.chips[seat] = this.#withinMain(changes[seat]);
    if (!this.#sending) this.#outcome = this.#send();
    this.#changed();
  }

  /** Whether the server came to have the bets that I see. */
  async accepted() {
    return !this.#sending || this.#outcome;
  }

  /**
   * Side bets come down with the main bet, so that taking a chip off it is never refused.
   * @param {Piles} piles
   * @returns {Piles}
   */
  #withinMain({ main = [], ...sides }) {
    const most = this.#isBet(sumOf(main)) ? sumOf(main) : 0;
    const kept = Object.entries(sides).map(([kind, chips]) => [
      kind,
      sumOf(chips) > most ? chipsFor(most) : chips,
    ]);
    return { main, ...Object.fromEntries(kept) };
  }

  /** Chips that are still under the minimum are no bet yet. */
  #isBet(cents = 0) {
    return cents >= (this.#session.table?.rules.min_bet ?? 0);
  }

  /** The seats share one stack, so a bet that goes down is sent before one that goes up. */
  #nextChange() {
    return seatsIn(this.chips)
      .filter(this.#book.takes)
      .map((seat) => {
        const bet = this.#isBet(this.betAt(seat).main) ? this.betAt(seat) : {};
        return { seat, bet, rise: costOf(bet) - costOf(this.#agreed[seat]) };
      })
      .filter(({ seat, bet }) => !isSameBet(bet, this.#agreed[seat]))
      .sort((a, b) => Math.sign(a.rise) - Math.sign(b.rise))
      .at(0);
  }

  async #send() {
    this.#sending = true;
    let refusal = null;
    for (let next = this.#nextChange(); next; next = this.#nextChange()) {
      const round = this.#round;
      try {
        await this.#book.place(round, next.seat, next.bet);
        if (round === this.#round) this.#agreed[next.seat] = next.bet;
      } catch (error) {
        if (error instanceof Refused && error.code === "rate_limited") {
          await pause(RATE_LIMIT_WAIT_MS);
        } else if (round === this.#round) {
          this.chips[next.seat] = pilesFor(this.#agreed[next.seat]);
          refusal = error;
        }
      }
    }
    this.#sending = false;
    this.#changed();
    if (refusal) toastRefusal(refusal);
    return !refusal;
  }
}

/** @param {Record<number, unknown>[]} bySeat */
function seatsIn(...bySeat) {
  return Object.keys(Object.assign({}, ...bySeat)).map(Number);
}
