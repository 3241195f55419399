/** The room's code, link and QR code. */

/** @import { Session } from "../core/session.js" */

import { dialogBody, openDialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { showLoaded } from "../ui/loading.js";
import { shareCard } from "../ui/sharing.js";

/** @param {Session} session */
export function openInvite(session) {
  const body = dialogBody();
  const isClosed = Boolean(session.table?.hosting.closed_at);
  openDialog({ title: isClosed ? "Share the results" : "Invite friends" }, body);
  showLoaded(body, async () => {
    const invite = await session.request("get_invite");
    const sentences = [
      isClosed
        ? "Anyone with this link can read the ledger and the history."
        : "Friends scan this, open the link, or type the code in the lobby.",
      session.table?.settings.protected && "They also need the password.",
      !isClosed &&
        session.table?.hosting.locked &&
        "The room is locked now, so nobody new gets in.",
    ];
    return [
      el("p", { class: "prose" }, sentences.filter(Boolean).join(" ")),
      shareCard(invite, "Room"),
    ];
  });
}
