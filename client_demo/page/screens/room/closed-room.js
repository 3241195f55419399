/** What a closed room's link shows: the final ledger, and the way to its rounds. */

/** @import { Ledger } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { retryWhileLimited } from "../../core/retry.js";
import { openInvite } from "../../features/invite.js";
import { downloadButton, ledgerView } from "../../features/ledger.js";
import { showHostLog } from "../../features/log/host-log.js";
import { seasonButton } from "../../features/seasons/season.js";
import { dateAndTime } from "../../text/formats.js";
import { placeName } from "../../text/names.js";
import { t } from "../../text/text.js";
import { actionButton } from "../../ui/buttons.js";
import { openDialog, scrollingBody } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { showLoaded } from "../../ui/loading.js";
import { showNotice, toLobby } from "../../ui/notice.js";
import { openHistory } from "../on-demand.js";

const KEPT_MS = 90 * 24 * 3600 * 1000;

/**
 * @param {HTMLElement} screen
 * @param {Session} session
 * @param {Ledger | null} known the final ledger, if it came with the closing
 */
export function showClosedRoom(screen, session, known) {
  const { table } = session;
  if (!table?.hosting.closed_at) return;
  const until = dateAndTime(table.hosting.closed_at + KEPT_MS, {
    dateStyle: "long",
  });
  const text = t("room.closed.text", { name: placeName(table.name), until });
  const sheet = el("div", { class: "final-ledger" });
  const openHostLog = () => {
    const body = scrollingBody();
    showHostLog(body, session, {});
    openDialog({ title: t("room.closed.hostLog.title") }, body);
  };
  showNotice(
    screen,
    { icon: "chip", title: t("room.closed.title"), text },
    el(
      "div",
      { class: "notice-choices closed-room" },
      actionButton(
        { class: "button primary" },
        () => openHistory(session),
        icon("clock"),
        t("menu.history"),
      ),
      seasonButton(session),
      actionButton(null, () => openInvite(session), icon("share"), t("ui.share")),
      actionButton(null, openHostLog, icon("crown"), t("room.closed.hostLog")),
    ),
    sheet,
    toLobby("quiet"),
  );
  showLoaded(sheet, async () =>
    finalLedger(
      table.id,
      known ?? (await retryWhileLimited(() => session.request("get_ledger"))),
      session.me.id,
    ),
  );
}

/**
 * @param {string} table
 * @param {Ledger} ledger
 * @param {string} [me]
 */
export function finalLedger(table, { rows, csv }, me) {
  const view = ledgerView(me);
  view.show(rows);
  return [view.element, rows.length > 0 && downloadButton(table, () => csv)];
}
