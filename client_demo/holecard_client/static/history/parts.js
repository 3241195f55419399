/** What the history's screens share. */

import { cardElement } from "../art/cards.js";
import { el } from "../core/dom.js";
import { signedDollars } from "../core/money.js";
import { loadStyles } from "../core/styles.js";
import { toneOf } from "../table/results.js";

export function loadHistoryStyles() {
  const sheets = ["history/history.css", "history/round.css", "fairness/fairness.css"];
  return Promise.all(sheets.map(loadStyles));
}

/** @param {string[]} cards */
export function cardRun(cards) {
  return el(
    "span",
    { class: "card-run" },
    cards.map((card) => cardElement(card)),
  );
}

/** @param {number} net */
export function netFigure(net) {
  return el("strong", { class: `net ${toneOf(net)}` }, signedDollars(net));
}
