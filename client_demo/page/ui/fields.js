/** The controls that settings are made of: amounts, switches and choices. */

/** @import { Control } from "./forms.js" */

import { dollars } from "../text/money.js";
import { t } from "../text/text.js";
import { parseDollars, questionAbout } from "../text/typed-amounts.js";
import { el } from "./dom.js";
import { labelled, Mistake, textField } from "./forms.js";

let tileGroups = 0;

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
      const range = t("ui.mistake.dollars", { label, least: 100, most });
      throw new Mistake(questionAbout(get()) ?? range, element);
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
  const most = 600;
  const { element, get, set } = textField(label, { inputmode: "numeric", dir: "ltr" }, hint);
  return {
    element,
    get() {
      const seconds = /^\s*\d+\s*$/.test(get()) ? Number(get()) : -1;
      if (seconds >= least && seconds <= most) return seconds;
      throw new Mistake(t("ui.mistake.seconds", { label, least, most }), element);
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
