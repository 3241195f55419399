/** One table in the lobby: its limits, what sets its rules apart, and who is there. */

/** @import { TableSummary } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { followLink, navigate, tablePath } from "../../core/router.js";
import { limitsInWords, rulesInWords } from "../../core/words.js";
import { differences, HOUSE_RULES, kindOf, spelledOut } from "../../features/hosting/presets.js";
import { edgeInWords } from "../../features/odds/edge.js";
import { listed } from "../../text/formats.js";
import { placeName } from "../../text/names.js";
import { t } from "../../text/text.js";
import { actionButton } from "../../ui/buttons.js";
import { el, svg } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { openChart } from "../on-demand.js";

/** They have a line of their own, or are in the kind's name. */
const SAID_ELSEWHERE = ["preset", "min_bet", "max_bet"];
const LEAVE_THE_EDGE_ALONE = [
  "penetration",
  "side_bets",
  "seats_per_player",
  "bet_behind",
  "turns",
];

/**
 * @param {TableSummary} table
 * @param {Session} session
 */
export function tableCard(table, session) {
  const path = tablePath(table.id);
  const { audience } = table;
  const name = placeName(table.name);
  const isFull = peopleSeated(table) >= table.seats;
  const sit = isFull ? "queue" : "sit";
  const watch = isFull && table.rules.bet_behind ? "betBehind" : "watch";
  return el(
    "li",
    { class: `table-card ${table.house ? kindOf(spelledOut(table.rules)) : "hosted"}` },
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
    actionButton(
      { class: "table-card-rules", "data-key": `chart-${table.id}`, title: t("lobby.table.odds") },
      () => openChart(session, table.rules),
      el("span", null, whatSetsApart(table)),
      icon("forward"),
    ),
    el(
      "p",
      { class: "table-card-people" },
      el("span", null, icon("people"), seatsInWords(table)),
      audience > 0 && el("span", null, icon("eye"), t("room.watching", { count: audience })),
    ),
    el(
      "div",
      { class: "table-card-actions" },
      actionButton(
        { "aria-label": t(`lobby.table.${sit}.named`, { name }), "data-key": `sit-${table.id}` },
        () => navigate(path, { sit: "here" }),
        t(`lobby.table.${sit}`),
      ),
      el(
        "a",
        {
          class: "button quiet",
          href: path,
          onclick: followLink,
          "aria-label": t(`lobby.table.${watch}.named`, { name }),
          "data-key": `watch-${table.id}`,
        },
        t(`lobby.table.${watch}`),
      ),
    ),
  );
}

/**
 * A house table with the rules of a usual kind has that kind's line. Any other table names the
 * nearest kind, and how it departs from it.
 * @param {TableSummary} table
 */
function whatSetsApart(table) {
  const edge = table.house_edge_percent;
  const rules = spelledOut(table.rules);
  const nearest = kindOf(rules);
  const words = rulesInWords(rules);
  const changes = differences(HOUSE_RULES[nearest], rules).filter(
    (rule) => !SAID_ELSEWHERE.includes(rule),
  );
  if (table.house && !changes.length) return t(`kind.${nearest}.hint`);
  const movesEdge = changes.some((rule) => !LEAVE_THE_EDGE_ALONE.includes(rule));
  return [
    t(`kind.${nearest}.rules`),
    ...changes.map((rule) => Reflect.get(words, rule)),
    ...(movesEdge && edge !== null ? [edgeInWords(edge)] : []),
  ].join(" · ");
}

/**
 * Every other seat is free, or gives way to a person.
 * @param {TableSummary} table
 */
function peopleSeated({ seated, bots, extra_seats = 0 }) {
  return seated - bots - extra_seats;
}

/** @param {TableSummary} table */
function seatsInWords({ seats, seated, bots, extra_seats = 0, queued }) {
  const spare = bots + extra_seats;
  if (seated === seats && spare) return t("lobby.table.givesWay", { count: spare });
  const facts = [
    seated < seats
      ? t("lobby.table.free", { free: seats - seated, count: seats })
      : t("lobby.table.full"),
    bots && t("lobby.table.bots", { count: bots }),
    queued && t("lobby.table.queued", { count: queued }),
  ];
  return listed(
    facts.filter((fact) => fact !== 0),
    "unit",
  );
}

/** @param {TableSummary} table */
function miniature(table) {
  const { seats, seated } = table;
  const chairs = Array.from({ length: seats }, (_, index) => {
    const angle = (index - (seats - 1) / 2) * 0.44;
    const kind = index < peopleSeated(table) ? "by-person" : index < seated ? "gives-way" : "free";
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
