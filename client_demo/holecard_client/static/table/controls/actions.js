/** Hit, Stand, Double, Split and Surrender: for my turn, or chosen ahead of it. */

/** @import { Action, TableView } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */
/** @import { Prompt, Situation } from "./control.js" */

import { el } from "../../core/dom.js";
import { dollars } from "../../core/money.js";
import { toast } from "../../core/toast.js";
import { turnPrompt, waitingFor } from "../phrases.js";
import { Control } from "./control.js";
import { handToCome, likelyActions } from "./move-ahead.js";
import { Pending } from "./pending.js";

/** @type {[Action, string, string][]} */
const ACTIONS = [
  ["hit", "Hit", "h"],
  ["stand", "Stand", "s"],
  ["double", "Double", "d"],
  ["split", "Split", "p"],
  ["surrender", "Surrender", "r"],
];

export class ActionPanel {
  controls = ACTIONS.map(
    ([action, label, key]) => new Control({ kind: action, label, key }, () => this.#press(action)),
  );
  element = el(
    "div",
    { class: "choices actions" },
    this.controls.map((control) => control.element),
  );
  /** @type {{ action: Action, hand: string } | null} */
  #ahead = null;
  /** @type {string | null} The hand that a press would choose ahead for. */
  #toCome = null;
  /** @type {number | null} The turn that a press would answer. */
  #turn = null;
  #session;
  #pending;
  #changed;

  /**
   * @param {Session} session
   * @param {() => void} changed
   */
  constructor(session, changed) {
    this.#session = session;
    this.#changed = changed;
    this.#pending = new Pending(changed);
  }

  /**
   * Plays the move chosen ahead when its turn comes, and drops it once it cannot apply.
   * @param {Situation} situation
   */
  observe({ table, live, mine, playable }) {
    const shown = table.turn?.seat === mine ? table.turn : null;
    const turn = shown && shown.turn === live.turn?.turn ? shown : null;
    this.#turn = turn?.turn ?? null;
    if (this.#ahead && this.#ahead.hand !== handToCome(live, mine)) this.#ahead = null;
    if (!this.#ahead || !turn || !playable) return;
    const { action } = this.#ahead;
    this.#ahead = null;
    if (turn.actions.includes(action)) this.#send(action, turn.turn);
    else toast(`You can no longer ${action}. Choose again.`);
  }

  /**
   * @param {Situation} situation
   * @returns {Prompt}
   */
  draw({ table, live, mine, seat, playable }) {
    const turn = this.#turn === null ? null : table.turn;
    // Only while an earlier seat acts: a second tap on my own turn must never choose a move.
    const dealt = table.dealer.cards[1] === null;
    const early = this.#ahead || (dealt && live.turn && live.turn.seat < mine);
    this.#toCome = early ? handToCome(table, mine) : null;
    const likely = this.#toCome && seat ? likelyActions(table.rules, seat) : null;
    const wager = seat?.hands[turn?.hand ?? 0]?.wager ?? 0;
    const costs = {
      hit: "",
      stand: "",
      double: dollars(wager),
      split: dollars(wager),
      surrender: `${dollars(wager / 2)} back`,
    };

    this.element.classList.toggle("ahead", Boolean(likely));
    ACTIONS.forEach(([action], place) => {
      const allowed = turn?.actions.includes(action) ?? likely?.[action] ?? false;
      const pending = this.#pending.name === action;
      const control = this.controls[place];
      control.set({
        enabled: allowed && playable && !this.#pending.name,
        pending,
        detail: allowed || pending ? costs[action] : "",
      });
      if (likely)
        control.element.setAttribute("aria-pressed", String(this.#ahead?.action === action));
      else control.element.removeAttribute("aria-pressed");
    });

    if (turn)
      return {
        id: `turn ${turn.turn}`,
        text: turnPrompt(table, turn),
        urgent: !this.#pending.name,
      };
    return { id: `wait ${this.#toCome}`, text: this.#meanwhile(table, mine) };
  }

  /**
   * @param {TableView} table
   * @param {number} mine
   */
  #meanwhile(table, mine) {
    if (this.#ahead) return `You will ${this.#ahead.action}. Press again to cancel.`;
    if (this.#toCome) return "Not your turn yet. You can choose ahead.";
    return table.turn?.seat === mine ? "" : waitingFor(table);
  }

  /** @param {Action} action */
  #press(action) {
    if (this.#turn !== null) return this.#send(action, this.#turn);
    const again = this.#ahead?.action === action;
    this.#ahead = this.#toCome && !again ? { action, hand: this.#toCome } : null;
    this.#changed();
  }

  /**
   * @param {Action} action
   * @param {number} turn
   */
  #send(action, turn) {
    this.#pending.during(action, () => this.#session.request("act", { turn, action }));
  }
}
