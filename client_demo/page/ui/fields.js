/** The controls that settings are made of: amounts, switches and choices. */

/** @import { Control } from "./forms.js" */

import { dollars } from "../text/money.js";
import { t } from "../text/text.js";
import { parseDollars, questionAbout } from "../text/typed-amounts.js";
import { el } from "./dom.js";
import { labelled, Mistake, textField } from "./forms.js";

/** In cents. The server takes no more. */
export const LARGEST_STAKE = 100_000_000;

let tileGroups = 0;

/**
 * Whole dollars.
 * @param {string} label
 * @returns {Control<number>}
 */
export function dollarsField(label) {
  const most = LARGEST_STAKE;
  const { element, get, set } = textField(label, { inputmode: "numeric", dir: "ltr" });
  return {
    element,
    get() {
      const cents = parseDollars(get());
      if (cents && cents % 100 === 0 && cents <= most) return cents;
      const range = t("ui.mistake.dollars", { label, least: 100, most });
      throw new Mistake(questionAbout(get()) ?? range, element);
    },
    set: (cents) => set(dollars(cents)),
  };
}

/**
 * A whole number.
 * @param {string} label
 * @param {number} least
 * @param {number} most
 * @param {{ hint: string, placeholder?: string }} words
 */
export function numberField(label, least, most, { hint, placeholder }) {
  const attributes = { inputmode: "numeric", dir: "ltr", placeholder };
  const { element, get, set } = textField(label, attributes, hint);
  const typed = () => get().normalize("NFKC").trim();
  return {
    element,
    isEmpty: () => !typed(),
    get() {
      const number = /^\d+$/.test(typed()) ? Number(typed()) : -1;
      if (number >= least && number <= most) return number;
      throw new Mistake(t("ui.mistake.wholeNumber", { label, least, most }), element);
    },
    /** @param {number | null} number */
    set: (number) => set(String(number ?? "")),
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
  const name = `tiles-${++tileGroups}`;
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
