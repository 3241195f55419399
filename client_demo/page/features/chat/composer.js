/** Where I type a line. What cannot be sent yet stays in the box. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { Session } from "../../core/session.js" */

import { isHosting } from "../../core/powers.js";
import { Refused } from "../../core/requests.js";
import { t } from "../../text/text.js";
import { el, setText } from "../../ui/dom.js";
import { form, Mistake } from "../../ui/forms.js";
import { icon } from "../../ui/icons.js";
import { follow } from "../../ui/live.js";

const MAX_CHAT = 280;
const TICK_MS = 250;

/**
 * @param {Session} session
 * @param {Lifetime} lifetime
 * @param {() => void} sending
 */
export function createComposer(session, lifetime, sending) {
  const pace = el("p", { class: "hint", id: "chat-pace" });
  const input = el("input", {
    class: "input",
    "aria-label": t("chat.message"),
    "aria-describedby": pace.id,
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
  /** The seconds between my lines. */
  let gap = 0;
  /** When I may next speak. */
  let freeAt = 0;
  let timer = 0;

  function secondsLeft() {
    return Math.max(0, Math.ceil((freeAt - Date.now()) / 1000));
  }

  /** @param {number} milliseconds */
  function wait(milliseconds) {
    freeAt = Date.now() + milliseconds;
    drawPace();
  }

  function drawPace() {
    clearTimeout(timer);
    const left = secondsLeft();
    pace.hidden = !gap;
    setText(pace, left ? t("chat.slow.wait", { count: left }) : t("chat.slow", { count: gap }));
    if (left) timer = setTimeout(drawPace, TICK_MS);
    else if (problem?.textContent === t("chat.slow.notYet")) setText(problem, "");
  }

  async function say() {
    const text = input.value.trim();
    if (!text) return;
    if (secondsLeft()) throw new Mistake(t("chat.slow.notYet"));
    input.value = "";
    sending();
    try {
      await session.request("say", { text });
      wait(gap * 1000);
    } catch (error) {
      input.value = `${text} ${input.value}`.trim();
      if (!(error instanceof Refused) || error.reason !== "slow_chat") throw error;
      wait(error.retryAfter ?? gap * 1000);
      throw new Mistake(t("chat.slow.notYet"));
    }
  }

  const element = form({ class: "chat-form" }, say, (line) => [line, pace, input, send]);
  const problem = element.querySelector(".problem");
  lifetime.add(
    () => clearTimeout(timer),
    follow(
      session,
      (table) => ({
        muted: table.hosting.muted.some(({ id }) => id === session.me.id),
        seconds: isHosting(table, session.me.id) ? 0 : (table.hosting.slow_chat ?? 0),
      }),
      ({ muted, seconds }) => {
        input.disabled = send.disabled = muted;
        input.placeholder = muted ? t("chat.placeholder.muted") : t("chat.placeholder");
        if (seconds !== gap) freeAt = 0;
        gap = seconds;
        drawPace();
      },
    ),
  );
  return element;
}
