/** The game's keys. They are off while someone types or a dialog is open. */

/** @import { Panel } from "./control.js" */

/** @type {Record<string, 1 | -1>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * @param {KeyboardEvent} event
 * @param {Panel} panel the one that shows
 */
export function pressByKey(event, panel) {
  const { target, ctrlKey, metaKey, altKey, isComposing, defaultPrevented } = event;
  if (ctrlKey || metaKey || altKey || isComposing || defaultPrevented) return;
  if (!(target instanceof Element) || target.closest("input, textarea, select")) return;
  if (document.querySelector("dialog[open]")) return;
  // The tabs beside the table have their own use for the arrows.
  if (event.key in ARROWS && !target.matches("[role=tab]")) return panel.step?.(ARROWS[event.key]);
  const key = keyOf(event);
  // Enter belongs to a button or link that has the focus.
  if (key === "enter" && target.closest("button, a, summary")) return;
  const control = key && panel.controls.find((each) => each.key === key);
  if (!control) return;
  event.preventDefault();
  // A key that is held down must not draw card after card.
  if (!event.repeat) control.press();
}

/**
 * Where a layout has other letters or needs Shift for digits, the key's place counts.
 * @param {KeyboardEvent} event
 */
function keyOf({ key = "", code = "" }) {
  if (/^(?:[a-z\d]|Enter)$/i.test(key)) return key.toLowerCase();
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase();
}
