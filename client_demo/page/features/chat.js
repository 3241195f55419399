/** Table talk, for players and spectators alike. */

/** @import { Lifetime } from "../core/lifetime.js" */
/** @import { ChatLine, Player } from "../core/protocol.d.ts" */
/** @import { Session } from "../core/session.js" */

import { displayName } from "../core/words.js";
import { t } from "../text/text.js";
import { tinted } from "../ui/avatar.js";
import { el } from "../ui/dom.js";
import { createFeed } from "../ui/feed.js";
import { form } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { follow } from "../ui/live.js";
import { emptyState } from "../ui/notice.js";

const MAX_CHAT = 280;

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
  const input = el("input", {
    class: "input",
    "aria-label": t("chat.message"),
    maxlength: MAX_CHAT,
    autocomplete: "off",
    enterkeyhint: "send",
    dir: "auto",
  });
  const send = el(
    "button",
    { class: "button primary", "aria-label": t("chat.send") },
    icon("send"),
  );
  /** @type {Set<string>} A snapshot repeats the recent lines. */
  const seen = new Set();
  /** @type {Map<string, Player>} */
  const speakers = new Map();
  /** @type {(line: ChatLine) => void} */
  let lineListener = () => {};

  /** @param {ChatLine} line */
  function add(line) {
    if (seen.has(line.id) || !session.table) return;
    seen.add(line.id);
    speakers.set(line.player.id, line.player);
    const mine = line.player.id === session.me.id;
    const name = displayName(session.table, line.player, session.audience.watchers);
    const time = new Date(line.at).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
    feed.add(
      el(
        "div",
        { class: mine ? "said by-me" : "said" },
        el(
          "p",
          { class: "said-by" },
          tinted(el("bdi", null, name), line.player),
          " ",
          el("time", { "aria-hidden": true }, time),
        ),
        el("p", { dir: "auto" }, line.text),
      ),
    );
    if (!mine) lineListener({ ...line, player: { ...line.player, name } });
  }

  async function say() {
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    feed.element.scrollTop = 0;
    try {
      await session.request("say", { text });
    } catch (error) {
      input.value ||= text;
      throw error;
    }
  }

  recent.forEach(add);
  lifetime.add(
    session.on("chat", ({ line }) => add(line)),
    session.on("snapshot", ({ chat }) => chat.forEach(add)),
    follow(
      session,
      (table) => table.hosting.muted.some(({ id }) => id === session.me.id),
      (muted) => {
        input.disabled = send.disabled = muted;
        input.placeholder = muted ? t("chat.placeholder.muted") : t("chat.placeholder");
      },
    ),
  );
  return {
    speakers,
    element: el(
      "div",
      { class: "panel-page" },
      feed.element,
      form({ class: "chat-form" }, say, (problem) => [problem, input, send]),
    ),
    /** @param {(line: ChatLine) => void} listener for each new line from someone else */
    onLine(listener) {
      lineListener = listener;
    },
  };
}
