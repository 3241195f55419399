/** A line of news that floats over the top of the page for a few seconds. */

import { Refused } from "../core/requests.js";
import { el } from "./dom.js";
import { icon } from "./icons.js";

const MOST_SHOWN = 3;
const tray = el("div", { class: "toasts", role: "status", "aria-atomic": "false" });
document.body.append(tray);

/**
 * @param {string} text
 * @param {"info" | "success" | "error"} [kind]
 */
export function toast(text, kind = "info") {
  raiseToasts();
  const note = el(
    "p",
    { class: `toast ${kind}` },
    kind !== "info" && icon(kind === "error" ? "alert" : "check"),
    el("span", null, text),
  );
  const others = [...tray.children].filter((other) => other.textContent !== text);
  const kept = others.slice(1 - MOST_SHOWN);
  for (const other of [...tray.children]) if (!kept.includes(other)) other.remove();
  tray.append(note);
  const fade = () => setTimeout(() => note.remove(), 2500 + 45 * text.length);
  // News for a hidden tab waits until someone looks.
  if (document.hidden) document.addEventListener("visibilitychange", fade, { once: true });
  else fade();
}

/** Whatever is outside the dialog on top is dimmed, and hidden from screen readers. */
export function raiseToasts() {
  const layer = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (tray.parentNode !== layer) layer.append(tray);
}

/**
 * Shows why a request was refused. Anything else is a fault of ours, and is thrown on.
 * @param {unknown} error
 */
export function toastRefusal(error) {
  if (!(error instanceof Refused)) throw error;
  toast(error.message, "error");
}
