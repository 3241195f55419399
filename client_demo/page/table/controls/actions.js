/** Hit, Stand, Double, Split and Surrender: for my turn, or chosen ahead of it. */

/** @import { Action, TableView } from "../../core/protocol.d.ts" */
/** @import { Context, Prompt, Situation } from "./control.js" */

import { carriedOver } from "../../core/language.js";
import { turnOf } from "../../core/view.js";
import { dollars } from "../../text/money.js";
import { t } from "../../text/text.js";
import { el } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";
import { sentences, turnPrompt, waitingFor } from "../phrases.js";
import { Control } from "./control.js";
import { Pending } from "./pending.js";

/** @type {Action[]} */
const ACTIONS = ["hit", "stand", "double", "split", "surrender"];

export class ActionPanel {
  controls = ACTIONS.map((action) => {
    const look = { kind: action, label: t(`action.${action}`), key: t(`shortcut.${action}`) };
    const control = new Control(look, () => this.#press(action));
    control.element.dataset.chosen = t("table.chosenAhead");
    return control;
  });
  element = el(
    "div",
    { class: "choices actions" },
    this.controls.map((control) => control.element),
  );
  /** @type {{ action: Action, hand: string } | null} */
  #ahead = carriedOver("ahead", this.element, () => this.#ahead);
  /** @type {string | null} The hand that a press would choose ahead for. */
  #toCome = null;
  /** @type {number | null} The turn that a press would answer. */
  #turn = null;
  #context;
  #pending;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.#pending = new Pending(context);
  }

  /**
   * Plays the move chosen ahead when its turn comes, and drops it once it cannot apply.
   * @param {Situation} situation
   */
  observe({ table, live, mine, playable }) {
    const me = this.#context.session.me.id;
    const shown = turnOf(table, me);
    const turn = shown && shown.turn === turnOf(live, me)?.turn ? shown : null;
    this.#turn = turn?.turn ?? null;
    if (this.#ahead && this.#ahead.hand !== handOf(live, mine)) this.#ahead = null;
    if (!this.#ahead || !turn || !playable) return;
    const { action } = this.#ahead;
    this.#ahead = null;
    this.#context.guard.after("moveAhead");
    if (turn.actions.includes(action)) this.#send(action, turn.turn);
    else toast(t(`action.gone.${action}`));
  }

  /**
   * @param {Situation} situation
   * @returns {Prompt}
   */
  draw({ table, live, mine, seat, playable }) {
    const turn = this.#turn === null ? null : turnOf(table, this.#context.session.me.id);
    // Only while an earlier seat acts: a second tap on my own turn must never choose a move.
    const early =
      seat?.waiting_actions.length && (this.#ahead || live.seats[mine]?.waiting_actions.length);
    const choices = early ? seat.waiting_actions : null;
    this.#toCome = choices && handOf(table, mine);
    const wager = seat?.hands[turn?.hand ?? 0]?.wager ?? 0;
    const costs = {
      hit: "",
      stand: "",
      double: dollars(wager),
      split: dollars(wager),
      surrender: t("table.refund", { amount: wager / 2 }),
    };

    this.element.classList.toggle("ahead", Boolean(choices));
    ACTIONS.forEach((action, place) => {
      const allowed = (turn?.actions ?? choices ?? []).includes(action);
      const pending = this.#pending.name === action;
      const control = this.controls[place];
      control.set({
        enabled: allowed && playable && !this.#pending.name,
        pending,
        detail: allowed || pending ? costs[action] : "",
      });
      if (choices)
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
    if (this.#ahead) return t(`action.ahead.${this.#ahead.action}`);
    const waiting = waitingFor(table, table.seats[mine]?.player.id ?? "");
    if (this.#toCome) return sentences(waiting, t("table.chooseAhead"));
    return waiting || (table.dealer.cards[1] ? t("table.dealerPlays") : "");
  }

  /** @param {Action} action */
  #press(action) {
    if (this.#turn !== null) return this.#send(action, this.#turn);
    const again = this.#ahead?.action === action;
    this.#ahead = this.#toCome && !again ? { action, hand: this.#toCome } : null;
    this.#context.guard.after("press");
    this.#context.changed();
  }

  /**
   * @param {Action} action
   * @param {number} turn
   */
  #send(action, turn) {
    this.#pending.during(action, () => this.#context.session.request("act", { turn, action }));
  }
}

/**
 * Names my cards while they wait for their turn or have it, so that a move chosen ahead is played
 * on no others.
 * @param {TableView} table
 * @param {number} mine
 */
function handOf({ round, turns, seats }, mine) {
  const seat = seats[mine];
  if (!seat?.waiting_actions.length && !turns.some((turn) => turn.seat === mine)) return null;
  return `${round} ${mine} ${seat?.hands.map(({ cards }) => cards).join(" ")}`;
}
