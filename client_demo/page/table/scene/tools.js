/** The two buttons beside my circles: the side bets' pay table, and giving up one of my seats. */

/** @import { Plan, Viewpoint } from "../layout/plan.js" */
/** @import { Frame, Touches } from "./scene.js" */

import { t } from "../../text/text.js";
import { el, isDrawn, setText } from "../../ui/dom.js";
import { placeBox } from "./placing.js";

export class Tools {
  #seat = -1;
  #words = el("span");
  #pays;
  #giveUp;
  element;

  /** @param {Touches | undefined} touches */
  constructor(touches) {
    const tool = { class: "tool", type: "button", hidden: true };
    this.#pays = el(
      "button",
      { ...tool, onclick: () => touches?.openPayTables() },
      el("span", null, t("payTable.open")),
    );
    this.#giveUp = el(
      "button",
      { ...tool, onclick: () => touches?.giveUp(this.#seat) },
      this.#words,
    );
    this.element = el("div", { hidden: !touches }, this.#pays, this.#giveUp);
  }

  /**
   * @param {Frame} frame
   * @param {Plan["tools"]} boxes
   * @param {Viewpoint} viewpoint
   */
  draw({ placed, notes }, [left, right], { own, seated, centre }) {
    const betting = seated && placed.phase === "betting";
    this.#seat = centre;
    const hasPays = betting && placed.rules.side_bets.length > 0;
    const mayGiveUp = betting && notes.draft !== null && own.length > 1;
    if (isDrawn(this, hasPays, mayGiveUp, centre, left, right)) return;
    this.#pays.hidden = !hasPays;
    this.#giveUp.hidden = !mayGiveUp;
    setText(this.#words, t("table.seat.giveUp", { seat: centre + 1 }));
    placeBox(this.#pays, left);
    placeBox(this.#giveUp, right);
  }
}
