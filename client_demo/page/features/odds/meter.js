/** The house edge of rules that may be changing. It never shows a figure for earlier ones. */

/** @import { RuleChoice } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { Refused } from "../../core/requests.js";
import { t } from "../../text/text.js";
import { actionButton } from "../../ui/buttons.js";
import { el, setChildren } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { openChart } from "./chart.js";
import { edgeExplained, edgeInWords } from "./edge.js";
import { oddsOf } from "./lookup.js";
import { sideEdgesInWords } from "./side-bets.js";

const SETTLING_MS = 300;

/**
 * @param {Session} session
 * @param {RuleChoice} [first]
 */
export function edgeMeter(session, first) {
  /** @type {RuleChoice} */
  let wanted = {};
  let asking = false;
  let timer = 0;
  const reading = el("p", { role: "status" });
  const chart = actionButton(
    { class: "button quiet", "aria-label": t("odds.chart") },
    () => openChart(session, wanted),
    icon("chart"),
    t("odds.chart.open"),
  );
  const element = el("div", { class: "edge-meter" }, reading, chart);

  /**
   * @param {"working" | "house" | "player" | "none"} state
   * @param {string} heading
   * @param {string} detail
   */
  function draw(state, heading, detail) {
    element.dataset.state = state;
    chart.hidden = state === "none";
    reading.setAttribute("aria-busy", String(state === "working"));
    setChildren(reading, el("strong", null, heading), " ", el("small", null, detail));
  }

  // One question at a time, so that a slow answer cannot land after a newer one.
  async function ask() {
    if (asking) return;
    asking = true;
    const rules = wanted;
    try {
      const odds = await oddsOf(session, rules);
      const edge = odds.house_edge_percent;
      const side = edge < 0 ? "player" : "house";
      if (rules === wanted)
        draw(side, edgeInWords(edge), sideEdgesInWords(odds) || edgeExplained(edge));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      // The server's words for rules that clash are for programs.
      const clash = String(error.params.fault).startsWith("rules.surrender");
      const why = clash ? t("odds.unknown.lateSurrender") : error.message;
      if (rules === wanted) draw("none", t("odds.unknown"), why);
    } finally {
      asking = false;
    }
    if (rules !== wanted) ask();
  }

  /** @param {RuleChoice} rules */
  function show(rules) {
    if (JSON.stringify(rules) === JSON.stringify(wanted)) return;
    const delay = element.dataset.state ? SETTLING_MS : 0;
    wanted = rules;
    draw("working", t("odds.working"), t("odds.working.hint"));
    clearTimeout(timer);
    timer = setTimeout(ask, delay);
  }

  if (first) show(first);
  return { element, show };
}
