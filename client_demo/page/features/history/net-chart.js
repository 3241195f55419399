/** A line of my net over rounds. The line stretches with the page, and its labels do not. */

import { toneOf } from "../../table/results.js";
import { signedDollars } from "../../text/money.js";
import { t } from "../../text/text.js";
import { el, svg } from "../../ui/dom.js";

const SIZE = 100;

/**
 * @param {number[]} nets 0, then the running total after each round
 * @param {number} firstRound
 * @param {number} lastRound
 */
export function netChart(nets, firstRound, lastRound) {
  const end = nets[nets.length - 1];
  const low = nets.reduce((least, each) => Math.min(least, each));
  const high = nets.reduce((most, each) => Math.max(most, each));
  /** @type {(cents: number) => number} */
  const y = (cents) => (high === low ? 0.5 : (high - cents) / (high - low)) * SIZE;
  const line = nets.map((cents, at) => `${(at / (nets.length - 1)) * SIZE} ${y(cents)}`).join("L");
  const level = y(0);
  const words = t("history.chart", { net: end, high, low });
  return el(
    "div",
    { class: `net-chart ${toneOf(end)}`, role: "img", "aria-label": words },
    el(
      "p",
      { class: "chart-scale" },
      [...new Set([high, low])].map((cents) => el("span", null, signedDollars(cents))),
    ),
    svg(
      "svg",
      { viewBox: `0 0 ${SIZE} ${SIZE}`, preserveAspectRatio: "none", "aria-hidden": true },
      svg("path", { class: "chart-grid", d: `M0 0H${SIZE}M0 ${SIZE}H${SIZE}` }),
      svg("path", { class: "chart-area", d: `M${line}V${level}H0z` }),
      svg("path", { class: "chart-start", d: `M0 ${level}H${SIZE}` }),
      svg("path", { class: "chart-line", d: `M${line}` }),
      svg("path", { class: "chart-end", d: `M${SIZE} ${y(end)}h0` }),
    ),
    el(
      "p",
      { class: "chart-span" },
      el("span", null, t("history.chart.from", { round: firstRound })),
      el("strong", null, t("history.chart.to", { round: lastRound, net: end })),
    ),
  );
}
