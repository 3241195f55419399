/** People in order of their net: one night's, or a season's. */

/** @import { Player } from "../../core/protocol.d.ts" */

import { namesAmong } from "../../core/words.js";
import { t } from "../../text/text.js";
import { el, redraw } from "../../ui/dom.js";
import { longList } from "../../ui/long-list.js";
import { netFigure } from "../figures.js";

/** @typedef {{ rank: number, player: Player, net: number }} Ranked */

/**
 * @template {Ranked} Row
 * @param {string} label
 * @param {Row[]} rows the best first
 * @param {string} me
 * @param {(row: Row) => (string | false)[]} notes what stands under a name
 */
export function ranking(label, rows, me, notes) {
  const list = longList(draw);
  const sheet = el("div");
  const nameOf = namesAmong(rows.map(({ player }) => player));

  /** @param {Row} row */
  function line(row) {
    const isMine = row.player.id === me;
    const small = [isMine && t("people.you"), ...notes(row)].filter(Boolean).join(" · ");
    return el(
      "tr",
      { class: isMine && "mine" },
      el("td", null, el("span", { class: "place", "data-rank": row.rank }, row.rank)),
      el(
        "th",
        { scope: "row" },
        el("bdi", null, nameOf(row.player)),
        " ",
        el("small", null, small),
      ),
      el("td", null, netFigure(row.net)),
    );
  }

  function draw() {
    const part = list.cut(rows, me);
    const headings = [t("season.column.rank"), t("ledger.column.player"), t("ledger.column.net")];
    const head = headings.map((heading) => el("th", { scope: "col" }, heading));
    redraw(
      sheet,
      el(
        "table",
        { class: "ranking", "aria-label": label },
        el("thead", null, el("tr", null, head)),
        el("tbody", null, part.shown.map(line)),
      ),
      list.note(part, "more"),
    );
  }

  draw();
  return el("div", null, list.search, sheet);
}
