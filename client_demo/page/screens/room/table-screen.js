/** The felt, with the bar above it and the panel beside it. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { Snapshot } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { carriedOver } from "../../core/language.js";
import { pause } from "../../core/retry.js";
import { createChat } from "../../features/chat/chat.js";
import { followCoachSwitch } from "../../features/coach/switch.js";
import { entropyForBet, recordSightings } from "../../features/fairness/sightings.js";
import { createLog } from "../../features/log/log.js";
import { listPeople } from "../../features/people/people.js";
import { mayOpenPerson, openPerson } from "../../features/people/person.js";
import { takeSeat } from "../../features/seating.js";
import { mountTable } from "../../table/table.js";
import { el, setChildren } from "../../ui/dom.js";
import { openHelp } from "../on-demand.js";
import { createPanel } from "./panel.js";
import { openPayTables } from "./pay-tables.js";
import { createSuggestion } from "./suggestion.js";
import { createTopBar } from "./top-bar.js";

const SEAT_WAIT_MS = 500;

/**
 * @param {HTMLElement} screen
 * @param {Session} session
 * @param {Lifetime} lifetime
 * @param {Snapshot} snapshot
 * @param {boolean | Promise<unknown>} [toPlay] I came for a seat, or am being given one
 * @param {typeof createTopBar} [createBar] a tournament has a bar of its own
 */
export function showTableScreen(
  screen,
  session,
  lifetime,
  snapshot,
  toPlay = false,
  createBar = createTopBar,
) {
  const felt = el("div", { class: "room-felt" });
  const chat = createChat(session, snapshot.chat, lifetime);
  const line = chat.element.querySelector("input");
  if (line) line.value = carriedOver("chat", line, () => line.value) ?? "";
  const people = el("div", { class: "panel-page people", tabindex: 0 });
  people.addEventListener("open", () => listPeople(people, session, lifetime, chat.speakers), {
    once: true,
  });
  const panel = createPanel(lifetime, {
    ...(session.site.chat && { chat: chat.element }),
    people,
    log: createLog(session, felt, snapshot, lifetime),
  });
  const bar = createBar(session, panel, lifetime);
  chat.onLine((line) => {
    if (panel.isChatShowing()) return;
    panel.countUnread();
    bar.flash(line);
  });
  const focusControls = () =>
    /** @type {HTMLElement | null} */ (felt.querySelector(".control-bar"))?.focus({
      preventScroll: true,
    });
  const suggestion =
    !snapshot.table.tournament && createSuggestion(session, felt, lifetime, focusControls);
  const stage = el("main", { class: "room-stage" }, felt, suggestion);
  setChildren(screen, el("div", { class: "room" }, bar.element, stage, panel.element));
  lifetime.add(recordSightings(session), followCoachSwitch(session, felt));
  lifetime.add(mountTable(felt, session, { takeSeat, entropyForBet, openPayTables }).destroy);
  if (toPlay instanceof Promise) revealAfter(felt, toPlay).then(focusControls);
  else if (toPlay) focusControls();
  else bar.focus();
  // A dialog gives the focus back to what opened it, which may be gone by then.
  const refocus = () => document.activeElement === document.body && focusControls();
  document.addEventListener("close", refocus, true);
  lifetime.add(() => document.removeEventListener("close", refocus, true));

  // A short cut for a pointer. By keyboard, People has the same.
  lifetime.listen(felt, "click", (/** @type {MouseEvent} */ { target }) => {
    const { table, me } = session;
    const seat = target instanceof Element ? target.closest(".plate")?.closest(".seat") : null;
    const player = seat && table?.seats[Number(seat.getAttribute("data-seat"))]?.player;
    if (player && mayOpenPerson(table, me.id, player.id)) openPerson(session, player);
  });
  lifetime.listen(document, "keydown", (/** @type {KeyboardEvent} */ event) => {
    const typing = event.target instanceof HTMLInputElement;
    if (event.key === "?" && !event.repeat && !typing && !document.querySelector("dialog")) {
      openHelp(session);
    }
  });
}

/**
 * Otherwise the table would be drawn for a spectator, and a moment later again around my seat.
 * @param {HTMLElement} felt
 * @param {Promise<unknown>} sitting
 */
async function revealAfter(felt, sitting) {
  felt.hidden = true;
  await Promise.race([Promise.allSettled([sitting]), pause(SEAT_WAIT_MS)]);
  felt.hidden = false;
}
