/** What the forms for a room and for a tournament share: the rules, the limits and the clocks. */

/** @import { HouseKind, Rules, Settings } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { t } from "../../text/text.js";
import { el, setText } from "../../ui/dom.js";
import { Mistake } from "../../ui/forms.js";
import { icon } from "../../ui/icons.js";
import { edgeMeter } from "../odds/meter.js";
import { choiceOf, differences, kindOf, PACE_NAMES, PACES } from "./presets.js";
import {
  clockFields,
  kindField,
  limitFields,
  paceField,
  readAll,
  ruleFields,
  writeAll,
} from "./room-fields.js";

/**
 * @typedef {object} OnOffer
 * @property {Record<HouseKind, Rules>} kinds
 * @property {string} partyHint
 * @property {(keyof typeof PACES)[]} paces
 * @property {string} betClockHint
 * @property {(keyof Rules)[]} fixed rules that get no control
 */

/**
 * @param {Session} session
 * @param {{ rules: Rules, settings: Settings }} start
 * @param {OnOffer} onOffer
 */
export function gameChoices(session, start, { kinds, partyHint, paces, betClockHint, fixed }) {
  const [kind, pace] = [kindField(partyHint), paceField(paces)];
  const [rules, limits, clocks] = [ruleFields(), limitFields(), clockFields(betClockHint)];
  const ruleNote = el("small");
  const edge = edgeMeter(session);
  const baseRules = () => kinds[kind.get() ?? "online"];

  function reflect() {
    edge.show(choiceOf({ preset: baseRules().preset, ...readAll(rules) }));
    const count = differences(readAll(rules), baseRules()).length;
    setText(ruleNote, count ? t("form.rules.changes", { count }) : t("form.rules.hint"));
    const seconds = unlessMistaken(() => readAll(clocks));
    pace.set(
      seconds && (PACE_NAMES.find((key) => !differences(seconds, PACES[key]).length) ?? null),
    );
  }

  /**
   * Throws `Mistake` where the choices do not go together.
   * @param {{ get: () => number, element: HTMLElement }} startingStack
   * @returns {Rules}
   */
  function readRules(startingStack) {
    const chosen = { preset: baseRules().preset, ...readAll(limits), ...readAll(rules) };
    if (chosen.min_bet > chosen.max_bet) {
      throw new Mistake(t("form.mistake.limits"), limits.min_bet.element);
    }
    if (startingStack.get() < chosen.min_bet) {
      throw new Mistake(t("form.mistake.startingStack"), startingStack.element);
    }
    if (chosen.surrender === "late" && !chosen.peek) {
      throw new Mistake(t("form.mistake.lateSurrender"), rules.surrender.element);
    }
    return chosen;
  }

  kind.set(kindOf(start.rules));
  writeAll(rules, start.rules);
  writeAll(limits, start.rules);
  writeAll(clocks, start.settings);
  kind.element.addEventListener("input", () => writeAll(rules, baseRules()));
  pace.element.addEventListener("input", () => writeAll(clocks, PACES[pace.get() ?? "standard"]));

  const offered = Object.entries(rules).filter(([key]) => !fixed.some((rule) => rule === key));
  const ruleGrid = grid(
    "",
    offered.map(([, control]) => control),
  );
  const clockNote = el("small", null, t("form.clocks.hint"));
  return {
    kind: kind.element,
    pace: pace.element,
    limits: [limits.min_bet, limits.max_bet],
    folds: [
      fold(t("form.rules"), ruleNote, ruleGrid),
      fold(t("form.clocks"), clockNote, grid("", Object.values(clocks))),
    ],
    edge: edge.element,
    /** Call it at first, and after any input. */
    reflect,
    readRules,
    readClocks: () => readAll(clocks),
    readTurns: rules.turns.get,
  };
}

/**
 * For what is shown while someone is still typing.
 * @template Value
 * @param {() => Value} read
 */
export function unlessMistaken(read) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    return null;
  }
}

/**
 * @param {string} kind
 * @param {{ element: HTMLElement }[]} controls
 */
export function grid(kind, controls) {
  return el(
    "div",
    { class: `field-grid ${kind}` },
    controls.map(({ element }) => element),
  );
}

/**
 * @param {string} title
 * @param {HTMLElement} note
 * @param {HTMLElement} content
 */
function fold(title, note, content) {
  return el(
    "details",
    { class: "fold" },
    el("summary", null, el("strong", null, title), " ", note, icon("forward")),
    content,
  );
}
