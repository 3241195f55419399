/** What the table's side bets pay, how often, and what they cost in the long run. */

/** @import { PayLine, SideBet } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { sideBetName, sideResultName } from "../../core/words.js";
import { oddsOf } from "../../features/odds/lookup.js";
import { openOverTable } from "../../table/turn-call.js";
import { t } from "../../text/text.js";
import { dialogBody } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { showLoaded } from "../../ui/loading.js";

/** @param {Session} session */
export function openPayTables(session) {
  if (!session.table) return;
  const { rules } = session.table;
  const body = dialogBody();
  body.tabIndex = 0;
  openOverTable(session, { title: t("payTable.title") }, body);
  showLoaded(body, async () => {
    const odds = await oddsOf(session, rules);
    return [
      ...rules.side_bets.map((kind) =>
        payTable(kind, odds.pay_tables[kind] ?? [], odds.side_bets[kind] ?? 0),
      ),
      el("p", { class: "hint" }, t("payTable.terms", { edge: odds.house_edge_percent.toFixed(2) })),
    ];
  });
}

/**
 * @param {SideBet} kind
 * @param {PayLine[]} lines
 * @param {number} edge in percent
 */
function payTable(kind, lines, edge) {
  const columns = /** @type {const} */ (["result", "pays", "chance"]);
  return el(
    "section",
    { class: "pay-table" },
    el(
      "header",
      null,
      el("h3", null, sideBetName(kind)),
      el("strong", null, t("payTable.edge", { edge: edge.toFixed(2) })),
    ),
    el("p", { class: "hint" }, t(`payTable.cards.${kind}`)),
    el(
      "table",
      null,
      el(
        "thead",
        null,
        el(
          "tr",
          null,
          columns.map((column) => el("th", { scope: "col" }, t(`payTable.column.${column}`))),
        ),
      ),
      el("tbody", null, lines.map(row)),
    ),
  );
}

/** @param {PayLine} line */
function row({ result, pays, chance }) {
  return el(
    "tr",
    null,
    el(
      "th",
      { scope: "row" },
      sideResultName(result),
      el("small", null, t(`payTable.means.${result}`)),
    ),
    el("td", null, t("payTable.pays", { pays })),
    el(
      "td",
      null,
      chance ? t("payTable.oneIn", { count: Math.round(1 / chance) }) : t("payTable.never"),
    ),
  );
}
