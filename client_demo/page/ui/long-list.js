/** For a list of people that can run to thousands: a part of it at a time, and a search by name. */

/** @import { Player } from "../core/protocol.d.ts" */

import { looksLike } from "../core/words.js";
import { t } from "../text/text.js";
import { el } from "./dom.js";

const PART = 50;

/** @param {() => void} changed asks for the list to be drawn again */
export function longList(changed) {
  let most = PART;
  const search = el("input", {
    class: "input find-name",
    type: "search",
    "aria-label": t("ui.list.find"),
    placeholder: t("ui.list.find"),
    hidden: true,
    oninput: changed,
  });
  const showMore = () => {
    most += 4 * PART;
    changed();
  };
  return {
    /** It shows itself once a list is long. */
    search,
    /**
     * @template {{ player: Player }} Row
     * @param {Row[]} rows
     * @param {string} [me] shown wherever I am in the list
     */
    cut(rows, me) {
      if (rows.length > PART) search.hidden = false;
      const wanted = looksLike(search.value.trim());
      const found = wanted
        ? rows.filter(({ player }) => looksLike(player.name).includes(wanted))
        : rows;
      const shown = found.filter(({ player }, index) => index < most || player.id === me);
      return { shown, total: rows.length, hasMore: shown.length < found.length };
    },
    /**
     * Says so when only a part is shown.
     * @param {{ shown: unknown[], total: number, hasMore: boolean }} part
     * @param {string} key keeps the focus on the button
     */
    note({ shown, total, hasMore }, key) {
      return (
        shown.length < total &&
        el(
          "p",
          { class: "hint part-shown" },
          t("ui.list.showing", { shown: shown.length, total }),
          hasMore &&
            el(
              "button",
              { class: "button quiet", "data-key": key, onclick: showMore },
              t("ui.list.more"),
            ),
        )
      );
    },
  };
}
