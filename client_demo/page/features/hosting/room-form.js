/** One form for opening a room and for changing it. */

/** @import { Rules, Settings, SettingsChoice } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { rememberRoom } from "../../core/known-rooms.js";
import { hasFullPowers } from "../../core/powers.js";
import { navigate, tablePath } from "../../core/router.js";
import { t } from "../../text/text.js";
import { dialogActions, dialogBody, openDialog } from "../../ui/dialog.js";
import { el, setText } from "../../ui/dom.js";
import { selectField } from "../../ui/fields.js";
import { form, Mistake, textField } from "../../ui/forms.js";
import { icon } from "../../ui/icons.js";
import { toast } from "../../ui/toast.js";
import { edgeMeter } from "../odds/meter.js";
import {
  choiceOf,
  DEFAULT_SETTINGS,
  differences,
  kindOf,
  PACE_NAMES,
  PACES,
  ROOM_RULES,
} from "./presets.js";
import {
  clockFields,
  kindField,
  limitFields,
  paceField,
  readAll,
  ruleFields,
  settingFields,
  upTo,
  writeAll,
} from "./room-fields.js";

/**
 * @typedef {{ name: string, rules: Rules, settings: Settings }} Room
 * @typedef {Room & { password?: string, bots: number }} Filled without a password, it stays as it is
 */

/** @type {(() => void) | null} Opens the form for a new room as it was left. */
let openDraft = null;

/** @param {Session} session */
export function openNewRoomForm(session) {
  const blank = { name: "", rules: ROOM_RULES.online, settings: DEFAULT_SETTINGS };
  openDraft ??= createForm(
    session,
    blank,
    true,
    async ({ name, rules, settings, password, bots }) => {
      const { table } = await session.request("create_table", {
        name: name || undefined,
        rules: choiceOf(rules),
        settings: { ...changed(settings, { rotate_rounds: 0 }), password },
        bots,
      });
      openDraft = null;
      rememberRoom({ id: table, name: name || table, password });
      await navigate(tablePath(table), { sit: "here", invite: true });
    },
  );
  openDraft();
}

/** @param {Session} session */
export function openRoomSettings(session) {
  const table = session.table;
  if (!table) return;
  const was = { ...table, rules: table.hosting.next_rules ?? table.rules };
  const open = createForm(session, was, false, async ({ name, rules, settings, password }) => {
    const chosen = { ...changed(settings, was.settings), password };
    // Sending rules retires the shoe and returns the bets, so only what changed is sent.
    const changes = {
      name: name && name !== was.name ? name : undefined,
      rules: differences(rules, was.rules).length ? choiceOf(rules) : undefined,
      settings: differences(chosen, {}).length ? chosen : undefined,
    };
    if (!Object.values(changes).some(Boolean)) return;
    await session.request("change_table", changes);
    if (password) rememberRoom({ id: table.id, name: name || was.name, password });
    toast(
      changes.rules && session.table?.hosting.next_rules
        ? t("form.saved.nextRound")
        : t("form.saved"),
      "success",
    );
  });
  open();
}

/**
 * `protected` is left out, since the server works it out from the password.
 * @param {Settings} settings
 * @param {Record<string, any>} base
 * @returns {SettingsChoice}
 */
function changed(settings, base) {
  const entries = Object.entries(settings);
  return Object.fromEntries(
    entries.filter(([key, value]) => key !== "protected" && value !== base[key]),
  );
}

/**
 * @param {Session} session
 * @param {Room} start
 * @param {boolean} isNew
 * @param {(filled: Filled) => Promise<void>} save
 * @returns {() => void} opens it
 */
function createForm(session, start, isNew, save) {
  const name = textField(t("form.name"), {
    value: start.name,
    maxlength: 48,
    placeholder: t("form.name.example"),
  });
  const password = textField(t("form.password"), {
    maxlength: 128,
    autocapitalize: "none",
    spellcheck: "false",
    placeholder: start.settings.protected && t("form.password.keep"),
  });
  const bots = selectField(t("form.bots"), upTo(6, 0), (count) =>
    count ? String(count) : t("form.bots.none"),
  );
  const [kind, pace] = [kindField(), paceField()];
  const [rules, limits, clocks, settings] = [
    ruleFields(),
    limitFields(),
    clockFields(),
    settingFields(),
  ];
  /** @type {HTMLDialogElement} */
  let dialog;
  const ruleNote = el("small");
  const edge = edgeMeter(session);
  const baseRules = () => ROOM_RULES[kind.get() ?? "online"];

  function reflect() {
    edge.show(choiceOf({ preset: baseRules().preset, ...readAll(rules) }));
    const count = differences(readAll(rules), baseRules()).length;
    setText(ruleNote, count ? t("form.rules.changes", { count }) : t("form.rules.hint"));
    password.element.hidden = settings.protected.element.hidden || !settings.protected.get();
    try {
      const seconds = readAll(clocks);
      pace.set(PACE_NAMES.find((key) => !differences(seconds, PACES[key]).length) ?? null);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      pace.set(null);
    }
  }

  function readPassword() {
    if (!settings.protected.get()) return start.settings.protected ? "" : undefined;
    if (password.get() || start.settings.protected) return password.get() || undefined;
    throw new Mistake(t("form.mistake.noPassword"), password.element);
  }

  async function submit() {
    const filled = {
      name: name.get().trim(),
      rules: { preset: baseRules().preset, ...readAll(limits), ...readAll(rules) },
      settings: { ...readAll(settings), ...readAll(clocks) },
      password: readPassword(),
      bots: bots.get(),
    };
    if (filled.rules.min_bet > filled.rules.max_bet) {
      throw new Mistake(t("form.mistake.limits"), limits.min_bet.element);
    }
    if (filled.settings.starting_stack < filled.rules.min_bet) {
      throw new Mistake(t("form.mistake.startingStack"), settings.starting_stack.element);
    }
    if (filled.rules.surrender === "late" && !filled.rules.peek) {
      throw new Mistake(t("form.mistake.lateSurrender"), rules.surrender.element);
    }
    if (filled.bots >= filled.settings.seats)
      throw new Mistake(t("form.mistake.noSeat"), bots.element);
    await save(filled);
    dialog.close();
  }

  kind.set(kindOf(start.rules));
  writeAll(rules, start.rules);
  writeAll(limits, start.rules);
  writeAll(clocks, start.settings);
  writeAll(settings, start.settings);
  if (session.table?.hosting.stand_in) {
    const { stand_in, starting_stack, rebuy } = settings;
    const isLimited = !hasFullPowers(session.table, session.me.id);
    const withheld = isLimited ? [stand_in, starting_stack, rebuy, settings.protected] : [stand_in];
    for (const { element } of withheld) element.hidden = true;
  }
  reflect();
  kind.element.addEventListener("input", () => writeAll(rules, baseRules()));
  pace.element.addEventListener("input", () => writeAll(clocks, PACES[pace.get() ?? "standard"]));

  const fields = dialogBody(
    name.element,
    kind.element,
    pace.element,
    grid("figures", [
      settings.starting_stack,
      limits.min_bet,
      limits.max_bet,
      settings.seats,
      ...(isNew ? [bots] : []),
    ]),
    grid("switches", [
      settings.listed,
      settings.protected,
      password,
      settings.rebuy,
      settings.coach,
      settings.rotate_rounds,
      settings.stand_in,
    ]),
    fold(t("form.rules"), ruleNote, grid("", Object.values(rules))),
    fold(
      t("form.clocks"),
      el("small", null, t("form.clocks.hint")),
      grid("", Object.values(clocks)),
    ),
  );
  const content = form({ class: "dialog-form", oninput: reflect }, submit, (problem) => [
    fields,
    dialogActions(
      problem,
      edge.element,
      el(
        "button",
        { class: "button primary" },
        isNew ? t("form.submit.new") : t("form.submit.change"),
      ),
    ),
  ]);
  const title = isNew ? t("form.title.new") : t("form.title.change");
  return () => {
    dialog = openDialog({ title, kind: "wide", staysOpen: true }, content);
  };
}

/**
 * @param {string} kind
 * @param {{ element: HTMLElement }[]} controls
 */
function grid(kind, controls) {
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
