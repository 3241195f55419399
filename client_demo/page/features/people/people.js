/** Who is here: at the table, in the queue and watching. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { Player, TableView } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { hiddenPeople, isHidden } from "../../core/hidden.js";
import { isCoHost, isHosting } from "../../core/powers.js";
import { isExtra, seatsHeld } from "../../core/seats.js";
import { namesAmong } from "../../core/words.js";
import { t } from "../../text/text.js";
import { avatar } from "../../ui/avatar.js";
import { actionButton, iconButton } from "../../ui/buttons.js";
import { el, redraw } from "../../ui/dom.js";
import { follow } from "../../ui/live.js";
import { longList } from "../../ui/long-list.js";
import { openProfile } from "../profile/profile.js";
import { openPerson } from "./person.js";

/**
 * @typedef {{ player: Player, tags: (string | false)[], bot?: boolean }} Person
 * @typedef {"seated" | "queued" | "watching" | "spoke" | "screens" | "coHosts" | "muted" | "banned"} Kind
 * @typedef {{ kind: Kind, people: Person[], unnamed?: number, none?: string }} Group
 */

/**
 * @param {HTMLElement} page
 * @param {Session} session
 * @param {Lifetime} lifetime
 * @param {Map<string, Player>} speakers whoever has chatted, by id
 */
export function listPeople(page, session, lifetime, speakers) {
  const list = longList(() => draw(facts));
  const sections = el("div", { class: "people-groups" });
  /** @type {{ groups: Group[], hosting: boolean }} */
  let facts;

  /** @param {typeof facts} latest */
  function draw(latest) {
    facts = latest;
    const nameOf = namesAmong(
      facts.groups.flatMap(({ people }) => people.map(({ player }) => player)),
    );
    redraw(
      sections,
      facts.groups.map(({ kind, people, unnamed = 0, none }) => {
        const title = t(`people.group.${kind}`);
        const part = list.cut(people, session.me.id);
        const total = part.total + unnamed;
        const rows = part.shown.map((person) => {
          const name = nameOf(person.player);
          return row(person, name, control(session, person, name, facts.hosting, kind));
        });
        return el(
          "section",
          null,
          el("h2", { class: "eyebrow" }, t("people.heading", { group: title, count: total })),
          total === 0 ? el("p", { class: "hint" }, none) : el("ol", { "aria-label": title }, rows),
          list.note({ ...part, total }, kind),
          unnamed > 0 && el("p", { class: "hint" }, t("people.unnamed")),
        );
      }),
    );
    if (facts.groups.some(({ unnamed }) => unnamed)) list.search.hidden = false;
  }

  page.append(list.search, sections);
  lifetime.add(
    follow(
      session,
      (table) => ({
        groups: groupsAt(table, session, speakers),
        hidden: hiddenPeople(),
        hosting: isHosting(table, session.me.id),
      }),
      draw,
    ),
  );
}

/**
 * @param {TableView} table
 * @param {Session} session
 * @param {Map<string, Player>} speakers
 */
function groupsAt(table, { me, audience }, speakers) {
  const muted = new Set(table.hosting.muted.map(({ id }) => id));
  const listed = new Set();
  /** @type {(player: Player, ...more: (string | false)[]) => Person} */
  const person = (player, ...more) => {
    listed.add(player.id);
    const { id } = player;
    return {
      player,
      tags: [
        id === me.id && t("people.you"),
        id === table.host && t("people.tag.host"),
        id !== table.host && isCoHost(table, id) && t("people.tag.coHost"),
        (isHidden(id, "chat") || isHidden(id, "name")) && t("people.tag.hidden"),
        muted.has(id) && t("people.tag.muted"),
        ...more,
      ],
    };
  };
  /** @param {Player[]} players */
  const notYetListed = (players) =>
    players.filter(({ id }) => !listed.has(id)).map((player) => person(player));

  const seated = table.seats
    .flatMap((seat, index) => (seat && !isExtra(table, index) ? seat : []))
    .map(({ player, bot, sitting_out }) => {
      const count = seatsHeld(table, player.id).filter(({ leaving }) => !leaving).length;
      const rounds = table.rotation?.player === player.id && table.rotation.rounds;
      const tags = [
        bot && t("people.tag.bot"),
        count > 1 && t("people.tag.seats", { count }),
        audience.away.includes(player.id) && t("people.tag.away"),
        count ? sitting_out && t("people.tag.sittingOut") : t("people.tag.leaving"),
        rounds !== false &&
          t(rounds ? "people.tag.givesWay" : "people.tag.givesWayNow", { count: rounds }),
      ];
      return { ...person(player, ...tags), bot };
    });
  const queued = table.queue.map((player, place) =>
    person(
      player,
      place === 0 ? t("people.tag.next") : t("people.tag.place", { place: place + 1 }),
    ),
  );
  const isHost = isHosting(table, me.id);
  // The server counts those in the queue among the audience, and names only the first of a crowd.
  const isCrowd = audience.count > audience.watchers.length;
  const watchers = notYetListed(audience.watchers);
  const unnamed = isCrowd ? Math.max(0, audience.count - queued.length - watchers.length) : 0;
  const screens = audience.screens.map((player) => person(player));
  const banned = isHost ? notYetListed(table.hosting.banned) : [];
  const spoke = isCrowd ? notYetListed([...speakers.values()].reverse()) : [];
  const absentCoHosts = notYetListed(table.hosting.co_hosts ?? []);
  /** @type {Group[]} */
  const groups = [
    { kind: "seated", people: seated, none: t("people.noneSeated") },
    { kind: "queued", people: queued },
    { kind: "watching", people: watchers, unnamed, none: t("people.noneWatching") },
    { kind: "spoke", people: spoke },
    { kind: "screens", people: screens },
    { kind: "coHosts", people: absentCoHosts },
    { kind: "muted", people: isHost ? notYetListed(table.hosting.muted) : [] },
    { kind: "banned", people: banned },
  ];
  return groups.filter((group) => group.people.length > 0 || group.none);
}

/**
 * @param {Person} person
 * @param {string} name
 * @param {HTMLElement | false} button
 */
function row({ player, tags, bot }, name, button) {
  const notes = tags.filter(Boolean).join(" · ");
  return el(
    "li",
    { class: "person" },
    avatar(player, bot),
    el(
      "span",
      { class: "person-name" },
      el("bdi", null, name),
      " ",
      notes && el("small", null, notes),
    ),
    button,
  );
}

/**
 * @param {Session} session
 * @param {Person} person
 * @param {string} name
 * @param {boolean} hosting
 * @param {Kind} kind
 */
function control(session, { player, bot }, name, hosting, kind) {
  const key = { "data-key": player.id };
  if (!hosting && player.id === session.me.id) {
    const rename = () => openProfile(session);
    return !session.table?.tournament && iconButton("edit", t("people.rename"), rename, key);
  }
  if (!hosting && bot) return false;
  const label = t(hosting ? "people.manage" : "people.options", { name });
  if (kind !== "banned") return iconButton("more", label, () => openPerson(session, player), key);
  const unban = () => session.request("ban_player", { player: player.id, banned: false });
  return actionButton(
    { class: "button quiet", "aria-label": t("people.unban.named", { name }), ...key },
    unban,
    t("people.unban"),
  );
}
