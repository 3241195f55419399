/** The ring around whatever the table waits for. It runs down with the clock. */

/** @import { TableView } from "../../core/protocol.d.ts" */
/** @import { Box } from "../layout/fan.js" */

import { t } from "../../text/text.js";
import { el, isDrawn, setText, svg } from "../../ui/dom.js";
import { placeBox } from "./placing.js";

/** @typedef {{ seconds: number, share: number }} TimeLeft */

/** A clock with longer to run would only hurry people for nothing. */
const LONGEST_SHOWN_SECONDS = 120;
const URGENT_SECONDS = 5;
/** On a slight ring, and on a full one. See styles/hands.css. */
const SECONDS_WIDTH = [25, 35];

/**
 * @param {TableView} table
 * @param {number | null} deadline
 * @param {number} now by the server's clock
 * @returns {TimeLeft | null} null where no clock is to be shown
 */
function timeLeft({ paused, phase, settings }, deadline, now) {
  if (deadline === null || paused) return null;
  const left = Math.max(0, deadline - now) / 1000;
  const allowed = phase === "betting" ? settings.bet_seconds : settings.turn_seconds;
  if (!allowed || left > LONGEST_SHOWN_SECONDS) return null;
  // A deadline includes the time for dealing, which is not the player's to count.
  const full = Math.min(allowed, LONGEST_SHOWN_SECONDS);
  return { seconds: Math.min(full, Math.ceil(left)), share: Math.min(1, left / full) };
}

export class Ring {
  /** @type {number | null} Where players decide at once, each has their own. */
  deadline = null;
  #track = svg("rect", { class: "ring-track", width: "100%", height: "100%" });
  #fuse = svg("rect", { class: "ring-fuse", width: "100%", height: "100%", pathLength: 1 });
  #seconds = el("span", {
    class: "ring-seconds",
    role: "timer",
    "aria-label": t("table.timeLeft"),
  });
  element = el(
    "div",
    { class: "ring", hidden: true },
    svg("svg", { "aria-hidden": true }, this.#track, this.#fuse),
    this.#seconds,
  );

  /**
   * @param {Box | null} box null hides it
   * @param {number} radius
   * @param {{ beside: number, inside: number }} free the widths at its right edge that show nothing
   */
  draw(box, radius, { beside, inside }) {
    if (isDrawn(this, box && [box, radius, beside, inside])) return;
    this.element.hidden = !box;
    if (!box) return;
    placeBox(this.element, box);
    this.element.style.borderRadius = `${radius}px`;
    this.element.style.setProperty("--beside", `${beside}px`);
    const slight = box.height < 100;
    this.element.classList.toggle("slight", slight);
    this.element.classList.toggle("roomy", beside + inside >= SECONDS_WIDTH[slight ? 0 : 1]);
    for (const rect of [this.#track, this.#fuse]) rect.setAttribute("rx", String(radius));
  }

  /**
   * @param {TableView} table
   * @param {number | null} now null shows no clock
   */
  tick(table, now) {
    if (this.element.hidden) return;
    const left = now === null ? null : timeLeft(table, this.deadline, now);
    this.#seconds.toggleAttribute("hidden", !left);
    this.element.classList.toggle("urgent", left !== null && left.seconds <= URGENT_SECONDS);
    this.#fuse.style.strokeDashoffset = String((left?.share ?? 1) - 1);
    // A bare number beside the cards reads as their total.
    setText(this.#seconds, left ? t("table.seconds", { seconds: left.seconds }) : "");
  }
}
