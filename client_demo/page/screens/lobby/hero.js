/** The top of the lobby: a corner of the table, and the ways to a seat. */

/** @import { Session } from "../../core/session.js" */

import { findInvitation } from "../../core/invitation.js";
import { findRecoveryKey } from "../../core/recovery-key.js";
import { navigate } from "../../core/router.js";
import { openNewRoomForm } from "../../features/hosting/room-form.js";
import { openTournamentForm } from "../../features/hosting/tournament-form.js";
import { becomePlayer, recoverPlayer } from "../../features/profile/transfer.js";
import { playNow, playWithBots } from "../../features/quick-start.js";
import { t, withElements } from "../../text/text.js";
import { cardElement } from "../../ui/art/cards.js";
import { chipElement } from "../../ui/art/chips.js";
import { actionButton } from "../../ui/buttons.js";
import { el, svg } from "../../ui/dom.js";
import { form, Mistake } from "../../ui/forms.js";
import { icon } from "../../ui/icons.js";

/** @param {Session} session */
export function hero(session) {
  const host = () => openNewRoomForm(session);
  const stressed = el("em", null, t("lobby.headline.stressed"));
  return el(
    "section",
    { class: "hero" },
    heroArt(),
    el(
      "div",
      { class: "hero-words" },
      el("h1", null, withElements("lobby.headline", { stressed })),
      el("p", null, t("lobby.tagline")),
      el(
        "div",
        { class: "ways-in" },
        actionButton(
          { class: "button primary" },
          () => playNow(session),
          icon("play"),
          t("lobby.playNow"),
        ),
        actionButton(null, () => playWithBots(session), icon("bot"), t("lobby.playWithBots")),
        actionButton(null, host, icon("crown"), t("lobby.host")),
        actionButton(
          { class: "button host-tournament" },
          () => openTournamentForm(session),
          icon("people"),
          t("lobby.hostTournament"),
        ),
      ),
      joinByCode(session),
    ),
  );
}

/** @param {Session} session */
function joinByCode(session) {
  const input = el("input", {
    class: "input",
    "aria-label": t("lobby.code.label"),
    placeholder: t("lobby.code.placeholder"),
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const join = async () => {
    const key = findRecoveryKey(input.value);
    if (key) {
      if (await recoverPlayer(session, key)) input.value = "";
      return;
    }
    const found = findInvitation(input.value);
    if (!found) throw new Mistake(t("lobby.code.notFound"), input);
    if ("path" in found) return navigate(found.path);
    if (await becomePlayer(session, found.transfer)) input.value = "";
  };
  return form({ class: "join-by-code" }, join, (problem) => [
    input,
    el("button", { class: "button" }, t("lobby.code.join")),
    problem,
  ]);
}

function heroArt() {
  /** @type {(cents: number, height: number) => HTMLElement} */
  const pile = (cents, height) =>
    el(
      "div",
      { class: "hero-pile" },
      Array.from({ length: height }, (_, level) => {
        const chip = el("div", null, chipElement(cents));
        chip.style.setProperty("--level", String(level));
        return chip;
      }),
    );
  const print = svg(
    "svg",
    { class: "hero-print", viewBox: "0 0 600 360" },
    svg("path", { id: "hero-arc", d: "M87 178A249 249 0 0 0 513 178" }),
    svg("path", {
      class: "rule",
      d: "M124 192A227 227 0 0 0 476 192M99 212A259 259 0 0 0 501 212",
    }),
    svg(
      "text",
      null,
      svg("textPath", { href: "#hero-arc", startOffset: "50%" }, t("lobby.feltPrint")),
    ),
  );
  const cards = [null, "KH", "AS"].map((card) =>
    el("div", { class: "hero-card" }, cardElement(card)),
  );
  return el(
    "div",
    { class: "hero-art", "aria-hidden": true },
    print,
    el("div", { class: "hero-cards" }, cards),
    el(
      "div",
      { class: "hero-piles" },
      pile(10_000, 6),
      pile(2500, 4),
      pile(500, 5),
      pile(50_000, 2),
    ),
  );
}
