/** What the side bets pay, and what they cost. Every figure is the server's. */

/** @import { OddsReply, PayLine, SideBet } from "../../core/protocol.d.ts" */

import { sideBetName, sideResultName } from "../../core/words.js";
import { listed } from "../../text/formats.js";
import { t } from "../../text/text.js";
import { el } from "../../ui/dom.js";
import { edgeInWords } from "./edge.js";

/**
 * `Side bets: Perfect Pairs 6.11%, 21+3 4.62%`. Empty where the rules have none.
 * @param {OddsReply} odds
 */
export function sideEdgesInWords(odds) {
  const edges = edgesOf(odds).map(([kind, edge]) =>
    t("odds.side.edge", { bet: sideBetName(kind), percent: edge }),
  );
  return edges.length ? t("odds.side.edges", { edges: listed(edges, "unit") }) : "";
}

/** @param {OddsReply} odds */
export function payTables(odds) {
  const tables = edgesOf(odds).map(([kind, edge]) =>
    payTable(kind, edge, odds.pay_tables[kind] ?? []),
  );
  return tables.length > 0 && el("div", { class: "side-odds" }, tables);
}

/** @param {OddsReply} odds */
function edgesOf({ side_bets = {} }) {
  return /** @type {[SideBet, number][]} */ (Object.entries(side_bets));
}

/**
 * @param {SideBet} kind
 * @param {number} edge
 * @param {PayLine[]} lines
 */
function payTable(kind, edge, lines) {
  const heads = [t("odds.side.hand"), t("odds.side.pays"), t("odds.side.chance")];
  const rows = lines.map(({ result, pays, chance }) =>
    el(
      "tr",
      null,
      el(
        "th",
        { scope: "row" },
        sideResultName(result),
        " ",
        el("small", null, t(`odds.side.means.${result}`)),
      ),
      el("td", null, t("odds.side.toOne", { pays })),
      // Too few decks cannot deal some hands at all.
      el(
        "td",
        null,
        chance ? t("odds.side.oneIn", { rounds: Math.round(1 / chance) }) : t("odds.side.never"),
      ),
    ),
  );
  return el(
    "table",
    null,
    el(
      "caption",
      null,
      el("strong", { class: "side-odds-name" }, sideBetName(kind)),
      " ",
      el("span", null, edgeInWords(edge)),
      " ",
      el("small", null, t(`odds.side.cards.${kind}`)),
    ),
    el(
      "thead",
      null,
      el(
        "tr",
        null,
        heads.map((head) => el("th", { scope: "col" }, head)),
      ),
    ),
    el("tbody", null, rows),
  );
}
