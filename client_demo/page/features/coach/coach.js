/** Asks for advice on my turns, shows it once the felt has caught up, and marks my moves. */

/** @import { Advice, Event, OddsReply, Offer, OfferOdds, TableView } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */
/** @import { Marked, Remark } from "./remarks.js" */
/** @import { Saying } from "./strip.js" */

import { Lifetime } from "../../core/lifetime.js";
import { unlessRefused } from "../../core/requests.js";
import { retryWhileLimited } from "../../core/retry.js";
import { seatsHeld } from "../../core/seats.js";
import { seatsOf, turnOf } from "../../core/view.js";
import { t } from "../../text/text.js";
import { oddsOf } from "../odds/lookup.js";
import { openCounting } from "./counting.js";
import {
  markAnswer,
  markMove,
  oddsOfOffer,
  remarkOnChoice,
  remarkOnOffer,
  remarkOnSideBets,
} from "./remarks.js";
import { openCoachSettings } from "./settings.js";
import { Strip } from "./strip.js";
import { countDecision, onTally } from "./tally.js";

/**
 * @typedef {object} Question One of my turns.
 * @property {string} key names the turn among those of all tables
 * @property {number} turn
 * @property {number} seat
 * @property {number} bet
 * @property {Promise<Advice | null>} answer null where none was given
 * @property {Advice | null} [advice] the answer, once it is here
 *
 * @typedef {object} OpenOffer Insurance, even money or early surrender, while it is mine to answer.
 * @property {string} key
 * @property {Offer} offer
 * @property {number} bet
 * @property {Promise<OfferOdds | null>} answer
 * @property {OfferOdds | null} [odds]
 */

export class Coach {
  #lifetime = new Lifetime();
  #strip;
  #session;
  /** @type {TableView | null} As the felt shows it: advice must not give away a card in the air. */
  #shown = null;
  /** @type {Question | null} */
  #question = null;
  /** @type {Remark | null} On my last move. */
  #verdict = null;
  /** @type {Map<number, OpenOffer>} By seat. */
  #offers = new Map();
  /** @type {{ rules: string, odds?: OddsReply | null } | null} Asked for at my first side bet. */
  #sideOdds = null;
  #costThisRound = 0;

  /**
   * @param {Session} session
   * @param {HTMLElement} felt
   */
  constructor(session, felt) {
    this.#session = session;
    this.#strip = new Strip(felt, {
      settings: () => openCoachSettings(session),
      count: () => openCounting(session),
    });
    this.#lifetime.add(
      () => this.#strip.destroy(),
      onTally(() => this.#draw()),
    );
    this.#lifetime.listen(felt, "shown", ({ detail }) => {
      this.#shown = detail.table;
      this.#draw();
    });
    this.catchUp();
  }

  /** Takes up a table that did not come by events. */
  catchUp() {
    const table = this.#session.table;
    if (table?.round !== this.#shown?.round) this.#startRound();
    this.#shown = table;
    // A move that was made while the link was down may have been a time-out, so it is not marked.
    if (!table || !this.#questionAt(table)) this.#question = null;
    this.#offers.clear();
    this.update([]);
  }

  /** @param {Event[]} events the session's table already has them */
  update(events) {
    for (const event of events) {
      if (event.type === "round_started") this.#startRound();
      const question = this.#question;
      const open = event.type === "offer_answered" && this.#offers.get(event.seat);
      if (event.type === "action_taken" && event.seat === question?.seat) {
        const { key, answer, bet } = question;
        this.#question = this.#verdict = null;
        if (event.auto) continue;
        answer.then((advice) => this.#count(key, advice && markMove(event.action, advice, bet)));
      } else if (event.type === "offer_answered" && open) {
        const { key, answer, offer, bet } = open;
        this.#offers.delete(event.seat);
        if (event.auto) continue;
        answer.then((odds) => this.#count(key, odds && markAnswer(event, offer, odds, bet)));
      }
    }
    const table = this.#session.table;
    if (table?.settings.coach) {
      this.#askAboutSideBets(table);
      this.#askAboutOffers(table);
      this.#askAboutTurn(table);
    }
    this.#draw();
  }

  destroy() {
    this.#lifetime.end();
  }

  #startRound() {
    this.#verdict = null;
    this.#offers.clear();
    this.#costThisRound = 0;
  }

  /**
   * My question, if that table waits for the turn that it is about.
   * @param {TableView} table
   */
  #questionAt(table) {
    return turnOf(table, this.#session.me.id)?.turn === this.#question?.turn
      ? this.#question
      : null;
  }

  /** @param {TableView} table */
  #askAboutSideBets(table) {
    const hasAny = seatsHeld(table, this.#session.me.id).some(
      (seat) => Object.keys(seat.side_bets).length,
    );
    const rules = hasAny && JSON.stringify(table.rules);
    if (!rules || rules === this.#sideOdds?.rules) return;
    /** @type {{ rules: string, odds?: OddsReply | null }} */
    const asked = { rules };
    this.#sideOdds = asked;
    unlessRefused(oddsOf(this.#session, table.rules)).then((odds) => {
      asked.odds = odds;
      this.#draw();
    });
  }

  /** @param {TableView} table */
  #askAboutOffers(table) {
    const mine = seatsOf(table, this.#session.me.id);
    for (const offer of table.offers) {
      const { seat } = offer;
      if (!mine.includes(seat) || this.#offers.has(seat)) continue;
      const answer = unlessRefused(oddsOf(this.#session, table.rules)).then(
        (odds) => odds && oddsOfOffer(odds, table, seat),
      );
      const key = `${table.id} offer ${table.round} ${seat}`;
      /** @type {OpenOffer} */
      const open = { key, offer, bet: table.seats[seat]?.bet ?? 0, answer };
      this.#offers.set(seat, open);
      answer.then((odds) => {
        open.odds = odds;
        this.#draw();
      });
    }
  }

  /** @param {TableView} table */
  #askAboutTurn(table) {
    const session = this.#session;
    const turn = turnOf(table, session.me.id);
    if (!turn || turn.turn === this.#question?.turn) return;
    const asked = retryWhileLimited(() => session.request("get_advice", { turn: turn.turn }));
    /** @type {Question} */
    const question = {
      key: `${table.id} ${turn.turn}`,
      turn: turn.turn,
      seat: turn.seat,
      bet: table.seats[turn.seat]?.bet ?? 0,
      answer: unlessRefused(asked),
    };
    this.#question = question;
    question.answer.then((advice) => {
      question.advice = advice;
      this.#draw();
    });
  }

  /**
   * @param {string} key
   * @param {Marked | null} marked null where no advice came
   */
  #count(key, marked) {
    this.#verdict = remarkOnChoice(marked, this.#costThisRound);
    this.#costThisRound += marked?.cost ?? 0;
    if (marked) countDecision(key, marked.cost);
    this.#draw();
  }

  #draw() {
    const table = this.#shown;
    const canCount = Boolean(table?.rules.penetration);
    const state = table && (this.#forPlayer(table) ?? (canCount ? forCounter() : null));
    this.#strip.draw(state && { ...state, canCount });
  }

  /**
   * Null without a seat.
   * @param {TableView} table
   * @returns {Saying | null}
   */
  #forPlayer(table) {
    const mine = seatsHeld(table, this.#session.me.id);
    if (!mine.length) return null;
    const [open] = table.offers.flatMap(({ seat }) => this.#offers.get(seat) ?? []);
    if (open) return { remark: remarkOnOffer(open.offer, open.odds, mine.length > 1) };
    const question = this.#questionAt(table);
    if (question?.advice) {
      const remark = this.#verdict?.tone === "mistake" ? this.#verdict : undefined;
      return { remark, advice: question.advice, bet: question.bet };
    }
    if (question?.advice === null) return { remark: { text: t("coach.noAdvice.turn") } };
    const sideBets = question ? null : remarkOnSideBets(mine, this.#sideOdds?.odds);
    // While I bet, the cost of that comes before the verdict on the round that is over.
    const remark = (table.phase === "betting" && sideBets) || this.#verdict || sideBets;
    const text = question ? t("coach.working") : t("coach.idle");
    return { remark: remark ?? { text, unspoken: true } };
  }
}

/** @returns {Saying} */
function forCounter() {
  return { remark: { text: t("coach.watching"), unspoken: true } };
}
