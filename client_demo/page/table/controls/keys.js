/** The game's keys. They are off while someone types or a dialog is open. */

/** @import { Control } from "./control.js" */

/**
 * @param {KeyboardEvent} event
 * @param {Control[]} controls those that show
 */
export function pressByKey(event, controls) {
  const { target, ctrlKey, metaKey, altKey, isComposing, defaultPrevented } = event;
  if (ctrlKey || metaKey || altKey || isComposing || defaultPrevented) return;
  if (!(target instanceof Element) || target.closest("input, textarea, select")) return;
  if (document.querySelector("dialog[open]")) return;
  const key = keyOf(event);
  // Enter belongs to a button or link that has the focus.
  if (key === "enter" && target.closest("button, a, summary")) return;
  const control = key && controls.find((each) => each.key === key);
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
