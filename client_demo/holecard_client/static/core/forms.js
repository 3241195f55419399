/** Labelled controls, and a form that says what is wrong beside its button. */

/** @import { Attributes, Children } from "./dom.js" */

import { whileBusy } from "./buttons.js";
import { el, setText } from "./dom.js";
import { dollars, parseDollars } from "./money.js";
import { Refused } from "./requests.js";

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
  const forgive = () => {
    setText(problem, "");
    element.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  };
  element.addEventListener("input", forgive);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    forgive();
    whileBusy(event.submitter ?? element, submit).catch((error) => {
      if (!(error instanceof Mistake || error instanceof Refused)) throw error;
      // The server names the field as a program would: `rules.min_bet: the minimum…`.
      const sentence = error.message.replace(/^[a-z_.]+: (.)/, (_, first) => first.toUpperCase());
      setText(problem, sentence);
      if (error instanceof Mistake && error.field) point(error.field);
    });
  });
  return element;
}

/** @param {HTMLElement} field */
function point(field) {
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
function labelled(label, control, hint, kind = "field") {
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
 * Whole dollars, up to the largest stake that the server takes.
 * @param {string} label
 * @returns {Control<number>}
 */
export function dollarsField(label) {
  const most = 100_000_000;
  const { element, get, set } = textField(label, { inputmode: "numeric", dir: "ltr" });
  return {
    element,
    get() {
      const cents = parseDollars(get());
      if (cents && cents % 100 === 0 && cents <= most) return cents;
      throw new Mistake(`${label}: type whole dollars, from $1 to ${dollars(most)}.`, element);
    },
    set: (cents) => set(dollars(cents)),
  };
}

/**
 * @param {string} label
 * @param {number} least
 * @param {string} hint
 * @returns {Control<number>}
 */
export function secondsField(label, least, hint) {
  const { element, get, set } = textField(label, { inputmode: "numeric", dir: "ltr" }, hint);
  return {
    element,
    get() {
      const seconds = /^\s*\d+\s*$/.test(get()) ? Number(get()) : -1;
      if (seconds >= least && seconds <= 600) return seconds;
      throw new Mistake(`${label}: type a number from ${least} to 600.`, element);
    },
    set: (seconds) => set(String(seconds)),
  };
}

/**
 * @param {string} label
 * @param {string} [hint]
 * @returns {Control<boolean>}
 */
export function switchField(label, hint) {
  const input = el("input", { type: "checkbox", role: "switch", class: "switch" });
  return {
    element: labelled(label, input, hint, "switch-field"),
    get: () => input.checked,
    set: (on) => {
      input.checked = on;
    },
  };
}

/**
 * @template {string | number | boolean} Value
 * @param {string} label
 * @param {Value[]} values one that is set and is not among them is added
 * @param {(value: Value) => string} words
 * @returns {Control<Value>}
 */
export function selectField(label, values, words) {
  const known = [...values];
  const select = el(
    "select",
    { class: "input" },
    known.map((value) => el("option", null, words(value))),
  );
  return {
    element: labelled(label, select),
    get: () => known[select.selectedIndex],
    set(value) {
      if (!known.includes(value)) {
        known.push(value);
        select.append(el("option", null, words(value)));
      }
      select.selectedIndex = known.indexOf(value);
    },
  };
}

/**
 * Radio buttons drawn as tiles. Null is none of them.
 * @template {string} Value
 * @param {string} legend
 * @param {{ value: Value, label: string, hint: string }[]} options
 * @returns {Control<Value | null>}
 */
export function tilesField(legend, options) {
  const name = `field-${++made}`;
  const radios = options.map(({ value }) => el("input", { type: "radio", name, value }));
  const tiles = options.map(({ label, hint }, index) =>
    el(
      "label",
      { class: "tile" },
      radios[index],
      el("strong", null, label),
      " ",
      el("small", null, hint),
    ),
  );
  return {
    element: el(
      "fieldset",
      null,
      el("legend", { class: "field-label" }, legend),
      el("div", { class: "tiles" }, tiles),
    ),
    get: () => options[radios.findIndex((radio) => radio.checked)]?.value ?? null,
    set(value) {
      for (const radio of radios) radio.checked = radio.value === value;
    },
  };
}
