/** The outcome of checking a round, for a player to read. */

/** @import { IconName } from "../../ui/icons.js" */
/** @import { PlayedRound } from "../../core/past-rounds.js" */
/** @import { Finding } from "./checks.js" */

import { t } from "../../text/text.js";
import { el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { checkRound } from "./checks.js";
import { sightings } from "./sightings.js";

/** @typedef {{ verdict: string, action: Element | null }} Wait when a shoe in use can be checked */

/** @type {Record<Finding["status"], IconName>} */
const MARKS = { failed: "close", waiting: "clock", unknown: "help", passed: "check" };
const TOPICS = /** @type {const} */ (["commitment", "seed", "entropy", "cards"]);

/**
 * @param {PlayedRound} record
 * @param {string} me
 * @param {Wait | null} wait
 */
export function fairnessReport(record, me, wait) {
  const findings = checkRound(record, sightings(), me);
  const { status: overall, symbol, verdict } = verdictOn(findings, wait);
  const lines = TOPICS.map((topic) => {
    const { status, text } = findings[topic];
    const spoken = el(
      "span",
      { class: "visually-hidden" },
      ", ",
      t(`verify.status.${status}`),
      ":",
    );
    return el(
      "li",
      { "data-status": status },
      icon(MARKS[status]),
      el("strong", null, t(`verify.topic.${topic}`), spoken),
      " ",
      el("span", null, text),
    );
  });
  return el(
    "section",
    { class: "fairness", "data-status": overall, "aria-label": t("verify.title") },
    el("h3", { tabindex: -1 }, icon(symbol), verdict),
    wait?.action,
    el(
      "details",
      null,
      el("summary", null, t("verify.details"), icon("forward")),
      el("p", { class: "hint" }, t("verify.howItWorks")),
      el("ul", null, lines),
      record.order && el("p", { class: "hint" }, t("verify.atOnce")),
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
    const verdict = t("verify.verdict.failed");
    return { status: "failed", symbol: "alert", verdict };
  }
  if (wait) return { status: "waiting", symbol: "clock", verdict: wait.verdict };
  const verdict =
    findings.commitment.status === "passed"
      ? t("verify.verdict.sealed")
      : t("verify.verdict.matches");
  return { status: "passed", symbol: "shield", verdict };
}

/** @param {PlayedRound} record */
function figures({ shoe }) {
  const rows = [
    [t("verify.figure.commitment"), shoe.commitment],
    [t("verify.figure.seed"), shoe.seed ?? t("verify.figure.seed.secret")],
    [t("verify.figure.entropy"), shoe.entropy || t("verify.figure.entropy.none")],
    [t("verify.figure.offset"), String(shoe.offset)],
  ];
  return el(
    "dl",
    null,
    rows.flatMap(([term, value]) => [el("dt", null, term), el("dd", { translate: "no" }, value)]),
  );
}
