/** A list that grows at the bottom, and forgets its oldest lines. */

import { el } from "./dom.js";

export const MOST_LINES = 200;

/**
 * The style sheet lays it out from the bottom, so it follows new lines unless scrolled up.
 * @param {string} label
 * @param {HTMLElement} empty the style sheet shows it until there is a line
 * @param {"polite" | "off"} spoken
 */
export function createFeed(label, empty, spoken) {
  const lines = el("div", { class: "feed-lines" });
  const attributes = {
    class: "feed",
    role: "log",
    "aria-label": label,
    "aria-live": spoken,
    tabindex: 0,
  };
  return {
    element: el("div", attributes, lines, empty),
    /** @param {HTMLElement} line */
    add(line) {
      lines.append(line);
      if (lines.childElementCount > MOST_LINES) lines.firstElementChild?.remove();
    },
  };
}
