/** What there is to take away from a tournament that is over: the chart, and the CSV. */

/** @import { TournamentWatch } from "../../core/tournament.js" */

import { retryWhileLimited } from "../../core/retry.js";
import { el } from "../../ui/dom.js";
import { showLoaded } from "../../ui/loading.js";
import { csvButton } from "../csv.js";
import { chipChart } from "./chip-chart.js";

/** @param {TournamentWatch} watch */
export function createResults(watch) {
  const element = el("div", { class: "tournament-results" });
  showLoaded(element, async () => {
    const { leaders, csv } = await retryWhileLimited(() =>
      watch.session.request("get_tournament_results", watch.door),
    );
    return [chipChart(leaders), csvButton(`tournament-${watch.code}`, () => csv)];
  });
  return element;
}
