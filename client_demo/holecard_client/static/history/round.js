/** One past round: what happened, with ways to replay it, check it and pass it on. */

/** @import { Session } from "../core/session.js" */
/** @import { Retelling } from "./rounds.js" */

import { actionButton } from "../core/buttons.js";
import { dialogActions, dialogBody } from "../core/dialog.js";
import { el, setChildren } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { showLoaded } from "../core/loading.js";
import { emptyState } from "../core/notice.js";
import { Refused } from "../core/requests.js";
import { forgetQuery, tablePath } from "../core/router.js";
import { copyLink } from "../core/sharing.js";
import { toastRefusal } from "../core/toast.js";
import { rulesInBrief } from "../core/words.js";
import { fairnessReport } from "../fairness/report.js";
import { openLater } from "../room/later.js";
import { account } from "./account.js";
import { loadHistoryStyles } from "./parts.js";
import { readRound, whenPlayed } from "./rounds.js";
import { openOverTable } from "./turn-call.js";

/**
 * @param {Session} session
 * @param {string} typed what follows `?round=` in the address
 */
export async function openLinkedRound(session, typed) {
  const link = location.href;
  const dialog = await openRound(session, /^\d{1,15}$/.test(typed) ? Number(typed) : null);
  dialog?.addEventListener("close", () => location.href === link && forgetQuery());
}

/**
 * @param {Session} session
 * @param {number | null} number null where a link names no round
 * @param {{ verify?: boolean }} [options]
 */
export async function openRound(session, number, { verify = false } = {}) {
  await loadHistoryStyles();
  if (!session.table) return null;
  const body = dialogBody();
  const actions = dialogActions();
  const report = el("div", { hidden: true });
  body.tabIndex = 0;
  actions.hidden = true;
  const title = number === null ? "Round" : `Round ${number}`;
  const dialog = openOverTable(session, { title, kind: "wide past-round" }, body, actions);
  /** @type {Retelling | undefined} */
  let round;

  /** @param {string} why */
  function missing(why) {
    const browse = () => {
      dialog.close();
      return openLater.history(session);
    };
    const others = actionButton(null, browse, "See the history");
    return emptyState("clock", "That round is not here", why, others);
  }

  async function check() {
    if (!round) return;
    if (!round.record.shoe.seed) round = await readRound(session, round.record.round);
    setChildren(report, fairnessReport(round.record, session.me.id));
    report.hidden = false;
  }

  async function checkAndShow() {
    await check();
    body.scrollTo(0, 0);
    report.querySelector("h3")?.focus();
  }

  async function content() {
    if (number === null)
      return missing("The link has no round number. It may have been cut short.");
    try {
      round = await readRound(session, number);
    } catch (error) {
      if (error instanceof Refused && error.code === "no_such_round") return missing(error.message);
      throw error;
    }
    const told = round;
    const replay = () => openLater.replay(session, told);
    setChildren(
      actions,
      actionButton(null, checkAndShow, icon("shield"), "Verify"),
      actionButton({ class: "button primary" }, replay, icon("play"), "Replay"),
    );
    actions.hidden = false;
    const facts = [whenPlayed(told.record), ...rulesInBrief(told.record.rules)];
    return [
      report,
      account(told, session.me.id),
      el("p", { class: "hint" }, facts.join(" · ")),
      roundLink(told),
    ];
  }

  const stop = session.on("update", ({ events }) => {
    const retired = events.some(({ type }) => type === "shoe_retired");
    if (retired && !report.hidden && !round?.record.shoe.seed) check().catch(toastRefusal);
  });
  dialog.addEventListener("close", stop);
  showLoaded(body, content).then(() => (verify ? checkAndShow().catch(toastRefusal) : null));
  return dialog;
}

/** @param {Retelling} round */
function roundLink({ record }) {
  const value = `${location.origin}${tablePath(record.table)}?round=${record.round}`;
  const input = el("input", { class: "input", readonly: true, value, "aria-label": "Round link" });
  input.addEventListener("focus", () => input.select());
  return el(
    "div",
    { class: "round-link" },
    input,
    actionButton(null, () => copyLink(input), icon("copy"), "Copy link"),
    el(
      "p",
      { class: "hint" },
      "Like an invitation, it opens this table. A password or lock still applies.",
    ),
  );
}
