/** Strips across the top of every screen. The screen moves down, so that they cover nothing. */

/** @import { Children } from "./dom.js" */

import { iconButton } from "./buttons.js";
import { el } from "./dom.js";

const strips = el("div", { class: "strips", "aria-live": "polite" });
document.body.prepend(strips);
new ResizeObserver(() => {
  // On the next frame, since the felt watches its own size too.
  const height = `${strips.offsetHeight}px`;
  requestAnimationFrame(() => document.documentElement.style.setProperty("--strips", height));
}).observe(strips);

/**
 * @param {{ label: string, dismiss: string, dismissed?: () => void }} options
 * @param {Children[]} content
 * @returns {() => void} takes it away
 */
export function showStrip({ label, dismiss, dismissed }, ...content) {
  const remove = () => {
    if (strip.contains(document.activeElement)) document.querySelector("h1")?.focus();
    strip.remove();
  };
  const strip = el(
    "section",
    { class: "strip", "aria-label": label },
    ...content,
    iconButton("close", dismiss, () => {
      remove();
      dismissed?.();
    }),
  );
  strips.append(strip);
  return remove;
}
