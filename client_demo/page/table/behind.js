/**
 * The bets behind the seats: everyone's in sum, and mine. They come outside the table's updates,
 * and the felt may be a round behind them, so each is kept until the felt has shown its round.
 */

/** @import { BackingView, SeatBackers, TableView } from "../core/protocol.d.ts" */
/** @import { Session } from "../core/session.js" */

import { seatOf } from "../core/view.js";

/**
 * @typedef {object} Backing My part in the round that the felt shows.
 * @property {number} seat the one that I follow
 * @property {number} amount 0 while I have no bet on it
 * @property {number | null} net once the felt has shown the round's end
 * @property {number} stack without that result, until then
 */

const ROUNDS_KEPT = 3;

export class BetsBehind {
  /** @type {number | null} The seat that I have chosen, from round to round. */
  followed = null;
  /** @type {Map<number, SeatBackers[]>} */
  #backers = new Map();
  /** @type {Map<number, BackingView>} */
  #mine = new Map();
  /** The last round whose result I have been told. */
  #told = 0;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    const { backing, table } = session;
    if (backing?.round && table && backing.round >= table.round - 1) this.followed = backing.seat;
    if (backing?.round && backing.net !== null) this.#told = backing.round;
    this.takeNews();
  }

  /** Call it whenever the session's table, `backers` or `backing` may have changed. */
  takeNews() {
    const { table, me, backers, backing } = this.#session;
    if (backers) keep(this.#backers, backers.round, backers.seats);
    const seat = table && seatOf(table, me.id);
    if (seat) return this.#settleOnSitting(table, seat.stack);
    // Only my latest bet can be open: any other was taken back, or returned.
    for (const [round, { net }] of this.#mine) if (net === null) this.#mine.delete(round);
    if (backing?.round && backing.amount) keep(this.#mine, backing.round, backing);
  }

  /**
   * Whoever is seated as their bet is settled gets no word of it, but their stack shows the result.
   * @param {TableView} table
   * @param {number} stack
   */
  #settleOnSitting(table, stack) {
    for (const [round, bet] of this.#mine) {
      if (bet.net !== null) continue;
      const wasPlayed = round < table.round || table.phase === "settled";
      if (wasPlayed) this.#mine.set(round, { ...bet, stack, net: stack - bet.stack - bet.amount });
      else this.#mine.delete(round);
    }
  }

  /** @param {TableView} table */
  backersAt(table) {
    return this.#backers.get(table.round) ?? [];
  }

  /**
   * Whether I am someone who may bet behind at this table.
   * @param {TableView} table
   */
  isOpenTo(table) {
    const { backing, me } = this.#session;
    return table.rules.bet_behind && Boolean(backing) && !seatOf(table, me.id);
  }

  /**
   * @param {TableView} table as the felt shows it
   * @returns {Backing | null}
   */
  backingAt(table) {
    if (!this.isOpenTo(table) || !table.seats[this.followed ?? -1]) this.followed = null;
    if (!this.isOpenTo(table)) return null;
    const bet = this.#mine.get(table.round);
    const stack = this.#session.backing?.stack ?? 0;
    // While I may still move my bet, the seat that I chose is ahead of the server's word.
    const seat =
      table.phase === "betting" ? (this.followed ?? bet?.seat) : (bet?.seat ?? this.followed);
    if (seat === null || seat === undefined) return null;
    if (!bet) return { seat, amount: 0, net: null, stack };
    const { amount, net } = bet;
    if (net === null || table.phase === "settled") return { seat, amount, net, stack: bet.stack };
    return { seat, amount, net: null, stack: bet.stack - net - amount };
  }

  /**
   * What my bet in the round before this one won or lost.
   * @param {TableView} table
   */
  lastNet(table) {
    return this.#mine.get(table.round - 1)?.net ?? null;
  }

  /**
   * My bet's result, once: when the felt has come to the end of its round.
   * @param {TableView} table as the felt shows it
   */
  newResult({ round, phase }) {
    const ended = phase === "settled" ? round : round - 1;
    const latest = [...this.#mine].findLast(([at, { net }]) => at <= ended && net !== null);
    if (!latest || latest[0] <= this.#told) return null;
    this.#told = latest[0];
    return { net: latest[1].net ?? 0, stack: latest[1].stack };
  }
}

/**
 * @template Value
 * @param {Map<number, Value>} byRound
 * @param {number} round
 * @param {Value} value
 */
function keep(byRound, round, value) {
  byRound.set(round, value);
  for (const old of [...byRound.keys()].slice(0, -ROUNDS_KEPT)) byRound.delete(old);
}
