/** The strategy chart of a rule set. Each cell has its letters, so colour only helps. */

/** @import { ChartRow, OddsReply, RuleChoice } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { rulesInBrief } from "../../core/words.js";
import { openOverTable } from "../../table/turn-call.js";
import { t } from "../../text/text.js";
import { scrollingBody } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { showLoaded } from "../../ui/loading.js";
import { edgeExplained, edgeInWords } from "./edge.js";
import { oddsOf } from "./lookup.js";
import { payTables } from "./side-bets.js";

const UPCARDS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"];
const KINDS = /** @type {const} */ (["hard", "soft", "pair"]);
/** The codes of the moves, in the order that the key lists them. */
const KEY_ORDER = "HSPDhDsRhRsRp";
const ACTIONS = /** @type {const} */ ({
  H: "hit",
  S: "stand",
  D: "double",
  P: "split",
  R: "surrender",
});

/** @typedef {"H" | "S" | "P" | "Dh" | "Ds" | "Rh" | "Rs" | "Rp"} Move */

/** @param {string} move */
const moveInWords = (move) => t(`odds.move.${/** @type {Move} */ (move)}`);

/**
 * A move is charted as its key, and what to do otherwise as a small letter.
 * @param {string} move
 */
function lettersOf([first, otherwise]) {
  /** @param {string} code */
  const letter = (code) =>
    t(`shortcut.${ACTIONS[/** @type {keyof typeof ACTIONS} */ (code.toUpperCase())]}`);
  return letter(first) + (otherwise ? letter(otherwise).toLowerCase() : "");
}

/**
 * @param {Session} session
 * @param {RuleChoice} rules
 */
export function openChart(session, rules) {
  const body = scrollingBody();
  openOverTable(session, { title: t("odds.chart"), kind: "wide strategy" }, body);
  showLoaded(body, async () => content(await oddsOf(session, rules)));
}

/** @param {OddsReply} odds */
function content(odds) {
  const { house_edge_percent: edge, chart, rules } = odds;
  const used = [...new Set(chart.flatMap(({ moves }) => moves))];
  used.sort((one, other) => KEY_ORDER.indexOf(one) - KEY_ORDER.indexOf(other));
  const key = used.map((move) =>
    el("li", null, el("b", { "data-move": move }, lettersOf(move)), " ", moveInWords(move)),
  );
  const grids = KINDS.map((kind) =>
    grid(
      t(`odds.chart.${kind}`),
      chart.filter((row) => row.kind === kind),
    ),
  );
  return [
    el(
      "div",
      { class: "edge-meter", "data-state": edge < 0 ? "player" : "house" },
      el(
        "p",
        null,
        el("strong", null, edgeInWords(edge)),
        " ",
        el("small", null, edgeExplained(edge)),
        " ",
        el("small", null, rulesInBrief(rules).join(" · ")),
      ),
    ),
    el("ul", { class: "move-key", "aria-label": t("odds.chart.key") }, key),
    el("div", { class: "strategy-grids" }, grids),
    el("p", { class: "hint" }, t("odds.chart.hint")),
    payTables(odds),
  ];
}

/**
 * @param {string} caption
 * @param {ChartRow[]} rows
 */
function grid(caption, rows) {
  if (!rows.length) return null;
  const heads = UPCARDS.map((upcard) => el("th", { scope: "col" }, upcard));
  const lines = merged(rows).map(({ label, moves }) =>
    el(
      "tr",
      null,
      el("th", { scope: "row" }, label),
      moves.map((move) =>
        el(
          "td",
          { "data-move": move, title: moveInWords(move), "aria-label": moveInWords(move) },
          lettersOf(move),
        ),
      ),
    ),
  );
  const corner = el(
    "th",
    { scope: "col" },
    el("span", { class: "visually-hidden" }, t("odds.chart.hand")),
  );
  return el(
    "table",
    { class: "strategy-grid" },
    el("caption", null, caption, " ", el("small", null, t("odds.chart.byUpcard"))),
    el("thead", null, el("tr", null, corner, heads)),
    el("tbody", null, lines),
  );
}

/**
 * Neighbouring totals that are played alike share a row.
 * @param {ChartRow[]} rows
 */
function merged(rows) {
  /** @type {{ first: string, label: string, moves: string[] }[]} */
  const lines = [];
  for (const { kind, hand, moves } of rows) {
    const above = lines.at(-1);
    if (kind === "pair") lines.push({ first: hand, label: `${hand},${hand}`, moves });
    else if (above && String(above.moves) === String(moves)) above.label = `${above.first}–${hand}`;
    else lines.push({ first: hand, label: hand, moves });
  }
  return lines;
}
