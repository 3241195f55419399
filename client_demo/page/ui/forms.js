/** A labelled text field, and a form that says what is wrong beside its button. */

/** @import { Attributes, Children } from "./dom.js" */

import { Refused } from "../core/requests.js";
import { whileBusy } from "./buttons.js";
import { el, setText } from "./dom.js";

/**
 * @template Value
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {() => Value} get throws `Mistake` where what was typed cannot be used
 * @property {(value: Value) => void} set
 */

let made = 0;

/** Something typed that a person has to put right. */
export class Mistake extends Error {
  /**
   * @param {string} message
   * @param {HTMLElement} [field]
   */
  constructor(message, field) {
    super(message);
    this.field = field;
  }
}

/**
 * @param {Attributes} attributes
 * @param {() => unknown} submit may throw `Mistake` or `Refused`
 * @param {(problem: HTMLElement) => Children} content given the line that shows what is wrong
 */
export function form(attributes, submit, content) {
  const problem = el("p", { class: "problem", role: "alert" });
  const element = el("form", { novalidate: true, ...attributes }, content(problem));
  const clearProblem = () => {
    setText(problem, "");
    element.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  };
  element.addEventListener("input", clearProblem);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    clearProblem();
    whileBusy(event.submitter ?? element, submit).catch((error) => {
      if (!(error instanceof Mistake || error instanceof Refused)) throw error;
      // The server names the field as a program would: `rules.min_bet: the minimum…`.
      const sentence = error.message.replace(/^[a-z_.]+: (.)/, (_, first) => first.toUpperCase());
      setText(problem, sentence);
      if (error instanceof Mistake && error.field) markInvalid(error.field);
    });
  });
  return element;
}

/** @param {HTMLElement} field */
function markInvalid(field) {
  field.closest("details")?.setAttribute("open", "");
  const control = field.querySelector("select") ?? field.querySelector("input") ?? field;
  control.setAttribute("aria-invalid", "true");
  control.focus();
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 * @param {string} [kind]
 */
export function labelled(label, control, hint, kind = "field") {
  control.id = `field-${++made}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return el(
    "div",
    { class: kind },
    el("label", { class: "field-label", for: control.id }, label),
    control,
    hint && el("small", { class: "hint", id: `${control.id}-hint` }, hint),
  );
}

/**
 * @param {string} label
 * @param {Attributes} [attributes]
 * @param {string} [hint]
 * @returns {Control<string>}
 */
export function textField(label, attributes, hint) {
  const input = el("input", { class: "input", autocomplete: "off", dir: "auto", ...attributes });
  return {
    element: labelled(label, input, hint),
    get: () => input.value,
    set: (value) => {
      input.value = value;
    },
  };
}

/**
 * One field, with its button beside it.
 * @param {{ element: HTMLElement }} field
 * @param {string} label of the button
 * @param {() => unknown} submit
 * @param {string} [kind] the button's class
 */
export function oneLineForm(field, label, submit, kind = "primary") {
  return form({ class: "one-line-form" }, submit, (problem) => [
    field.element,
    el("button", { class: `button ${kind}` }, label),
    problem,
  ]);
}
