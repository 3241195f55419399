/** What there is to take away from a tournament that is over: the chart, and the CSV. */

/** @import { TournamentWatch } from "../../core/tournament.js" */

import { retryWhileLimited } from "../../core/retry.js";
import { t } from "../../text/text.js";
import { actionButton } from "../../ui/buttons.js";
import { el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { showLoaded } from "../../ui/loading.js";
import { chipChart } from "./chip-chart.js";

/** @param {TournamentWatch} watch */
export function createResults(watch) {
  const element = el("div", { class: "tournament-results" });
  showLoaded(element, async () => {
    const { leaders, csv } = await retryWhileLimited(() =>
      watch.session.request("get_tournament_results", watch.door),
    );
    const save = () => {
      const href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
      el("a", { href, download: `holecard-tournament-${watch.code}.csv` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    };
    return [chipChart(leaders), actionButton(null, save, icon("download"), t("tournament.csv"))];
  });
  return element;
}
