/** Buttons that show a press at once, and stay pending until it is answered. */

/** @import { Attributes, Children } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

import { el } from "./dom.js";
import { icon } from "./icons.js";
import { inheritGuard } from "./press-guard.js";
import { toastRefusal } from "./toast.js";

/**
 * A second press is ignored while the first is under way, and a refusal becomes a toast.
 * @param {Attributes} attributes
 * @param {() => unknown} act
 * @param {Children[]} content
 */
export function actionButton(attributes, act, ...content) {
  const button = el("button", { type: "button", class: "button", ...attributes }, ...content);
  button.addEventListener("click", () => whileBusy(button, act).catch(toastRefusal));
  inheritGuard(button);
  return button;
}

/**
 * @param {HTMLElement} control
 * @param {() => unknown} act
 */
export async function whileBusy(control, act) {
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  try {
    await act();
  } finally {
    control.removeAttribute("aria-busy");
  }
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} act
 * @param {Attributes} [attributes]
 */
export function iconButton(name, label, act, attributes) {
  const named = { class: "icon-button", "aria-label": label, title: label, ...attributes };
  return actionButton(named, act, icon(name));
}

/**
 * A row of a menu.
 * @param {{ icon: IconName, label: string, hint?: string, danger?: boolean, disabled?: boolean, key?: string }} row
 * `key` keeps the focus on a row whose label changes
 * @param {() => unknown} act
 */
export function menuRow(row, act) {
  const { label, hint, danger, disabled, key = label } = row;
  return actionButton(
    { class: `menu-row${danger ? " danger" : ""}`, "data-key": key, disabled },
    act,
    icon(row.icon),
    el("span", null, el("strong", null, label), " ", hint && el("small", null, hint)),
  );
}
