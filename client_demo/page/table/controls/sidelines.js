/** For whoever has nothing to decide: what stands in the way, and the button that helps. */

/** @import { Context, Prompt, Situation } from "./control.js" */

import { awaitedSeats } from "../../core/view.js";
import { dollars } from "../../text/money.js";
import { el } from "../../ui/dom.js";
import { resultLine, sentences, waitingFor } from "../phrases.js";
import { Control } from "./control.js";
import { Pending } from "./pending.js";

/** @typedef {{ text: string, label?: string, detail?: string, ask?: () => Promise<unknown> }} Way */

export class SidelinesPanel {
  #button = new Control({ kind: "way" }, () => {
    const ask = this.#way.ask;
    if (ask) this.#pending.during("way", ask);
  });
  #dealNow = new Control({ kind: "deal-now", label: "Deal now" }, () =>
    this.#pending.during("deal", () => this.#session.request("deal_now", { round: this.#round })),
  );
  controls = [this.#button, this.#dealNow];
  element = el("div", { class: "choices sidelines" }, this.#button.element, this.#dealNow.element);
  #round = 0;
  /** @type {Way} */
  #way = { text: "" };
  #session;
  #takeSeat;
  #pending;

  /** @param {Context} context */
  constructor(context) {
    this.#session = context.session;
    this.#takeSeat = context.takeSeat;
    this.#pending = new Pending(context);
  }

  /**
   * @param {Situation} situation
   * @returns {Prompt}
   */
  draw(situation) {
    this.#way = situation.seat ? this.#wayBackIn(situation) : this.#wayToASeat(situation);
    const { text, label = "", detail } = this.#way;
    this.#button.element.hidden = !label;
    this.#button.element.classList.toggle("gold", label !== LEAVE_QUEUE);
    this.#button.set({
      enabled: this.#session.status === "online",
      pending: this.#pending.name === "way",
      label,
      detail,
    });
    const { table, playable } = situation;
    const me = this.#session.me.id;
    const offered = mayDealNow(situation, me);
    this.#round = table.round;
    this.#dealNow.element.hidden = !offered;
    this.#dealNow.set({
      enabled: playable,
      pending: this.#pending.name === "deal",
      detail: "without them",
    });
    const waiting = table.phase === "betting" && waitingFor(table, me);
    return { id: `sidelines ${label} ${offered}`, text: sentences(text, waiting) };
  }

  /**
   * @param {Situation} situation
   * @returns {Way}
   */
  #wayToASeat({ live }) {
    const session = this.#session;
    const place = live.queue.findIndex(({ id }) => id === session.me.id) + 1;
    if (place) {
      const text =
        place === 1 ? "You are next for a seat." : `You are number ${place} in the queue.`;
      return { text, label: LEAVE_QUEUE, ask: () => session.request("leave_queue") };
    }
    const ask = () => this.#takeSeat(session);
    if (live.seats.some((seat) => !seat || seat.bot))
      return { text: "You are watching.", label: "Take a seat", ask };
    const text = live.queue.length
      ? `Every seat is taken, and the queue has ${live.queue.length}.`
      : "Every seat is taken.";
    return { text, label: "Join the queue", ask };
  }

  /**
   * @param {Situation} situation
   * @returns {Way}
   */
  #wayBackIn(situation) {
    const { seat } = situation;
    const session = this.#session;
    const ask = () => session.request("come_back");
    if (seat?.leaving) {
      return { text: "You leave your seat when this round ends.", label: "Keep my seat", ask };
    }
    if (isBroke(situation)) return this.#wayToChips(situation);
    if (seat?.ready) {
      const last = `Your ${dollars(seat.bet)} bet still plays. You sit out after this round.`;
      return { text: seat.sitting_out ? last : "Your bet is in." };
    }
    if (!seat?.sitting_out) return { text: "You are in from the next round." };
    return { text: "You are sitting out. Your seat is kept.", label: "Come back", ask };
  }

  /**
   * @param {Situation} situation
   * @returns {Way}
   */
  #wayToChips({ table, seat }) {
    const { settings, rules, host, hosting } = table;
    const result = table.phase === "settled" && seat?.hands.length ? resultLine(seat) : null;
    const short = seat?.stack
      ? `Your ${dollars(seat.stack)} is under the ${dollars(rules.min_bet)} minimum bet.`
      : "You are out of chips.";
    if (settings.rebuy) {
      const ask = () => this.#session.request("rebuy");
      const detail = `to ${dollars(settings.starting_stack)}`;
      return { text: sentences(result, short), label: "Rebuy", detail, ask };
    }
    const help =
      host === seat?.player.id && !hosting.stand_in
        ? "Give yourself some under People to play on."
        : "You sit out until the host gives you more.";
    return { text: sentences(result, short, help) };
  }
}

const LEAVE_QUEUE = "Leave the queue";

/**
 * Whether I am the host, and only others keep the cards from being dealt.
 * @param {Situation} situation
 * @param {string} me
 */
export function mayDealNow({ table, live }, me) {
  const awaited = table.phase === "betting" && live.phase === "betting" ? awaitedSeats(live) : [];
  return live.host === me && awaited.some(({ player }) => player.id !== me);
}

/**
 * Whether my seat has too little for a bet, with nothing on the felt.
 * @param {Situation} situation
 */
export function isBroke({ table, seat }) {
  if (!seat) return false;
  const onFelt = table.phase === "settled" ? 0 : seat.bet;
  return !onFelt && seat.stack < table.rules.min_bet;
}
