/** The bets on my seats, and Deal. Seats are added and given up here too, between rounds. */

/** @import { Kind, Spot } from "../bets.js" */
/** @import { Book } from "./bet-draft.js" */
/** @import { Context, Prompt, Situation } from "./control.js" */

import { seatsHeld } from "../../core/seats.js";
import { mayBet, seatsOf } from "../../core/view.js";
import { sideBetName } from "../../core/words.js";
import { t } from "../../text/text.js";
import { betOf, costOf, sumOf } from "../bets.js";
import { atSeat, resultLine, rotationLine, sentences, waitingFor } from "../phrases.js";
import { dollarsWithin, netOf, playedBy } from "../results.js";
import { BetDraft } from "./bet-draft.js";
import { Control, seatIfSeveral } from "./control.js";
import { LastBets } from "./last-bets.js";
import { Pending } from "./pending.js";
import { Stakes } from "./stakes.js";

export class BettingPanel {
  #deal = new Control({ kind: "deal gold", label: t("bet.deal"), key: "enter" }, () =>
    this.#sendDeal(),
  );
  #lastBets;
  /** @type {number | null} */
  #lastNet = null;
  #round = 0;
  /** @type {Spot[]} The circles that take chips now, from left to right. */
  #spots = [];
  /** @type {Kind | null} The circle that I last asked for this round. */
  #asked = null;
  #context;
  #draft;
  #stakes;
  #pending;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    // A tournament has chips of its own, and bets the minimum for whoever does not bet.
    const isTournament = Boolean(context.session.table?.tournament);
    this.#lastBets = new LastBets(isTournament ? "last-tournament-bets" : "last-bets");
    this.#draft = new BetDraft(context, ownBets(context));
    this.#stakes = new Stakes(context, this.#draft, this.#lastBets, this.#deal);
    this.#pending = new Pending(context);
    this.element = this.#stakes.element;
  }

  get controls() {
    return this.#stakes.controls;
  }

  /**
   * Follows the table whichever panel shows.
   * @param {Situation} situation
   */
  observe({ table, own }) {
    this.#draft.reconcile();
    if (table.round !== this.#round) {
      this.#stakes.choose({ seat: own[0], kind: "main" });
      this.#asked = null;
    }
    this.#round = table.round;
    if (table.phase === "betting") return;
    const played = playedBy(table, this.#context.session.me.id);
    this.#lastNet = played && table.phase === "settled" ? netOf(played) : null;
    if (played) this.#lastBets.remember(betsOn(table, own));
  }

  /**
   * A press on a circle chooses it, and one on the chosen circle takes its top chip back.
   * @param {Spot} spot
   */
  press(spot) {
    if (this.#stakes.isChosen(spot)) this.#stakes.takeChip();
    else this.#choose(spot);
  }

  /** @param {1 | -1} direction to the next circle on the right, or on the left */
  step(direction) {
    const spots = this.#spots.filter(
      ({ seat, kind }) => kind === "main" || this.#stakes.hasMainBet(seat),
    );
    const next = spots[spots.findIndex((spot) => this.#stakes.isChosen(spot)) + direction];
    if (next) this.#choose(next);
  }

  /** @param {number} seat */
  addSeat(seat) {
    this.#pending.during("seat", async () => {
      await this.#context.session.request("sit", { seat });
      this.#choose({ seat, kind: "main" });
    });
  }

  /** @param {number} seat */
  giveUp(seat) {
    this.#pending.during("seat", async () => {
      await this.#draft.accepted();
      await this.#context.session.request("leave_seat", { seat });
    });
  }

  /**
   * @param {Situation} situation
   * @returns {Prompt}
   */
  draw(situation) {
    const { table, live, own, seat, playable } = situation;
    const { rules } = table;
    const betting =
      table.phase === "betting" && live.phase === "betting" && table.round === live.round;
    const me = this.#context.session.me.id;
    const unready = seatsOf(live, me).filter((index) => !live.seats[index]?.ready);
    const drafting = betting && unready.length > 0;
    const seats = drafting ? unready : own;
    const isMyBet = drafting && mayBet(live, unready[0]);
    const open = isMyBet && playable && !this.#pending.name;
    const held = seatsHeld(drafting ? live : table, me);
    const placed = table.phase === "betting" ? sumOf(held.map(betOf).map(costOf)) : 0;
    const funds = (held[0]?.stack ?? 0) + placed;
    /** @type {Kind[]} */
    const kinds = [...rules.side_bets.slice(0, 1), "main", ...rules.side_bets.slice(1)];
    const spots = [...seats].reverse().flatMap((at) => kinds.map((kind) => ({ seat: at, kind })));
    this.#spots = open ? spots : [];

    const typed = this.#stakes.draw(
      { rules, seats, kinds, funds, open },
      drafting ? undefined : placed,
    );
    const { target, offered } = this.#stakes;
    const hasBet = own.some((index) =>
      this.#stakes.isChosen({ seat: index, kind: "main" })
        ? offered >= rules.min_bet
        : this.#stakes.hasMainBet(index),
    );
    const { total } = this.#draft;
    const isSpread = drafting && total > (this.#draft.betAt(target.seat).main ?? 0);
    this.#deal.set({
      enabled: open && hasBet && !typed?.mistake,
      pending: this.#pending.name === "deal",
      detail: isSpread ? dollarsWithin(total, "$99,999".length) : "",
    });

    const id = `bet ${table.round} ${isMyBet}`;
    if (!drafting) return { id, text: this.#afterBetting(situation, placed) };
    if (!isMyBet) return { id, text: waitingFor(live, me) };
    const draft = this.#stakes.forTheFelt;
    if (typed) return { id, draft, ...typed };
    if (live.tournament?.stage === "final" && !this.#draft.total) {
      return { id, draft, text: t("tournament.felt.yourBet"), urgent: true };
    }
    const givesWay = table.rotation?.player === seat?.player.id && rotationLine(table, me);
    const text = sentences(this.#advice(situation, seats), givesWay);
    return { id, draft, text, aloud: this.#asked !== null };
  }

  /**
   * @param {Situation} situation
   * @param {number} placed
   */
  #afterBetting({ table, seat }, placed) {
    const me = this.#context.session.me.id;
    if (table.phase === "settled") {
      const played = playedBy(table, me);
      const next = seat?.sitting_out ? "table.sitOutFromHere" : "table.nextRoundSoon";
      const isLast = table.hosting.closing || table.round === table.tournament?.rounds;
      const ending = t(isLast ? "table.wasLastRound" : next);
      return sentences(played && resultLine(played), ending);
    }
    if (seat?.sitting_out) return t("bet.stillPlays", { amount: placed });
    return sentences(t("bet.isIn"), waitingFor(table, me));
  }

  /**
   * @param {Situation} situation
   * @param {number[]} seats those whose bets are open
   */
  #advice({ table, own }, seats) {
    const { seat, kind } = this.#stakes.target;
    const { main = 0 } = this.#draft.betAt(seat);
    const least = table.rules.min_bet;
    if (kind !== "main") {
      return atSeat(table, seat, t("sideBet.pickChip", { bet: sideBetName(kind), most: main }));
    }
    if (main >= least) {
      const bare = seats.some((other) => !this.#stakes.hasMainBet(other));
      return t(bare ? "bet.seatWithoutBet" : "bet.dealWhenReady");
    }
    if (main) return t("bet.minimum", { least });
    if (this.#asked && this.#asked !== "main") return t("sideBet.mainFirst");
    const net = this.#lastNet;
    if (net !== null && !this.#asked && !this.#draft.total) return t("bet.afterRound", { net });
    return own.length > 1 ? t("bet.pickChipFor", { seat: seat + 1 }) : t("bet.pickChip");
  }

  /** @param {Spot} spot */
  #choose(spot) {
    this.#asked = spot.kind;
    this.#stakes.choose(spot);
    this.#context.changed();
  }

  #sendDeal() {
    if (!this.#stakes.takeTyped()) return;
    const round = this.#round;
    this.#pending.during("deal", async () => {
      if (await this.#draft.accepted()) await this.#context.session.request("deal", { round });
    });
  }
}

/**
 * @param {Situation["table"]} table
 * @param {number[]} seats
 */
function betsOn(table, seats) {
  const bets = table.seats.map((seat) => (seat ? betOf(seat) : {}));
  return Object.fromEntries(seats.map((index) => [index, bets[index]]));
}

/**
 * @param {Context} context
 * @returns {Book}
 */
function ownBets({ session, entropyForBet }) {
  return {
    placed: () =>
      session.table ? betsOn(session.table, seatsOf(session.table, session.me.id)) : {},
    takes: (seat) => session.table?.seats[seat]?.player.id === session.me.id,
    place(round, seat, { main = 0, ...sides }) {
      return session.request("bet", {
        round,
        amount: main,
        entropy: entropyForBet(session.table?.id, round),
        seat: seatIfSeveral(session, seat),
        side_bets: costOf(sides) ? sides : undefined,
      });
    },
  };
}
