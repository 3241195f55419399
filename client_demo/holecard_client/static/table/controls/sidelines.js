/** For whoever is not in the round: what stands in the way, and the one button that helps. */

/** @import { Session } from "../../core/session.js" */
/** @import { Prompt, Situation } from "./control.js" */

import { el } from "../../core/dom.js";
import { dollars } from "../../core/money.js";
import { takeSeat } from "../../room/seating.js";
import { Control } from "./control.js";
import { Pending } from "./pending.js";

/** @typedef {{ text: string, label?: string, detail?: string, ask?: () => Promise<unknown> }} Way */

export class SidelinesPanel {
  #button = new Control({ kind: "way" }, () => {
    const ask = this.#way.ask;
    if (ask) this.#pending.during("way", ask);
  });
  controls = [this.#button];
  element = el("div", { class: "choices sidelines" }, this.#button.element);
  /** @type {Way} */
  #way = { text: "" };
  #session;
  #pending;

  /**
   * @param {Session} session
   * @param {() => void} changed
   */
  constructor(session, changed) {
    this.#session = session;
    this.#pending = new Pending(changed);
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
      pending: this.#pending.name !== null,
      label,
      detail,
    });
    return { id: `sidelines ${label}`, text };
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
    const ask = () => takeSeat(session);
    if (live.seats.some((seat) => !seat || seat.bot))
      return { text: "You are watching.", label: "Take a seat", ask };
    const waiting = live.queue.length ? `, and ${live.queue.length} waiting` : "";
    return { text: `Every seat is taken${waiting}.`, label: "Join the queue", ask };
  }

  /**
   * @param {Situation} situation
   * @returns {Way}
   */
  #wayBackIn(situation) {
    const { table, seat } = situation;
    const session = this.#session;
    if (seat?.leaving) return { text: "You leave your seat when this round ends." };
    if (isBroke(situation)) {
      const short = `You are short of the ${dollars(table.rules.min_bet)} minimum bet.`;
      if (!table.settings.rebuy) return { text: `${short} The host can give you chips.` };
      const detail = `to ${dollars(table.settings.starting_stack)}`;
      return { text: short, label: "Rebuy", detail, ask: () => session.request("rebuy") };
    }
    if (!seat?.sitting_out) return { text: "You are in from the next round." };
    return {
      text: "You are sitting out. Your seat is kept.",
      label: "Come back",
      ask: () => session.request("come_back"),
    };
  }
}

const LEAVE_QUEUE = "Leave the queue";

/**
 * Whether my seat has too little for a bet, with nothing on the felt.
 * @param {Situation} situation
 */
export function isBroke({ table, seat }) {
  if (!seat) return false;
  const onFelt = table.phase === "settled" ? 0 : seat.bet;
  return !onFelt && seat.stack < table.rules.min_bet;
}
