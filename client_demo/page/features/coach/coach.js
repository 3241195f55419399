/** Asks for advice on my turns, shows it once the felt has caught up, and marks my moves. */

/** @import { Advice, Event, Offer, OfferOdds, TableView } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */
/** @import { Marked, Remark } from "./remarks.js" */

import { Lifetime } from "../../core/lifetime.js";
import { Refused } from "../../core/requests.js";
import { retryWhileLimited } from "../../core/retry.js";
import { t } from "../../text/text.js";
import { oddsOf } from "../odds/lookup.js";
import { markAnswer, markMove, oddsOfOffer, remarkOnChoice, remarkOnOffer } from "./remarks.js";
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
  /** @type {OpenOffer | null} */
  #offer = null;
  #costThisRound = 0;

  /**
   * @param {Session} session
   * @param {HTMLElement} felt
   */
  constructor(session, felt) {
    this.#session = session;
    this.#strip = new Strip(felt, () => openCoachSettings(session));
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
    if (table?.turn?.turn !== this.#question?.turn) this.#question = null;
    this.#offer = null;
    this.update([]);
  }

  /** @param {Event[]} events the session's table already has them */
  update(events) {
    for (const event of events) {
      if (event.type === "round_started") this.#startRound();
      const [question, open] = [this.#question, this.#offer];
      if (event.type === "action_taken" && event.seat === question?.seat) {
        const { key, answer, bet } = question;
        this.#question = this.#verdict = null;
        if (event.auto) continue;
        answer.then((advice) => this.#count(key, advice && markMove(event.action, advice, bet)));
      } else if (event.type === "offer_answered" && event.seat === open?.offer.seat) {
        const { key, answer, offer, bet } = open;
        this.#offer = null;
        if (event.auto) continue;
        answer.then((odds) => this.#count(key, odds && markAnswer(event, offer, odds, bet)));
      }
    }
    const table = this.#session.table;
    if (table?.settings.coach) this.#askAbout(table);
    this.#draw();
  }

  destroy() {
    this.#lifetime.end();
  }

  #startRound() {
    this.#verdict = this.#offer = null;
    this.#costThisRound = 0;
  }

  /** @param {TableView} table */
  #askAbout(table) {
    const { id, round, turn, seats, offers, rules } = table;
    const session = this.#session;
    const mine = seats.findIndex((seat) => seat?.player.id === session.me.id);
    const bet = seats[mine]?.bet ?? 0;
    const offer = offers.find((each) => each.seat === mine);
    if (offer && !this.#offer) {
      const answer = unlessRefused(oddsOf(session, rules)).then(
        (odds) => odds && oddsOfOffer(odds, table, mine),
      );
      /** @type {OpenOffer} */
      const open = { key: `${id} offer ${round}`, offer, bet, answer };
      this.#offer = open;
      answer.then((odds) => {
        open.odds = odds;
        this.#draw();
      });
    }
    if (turn?.seat !== mine || turn.turn === this.#question?.turn) return;
    const asked = retryWhileLimited(() => session.request("get_advice", { turn: turn.turn }));
    /** @type {Question} */
    const question = {
      key: `${id} ${turn.turn}`,
      turn: turn.turn,
      seat: mine,
      bet,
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
    const seat = table?.seats.find((each) => each?.player.id === this.#session.me.id);
    if (!table || !seat) return this.#strip.draw(null);
    const offer = table.offers.find((each) => table.seats[each.seat] === seat);
    const question = table.turn?.turn === this.#question?.turn ? this.#question : null;
    if (offer && this.#offer)
      return this.#strip.draw({ remark: remarkOnOffer(offer, this.#offer.odds) });
    if (question?.advice) {
      const remark = this.#verdict?.tone === "mistake" ? this.#verdict : undefined;
      return this.#strip.draw({ remark, advice: question.advice, bet: question.bet });
    }
    if (question?.advice === null) {
      return this.#strip.draw({ remark: { text: t("coach.noAdvice.turn") } });
    }
    const text = question ? t("coach.working") : t("coach.idle");
    this.#strip.draw({ remark: this.#verdict ?? { text, unspoken: true } });
  }
}

/**
 * @template Reply
 * @param {Promise<Reply>} reply
 */
function unlessRefused(reply) {
  return reply.catch((error) => {
    if (error instanceof Refused) return null;
    throw error;
  });
}
