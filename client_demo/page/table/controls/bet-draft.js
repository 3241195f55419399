/**
 * The chips in my circle. They change at once, and the server is told the sum: one command at a
 * time, always the latest, so that quick clicks can be neither lost nor put out of order.
 */

/** @import { Context } from "./control.js" */

import { Refused } from "../../core/requests.js";
import { pause } from "../../core/retry.js";
import { seatOf } from "../../core/view.js";
import { chipsFor } from "../../ui/art/chips.js";
import { toastRefusal } from "../../ui/toast.js";

const RATE_LIMIT_WAIT_MS = 500;

export class BetDraft {
  /** @type {number[]} From the bottom up. */
  chips = [];
  #round = 0;
  /** The bet that the server last had. */
  #agreed = 0;
  #sending = false;
  #outcome = Promise.resolve(true);
  #session;
  #changed;
  #entropyForBet;

  /** @param {Context} context */
  constructor({ session, changed, entropyForBet }) {
    this.#entropyForBet = entropyForBet;
    this.#session = session;
    this.#changed = changed;
  }

  get sum() {
    return this.chips.reduce((sum, chip) => sum + chip, 0);
  }

  /** Takes up a new round, and a bet that was changed elsewhere, as in another tab. */
  reconcile() {
    const { table, me } = this.#session;
    if (!table) return;
    const bet = seatOf(table, me.id)?.bet ?? 0;
    if (table.round === this.#round && (this.#sending || bet === this.#agreed)) return;
    this.#round = table.round;
    this.#agreed = bet;
    this.chips = chipsFor(bet);
  }

  /** @param {number[]} chips */
  set(chips) {
    this.chips = chips;
    if (!this.#sending) this.#outcome = this.#send();
    this.#changed();
  }

  /** Whether the server came to have the bet that I see. */
  async accepted() {
    return !this.#sending || this.#outcome;
  }

  /** Chips that are still under the minimum are no bet yet. */
  #wanted() {
    return this.sum < (this.#session.table?.rules.min_bet ?? 0) ? 0 : this.sum;
  }

  async #send() {
    this.#sending = true;
    let refusal = null;
    while (!refusal && this.#wanted() !== this.#agreed) {
      const [round, amount] = [this.#round, this.#wanted()];
      try {
        const entropy = this.#entropyForBet(this.#session.table?.id, round);
        await this.#session.request("bet", { round, amount, entropy });
        if (round === this.#round) this.#agreed = amount;
      } catch (error) {
        if (error instanceof Refused && error.code === "rate_limited") {
          await pause(RATE_LIMIT_WAIT_MS);
        } else if (round === this.#round) {
          this.chips = chipsFor(this.#agreed);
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
