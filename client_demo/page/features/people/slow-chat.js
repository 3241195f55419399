/** A host makes guests wait between their lines. */

/** @import { Session } from "../../core/session.js" */

import { isHosting } from "../../core/powers.js";
import { t } from "../../text/text.js";
import { actionButton, menuRow } from "../../ui/buttons.js";
import { el } from "../../ui/dom.js";
import { openLiveDialog } from "../../ui/live.js";

const CHOICES = [0, 5, 15, 30, 60, 300];

/**
 * @param {Session} session
 * @param {number} seconds as they are now
 */
export function slowChatRow(session, seconds) {
  const hint = seconds ? t("slow.hint.on", { count: seconds }) : t("slow.hint");
  return menuRow({ icon: "clock", label: t("slow.title"), hint }, () => openSlowChat(session));
}

/** @param {Session} session */
function openSlowChat(session) {
  openLiveDialog(
    session,
    { title: t("slow.title") },
    (table) => (isHosting(table, session.me.id) ? { now: table.hosting.slow_chat } : null),
    ({ now }, close) => [
      el("p", { class: "prose" }, t("slow.text")),
      el(
        "div",
        { class: "slow-choices" },
        CHOICES.map((seconds) =>
          actionButton(
            {
              class: `button ${seconds === now ? "primary" : ""}`,
              "aria-current": seconds === now,
            },
            () => session.request("slow_chat", { seconds }).then(close),
            seconds ? t("slow.seconds", { count: seconds }) : t("slow.off"),
          ),
        ),
      ),
    ],
  );
}
