/** Asks for advice on my turns, shows it once the felt has caught up, and marks my moves. */

/** @import { Action, Advice, Event, TableView } from "../core/protocol.d.ts" */
/** @import { Session } from "../core/session.js" */
/** @import { Remark } from "./remarks.js" */

import { Lifetime } from "../core/lifetime.js";
import { patiently } from "../core/patience.js";
import { Refused } from "../core/requests.js";
import { loadStyles } from "../core/styles.js";
import { oddsOf } from "../odds/lookup.js";
import { openLater } from "../room/later.js";
import { costOf, onOffer, onVerdict } from "./remarks.js";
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
 */

export function loadCoachStyles() {
  return loadStyles("coach/coach.css");
}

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
  /** @type {Parameters<typeof onOffer>[2]} Only an early surrender needs it. */
  #chart = null;
  #costThisRound = 0;

  /**
   * @param {Session} session
   * @param {HTMLElement} felt
   */
  constructor(session, felt) {
    this.#session = session;
    this.#strip = new Strip(felt, () => openLater.coach(session));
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
    this.hear([]);
  }

  /** @param {Event[]} events the session's table already has them */
  hear(events) {
    for (const event of events) {
      if (event.type === "round_started") this.#startRound();
      const question = this.#question;
      if (event.type !== "action_taken" || event.seat !== question?.seat) continue;
      this.#question = this.#verdict = null;
      if (!event.auto) this.#mark(question, event.action);
    }
    const table = this.#session.table;
    if (table?.settings.coach) this.#askAbout(table);
    this.#draw();
  }

  destroy() {
    this.#lifetime.end();
  }

  #startRound() {
    this.#verdict = this.#chart = null;
    this.#costThisRound = 0;
  }

  /** @param {TableView} table */
  #askAbout({ id, turn, seats, offers, rules }) {
    const session = this.#session;
    const mine = seats.findIndex((seat) => seat?.player.id === session.me.id);
    if (offers.some((offer) => offer.seat === mine && offer.surrender) && !this.#chart) {
      unlessRefused(oddsOf(session, rules)).then((odds) => {
        this.#chart = odds?.chart ?? null;
        this.#draw();
      });
    }
    if (turn?.seat !== mine || turn.turn === this.#question?.turn) return;
    const asked = patiently(() => session.request("get_advice", { turn: turn.turn }));
    /** @type {Question} */
    const question = {
      key: `${id} ${turn.turn}`,
      turn: turn.turn,
      seat: mine,
      bet: seats[mine]?.bet ?? 0,
      answer: unlessRefused(asked),
    };
    this.#question = question;
    question.answer.then((advice) => {
      question.advice = advice;
      this.#draw();
    });
  }

  /**
   * @param {Question} question
   * @param {Action} action
   */
  async #mark({ key, answer, bet }, action) {
    const advice = await answer;
    const cost = advice ? costOf(action, advice) * bet : 0;
    this.#verdict = onVerdict(action, advice, cost, this.#costThisRound);
    this.#costThisRound += cost;
    if (advice) countDecision(key, cost);
    this.#draw();
  }

  #draw() {
    const table = this.#shown;
    const seat = table?.seats.find((each) => each?.player.id === this.#session.me.id);
    if (!table || !seat) return this.#strip.draw(null);
    const offer = table.offers.find((each) => table.seats[each.seat] === seat);
    const question = table.turn?.turn === this.#question?.turn ? this.#question : null;
    if (offer) return this.#strip.draw({ remark: onOffer(offer, table, this.#chart) });
    if (question?.advice) {
      const remark = this.#verdict?.tone === "mistake" ? this.#verdict : undefined;
      return this.#strip.draw({ remark, advice: question.advice, bet: question.bet });
    }
    if (question?.advice === null) {
      return this.#strip.draw({ remark: { text: "No advice came for this turn." } });
    }
    const text = question ? "Working it out…" : "On your turn, the coach shows the best move.";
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
