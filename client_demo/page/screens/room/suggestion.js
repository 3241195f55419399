/** One suggestion at a time, over the dealer's empty place: company, or a name of my own. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { TableView } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { hasPickedName, keepName } from "../../core/identity.js";
import { isHosting } from "../../core/powers.js";
import { onPreference } from "../../core/preferences.js";
import { openProfile } from "../../features/profile/profile.js";
import { BOTS_FOR_COMPANY, playWithBots } from "../../features/quick-start.js";
import { t, withElements } from "../../text/text.js";
import { actionButton, iconButton } from "../../ui/buttons.js";
import { el, redraw } from "../../ui/dom.js";
import { follow } from "../../ui/live.js";

/**
 * @param {Session} session
 * @param {HTMLElement} felt
 * @param {Lifetime} lifetime
 * @param {() => void} passFocus for when the button that has the focus goes
 */
export function createSuggestion(session, felt, lifetime, passFocus) {
  const element = el("div", { class: "suggestion" });
  let declinedBots = false;
  let stop = () => {};

  /** @param {TableView} table */
  function choose(table) {
    const seats = table.seats.filter((seat) => seat !== null);
    const alone = seats.length > 0 && seats.every(({ player }) => player.id === session.me.id);
    // Whoever has played on alone has answered.
    declinedBots ||= alone && table.phase !== "betting";
    if (table.phase !== "betting" || table.paused) return null;
    const mayHaveBots = session.site.may_host || table.host === session.me.id;
    if (alone && mayHaveBots && !declinedBots && table.seats.includes(null)) return { name: null };
    const amongPeople = seats.some(({ player, bot }) => !bot && player.id !== session.me.id);
    return amongPeople && !hasPickedName(session.me) ? { name: session.me.name } : null;
  }

  async function addBots() {
    const table = session.table;
    if (!table || !isHosting(table, session.me.id)) return playWithBots(session);
    const count = Math.min(BOTS_FOR_COMPANY, table.seats.filter((seat) => !seat).length);
    await Promise.all(Array.from({ length: count }, () => session.request("add_bot")));
  }

  function declineBots() {
    declinedBots = true;
    restart();
  }

  /** @param {ReturnType<typeof choose>} offer */
  function draw(offer) {
    const hadFocus = element.contains(document.activeElement);
    if (!offer) redraw(element);
    else if (offer.name === null) {
      redraw(
        element,
        el("span", null, t("room.suggest.bots")),
        actionButton(null, addBots, t("lobby.playWithBots")),
        iconButton("close", t("room.suggest.bots.decline"), declineBots),
      );
    } else {
      redraw(
        element,
        el("span", null, withElements("room.suggest.name", { name: el("bdi", null, offer.name) })),
        actionButton({ "data-key": "name" }, () => openProfile(session), t("player.pickName")),
        iconButton("close", t("room.suggest.name.decline"), () => keepName(session.me)),
      );
    }
    if (hadFocus && !element.contains(document.activeElement)) passFocus();
  }

  function restart() {
    stop();
    stop = follow(session, choose, draw);
  }

  // The felt runs behind the table, and may still be showing the dealer's last hand.
  lifetime.listen(felt, "shown", ({ detail }) => {
    element.hidden = detail.table.phase !== "betting";
  });
  lifetime.add(
    session.on(
      "snapshot",
      ({ reason }) => reason === "changed" || element.removeAttribute("hidden"),
    ),
    onPreference("named", restart),
    () => stop(),
  );
  restart();
  return element;
}
