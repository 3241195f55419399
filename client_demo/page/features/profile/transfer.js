/** Carries a player from one device to another with a code that works once. */

/** @import { Session } from "../../core/session.js" */

import { findInvitation, NO_INVITATION } from "../../core/invitation.js";
import { Refused } from "../../core/requests.js";
import { navigate } from "../../core/router.js";
import { counted, isolated } from "../../core/words.js";
import { dollars } from "../../text/money.js";
import { confirmed, dialogBody, openDialog } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { form, Mistake, textField } from "../../ui/forms.js";
import { showLoaded } from "../../ui/loading.js";
import { shareCard } from "../../ui/sharing.js";
import { toast, toastRefusal } from "../../ui/toast.js";

/** @param {Session} session */
export function openTransfer(session) {
  const body = dialogBody();
  openDialog({ title: "Play on another device" }, body);
  showLoaded(body, async () => {
    const transfer = await session.request("create_transfer_code");
    const minutes = counted(Math.round((transfer.expires_at - session.now()) / 60_000), "minute");
    return [
      el(
        "p",
        { class: "prose" },
        `Scan this with your other device. It works once, for ${minutes}. Whoever uses it plays as you, so keep it to yourself.`,
      ),
      shareCard(transfer, "Transfer"),
    ];
  });
}

/** @param {Session} session */
export function openTransferEntry(session) {
  const code = textField("Transfer code", {
    autofocus: true,
    autocapitalize: "characters",
    spellcheck: "false",
  });
  async function submit() {
    const found = findInvitation(code.get());
    if (!found) throw new Mistake(NO_INVITATION, code.element);
    if ("path" in found) await navigate(found.path);
    else if (await becomePlayer(session, found.transfer)) dialog.close();
  }
  const dialog = openDialog(
    { title: "Enter a transfer code" },
    dialogBody(
      el(
        "p",
        { class: "prose" },
        "On the device that has your player, press your name, then “Play on another device”.",
      ),
      form({ class: "one-line-form" }, submit, (problem) => [
        code.element,
        el("button", { class: "button primary" }, "Continue"),
        problem,
      ]),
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
 * @param {Session} session
 * @param {string} code
 */
export async function becomePlayer(session, code) {
  if ((await session.identity.hasPlayer()) && !(await mayReplacePlayer(session))) return false;
  try {
    await session.adopt(code);
  } catch (error) {
    const isWrong =
      error instanceof Refused && ["unknown_token", "bad_message"].includes(error.code);
    if (!isWrong) throw error;
    throw new Refused(
      error.code,
      "That transfer code is wrong, used or expired. Make a new one on your other device.",
    );
  }
  toast(`Welcome back, ${isolated(session.me.name)}.`, "success");
  return true;
}

/** @param {Session} session */
async function mayReplacePlayer(session) {
  session.probe();
  const { player, bankroll, seated_stack } = await session.request("get_profile");
  return confirmed({
    title: "Replace this device’s player?",
    text: `This device plays as ${isolated(player.name)}, with ${dollars(seated_stack ?? bankroll)}. That player and its chips are lost, unless another device has them too.`,
    yes: "Replace",
    no: "Keep my player",
    danger: true,
  });
}
