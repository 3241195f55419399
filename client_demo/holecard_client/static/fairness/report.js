/** The outcome of checking a round, for a player to read. */

/** @import { IconName } from "../core/icons.js" */
/** @import { PlayedRound } from "../history/rounds.js" */
/** @import { Finding } from "./checks.js" */

import { el } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { checkRound } from "./checks.js";
import { sightings } from "./witness.js";

/** @type {Record<Finding["status"], { mark: IconName, word: string, verdict: string }>} */
const LOOKS = {
  failed: { mark: "close", word: "failed", verdict: "This round fails the check" },
  waiting: { mark: "clock", word: "not yet", verdict: "The shoe is still in use" },
  unknown: { mark: "help", word: "not known", verdict: "The cards match the seed" },
  passed: { mark: "check", word: "passed", verdict: "Verified" },
};
const TOPICS = /** @type {const} */ ([
  ["commitment", "Commitment"],
  ["seed", "Seed"],
  ["entropy", "Your entropy"],
  ["cards", "Cards"],
]);

/**
 * @param {PlayedRound} record
 * @param {string} me
 */
export function fairnessReport(record, me) {
  const findings = checkRound(record, sightings(), me);
  const statuses = Object.values(findings).map(({ status }) => status);
  const gravest = /** @type {const} */ (["failed", "waiting"]);
  const overall = gravest.find((each) => statuses.includes(each)) ?? findings.commitment.status;
  const lines = TOPICS.map(([key, topic]) => {
    const { status, text } = findings[key];
    const { mark, word } = LOOKS[status];
    return el(
      "li",
      { "data-status": status },
      icon(mark),
      el("strong", null, topic, el("span", { class: "visually-hidden" }, `, ${word}:`)),
      " ",
      el("span", null, text),
    );
  });
  return el(
    "section",
    { class: "fairness", "data-status": overall, "aria-label": "Shuffle check" },
    el(
      "h3",
      { tabindex: -1 },
      icon(overall === "failed" ? "alert" : overall === "waiting" ? "clock" : "shield"),
      LOOKS[overall].verdict,
    ),
    el(
      "p",
      { class: "hint" },
      "Before the bets the server commits to a secret seed by showing its hash, and the players add random bytes of their own. Together they fix every card, so once the seed is published your browser can deal the round again and compare.",
    ),
    el("ul", null, lines),
    figures(record),
  );
}

/** @param {PlayedRound} record */
function figures({ shoe }) {
  const rows = [
    ["Commitment", shoe.commitment],
    ["Seed", shoe.seed ?? "not published yet"],
    ["Entropy", shoe.entropy || "none"],
    ["Offset", String(shoe.offset)],
  ];
  return el(
    "details",
    { class: "fold" },
    el("summary", null, el("strong", null, "The numbers"), el("small"), icon("forward")),
    el(
      "dl",
      null,
      rows.flatMap(([term, value]) => [el("dt", null, term), el("dd", { translate: "no" }, value)]),
    ),
  );
}
