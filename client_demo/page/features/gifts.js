/** A host gives chips, and takes a gift back. */

/** @import { LedgerRow } from "../core/protocol.d.ts" */
/** @import { Session } from "../core/session.js" */

import { seatsHeld } from "../core/seats.js";
import { t } from "../text/text.js";
import { dialogBody, openDialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { dollarsField, LARGEST_STAKE } from "../ui/fields.js";
import { Mistake, oneLineForm } from "../ui/forms.js";
import { toast } from "../ui/toast.js";

/**
 * @param {Session} session
 * @param {string} player
 * @param {string} name
 * @param {() => void} done
 */
export function giveForm(session, player, name, done) {
  const amount = dollarsField(t("people.give.amount"));
  amount.set(session.table?.settings.starting_stack ?? 0);
  async function give() {
    const cents = amount.get();
    await session.request("grant_chips", { player, amount: cents });
    const { table } = session;
    const inHand =
      table &&
      table.phase !== "settled" &&
      seatsHeld(table, player).some(({ hands }) => hands.length);
    done();
    toast(
      t(inHand ? "people.give.afterRound" : "people.give.done", { name, amount: cents }),
      "success",
    );
  }
  return oneLineForm(amount, t("people.give"), give);
}

/**
 * @param {Session} session
 * @param {LedgerRow} row
 * @param {string} name
 */
export function openGive(session, { player }, name) {
  const dialog = openDialog(
    { title: t("ledger.give.to", { name }) },
    dialogBody(giveForm(session, player.id, name, () => dialog.close())),
  );
}

/**
 * @param {Session} session
 * @param {LedgerRow} row
 * @param {string} name
 */
export function openTakeBack(session, { player, granted, stack }, name) {
  const amount = dollarsField(t("ledger.takeBack.amount"));
  // A grant is whole dollars, and a stack need not be.
  const most = Math.min(granted, stack - (stack % 100));
  amount.set(Math.min(most, LARGEST_STAKE));
  async function take() {
    if (amount.get() > most)
      throw new Mistake(t("ledger.takeBack.tooMuch", { most }), amount.element);
    await session.request("take_back_chips", { player: player.id, amount: amount.get() });
    dialog.close();
  }
  const dialog = openDialog(
    { title: t("ledger.takeBack.title") },
    dialogBody(
      el("p", { class: "prose" }, t("ledger.takeBack.facts", { name, granted, stack })),
      oneLineForm(amount, t("ledger.takeBack"), take),
    ),
  );
}
