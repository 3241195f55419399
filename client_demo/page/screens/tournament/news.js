/** Tells me what an organiser has done to me, or to everyone. */

/** @import { Tournament } from "../../core/protocol.d.ts" */
/** @import { TournamentWatch } from "../../core/tournament.js" */

import { t } from "../../text/text.js";
import { toast } from "../../ui/toast.js";

/**
 * @param {TournamentWatch} watch
 * @returns {() => void} stops
 */
export function tellNews(watch) {
  /** @type {Tournament | null} */
  let before = null;
  return watch.on("changed", (after) => {
    if (before) for (const line of newsOf(before, after, watch.session.me.id)) toast(line);
    before = after;
  });
}

/**
 * @param {Tournament} before
 * @param {Tournament} after
 * @param {string} me
 */
function newsOf(before, after, me) {
  const [organised, organises] = [before, after].map(({ organisers }) =>
    organisers.some(({ id }) => id === me),
  );
  const [was, is] = [before.me, after.me];
  return [
    organises && !organised && t("tournament.news.promoted"),
    organised && !organises && t("tournament.news.demoted"),
    // Before the start, I may have taken my entry back myself.
    was &&
      !is &&
      t(before.stage === "open" ? "tournament.news.notEntered" : "tournament.notice.removed"),
    was && is && was.player.name !== is.player.name && t("tournament.news.renamed", is.player),
    after.ending && !before.ending && t("tournament.news.ending"),
  ].filter((line) => typeof line === "string");
}
