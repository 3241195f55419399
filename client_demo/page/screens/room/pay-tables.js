/** What the table's side bets pay, how often, and what they cost in the long run. */

/** @import { Session } from "../../core/session.js" */

import { oddsOf } from "../../features/odds/lookup.js";
import { payTables } from "../../features/odds/side-bets.js";
import { openOverTable } from "../../table/turn-call.js";
import { t } from "../../text/text.js";
import { scrollingBody } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { showLoaded } from "../../ui/loading.js";

/** @param {Session} session */
export function openPayTables(session) {
  if (!session.table) return;
  const { rules } = session.table;
  const body = scrollingBody();
  openOverTable(session, { title: t("payTable.title"), kind: "wide" }, body);
  showLoaded(body, async () => {
    const odds = await oddsOf(session, rules);
    const terms = t("payTable.terms", { least: 100, edge: odds.house_edge_percent });
    return [payTables(odds), el("p", { class: "hint" }, terms)];
  });
}
