/** The time left of a qualifying that has a limit. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { TournamentWatch } from "../../core/tournament.js" */

import { t } from "../../text/text.js";
import { el, setText } from "../../ui/dom.js";

const TICK_MS = 250;

/**
 * It is hidden while no such clock runs.
 * @param {TournamentWatch} watch
 * @param {Lifetime} lifetime
 */
export function createCountdown(watch, lifetime) {
  const element = el("span", { class: "countdown", role: "timer" });
  function tick() {
    const { ends_at = null, paused_at, stage } = watch.latest ?? {};
    element.hidden = ends_at === null || stage !== "qualifying";
    if (ends_at === null) return;
    const left = Math.max(0, Math.ceil((ends_at - (paused_at ?? watch.session.now())) / 1000));
    const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    setText(element, left ? t("tournament.timeLeft", { time }) : t("tournament.timeUp"));
    element.classList.toggle("urgent", left <= 60);
  }
  const ticker = setInterval(tick, TICK_MS);
  lifetime.add(() => clearInterval(ticker));
  tick();
  return element;
}
