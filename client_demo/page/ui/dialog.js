/** Modal dialogs: a card on a wide screen, a sheet under the thumb on a phone. */

/** @import { Children } from "./dom.js" */

import { catchBack } from "../core/router.js";
import { t } from "../text/text.js";
import { el } from "./dom.js";
import { icon } from "./icons.js";
import { raiseToasts } from "./toast.js";

let opened = 0;

/**
 * Opens a dialog. It leaves the page when it is closed, and focus returns to where it was.
 * @param {{ title: string, kind?: string, staysOpen?: boolean }} options `kind` is a class, such as
 * `wide` or `menu`. `staysOpen` is for a long form, which a stray click outside must not close
 * @param {Children[]} content
 */
export function openDialog({ title, kind = "", staysOpen = false }, ...content) {
  const titleId = `dialog-title-${++opened}`;
  /** @type {() => void} */
  const close = () => dialog.close();
  const heading = el("h2", { id: titleId, tabindex: -1, dir: "auto" }, title);
  const dialog = el(
    "dialog",
    { class: `dialog ${kind}`, "aria-labelledby": titleId },
    el(
      "div",
      { class: "dialog-head" },
      heading,
      el(
        "button",
        { class: "icon-button", "aria-label": t("ui.close"), onclick: close },
        icon("close"),
      ),
    ),
    ...content,
  );
  dialog.addEventListener("close", () => {
    raiseToasts();
    dialog.remove();
  });
  // A drag that selects text and ends outside is no click on the backdrop.
  let pressedBackdrop = false;
  dialog.addEventListener("pointerdown", (event) => {
    pressedBackdrop = event.target === dialog;
  });
  dialog.addEventListener("click", (event) => {
    if (pressedBackdrop && event.target === dialog && !staysOpen) close();
  });
  document.body.append(dialog);
  dialog.showModal();
  raiseToasts();
  catchBack();
  if (!dialog.querySelector("[autofocus]")) heading.focus();
  return dialog;
}

/** @param {Children[]} content */
export function dialogBody(...content) {
  return el("div", { class: "dialog-body" }, ...content);
}

/**
 * A body that may be long. It takes the focus, so that the keyboard can scroll it.
 * @param {Children[]} content
 */
export function scrollingBody(...content) {
  return Object.assign(dialogBody(...content), { tabIndex: 0 });
}

/** @param {Children[]} buttons */
export function dialogActions(...buttons) {
  return el("div", { class: "dialog-actions" }, ...buttons);
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {{ title: string, text: string, yes: string, no?: string, danger?: boolean }} question
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, text, yes, no = t("ui.cancel"), danger = false }) {
  /** @type {(label: string, kind: string, answer: string) => HTMLElement} */
  const choice = (label, kind, answer) =>
    el("button", { class: `button ${kind}`, onclick: () => dialog.close(answer) }, label);
  const dialog = openDialog(
    { title },
    dialogBody(el("p", { class: "prose" }, text)),
    dialogActions(choice(no, "", "no"), choice(yes, danger ? "danger" : "primary", "yes")),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
