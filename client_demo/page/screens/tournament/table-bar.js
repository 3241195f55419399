/** The bar over a tournament's table: the round, my place, and the way to everyone else's. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { TournamentWatch } from "../../core/tournament.js" */
/** @import { Panel } from "../room/panel.js" */
/** @import { Seen } from "./seen.js" */

import { goUp, LOBBY, navigate, tablePath } from "../../core/router.js";
import { openHelp } from "../../features/help.js";
import { createCountdown } from "../../features/tournament/countdown.js";
import { openControls } from "../../features/tournament/organiser.js";
import { openStandings } from "../../features/tournament/standings.js";
import { gapInWords, placeInWords, tableName } from "../../features/tournament/words.js";
import { placeName } from "../../text/names.js";
import { t } from "../../text/text.js";
import { iconButton } from "../../ui/buttons.js";
import { el, setChildren, setText } from "../../ui/dom.js";
import { setTitle } from "../../ui/title.js";
import { createFlash, labelledButton, soundButton } from "../room/top-bar.js";
import { openMenu } from "./menu.js";

/**
 * @param {TournamentWatch} watch
 * @param {Seen} seen
 * @param {Panel} panel
 * @param {Lifetime} lifetime
 * @param {boolean} isChosen I picked this table, so Back leads to the tournament
 */
export function createTableBar(watch, seen, panel, lifetime, isChosen) {
  const { session } = watch;
  const round = el("span");
  const name = el("bdi", { class: "roomy" });
  const heading = el("h1", { tabindex: -1 }, round, createCountdown(watch, lifetime), name);
  const details = el("p", { class: "bar-details" });
  const spoken = el("p", { class: "visually-hidden", role: "status" });
  const { element: flashed, flash } = createFlash();
  const organise = labelledButton(
    "crown",
    t("tournament.organise"),
    () => openControls(watch),
    "roomy",
  );
  let spokenAfter = 0;

  function draw() {
    const [tournament, table] = [watch.latest, seen.table];
    if (!tournament || !table?.tournament) return;
    const { stage, rounds } = table.tournament;
    setText(round, t(`tournament.round.${stage}`, { round: table.round, rounds }));
    setText(name, placeName(tournament.name));
    setTitle(placeName(tournament.name));
    organise.hidden = !watch.isOrganiser || tournament.stage === "over";
    if (seen.isBehind && details.firstChild) return;
    const { me } = tournament;
    const place = me && placeInWords(tournament, me);
    const where = stage === "final" ? null : tableName(tournament, table.id);
    const parts =
      me?.table === table.id
        ? [place, gapInWords(tournament)]
        : [where, place ? t("tournament.youAre", { place }) : t("tournament.watching")];
    const shown = parts.filter((part) => part !== null);
    if (details.textContent !== shown.join("")) {
      setChildren(
        details,
        shown.map((part, index) => el("span", { class: index ? null : "bar-status" }, part)),
      );
    }
    // Ranks move all the time, so mine is spoken once a round.
    if (me?.table === table.id && me.rounds !== spokenAfter) setText(spoken, shown.join(", "));
    spokenAfter = me?.rounds ?? 0;
  }

  lifetime.add(watch.on("changed", draw), seen.on("changed", draw));
  draw();

  return {
    element: el(
      "header",
      { class: "room-bar tournament-bar" },
      isChosen
        ? iconButton("back", t("tournament.back"), () => goUp(tablePath(watch.code)))
        : iconButton("back", t("room.back"), () => navigate(LOBBY)),
      el("div", { class: "bar-title" }, heading, flashed, details),
      spoken,
      organise,
      labelledButton(
        "trophy",
        t("tournament.standings"),
        () => openStandings(watch),
        "to-standings",
      ),
      soundButton(lifetime),
      iconButton("help", t("menu.help"), () => openHelp(session), { class: "icon-button roomy" }),
      panel.toggle,
      iconButton("menu", t("menu.title"), () => openMenu(watch, panel)),
    ),
    focus: () => heading.focus(),
    flash,
  };
}
