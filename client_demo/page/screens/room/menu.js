/** The table's menu. */

/** @import { Session } from "../../core/session.js" */
/** @import { Panel } from "./panel.js" */

import { isHosting } from "../../core/powers.js";
import { getPreference, setPreference } from "../../core/preferences.js";
import { tablePath } from "../../core/router.js";
import { seatsHeld } from "../../core/seats.js";
import { openLanguages } from "../../features/language.js";
import { openLedger } from "../../features/ledger.js";
import { openProfile } from "../../features/profile/profile.js";
import { t } from "../../text/text.js";
import { menuRow } from "../../ui/buttons.js";
import { el } from "../../ui/dom.js";
import { leaveSeat } from "../../ui/leaving.js";
import { openLiveDialog } from "../../ui/live.js";
import { toastRefusal } from "../../ui/toast.js";
import { openCoachSettings, openHelp, openHistory, openHostControls } from "../on-demand.js";

/**
 * @param {Session} session
 * @param {Panel} panel
 */
export function openMenu(session, panel) {
  const muted = getPreference("muted", false);
  openLiveDialog(
    session,
    { title: t("menu.title"), kind: "menu" },
    (table) => {
      const seats = seatsHeld(table, session.me.id).filter(({ leaving }) => !leaving);
      return {
        id: table.id,
        house: table.house,
        coached: table.settings.coach,
        hosting: isHosting(table, session.me.id),
        seated: seats.length,
        sittingOut: seats[0]?.sitting_out,
      };
    },
    ({ id, house, coached, hosting, seated, sittingOut }, close) => {
      /** @type {typeof menuRow} */
      const row = (words, act) =>
        menuRow(words, () => {
          close();
          return Promise.resolve(act()).catch(toastRefusal);
        });
      return [
        el(
          "div",
          { class: "menu-rows" },
          hosting &&
            row({ icon: "crown", label: t("menu.hostControls") }, () =>
              openHostControls(session, () => panel.show("people")),
            ),
          row({ icon: "people", label: t("room.tab.people") }, () => panel.show("people")),
          !house && row({ icon: "ledger", label: t("menu.ledger") }, () => openLedger(session)),
          row({ icon: "clock", label: t("menu.history") }, () => openHistory(session)),
          row(
            {
              icon: "coach",
              label: t("menu.coach"),
              hint: coached ? undefined : t("menu.coach.off"),
              disabled: !coached,
            },
            () => openCoachSettings(session),
          ),
          row({ icon: "help", label: t("menu.help") }, () => openHelp(session)),
          row({ icon: "tv", label: t("menu.tv") }, () => open(`${tablePath(id)}?tv`)),
        ),
        el(
          "div",
          { class: "menu-rows" },
          row({ icon: "edit", label: t("menu.player") }, () => openProfile(session)),
          row(
            {
              icon: muted ? "muted" : "sound",
              label: muted ? t("menu.soundOn") : t("menu.soundOff"),
            },
            () => setPreference("muted", !muted),
          ),
          row({ icon: "globe", label: t("language.title") }, openLanguages),
          seated > 0 &&
            !sittingOut &&
            row({ icon: "pause", label: t("menu.sitOut") }, () => session.request("sit_out")),
          seated > 0 &&
            sittingOut &&
            row({ icon: "play", label: t("menu.comeBack") }, () => session.request("come_back")),
          seated > 0 &&
            row({ icon: "eye", label: t("menu.leaveSeat", { count: seated }) }, () =>
              leaveSeat(session),
            ),
        ),
      ];
    },
  );
}
