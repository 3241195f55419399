/** The word across the middle of the felt: how my round went, or that play is paused. */

/** @import { SeatView, TableView } from "../../core/protocol.d.ts" */
/** @import { Plan } from "../layout/plan.js" */

import { signedDollars } from "../../text/money.js";
import { t } from "../../text/text.js";
import { el, setText } from "../../ui/dom.js";
import { headline, netOf, toneOf } from "../results.js";
import { pop } from "./motion.js";

const SPARKS = 22;
/** A longer headline is set smaller, to stay between the seats. */
const LETTERS = 16;

export class Verdict {
  #words = el("span", { class: "verdict-words" });
  #sum = el("b", { class: "verdict-sum" });
  #plaque = el("p", { class: "verdict" }, this.#words, this.#sum);
  element = el("div", { class: "verdict-slot" }, this.#plaque);

  /**
   * @param {TableView} table
   * @param {SeatView | null} seat mine
   * @param {Plan["print"]} print it lies over the print, where no card does
   */
  draw(table, seat, { y, text, full }) {
    const played = table.phase === "settled" && seat?.hands.length ? seat : null;
    const net = played ? netOf(played) : 0;
    const words = played ? headline(played) : t("table.paused");
    const fit = Math.max(0.75, Math.min(1, LETTERS / words.length));
    this.element.hidden = !played && !table.paused;
    this.element.style.translate = `0 calc(${y + text * (full ? 0.75 : 0.2)}px - 50%)`;
    this.element.style.fontSize = `${text * (full ? 1.3 : 1.2) * fit}px`;
    this.#plaque.dataset.tone = toneOf(net);
    this.#sum.hidden = !net;
    setText(this.#words, words);
    setText(this.#sum, signedDollars(net));
  }

  arrive() {
    if (this.element.hidden) return;
    pop(this.#plaque);
    if (this.#plaque.dataset.tone !== "won") return;
    for (let count = 0; count < SPARKS; count++) {
      const spark = this.element.appendChild(el("i", { class: "spark" }));
      const angle = (2 * Math.PI * (count + Math.random())) / SPARKS;
      const reach = 0.6 + Math.random() * 0.6;
      const end = `${Math.cos(angle) * reach * 7}em ${Math.sin(angle) * reach * 2.6}em`;
      const flight = spark.animate(
        { translate: ["0 0", end], opacity: [1, 1, 0], rotate: ["0deg", `${reach * 200}deg`] },
        { duration: 700 + 500 * reach, easing: "cubic-bezier(0.1, 0.7, 0.3, 1)" },
      );
      flight.onfinish = flight.oncancel = () => spark.remove();
    }
  }
}
