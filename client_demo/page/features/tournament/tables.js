/** The way to each table, for whoever is not playing: to watch it, or to read its rounds. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { TournamentWatch } from "../../core/tournament.js" */

import { followLink, tournamentPath } from "../../core/router.js";
import { t } from "../../text/text.js";
import { el, redraw } from "../../ui/dom.js";
import { tableName } from "./words.js";

/** A field of a thousand has 143 tables. */
const FIRST_SHOWN = 12;

/**
 * @param {TournamentWatch} watch
 * @param {Lifetime} lifetime
 */
export function createTableLinks(watch, lifetime) {
  const element = el("section", { class: "tournament-tables" });
  lifetime.add(
    watch.follow(
      ({ tables, final_table, my_table, stage, standings }) => ({
        tables: my_table ? [] : tables,
        final_table,
        isOver: stage === "over",
        leader: stage === "qualifying" && standings[0]?.rank === 1 ? standings[0].table : null,
      }),
      (facts) => {
        const { tables, final_table, isOver, leader } = facts;
        const inOrder = [...tables].sort((a, b) => +(b === final_table) - +(a === final_table));
        const links = inOrder.map((table) =>
          el(
            "a",
            {
              class: "button",
              href: tournamentPath(watch.code, table),
              onclick: followLink,
              "data-key": table,
            },
            tableName(facts, table),
            table === leader && el("small", null, " ", t("tournament.tables.leader")),
          ),
        );
        const rest = links.splice(FIRST_SHOWN);
        const open = element.querySelector("details")?.open;
        const more = t("tournament.tables.more", { count: rest.length });
        element.hidden = !tables.length;
        redraw(
          element,
          el("h2", { class: "eyebrow" }, t(`tournament.tables.${isOver ? "past" : "live"}`)),
          el("div", null, links),
          rest.length > 0 &&
            el(
              "details",
              { open },
              el("summary", { "data-key": "more" }, more),
              el("div", null, rest),
            ),
        );
      },
    ),
  );
  return element;
}
