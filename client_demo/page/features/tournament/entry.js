/** Entering: a name that the room can cheer, and one press. */

/** @import { TournamentWatch } from "../../core/tournament.js" */

import { hasPickedName, keepName, MAX_NAME } from "../../core/identity.js";
import { Refused } from "../../core/requests.js";
import { retryWhileLimited } from "../../core/retry.js";
import { t } from "../../text/text.js";
import { Mistake, oneLineForm, textField } from "../../ui/forms.js";
import { toast } from "../../ui/toast.js";

/**
 * @param {string} label
 * @param {string} value
 */
export function nameField(label, value) {
  return textField(label, { value, maxlength: MAX_NAME, enterkeyhint: "go" });
}

/** @param {TournamentWatch} watch */
export function entryForm(watch) {
  const { session } = watch;
  const field = nameField(t("player.name"), hasPickedName(session.me) ? session.me.name : "");

  async function enter() {
    const name = field.get().trim();
    if (!name) throw new Mistake(t("tournament.enter.noName"), field.element);
    if (name !== session.me.name) {
      await retryWhileLimited(() => session.request("set_name", { name }));
    }
    keepName(session.me);
    try {
      await watch.send("enter_tournament", { password: watch.password });
    } catch (error) {
      // Entry has closed, or I entered elsewhere. The form has gone, so it cannot say so.
      if (!(error instanceof Refused) || element.isConnected) throw error;
      toast(error.message, "error");
    }
  }

  const kind = watch.isOrganiser ? "" : "primary";
  const element = oneLineForm(field, t("tournament.enter"), enter, kind);
  return element;
}
