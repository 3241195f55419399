/** The room's code, link and QR code. */

/** @import { Session } from "../core/session.js" */

import { sentences } from "../table/phrases.js";
import { t } from "../text/text.js";
import { dialogBody, openDialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { showLoaded } from "../ui/loading.js";
import { shareCard } from "../ui/sharing.js";

/** @param {Session} session */
export function openInvite(session) {
  const body = dialogBody();
  const isClosed = Boolean(session.table?.hosting.closed_at);
  openDialog({ title: isClosed ? t("invite.closed.title") : t("invite.title") }, body);
  showLoaded(body, async () => {
    const invite = await session.request("get_invite");
    const text = sentences(
      isClosed ? t("invite.closed.text") : t("invite.text"),
      session.table?.settings.protected && t("invite.needsPassword"),
      !isClosed && session.table?.hosting.locked && t("invite.locked"),
    );
    return [el("p", { class: "prose" }, text), shareCard(invite, "room")];
  });
}
