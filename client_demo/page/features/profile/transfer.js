/** Carries a player from one device to another with a code that works once, or with a key. */

/** @import { Session } from "../../core/session.js" */

import { hasPickedName } from "../../core/identity.js";
import { findInvitation } from "../../core/invitation.js";
import { getPreference } from "../../core/preferences.js";
import { findRecoveryKey } from "../../core/recovery-key.js";
import { Refused } from "../../core/requests.js";
import { navigate } from "../../core/router.js";
import { t } from "../../text/text.js";
import { confirmed, dialogBody, openDialog } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { Mistake, oneLineForm, textField } from "../../ui/forms.js";
import { showLoaded } from "../../ui/loading.js";
import { shareCard } from "../../ui/sharing.js";
import { toast, toastRefusal } from "../../ui/toast.js";

/** @param {Session} session */
export function openTransfer(session) {
  const body = dialogBody();
  openDialog({ title: t("transfer.send.title") }, body);
  showLoaded(body, async () => {
    const transfer = await session.request("create_transfer_code");
    const minutes = Math.round((transfer.expires_at - session.now()) / 60_000);
    return [
      el("p", { class: "prose" }, t("transfer.send.text", { count: minutes })),
      shareCard(transfer, "transfer"),
    ];
  });
}

/** @param {Session} session */
export function openTransferEntry(session) {
  const words = {
    title: t("transfer.enter.title"),
    text: t("transfer.enter.text"),
    label: t("transfer.enter.label"),
    mistake: t("lobby.code.notFound"),
  };
  openEntry(session, words, true);
}

/**
 * A box that takes a recovery key.
 * @param {Session} session
 * @param {{ title: string, text: string, label: string, mistake: string }} words
 * @param {boolean} takesCodes too, a transfer's or a room's
 */
export function openEntry(session, { title, text, label, mistake }, takesCodes) {
  const code = textField(label, {
    autofocus: true,
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
  });
  async function submit() {
    const key = findRecoveryKey(code.get());
    if (key) return (await recoverPlayer(session, key)) && dialog.close();
    const found = takesCodes && findInvitation(code.get());
    if (!found) throw new Mistake(mistake, code.element);
    if ("path" in found) await navigate(found.path);
    else if (await becomePlayer(session, found.transfer)) dialog.close();
  }
  const dialog = openDialog(
    { title },
    dialogBody(
      el("p", { class: "prose" }, text),
      oneLineForm(code, t("transfer.enter.submit"), submit),
    ),
  );
}

/**
 * For a transfer link that was just opened. It makes the first connection itself, so that a
 * device with no player of its own never gets a guest.
 * @param {Session} session
 * @param {string} code
 */
export function acceptTransfer(session, code) {
  return becomePlayer(session, code).catch(toastRefusal);
}

/**
 * A link can come from anyone, so it never replaces a player unasked.
 * @param {Session} session
 * @param {string} code
 */
export async function becomePlayer(session, code) {
  if ((await session.identity.hasPlayer()) && !(await mayReplacePlayer(session))) return false;
  try {
    await session.adopt({ transfer_code: code });
  } catch (error) {
    const isWrong =
      error instanceof Refused && ["unknown_token", "bad_message"].includes(error.code);
    if (!isWrong) throw error;
    throw new Refused(error.code, t("transfer.enter.wrong"));
  }
  toast(t("player.welcomeBack", { name: session.me.name }), "success");
  return true;
}

/**
 * @param {Session} session
 * @param {string} key
 */
export async function recoverPlayer(session, key) {
  const hasBeenAtATable = getPreference("seen", []).length > 0;
  const isSomebody = hasPickedName(session.me) || hasBeenAtATable;
  if (isSomebody && !(await mayReplacePlayer(session))) return false;
  await session.adopt({ recovery_key: key });
  toast(t("player.welcomeBack", { name: session.me.name }), "success");
  return true;
}

/** @param {Session} session */
async function mayReplacePlayer(session) {
  if (session.shutOut) return true;
  session.probe();
  const profile = await session.request("get_profile").catch((error) => {
    if (!session.shutOut) throw error;
  });
  if (!profile) return true;
  const { player, bankroll, seated_stack } = profile;
  return confirmed({
    title: t("transfer.replace.title"),
    text: t("transfer.replace.text", { name: player.name, bankroll: seated_stack ?? bankroll }),
    yes: t("transfer.replace.yes"),
    no: t("transfer.replace.no"),
    danger: true,
  });
}
