/** The outcome of checking a round, for a player to read. */

/** @import { IconName } from "../../ui/icons.js" */
/** @import { PlayedRound } from "../../core/past-rounds.js" */
/** @import { Finding } from "./checks.js" */

import { el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { checkRound } from "./checks.js";
import { sightings } from "./witness.js";

/** @typedef {{ verdict: string, action: Element | null }} Wait when a shoe in use can be checked */

/** @type {Record<Finding["status"], { mark: IconName, word: string }>} */
const LOOKS = {
  failed: { mark: "close", word: "failed" },
  waiting: { mark: "clock", word: "not yet" },
  unknown: { mark: "help", word: "not known" },
  passed: { mark: "check", word: "passed" },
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
 * @param {Wait | null} wait
 */
export function fairnessReport(record, me, wait) {
  const findings = checkRound(record, sightings(), me);
  const { status: overall, symbol, verdict } = verdictOn(findings, wait);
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
    el("h3", { tabindex: -1 }, icon(symbol), verdict),
    wait?.action,
    el(
      "details",
      null,
      el("summary", null, "Details", icon("forward")),
      el(
        "p",
        { class: "hint" },
        "Before the bets the server commits to a secret seed by showing its hash, and the players add random bytes of their own. Together they fix every card, so once the seed is published your browser can deal the round again and compare.",
      ),
      el("ul", null, lines),
      figures(record),
    ),
  );
}

/**
 * @param {ReturnType<typeof checkRound>} findings
 * @param {Wait | null} wait
 * @returns {{ status: Finding["status"], symbol: IconName, verdict: string }}
 */
function verdictOn(findings, wait) {
  if (Object.values(findings).some(({ status }) => status === "failed")) {
    const verdict = "Bad news: this round does not match the shuffle that the table had sealed.";
    return { status: "failed", symbol: "alert", verdict };
  }
  if (wait) return { status: "waiting", symbol: "clock", verdict: wait.verdict };
  const verdict =
    findings.commitment.status === "passed"
      ? "Good news: the shuffle was sealed before the bets, and no card was changed."
      : "Good news: every card matches the shuffle, though this browser did not see it being sealed.";
  return { status: "passed", symbol: "shield", verdict };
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
    "dl",
    null,
    rows.flatMap(([term, value]) => [el("dt", null, term), el("dd", { translate: "no" }, value)]),
  );
}
