/** The five chips that suit the table's limits. */

/** @import { Rules } from "../../core/protocol.d.ts" */

import { t } from "../../text/text.js";
import { chipElement, DENOMINATIONS } from "../../ui/art/chips.js";
import { el, setChildren } from "../../ui/dom.js";
import { Control } from "./control.js";

const CHIPS_ON_OFFER = 5;

export class ChipTray {
  element = el("div", { class: "tray" });
  /** @type {Map<number, Control>} */
  #chips = new Map();
  #add;

  /** @param {(cents: number, chip: Control) => void} add */
  constructor(add) {
    this.#add = add;
  }

  get controls() {
    return [...this.#chips.values()];
  }

  /**
   * @param {Rules} rules
   * @param {number} room the largest chip that may be added
   */
  draw(rules, room) {
    this.#lay(rules);
    for (const [cents, chip] of this.#chips) chip.set({ enabled: cents <= room });
  }

  /** @param {Rules} rules */
  #lay({ min_bet, max_bet }) {
    const lowest = DENOMINATIONS.findLastIndex((cents) => cents <= min_bet);
    const highest = DENOMINATIONS.findLastIndex((cents) => cents <= max_bet);
    const first = Math.max(0, Math.min(lowest, highest + 1 - CHIPS_ON_OFFER));
    const offered = DENOMINATIONS.slice(first, first + CHIPS_ON_OFFER);
    if (offered.every((cents) => this.#chips.has(cents))) return;
    this.#chips = new Map(
      offered.map((cents, place) => {
        const look = {
          kind: "chip-control",
          name: t("bet.addChip", { amount: cents }),
          key: String(place + 1),
          face: chipElement(cents),
          repeats: true,
        };
        /** @type {Control} */
        const chip = new Control(look, () => this.#add(cents, chip));
        return [cents, chip];
      }),
    );
    setChildren(
      this.element,
      this.controls.map((chip) => chip.element),
    );
  }
}
