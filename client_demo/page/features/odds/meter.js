/** The house edge of rules that may be changing. It never shows a figure for earlier ones. */

/** @import { RuleChoice } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { Refused } from "../../core/requests.js";
import { actionButton } from "../../ui/buttons.js";
import { el, setChildren } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { openChart } from "./chart.js";
import { edgeInWords } from "./edge.js";
import { edgeExplained, oddsOf } from "./lookup.js";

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
    { class: "button quiet", "aria-label": "Strategy chart" },
    () => openChart(session, wanted),
    icon("chart"),
    "Chart",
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
      const edge = (await oddsOf(session, rules)).house_edge_percent;
      const side = edge < 0 ? "player" : "house";
      if (rules === wanted) draw(side, edgeInWords(edge), edgeExplained(edge));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      // A refusal of the rules starts with the field's path, which is for programs.
      const why = error.message.replace(/^rules\S*: /, "");
      if (rules === wanted) draw("none", "House edge not known", why);
    } finally {
      asking = false;
    }
    if (rules !== wanted && element.isConnected) ask();
  }

  /** @param {RuleChoice} rules */
  function show(rules) {
    if (JSON.stringify(rules) === JSON.stringify(wanted)) return;
    const delay = element.dataset.state ? SETTLING_MS : 0;
    wanted = rules;
    draw("working", "House edge …", "Working it out for these rules.");
    clearTimeout(timer);
    timer = setTimeout(ask, delay);
  }

  if (first) show(first);
  return { element, show };
}
