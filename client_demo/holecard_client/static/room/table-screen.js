/** The felt, with the bar above it and the panel beside it. */

/** @import { Lifetime } from "../core/lifetime.js" */
/** @import { Snapshot } from "../core/protocol.d.ts" */
/** @import { Session } from "../core/session.js" */

import { summonCoach } from "../coach/summon.js";
import { el, setChildren } from "../core/dom.js";
import { witness } from "../fairness/witness.js";
import { mountTable } from "../table/table.js";
import { createChat } from "./chat.js";
import { openLater } from "./later.js";
import { createLog } from "./log.js";
import { createNudge } from "./nudge.js";
import { createPanel } from "./panel.js";
import { createTopBar } from "./top-bar.js";

const MENU_AFTER_MS = 30_000;

/**
 * @param {HTMLElement} screen
 * @param {Session} session
 * @param {Lifetime} lifetime
 * @param {Snapshot} snapshot
 */
export function showTableScreen(screen, session, lifetime, snapshot) {
  const felt = el("div", { class: "room-felt" });
  const chat = createChat(session, snapshot.chat, lifetime);
  const people = el("div", { class: "panel-page people", tabindex: 0 });
  people.addEventListener("open", () => openLater.people(people, session, lifetime), {
    once: true,
  });
  const panel = createPanel(lifetime, {
    Chat: chat.element,
    People: people,
    Log: createLog(session, felt, snapshot.table, lifetime),
  });
  const bar = createTopBar(session, panel, lifetime);
  chat.onLine((line) => {
    if (panel.isChatShowing()) return;
    panel.countUnread();
    bar.flash(line);
  });
  const stage = el("main", { class: "room-stage" }, felt, createNudge(session, felt, lifetime));
  setChildren(screen, el("div", { class: "room" }, bar.element, stage, panel.element));
  bar.focus();
  lifetime.add(witness(session), summonCoach(session, felt));
  lifetime.add(mountTable(felt, session, { display: false }).destroy);

  // A browser remembers a failed import, so the menu must not wait for a moment of bad Wi-Fi.
  const menuTimer = setTimeout(() => import("./menu.js").catch(() => {}), MENU_AFTER_MS);
  lifetime.add(() => clearTimeout(menuTimer));

  lifetime.listen(document, "keydown", (/** @type {KeyboardEvent} */ event) => {
    const typing = event.target instanceof HTMLInputElement;
    if (event.key === "?" && !event.repeat && !typing && !document.querySelector("dialog")) {
      openLater.help(session);
    }
  });
}
