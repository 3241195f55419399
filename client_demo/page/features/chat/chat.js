/** Table talk, for players and spectators alike. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { ChatLine, Player } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { isHidden, onHiding } from "../../core/hidden.js";
import { displayName } from "../../core/words.js";
import { dateAndTime } from "../../text/formats.js";
import { t } from "../../text/text.js";
import { tinted } from "../../ui/avatar.js";
import { el, setText } from "../../ui/dom.js";
import { createFeed, MOST_LINES } from "../../ui/feed.js";
import { emptyState } from "../../ui/notice.js";
import { openPerson } from "../people/person.js";
import { createComposer } from "./composer.js";

/**
 * @param {Session} session
 * @param {ChatLine[]} recent
 * @param {Lifetime} lifetime
 */
export function createChat(session, recent, lifetime) {
  const feed = createFeed(
    t("chat.lines"),
    emptyState("chat", t("chat.empty.title"), t("chat.empty.text")),
    "polite",
  );
  /** @type {Map<string, ReturnType<typeof createBubble>>} By the line's id, the oldest first. */
  const bubbles = new Map();
  /** @type {Map<string, Player>} */
  const speakers = new Map();
  /** @type {(line: ChatLine) => void} */
  let lineListener = () => {};
  /** @type {HTMLElement | undefined} Tab stops at one line, and the arrow keys reach the others. */
  let tabStop;

  let latestAt = 0;

  /** @param {ChatLine} line */
  function add(line) {
    speakers.set(line.player.id, line.player);
    if (bubbles.has(line.id)) return bubbles.get(line.id)?.draw(line);
    const bubble = createBubble(session, line);
    bubbles.set(line.id, bubble);
    if (bubbles.size > MOST_LINES) remove([...bubbles.keys()].slice(0, 1));
    feed.add(bubble.element);
    if (!feed.element.contains(document.activeElement)) stopAtLatest();
    const isNews = line.at > latestAt;
    latestAt = Math.max(latestAt, line.at);
    if (!isNews || line.player.id === session.me.id || bubble.element.hidden) return;
    lineListener({ ...line, player: { ...line.player, name: bubble.name.textContent ?? "" } });
  }

  /** @param {string[]} lines */
  function remove(lines) {
    for (const line of lines) {
      const element = bubbles.get(line)?.element;
      if (element?.contains(document.activeElement)) feed.element.focus();
      element?.remove();
      bubbles.delete(line);
    }
    if (!tabStop?.isConnected) stopAtLatest();
  }

  /** @param {ChatLine[]} lines any other may have been deleted, or have lost its name */
  function replace(lines) {
    const kept = new Set(lines.map(({ id }) => id));
    remove([...bubbles.keys()].filter((id) => !kept.has(id)));
    speakers.clear();
    lines.forEach(add);
    // A line that I had missed, or that a deletion made room for, belongs further up.
    if ([...bubbles.keys()].every((id, index) => id === lines[index].id)) return;
    remove([...bubbles.keys()]);
    lines.forEach(add);
  }

  function buttons() {
    return [...bubbles.values()].flatMap(({ element, button }) => (element.hidden ? [] : button));
  }

  /** @param {HTMLElement | undefined} button */
  function stopAt(button) {
    tabStop?.setAttribute("tabindex", "-1");
    tabStop = button;
    tabStop?.setAttribute("tabindex", "0");
  }

  function stopAtLatest() {
    stopAt(buttons().at(-1));
  }

  lifetime.listen(feed.element, "keydown", (/** @type {KeyboardEvent} */ event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const all = buttons();
    const at = all.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    if (!step || at < 0 || !all[at + step]) return;
    event.preventDefault();
    stopAt(all[at + step]);
    tabStop?.focus();
  });
  replace(recent);
  lifetime.add(
    session.on("chat", ({ line }) => add(line)),
    session.on("chat_deleted", ({ lines }) => remove(lines)),
    session.on("snapshot", ({ chat, reason }) => reason === "changed" || replace(chat)),
    onHiding(() => {
      for (const bubble of bubbles.values()) bubble.draw();
      stopAtLatest();
    }),
  );
  const composer = createComposer(session, lifetime, () => {
    feed.element.scrollTop = 0;
  });
  return {
    speakers,
    element: el("div", { class: "panel-page" }, feed.element, composer),
    /** @param {(line: ChatLine) => void} listener for each new line from someone else */
    onLine(listener) {
      lineListener = listener;
    },
  };
}

/**
 * @param {Session} session
 * @param {ChatLine} first
 */
function createBubble(session, first) {
  let line = first;
  const isMine = line.player.id === session.me.id;
  const name = tinted(el("bdi"), line.player);
  const button = el("button", { type: "button", tabindex: -1, "aria-haspopup": "dialog" }, name);
  const text = el("p", { dir: "auto", id: `said-${line.id}` });
  const time = dateAndTime(line.at, { hour: "numeric", minute: "2-digit" });
  const element = el(
    "div",
    { class: isMine ? "said by-me" : "said", onclick: open },
    el("p", { class: "said-by" }, button, " ", el("time", { "aria-hidden": true }, time)),
    text,
  );
  button.setAttribute("aria-describedby", text.id);

  /** All of the bubble takes a press, but not the end of a drag that selects its text. */
  function open() {
    const selection = getSelection();
    if (selection?.toString() && selection.containsNode(text, true)) return;
    button.focus({ preventScroll: true });
    openPerson(session, line.player, line);
  }

  function draw(latest = line) {
    line = latest;
    const { table, audience } = session;
    element.hidden = isHidden(line.player.id, "chat");
    if (table) setText(name, displayName(table, line.player, audience.watchers));
    setText(text, line.text);
  }

  draw();
  return { element, button, name, draw };
}
