/** The rooms and tournaments that I have been in, as links. */

/** @import { Rooms, VisitedTournament } from "../../core/protocol.d.ts" */

import { knownRooms } from "../../core/known-rooms.js";
import { followLink, tablePath } from "../../core/router.js";
import { placeName } from "../../text/names.js";
import { t } from "../../text/text.js";
import { el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/**
 * @typedef {Pick<Rooms, "rooms" | "tournaments">} Visited on any device
 * @typedef {{ id: string, name: string, note?: string | false }} Place
 */

/**
 * @param {Visited} visited
 * @param {number} most
 * @param {() => void} showAll
 */
export function myRooms(visited, most, showAll) {
  const places = inOrder(visited);
  const links = places
    .slice(0, most)
    .map(({ id, name, note }) =>
      el(
        "a",
        { class: "button", href: tablePath(id), onclick: followLink, "data-key": id },
        el("bdi", null, placeName(name)),
        " ",
        note && el("small", null, note),
        icon("forward"),
      ),
    );
  return (
    links.length > 0 &&
    el(
      "nav",
      { class: "recent-rooms", "aria-label": t("lobby.rooms.title") },
      el("span", { class: "eyebrow" }, t("lobby.rooms.title")),
      links,
      places.length > most &&
        el(
          "button",
          { class: "button quiet", onclick: showAll },
          t("lobby.rooms.showAll", { count: places.length }),
        ),
    )
  );
}

/**
 * A tournament that is not over comes first, since it goes on without me.
 * @param {Visited} visited
 * @returns {Place[]}
 */
function inOrder({ rooms, tournaments }) {
  const listed = new Set([...rooms, ...tournaments].map(({ id }) => id));
  return [
    ...tournaments.filter(({ stage }) => stage !== "over").map(tournamentPlace),
    ...rooms.map(({ id, name, seated, closed }) => ({
      id,
      name,
      note: closed ? t("lobby.rooms.closed") : seated && t("lobby.rooms.seated"),
    })),
    ...tournaments.filter(({ stage }) => stage === "over").map(tournamentPlace),
    // The server has no record of visits from before it kept them, and this browser may.
    ...knownRooms().filter(({ id }) => !listed.has(id)),
  ];
}

/** @param {VisitedTournament} tournament */
function tournamentPlace({ id, name, stage }) {
  return { id, name, note: t(`lobby.rooms.tournament.${stage}`) };
}
