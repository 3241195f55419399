/** The leaders' chips, round by round. The lines stretch with the page, and the labels do not. */

/** @import { ChipHistory } from "../../core/protocol.d.ts" */

import { namesAmong } from "../../core/words.js";
import { dollars } from "../../text/money.js";
import { t } from "../../text/text.js";
import { el, setChildren, svg } from "../../ui/dom.js";

const SIZE = 100;
const STAGES = /** @type {const} */ (["qualifying", "final"]);

/**
 * @param {ChipHistory[]} leaders
 * @returns {HTMLElement | null} null if no round was played
 */
export function chipChart(leaders) {
  const stages = STAGES.filter((stage) => leaders.some((leader) => leader[stage].length > 1));
  if (!stages.length) return null;
  const chart = el("div");
  const switches = stages.map((stage, index) =>
    el("button", { onclick: () => show(index) }, t(`tournament.stage.${stage}`)),
  );
  /** @param {number} chosen */
  function show(chosen) {
    for (const [index, button] of switches.entries()) {
      button.setAttribute("aria-pressed", String(index === chosen));
    }
    setChildren(chart, plot(leaders, stages[chosen]));
  }
  show(stages.length - 1);
  return el(
    "section",
    { class: "chip-chart" },
    el(
      "header",
      null,
      el("h2", { class: "eyebrow" }, t("tournament.chart")),
      stages.length > 1 &&
        el(
          "div",
          { class: "segments", role: "group", "aria-label": t("tournament.chart.stage") },
          switches,
        ),
    ),
    chart,
  );
}

/**
 * @param {ChipHistory[]} leaders
 * @param {(typeof STAGES)[number]} stage
 */
function plot(leaders, stage) {
  const nameOf = namesAmong(leaders.map(({ player }) => player));
  const series = leaders
    .map((leader, place) => ({ name: nameOf(leader.player), stacks: leader[stage], place }))
    .filter(({ stacks }) => stacks.length);
  const all = series.flatMap(({ stacks }) => stacks);
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const rounds = Math.max(...series.map(({ stacks }) => stacks.length - 1));
  /** @type {(cents: number) => number} */
  const y = (cents) => (high === low ? 0.5 : (high - cents) / (high - low)) * SIZE;

  const lines = series.map(({ stacks, place }) => {
    const points = stacks.map((cents, round) => `${(round / rounds) * SIZE} ${y(cents)}`);
    return svg(
      "g",
      { "data-place": place },
      svg("path", { d: `M${points.join("L")}` }),
      svg("path", { class: "chip-chart-end", d: `M${points.at(-1)}h0` }),
    );
  });
  // Colour alone does not tell seven lines apart, so each name picks its own out.
  const keys = series.map(({ name, stacks, place }, index) => {
    const end = stacks[stacks.length - 1];
    const summary = { name, end, high: Math.max(...stacks), low: Math.min(...stacks) };
    return el(
      "button",
      {
        "data-place": place,
        "aria-pressed": "false",
        "aria-label": t("tournament.chart.line", summary),
        onclick: () => pick(index),
      },
      el("bdi", null, name),
      el("strong", null, dollars(end)),
    );
  });
  /** @param {number} chosen */
  function pick(chosen) {
    const isOn = keys[chosen].getAttribute("aria-pressed") !== "true";
    for (const [index, key] of keys.entries()) {
      key.setAttribute("aria-pressed", String(isOn && index === chosen));
      lines[index].classList.toggle("faded", isOn && index !== chosen);
    }
  }

  return [
    el(
      "div",
      { class: "chip-chart-plot", "aria-hidden": true },
      el(
        "p",
        { class: "chip-chart-scale" },
        [...new Set([high, low])].map((cents) => el("span", null, dollars(cents))),
      ),
      svg(
        "svg",
        { viewBox: `0 0 ${SIZE} ${SIZE}`, preserveAspectRatio: "none" },
        svg("path", { class: "chip-chart-grid", d: `M0 0H${SIZE}M0 ${SIZE}H${SIZE}` }),
        svg("path", { class: "chip-chart-start", d: `M0 ${y(all[0])}H${SIZE}` }),
        [...lines].reverse(),
      ),
      el(
        "p",
        { class: "chip-chart-span" },
        el("span", null, t("tournament.chart.start")),
        el("span", null, t("history.round", { round: rounds })),
      ),
    ),
    el("div", { class: "chip-chart-keys" }, keys),
  ];
}
