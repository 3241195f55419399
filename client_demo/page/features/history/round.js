/** One past round: what happened, with ways to replay it, check it and pass it on. */

/** @import { TableView } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */
/** @import { RoundWithEvents } from "../../core/past-rounds.js" */

import { readRound, whenPlayed } from "../../core/past-rounds.js";
import { Refused } from "../../core/requests.js";
import { tablePath } from "../../core/router.js";
import { rulesInBrief } from "../../core/words.js";
import { openOverTable } from "../../table/turn-call.js";
import { t } from "../../text/text.js";
import { actionButton } from "../../ui/buttons.js";
import { dialogActions, scrollingBody } from "../../ui/dialog.js";
import { el, setChildren } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { showLoaded } from "../../ui/loading.js";
import { emptyState } from "../../ui/notice.js";
import { copyLink, linkField } from "../../ui/sharing.js";
import { toastRefusal } from "../../ui/toast.js";
import { fairnessReport } from "../fairness/report.js";
import { spelledOut } from "../hosting/presets.js";
import { breakdown } from "./breakdown.js";
import { openReplay } from "./replay.js";
import { readPace, shoeInUse } from "./shoe-in-use.js";

const CHANGES_THE_WAIT = ["round_ended", "hosting_changed", "host_changed"];

/**
 * @param {Session} session
 * @param {number | null} number null where a link names no round
 * @param {{ verify?: boolean, browse?: () => unknown }} [options] `browse` opens the history
 */
export function openRound(session, number, { verify = false, browse } = {}) {
  const table = session.table;
  if (!table) return null;
  const body = scrollingBody();
  const actions = dialogActions();
  const report = el("div", { hidden: true });
  actions.hidden = true;
  const title =
    number === null ? t("history.round.unnumbered") : t("history.round", { round: number });
  const dialog = openOverTable(session, { title, kind: "wide past-round" }, body, actions);
  /** @type {RoundWithEvents | undefined} */
  let round;
  let isChecking = false;
  let pace = 0;

  /** @param {string} why */
  function missing(why) {
    const leave = () => {
      dialog.close();
      return browse?.();
    };
    const others = actionButton(null, leave, t("history.missing.browse"));
    return emptyState("clock", t("history.missing"), why, others);
  }

  async function check() {
    if (!round) return;
    isChecking = true;
    if (!round.record.shoe.seed) round = await readRound(session, round.record.round);
    if (!round.record.shoe.seed) pace ||= await readPace(session, round.record);
    drawReport();
  }

  function drawReport() {
    if (!round) return;
    const wait = round.record.shoe.seed ? null : shoeInUse(session, pace);
    const unfolded = report.querySelector("details")?.open ?? false;
    const hadFocus = report.contains(document.activeElement);
    setChildren(report, fairnessReport(round.record, session.me.id, wait));
    report.querySelector("details")?.toggleAttribute("open", unfolded);
    if (hadFocus) report.querySelector("h3")?.focus({ preventScroll: true });
    report.hidden = false;
  }

  async function checkAndShow() {
    await check();
    body.scrollTo(0, 0);
    report.querySelector("h3")?.focus();
  }

  /** @param {TableView} now */
  async function content(now) {
    if (number === null) return missing(t("history.missing.noNumber"));
    try {
      round = await readRound(session, number);
    } catch (error) {
      if (error instanceof Refused && error.code === "no_such_round") return missing(error.message);
      throw error;
    }
    const loaded = round;
    const replay = () => openReplay(session, loaded);
    setChildren(
      actions,
      actionButton(null, checkAndShow, icon("shield"), t("history.verify")),
      actionButton({ class: "button primary" }, replay, icon("play"), t("history.replay")),
    );
    actions.hidden = false;
    const facts = [whenPlayed(loaded.record), ...rulesInBrief(spelledOut(loaded.record.rules))];
    return [
      report,
      breakdown(loaded, now, session.me.id),
      el("p", { class: "hint" }, facts.join(" · ")),
      roundLink(loaded),
    ];
  }

  const stop = session.on("update", ({ events }) => {
    if (!isChecking || round?.record.shoe.seed) return;
    // Only the end of the shoe is worth a request: a crowd may have this open.
    if (events.some(({ type }) => type === "shoe_retired")) check().catch(toastRefusal);
    else if (pace && events.some(({ type }) => CHANGES_THE_WAIT.includes(type))) drawReport();
  });
  dialog.addEventListener("close", stop);
  showLoaded(body, () => content(table)).then(() =>
    verify ? checkAndShow().catch(toastRefusal) : null,
  );
  return dialog;
}

/** @param {RoundWithEvents} round */
function roundLink({ record }) {
  const link = `${location.origin}${tablePath(record.table)}?round=${record.round}`;
  const input = linkField(link, t("history.link"));
  return el(
    "div",
    { class: "round-link" },
    input,
    actionButton(null, () => copyLink(input), icon("copy"), t("history.link.copy")),
    el("p", { class: "hint" }, t("history.link.hint")),
  );
}
