/** One form for opening a room and for changing it. */

/** @import { Rules, Settings, SettingsChoice } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { rememberRoom } from "../../core/known-rooms.js";
import { onLanguage } from "../../core/language.js";
import { hasFullPowers, isOwner } from "../../core/powers.js";
import { navigate, tablePath } from "../../core/router.js";
import { t } from "../../text/text.js";
import { dialogActions, dialogBody, openDialog } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { selectField } from "../../ui/fields.js";
import { form, Mistake, textField } from "../../ui/forms.js";
import { toast } from "../../ui/toast.js";
import { offerRecoveryKey } from "../profile/recovery.js";
import { gameChoices, grid } from "./game-choices.js";
import { sayWhenToRetry } from "./opening.js";
import { choiceOf, DEFAULT_SETTINGS, differences, PACE_NAMES, ROOM_RULES } from "./presets.js";
import { passwordField, readAll, settingFields, upTo, writeAll } from "./room-fields.js";

/**
 * @typedef {{ name: string, rules: Rules, settings: Settings }} Room
 * @typedef {Room & { password?: string, bots: number }} Filled without a password, it stays as it is
 */

/** @type {(() => void) | null} Opens the form for a new room as it was left. */
let openDraft = null;

// Its words are those of the language that it was made in.
onLanguage(() => {
  openDraft = null;
});

/** @param {Session} session */
export function openNewRoomForm(session) {
  const blank = { name: "", rules: ROOM_RULES.online, settings: DEFAULT_SETTINGS };
  openDraft ??= createForm(
    session,
    blank,
    true,
    async ({ name, rules, settings, password, bots }) => {
      const { table } = await session
        .request("create_table", {
          name: name || undefined,
          rules: choiceOf(rules),
          settings: { ...changed(settings, { rotate_rounds: 0 }), password },
          bots,
        })
        .catch(sayWhenToRetry);
      openDraft = null;
      rememberRoom({ id: table, name: name || table, password });
      await navigate(tablePath(table), { sit: "here", invite: true });
      offerRecoveryKey(session);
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
  const password = passwordField(start.settings.protected && t("form.password.keep"));
  const bots = selectField(t("form.bots"), upTo(6, 0), (count) =>
    count ? String(count) : t("form.bots.none"),
  );
  const game = gameChoices(session, start, {
    kinds: ROOM_RULES,
    partyHint: t("kind.party.hint.room"),
    paces: PACE_NAMES,
    betClockHint: t("form.betSeconds.hint"),
    fixed: [],
  });
  const settings = settingFields();
  /** @type {HTMLDialogElement} */
  let dialog;

  function reflect() {
    game.reflect();
    password.element.hidden = settings.protected.element.hidden || !settings.protected.get();
  }

  function readPassword() {
    if (!settings.protected.get()) return start.settings.protected ? "" : undefined;
    if (password.get() || start.settings.protected) return password.get() || undefined;
    throw new Mistake(t("form.mistake.noPassword"), password.element);
  }

  async function submit() {
    const filled = {
      name: name.get().trim(),
      rules: game.readRules(settings.starting_stack),
      settings: { ...readAll(settings), ...game.readClocks() },
      password: readPassword(),
      bots: bots.get(),
    };
    if (filled.bots >= filled.settings.seats)
      throw new Mistake(t("form.mistake.noSeat"), bots.element);
    await save(filled);
    dialog.close();
  }

  writeAll(settings, start.settings);
  if (!isNew && session.table && !isOwner(session.table, session.me.id)) {
    const { stand_in, starting_stack, rebuy } = settings;
    const isLimited = !hasFullPowers(session.table, session.me.id);
    const withheld = isLimited ? [stand_in, starting_stack, rebuy, settings.protected] : [stand_in];
    for (const { element } of withheld) element.hidden = true;
  }
  reflect();

  const fields = dialogBody(
    name.element,
    game.kind,
    game.pace,
    grid("figures", [
      settings.starting_stack,
      ...game.limits,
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
    game.folds,
  );
  const content = form({ class: "dialog-form", oninput: reflect }, submit, (problem) => [
    fields,
    dialogActions(
      problem,
      game.edge,
      el(
        "button",
        { class: "button primary" },
        isNew ? t("form.submit.new") : t("form.submit.change"),
      ),
    ),
  ]);
  const title = isNew ? t("form.title.new") : t("form.title.change");
  return () => {
    const mayList = session.site.may_list || start.settings.listed;
    settings.listed.element.hidden = !mayList;
    if (!mayList) settings.listed.set(false);
    dialog = openDialog({ title, kind: "wide", staysOpen: true }, content);
  };
}
