/** The room's code, link and QR code. */

/** @import { Session } from "../core/session.js" */

import { dialogBody, openDialog } from "../core/dialog.js";
import { el } from "../core/dom.js";
import { showLoaded } from "../core/loading.js";
import { shareCard } from "../core/sharing.js";

/** @param {Session} session */
export function openInvite(session) {
  const body = dialogBody();
  openDialog({ title: "Invite friends" }, body);
  showLoaded(body, async () => {
    const invite = await session.request("get_invite");
    const catches = [
      session.table?.settings.protected && " They also need the password.",
      session.table?.hosting.locked && " The room is locked now, so nobody new gets in.",
    ];
    return [
      el(
        "p",
        { class: "prose" },
        "Friends scan this, open the link, or type the code in the lobby.",
        catches,
      ),
      shareCard(invite, "Room"),
    ];
  });
}
