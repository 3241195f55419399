/** The menu at a tournament's table. Seats and chips are the tournament's, so it has neither. */

/** @import { TournamentWatch } from "../../core/tournament.js" */
/** @import { Panel } from "../room/panel.js" */

import { getPreference, setPreference } from "../../core/preferences.js";
import { openCoachSettings } from "../../features/coach/settings.js";
import { openHelp } from "../../features/help.js";
import { openHistory } from "../../features/history/history.js";
import { openLanguages } from "../../features/language.js";
import { openProfile } from "../../features/profile/profile.js";
import { openTournamentInvite } from "../../features/tournament/invite.js";
import { openBigScreen, openControls } from "../../features/tournament/organiser.js";
import { openStandings } from "../../features/tournament/standings.js";
import { t } from "../../text/text.js";
import { menuRow } from "../../ui/buttons.js";
import { dialogBody, openDialog } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";

/**
 * @param {TournamentWatch} watch
 * @param {Panel} panel
 */
export function openMenu(watch, panel) {
  const { session } = watch;
  const muted = getPreference("muted", false);
  /** @type {(icon: Parameters<typeof menuRow>[0]["icon"], label: string, act: () => unknown) => HTMLElement} */
  const row = (icon, label, act) =>
    menuRow({ icon, label }, () => {
      dialog.close();
      return act();
    });
  const dialog = openDialog(
    { title: t("menu.title"), kind: "menu" },
    dialogBody(
      el(
        "div",
        { class: "menu-rows" },
        watch.isOrganiser &&
          watch.latest?.stage !== "over" &&
          row("crown", t("tournament.controls"), () => openControls(watch)),
        row("trophy", t("tournament.standings"), () => openStandings(watch)),
        row("people", t("room.tab.people"), () => panel.show("people")),
        row("clock", t("menu.history"), () => openHistory(session)),
        session.table?.settings.coach &&
          row("coach", t("menu.coach"), () => openCoachSettings(session)),
        row("help", t("menu.help"), () => openHelp(session)),
        row("invite", t("room.invite"), () => openTournamentInvite(watch)),
        row("tv", t("tournament.tv"), () => openBigScreen(watch)),
      ),
      el(
        "div",
        { class: "menu-rows" },
        row("edit", t("menu.player"), () => openProfile(session)),
        row(muted ? "muted" : "sound", t(muted ? "menu.soundOn" : "menu.soundOff"), () =>
          setPreference("muted", !muted),
        ),
        row("globe", t("language.title"), openLanguages),
      ),
    ),
  );
}
