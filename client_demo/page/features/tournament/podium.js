/** The first three, on steps as high as their ranks. */

/** @import { Standing } from "../../core/protocol.d.ts" */

import { namesAmong } from "../../core/words.js";
import { dollars } from "../../text/money.js";
import { t } from "../../text/text.js";
import { avatar } from "../../ui/avatar.js";
import { el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { ordinal } from "./words.js";

export const PODIUM_STEPS = 3;

/** @param {Standing[]} standings from the top */
export function podium(standings) {
  const nameOf = namesAmong(standings.map(({ player }) => player));
  return el(
    "ol",
    { class: "tournament-podium", "aria-label": t("tournament.podium") },
    standings
      .slice(0, PODIUM_STEPS)
      .map(({ player, bot, rank, stack }) =>
        el(
          "li",
          { "data-rank": rank },
          rank === 1 && icon("crown"),
          avatar(player, bot),
          el("bdi", null, nameOf(player)),
          " ",
          el("strong", null, dollars(stack)),
          " ",
          el("span", { class: "podium-step" }, ordinal(rank)),
        ),
      ),
  );
}
