/** A button of the bar. It keeps its place and its focus while it is disabled. */

/** @import { Backing, BetsBehind } from "../behind.js" */
/** @import { Draft, Spot } from "../bets.js" */
/** @import { PressGuard } from "../../ui/press-guard.js" */
/** @import { SeatView, TableView } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { t } from "../../text/text.js";
import { el, isDrawn, setText } from "../../ui/dom.js";

/**
 * @typedef {object} Playing What the controls need from the rest of the page.
 * @property {(session: Session, seat?: number) => Promise<void>} takeSeat
 * @property {(table: string | undefined, round: number) => string} entropyForBet
 * @property {(session: Session) => void} openPayTables
 *
 * @typedef {object} Surroundings What the controls need from the table around them.
 * @property {Session} session
 * @property {BetsBehind} behind
 * @property {() => void} changed asks for another `draw`
 * @property {(source?: Element) => void} staked my chips changed, by a press on `source`
 *
 * @typedef {Playing & Surroundings & { guard: PressGuard }} Context What the panels share.
 *
 * @typedef {object} Situation What a panel is drawn from.
 * @property {TableView} table as the felt shows it
 * @property {TableView} live as the server has it
 * @property {number[]} own all of my seats
 * @property {number} mine the one of them that has a decision, or is next to; -1 if I have none
 * @property {SeatView | null} seat that one
 * @property {Backing | null} backing
 * @property {boolean} playable the link is up and play is not paused
 *
 * @typedef {object} Panel
 * @property {HTMLElement} element
 * @property {Control[]} controls
 * @property {(situation: Situation) => Prompt} draw
 * @property {(spot: Spot) => void} [press] on one of its circles on the felt
 * @property {(direction: 1 | -1) => void} [step] by an arrow key
 *
 * @typedef {object} Prompt
 * @property {string} id changes whenever the buttons come to mean something else
 * @property {string} text
 * @property {boolean} [urgent] the table waits for my answer
 * @property {boolean} [mistake]
 * @property {boolean} [aloud] it answers a press that a screen reader would not tell otherwise
 * @property {Draft} [draft]
 */

/**
 * A command's `seat`. It is left out where a player has only one, as an earlier server needs.
 * @param {Session} session
 * @param {number} seat
 */
export function seatIfSeveral({ table }, seat) {
  return table && table.rules.seats_per_player > 1 ? seat : undefined;
}

export class Control {
  #label = el("span");
  #detail = el("span", { class: "control-detail" });
  #enabled = false;
  #guarded = false;
  #action;

  /**
   * @param {object} look
   * @param {string} look.kind its classes
   * @param {string} [look.label]
   * @param {string} [look.name] for screen readers, where the face does not say it
   * @param {string} [look.key] as `KeyboardEvent.key`, in either case
   * @param {Element} [look.face]
   * @param {boolean} [look.repeats] it decides nothing, so presses may follow at any speed
   * @param {() => void} action
   */
  constructor({ kind, label = "", name, key, face, repeats = false }, action) {
    this.key = key?.toLowerCase();
    this.#action = action;
    const keyName = key && key.charAt(0).toUpperCase() + key.slice(1);
    this.element = el(
      "button",
      {
        class: `control ${kind}`,
        type: "button",
        "aria-label": name,
        "aria-keyshortcuts": keyName,
        "data-repeats": repeats,
        onclick: () => this.press(),
      },
      face ?? [this.#label, this.#detail],
      keyName &&
        el("kbd", {
          "aria-hidden": true,
          "data-hint": key === "enter" ? t("table.enterKey") : keyName,
        }),
    );
    setText(this.#label, label);
  }

  get label() {
    return this.#label.textContent ?? "";
  }

  /** @param {{ enabled: boolean, pending?: boolean, label?: string, detail?: string }} state */
  set({ enabled, pending = false, label, detail = "" }) {
    if (isDrawn(this, enabled, pending, label, detail)) return;
    this.#enabled = enabled && !pending;
    if (label !== undefined) setText(this.#label, label);
    setText(this.#detail, detail && ` ${detail}`);
    this.element.classList.toggle("off", !enabled && !pending);
    this.element.setAttribute("aria-busy", String(pending));
    this.guard(this.#guarded);
  }

  /** @param {boolean} guarded it looks as it will be, but takes no press yet */
  guard(guarded) {
    this.#guarded = guarded;
    this.element.setAttribute("aria-disabled", String(guarded || !this.#enabled));
  }

  press() {
    if (this.#enabled && !this.#guarded) this.#action();
  }
}
