/** The word across the middle of the felt: how my bets went, or that play is paused. */

/** @import { Plan } from "../layout/plan.js" */
/** @import { Frame } from "./scene.js" */

import { sideResultName } from "../../core/words.js";
import { signedDollars } from "../../text/money.js";
import { t } from "../../text/text.js";
import { el, isDrawn, setText } from "../../ui/dom.js";
import { sumOf } from "../bets.js";
import { headline, netOf, playedBy, sideWins, toneOf } from "../results.js";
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
   * @param {Frame} frame
   * @param {boolean} hasActed I have made a decision this round
   * @param {Plan["print"]} print it lies over the print, where no card does
   */
  draw(frame, hasActed, { y, text, full }) {
    const news = newsOf(frame, hasActed);
    if (isDrawn(this, news && [news, y, text, full])) return;
    this.element.hidden = !news;
    if (!news) return;
    const { words, net = 0 } = news;
    const fit = Math.max(0.75, Math.min(1, LETTERS / words.length));
    this.element.style.translate = `0 calc(${y + text * (full ? 0.75 : -0.05)}px - 50%)`;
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

/**
 * @param {Frame} frame
 * @param {boolean} hasActed
 * @returns {{ words: string, net?: number } | null}
 */
function newsOf({ placed: table, notes }, hasActed) {
  const played = playedBy(table, notes.viewer);
  if (table.phase === "settled" && played) return { words: headline(played), net: netOf(played) };
  const net = notes.backing?.net ?? null;
  if (table.phase === "settled" && net !== null) {
    return { words: t(`behind.verdict.${toneOf(net)}`), net };
  }
  if (table.paused) return { words: t("table.paused") };
  const wins = played && !hasActed ? sideWins(played) : [];
  if (!wins.length) return null;
  return {
    words:
      wins.length > 1
        ? t("sideBet.verdict.several", { count: wins.length })
        : t("sideBet.verdict", { result: sideResultName(wins[0].result) }),
    net: sumOf(wins.map((win) => win.net)),
  };
}
