/** Who is here: at the table, in the queue and on the rail. */

/** @import { Lifetime } from "../core/lifetime.js" */
/** @import { Player, TableView } from "../core/protocol.d.ts" */
/** @import { Session } from "../core/session.js" */

import { avatar } from "../core/avatar.js";
import { actionButton, iconButton } from "../core/buttons.js";
import { el, redraw } from "../core/dom.js";
import { displayName } from "../core/words.js";
import { openProfile } from "../lobby/profile.js";
import { openLater } from "./later.js";
import { follow } from "./live.js";

/**
 * @typedef {{ player: Player, name: string, tags: string[], bot: boolean }} Person
 * @typedef {{ title: string, count: number, people: Person[], none?: string, banned?: boolean }} Group
 */

/**
 * @param {HTMLElement} page
 * @param {Session} session
 * @param {Lifetime} lifetime
 */
export function listPeople(page, session, lifetime) {
  lifetime.add(
    follow(
      session,
      (table) => ({ groups: groupsAt(table, session), hosting: table.host === session.me.id }),
      ({ groups, hosting }) =>
        redraw(
          page,
          groups.map((group) => section(session, group, hosting)),
        ),
    ),
  );
}

/**
 * @param {TableView} table
 * @param {Session} session
 * @returns {Group[]}
 */
function groupsAt(table, { me, audience }) {
  /** @type {(list: Player[], id: string) => boolean} */
  const has = (list, id) => list.some((other) => other.id === id);
  /** @type {(player: Player, more?: (string | false)[], bot?: boolean) => Person} */
  const person = (player, more = [], bot = false) => ({
    player,
    bot,
    name: displayName(table, player, audience.watchers),
    tags: [
      player.id === me.id && "You",
      player.id === table.host && "Host",
      has(table.hosting.muted, player.id) && "Muted",
      ...more,
    ].filter((tag) => tag !== false),
  });
  const seats = table.seats.filter((seat) => seat !== null);
  const seated = seats.map(({ player, bot, leaving, sitting_out }) =>
    person(
      player,
      [
        bot && "Bot",
        audience.away.includes(player.id) && "Away",
        leaving ? "Leaving" : sitting_out && "Sitting out",
      ],
      bot,
    ),
  );
  const queued = table.queue.map((player, place) => person(player, [place === 0 && "Next"]));
  // The audience is told apart from the table's updates, so it can lag behind a seat just taken.
  const placed = [...seats.map(({ player }) => player), ...table.queue];
  const watchers = audience.watchers
    .filter(({ id }) => !has(placed, id))
    .map((player) => person(player));
  const unnamed = audience.count - audience.watchers.length;
  const screens = audience.screens.map((player) => person(player));
  const banned = table.host === me.id ? table.hosting.banned.map((player) => person(player)) : [];
  return [
    { title: "At the table", count: seated.length, people: seated, none: "Every seat is free." },
    { title: "Waiting for a seat", count: queued.length, people: queued },
    {
      title: "Watching",
      count: watchers.length + unnamed,
      people: watchers,
      none: "Nobody is on the rail.",
    },
    { title: "Showing the TV view", count: screens.length, people: screens },
    { title: "Banned", count: banned.length, people: banned, banned: true },
  ].filter((group) => group.count > 0 || group.none);
}

/**
 * @param {Session} session
 * @param {Group} group
 * @param {boolean} hosting
 */
function section(session, { title, count, people, none, banned }, hosting) {
  /** @param {Person} person */
  const control = ({ player, name }) => {
    const key = { "data-key": player.id };
    if (!hosting) {
      return (
        player.id === session.me.id &&
        iconButton("edit", "Change your name", () => openProfile(session), key)
      );
    }
    if (!banned)
      return iconButton("more", `Manage ${name}`, () => openLater.person(session, player), key);
    const unban = () => session.request("ban_player", { player: player.id, banned: false });
    return actionButton(
      { class: "button quiet", "aria-label": `Unban ${name}`, ...key },
      unban,
      "Unban",
    );
  };
  const rows = people.map((person) =>
    el(
      "li",
      { class: "person" },
      avatar(person.player, person.bot),
      el(
        "span",
        { class: "person-name" },
        el("bdi", null, person.name),
        " ",
        person.tags.length > 0 && el("small", null, person.tags.join(" · ")),
      ),
      control(person),
    ),
  );
  return el(
    "section",
    null,
    el("h2", { class: "eyebrow" }, `${title} · ${count}`),
    count === 0 ? el("p", { class: "hint" }, none) : el("ol", { "aria-label": title }, rows),
    count > people.length && el("p", { class: "hint" }, `and ${count - people.length} more`),
  );
}
