/** One table in the lobby: its limits, rules, free seats and audience. */

/** @import { TableSummary } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { followLink, navigate, tablePath } from "../../core/router.js";
import { limitsInWords, rulesInBrief } from "../../core/words.js";
import { openChart } from "../../features/odds/chart.js";
import { edgeInWords } from "../../features/odds/edge.js";
import { t } from "../../text/text.js";
import { actionButton } from "../../ui/buttons.js";
import { el, svg } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/**
 * @param {TableSummary} table
 * @param {Session} session
 */
export function tableCard(table, session) {
  const edge = table.house_edge_percent;
  const path = tablePath(table.id);
  const { name } = table;
  const [sit, sitNamed] =
    table.seated - table.bots < table.seats
      ? [t("lobby.table.sit"), t("lobby.table.sit.named", { name })]
      : [t("lobby.table.queue"), t("lobby.table.queue.named", { name })];
  return el(
    "li",
    { class: `table-card ${table.house ? table.rules.preset : "hosted"}` },
    miniature(table),
    el(
      "div",
      { class: "table-card-title" },
      el(
        "p",
        { class: "eyebrow" },
        table.house ? t("lobby.table.house") : t("lobby.table.hosted"),
        (table.locked || table.protected) &&
          el(
            "span",
            { class: "access" },
            icon("lock"),
            table.locked ? t("room.locked") : t("room.password.label"),
          ),
      ),
      el("h3", null, el("bdi", null, name)),
      el("p", { class: "table-card-limits" }, limitsInWords(table.rules)),
    ),
    el(
      "ul",
      { class: "table-card-rules" },
      rulesInBrief(table.rules).map((rule) => el("li", null, rule)),
    ),
    actionButton(
      { class: "table-card-edge", "data-key": `chart-${table.id}` },
      () => openChart(session, table.rules),
      el("strong", null, edge === null ? t("lobby.table.edgeUnknown") : edgeInWords(edge)),
      " ",
      el("span", null, icon("chart"), t("lobby.table.chart")),
    ),
    el(
      "p",
      { class: "table-card-people" },
      el("span", null, icon("people"), seatsInWords(table)),
      el("span", null, icon("eye"), t("room.watching", { count: table.audience })),
    ),
    el(
      "div",
      { class: "table-card-actions" },
      actionButton(
        { "aria-label": sitNamed, "data-key": `sit-${table.id}` },
        () => navigate(path, { sit: "here" }),
        sit,
      ),
      el(
        "a",
        {
          class: "button quiet",
          href: path,
          onclick: followLink,
          "aria-label": t("lobby.table.watch.named", { name }),
          "data-key": `watch-${table.id}`,
        },
        t("lobby.table.watch"),
      ),
    ),
  );
}

/** @param {TableSummary} table */
function seatsInWords({ seats, seated, bots, queued }) {
  return [
    seated < seats
      ? t("lobby.table.free", { free: seats - seated, count: seats })
      : t("lobby.table.full"),
    bots && t("lobby.table.bots", { count: bots }),
    queued && t("lobby.table.queued", { count: queued }),
  ]
    .filter(Boolean)
    .join(", ");
}

/** @param {TableSummary} table */
function miniature({ seats, seated, bots }) {
  const chairs = Array.from({ length: seats }, (_, index) => {
    const angle = (index - (seats - 1) / 2) * 0.44;
    const kind = index < seated - bots ? "by-person" : index < seated ? "by-bot" : "free";
    return svg("circle", {
      class: kind,
      cx: 60 + 53 * Math.sin(angle),
      cy: 17 + 53 * Math.cos(angle),
      r: 5,
    });
  });
  return svg(
    "svg",
    { class: "miniature", viewBox: "0 0 120 80", "aria-hidden": true },
    svg("path", { class: "miniature-top", d: "M18 8h84v9a42 42 0 0 1-84 0z" }),
    svg("path", { class: "miniature-arc", d: "M33 25a28.5 28.5 0 0 0 54 0" }),
    svg("rect", { class: "up", x: 51, y: 15, width: 9, height: 13, rx: 1.5 }),
    svg("rect", { class: "down", x: 61, y: 15, width: 9, height: 13, rx: 1.5 }),
    chairs,
  );
}
