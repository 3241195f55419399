/** The top of the lobby: a corner of the table, and the ways to a seat. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { Session } from "../../core/session.js" */

import { findInvitation } from "../../core/invitation.js";
import { findRecoveryKey } from "../../core/recovery-key.js";
import { navigate } from "../../core/router.js";
import { becomePlayer, recoverPlayer } from "../../features/profile/transfer.js";
import { playNow, playWithBots } from "../../features/quick-start.js";
import { t, withElements } from "../../text/text.js";
import { cardElement } from "../../ui/art/cards.js";
import { chipElement } from "../../ui/art/chips.js";
import { actionButton } from "../../ui/buttons.js";
import { el, redraw, svg } from "../../ui/dom.js";
import { form, Mistake } from "../../ui/forms.js";
import { icon } from "../../ui/icons.js";
import { openNewRoomForm, openTournamentForm } from "../on-demand.js";
import { followSite } from "./site.js";

/**
 * @param {Session} session
 * @param {Lifetime} lifetime
 */
export function hero(session, lifetime) {
  const ways = el("div", { class: "ways-in" });
  followSite(session, lifetime, ({ house_tables, may_host }) => {
    redraw(ways, house_tables && playNowButton(session), may_host && hostingButtons(session));
    ways.firstElementChild?.classList.add("primary");
  });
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
      ways,
      joinByCode(session),
    ),
  );
}

/** @param {Session} session */
function playNowButton(session) {
  return actionButton(
    { "data-key": "play" },
    () => playNow(session),
    icon("play"),
    t("lobby.playNow"),
  );
}

/**
 * A game with bots is a room too.
 * @param {Session} session
 */
function hostingButtons(session) {
  return [
    actionButton(
      { "data-key": "bots" },
      () => playWithBots(session),
      icon("bot"),
      t("lobby.playWithBots"),
    ),
    actionButton(
      { "data-key": "host" },
      () => openNewRoomForm(session),
      icon("crown"),
      t("lobby.host"),
    ),
    actionButton(
      { class: "button host-tournament", "data-key": "tournament" },
      () => openTournamentForm(session),
      icon("people"),
      t("lobby.hostTournament"),
    ),
  ];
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
    el("div", null, cards),
    el("div", null, pile(10_000, 6), pile(2500, 4), pile(500, 5), pile(50_000, 2)),
  );
}
