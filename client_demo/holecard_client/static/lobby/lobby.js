/** The first screen: three ways in, a room code, and the tables in play. */

/** @import { Profile, Welcome } from "../core/protocol.d.ts" */
/** @import { Session } from "../core/session.js" */

import { avatar } from "../core/avatar.js";
import { actionButton } from "../core/buttons.js";
import { el, redraw, setChildren } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { knownRooms } from "../core/known-rooms.js";
import { Lifetime } from "../core/lifetime.js";
import { dollars } from "../core/money.js";
import { onPreference } from "../core/preferences.js";
import { followLink, tablePath } from "../core/router.js";
import { setTitle } from "../core/title.js";
import { toast, toastRefusal } from "../core/toast.js";
import { hero } from "./hero.js";
import { hasPickedName, openProfile } from "./profile.js";
import { tableList } from "./table-list.js";

const RECENT_ROOMS_SHOWN = 4;

/**
 * @param {HTMLElement} screen
 * @param {Session} session
 * @returns {() => void} closes it
 */
export function openLobby(screen, session) {
  const lifetime = new Lifetime();
  const account = el("div", { class: "account" });
  const mine = el("div", { class: "my-places" });
  /** @type {Profile | Welcome | null} */
  let profile = null;

  const draw = (latest = profile) => {
    profile = latest;
    redraw(account, profile && accountButton(session, profile));
    redraw(
      mine,
      profile?.seated_at && heldSeat(session, profile.seated_at, refresh),
      recentRooms(),
    );
  };
  const refresh = () => session.request("get_profile").then(draw, toastRefusal);
  lifetime.add(
    session.on("welcome", draw),
    session.on("renamed", () => draw()),
    onPreference("named", () => draw()),
    // A seat that is freed changes the lobby, and brings the bankroll home.
    session.on("tables", () => profile?.seated_at && refresh()),
  );
  if (session.me.id) refresh();
  draw();

  const brand = el(
    "span",
    { class: "wordmark" },
    el("img", { src: new URL("../favicon.svg", import.meta.url).href, alt: "" }),
    "Holecard",
  );
  setChildren(
    screen,
    el(
      "div",
      { class: "lobby" },
      el("header", { class: "lobby-head" }, brand, account),
      el("main", null, hero(session), mine, tableList(session, lifetime)),
      el("footer", null, "Play money only. Chips cannot be bought, and are worth nothing."),
    ),
  );
  setTitle(null);
  return () => lifetime.end();
}

/**
 * @param {Session} session
 * @param {Profile | Welcome} profile
 */
function accountButton(session, profile) {
  const bankroll = dollars(profile.seated_stack ?? profile.bankroll);
  return actionButton(
    { class: "account-button", "data-key": "account" },
    () => openProfile(session),
    avatar(session.me),
    el(
      "span",
      { class: "account-name" },
      el("bdi", null, session.me.name),
      " ",
      el("small", null, hasPickedName(session) ? "Your player" : "Pick a name"),
    ),
    " ",
    el(
      "span",
      { class: "bankroll" },
      el("span", { class: "visually-hidden" }, "Bankroll "),
      bankroll,
    ),
  );
}

/**
 * @param {Session} session
 * @param {string} table
 * @param {() => unknown} freed
 */
function heldSeat(session, table, freed) {
  const giveUp = async () => {
    const { giveUpSeat } = await import("../room/other-seat.js");
    await giveUpSeat(session, table, () => toast("Your seat is freed when its hand ends."));
    await freed();
  };
  return el(
    "div",
    { class: "held-seat" },
    el("p", null, icon("chip"), "Your bankroll is on a seat at a house table."),
    el(
      "a",
      {
        class: "button primary",
        href: tablePath(table),
        onclick: followLink,
        "data-key": "return",
      },
      "Back to my seat",
    ),
    actionButton({ "data-key": "give-up" }, giveUp, "Give it up"),
  );
}

function recentRooms() {
  const links = knownRooms()
    .slice(0, RECENT_ROOMS_SHOWN)
    .map(({ id, name }) =>
      el(
        "a",
        { class: "button", href: tablePath(id), onclick: followLink, "data-key": id },
        el("bdi", null, name),
        icon("forward"),
      ),
    );
  return (
    links.length > 0 &&
    el(
      "nav",
      { class: "recent-rooms", "aria-label": "Your rooms" },
      el("span", { class: "eyebrow" }, "Your rooms"),
      links,
    )
  );
}
