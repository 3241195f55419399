/** The first screen: three ways in, a room code, and the tables in play. */

/** @import { Profile, Welcome } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */
/** @import { Visited } from "./my-rooms.js" */

import { hasPickedName } from "../../core/identity.js";
import { Lifetime } from "../../core/lifetime.js";
import { onPreference } from "../../core/preferences.js";
import { retryWhileLimited } from "../../core/retry.js";
import { followLink, tablePath } from "../../core/router.js";
import { languageButton } from "../../features/language.js";
import { openProfile } from "../../features/profile/profile.js";
import { dollars } from "../../text/money.js";
import { t } from "../../text/text.js";
import { avatar } from "../../ui/avatar.js";
import { actionButton } from "../../ui/buttons.js";
import { el, redraw, setChildren } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { leaveSeatAt } from "../../ui/leaving.js";
import { setTitle } from "../../ui/title.js";
import { toast } from "../../ui/toast.js";
import { hero } from "./hero.js";
import { myRooms } from "./my-rooms.js";
import { brand, siteLinks } from "./site.js";
import { tableList } from "./table-list.js";

const RECENT_ROOMS_SHOWN = 4;
/** Nothing tells the lobby when a stack changes on a seat that another device plays. */
const SEATED_STACK_EVERY_MS = 4000;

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
  /** @type {Visited} */
  let visited = { rooms: [], tournaments: [] };
  let roomsShown = RECENT_ROOMS_SHOWN;

  function draw() {
    redraw(account, profile && accountButton(session, profile));
    redraw(
      mine,
      profile?.seated_at && heldSeat(session, profile.seated_at),
      myRooms(visited, roomsShown, showAllRooms),
    );
  }

  function showAllRooms() {
    roomsShown = Infinity;
    draw();
    mine.querySelector("nav")?.querySelectorAll("a")[RECENT_ROOMS_SHOWN]?.focus();
  }

  /** @param {Profile | Welcome | null} latest */
  function showProfile(latest) {
    const isNew = latest && JSON.stringify(factsOf(latest)) !== JSON.stringify(factsOf(profile));
    profile = latest ?? profile;
    if (isNew) draw();
  }

  /** @param {Profile | Welcome} latest */
  async function catchUp(latest) {
    showProfile(latest);
    const reply = await quietly(() => session.request("get_rooms"));
    // A node of the release before lists no tournaments.
    const { rooms, tournaments = [] } = reply ?? visited;
    if (JSON.stringify({ rooms, tournaments }) === JSON.stringify(visited)) return;
    visited = { rooms, tournaments };
    draw();
  }

  function followSeat() {
    if (!profile?.seated_at || document.hidden || session.status !== "online") return;
    quietly(() => session.request("get_profile")).then(showProfile);
  }

  const timer = setInterval(followSeat, SEATED_STACK_EVERY_MS);
  lifetime.add(
    session.on("profile", catchUp),
    onPreference("named", draw),
    // A seat that is freed changes the lobby, and brings the bankroll home.
    session.on("tables", followSeat),
    () => clearInterval(timer),
  );
  if (session.me.id) quietly(() => session.readProfile());
  draw();

  setChildren(
    screen,
    el(
      "div",
      { class: "lobby" },
      el("header", { class: "lobby-head" }, brand(session, lifetime), account),
      el("main", null, hero(session, lifetime), mine, tableList(session, lifetime)),
      el(
        "footer",
        null,
        siteLinks(session, lifetime),
        el("p", null, t("lobby.footer")),
        languageButton(),
      ),
    ),
  );
  setTitle(null);
  return () => lifetime.end();
}

/**
 * For a read that nobody asked for. If it fails, what is shown stays until the next one.
 * @template Reply
 * @param {() => Promise<Reply>} read
 */
function quietly(read) {
  return retryWhileLimited(read).catch(() => null);
}

/**
 * What the lobby shows of a profile. Redrawing for less would swallow a click that is under way.
 * @param {Profile | Welcome | null} profile
 */
function factsOf(profile) {
  return profile && [profile.player, profile.bankroll, profile.seated_at, profile.seated_stack];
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
      el("small", null, hasPickedName(session.me) ? t("player.title") : t("player.pickName")),
    ),
    " ",
    el(
      "span",
      { class: "bankroll" },
      el("span", { class: "visually-hidden" }, t("lobby.bankroll"), " "),
      bankroll,
    ),
  );
}

/**
 * @param {Session} session
 * @param {string} table
 */
function heldSeat(session, table) {
  const giveUp = async () => {
    await leaveSeatAt(session, table, () => toast(t("lobby.heldSeat.waiting")));
    await session.readProfile();
  };
  return el(
    "div",
    { class: "held-seat" },
    el("p", null, icon("chip"), t("lobby.heldSeat.text")),
    el(
      "a",
      {
        class: "button primary",
        href: tablePath(table),
        onclick: followLink,
        "data-key": "return",
      },
      t("lobby.heldSeat.return"),
    ),
    actionButton({ "data-key": "give-up" }, giveUp, t("lobby.heldSeat.giveUp")),
  );
}
