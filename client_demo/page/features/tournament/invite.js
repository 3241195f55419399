/** The tournament's code, link and QR code. */

/** @import { TournamentWatch } from "../../core/tournament.js" */

import { retryWhileLimited } from "../../core/retry.js";
import { t } from "../../text/text.js";
import { dialogBody, openDialog } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { showLoaded } from "../../ui/loading.js";
import { shareCard } from "../../ui/sharing.js";

/** @param {TournamentWatch} watch */
export function readInvite(watch) {
  return retryWhileLimited(() => watch.session.request("get_tournament_invite", watch.door));
}

/**
 * @param {HTMLElement} into
 * @param {TournamentWatch} watch
 */
export function showInvite(into, watch) {
  showLoaded(into, async () => [
    shareCard(await readInvite(watch), "tournament"),
    watch.latest?.settings.protected && el("p", { class: "hint" }, t("invite.needsPassword")),
  ]);
}

/** @param {TournamentWatch} watch */
export function openTournamentInvite(watch) {
  const body = dialogBody();
  const isOver = watch.latest?.stage === "over";
  openDialog({ title: t(isOver ? "invite.closed.title" : "invite.title") }, body);
  showInvite(body, watch);
}
