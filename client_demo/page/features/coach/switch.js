/** Shows the coach while it is switched on and the room allows it. */

/** @import { Session } from "../../core/session.js" */

import { Lifetime } from "../../core/lifetime.js";
import { getPreference, onPreference } from "../../core/preferences.js";
import { t } from "../../text/text.js";
import { toast } from "../../ui/toast.js";
import { Coach } from "./coach.js";
import { followFelt } from "./count.js";

/**
 * Call it before the felt is mounted. The felt sends a move chosen ahead as soon as the turn
 * arrives, and the coach has to have asked by then.
 * @param {Session} session
 * @param {HTMLElement} felt
 * @returns {() => void} stops
 */
export function followCoachSwitch(session, felt) {
  const lifetime = new Lifetime();
  /** @type {Coach | null} */
  let coach = null;
  let state = "off";

  function review() {
    const wanted = getPreference("coach", false);
    const next = !wanted ? "off" : session.table?.settings.coach ? "on" : "forbidden";
    if (next === state) return;
    dismiss();
    state = next;
    if (state === "forbidden") toast(t("coach.forbidden"));
    if (state === "on") coach = new Coach(session, felt);
  }

  function dismiss() {
    state = "off";
    coach?.destroy();
    coach = null;
  }

  lifetime.add(
    dismiss,
    followFelt(session, felt),
    onPreference("coach", review),
    session.on("update", ({ events }) => coach?.update(events)),
    session.on("snapshot", ({ reason }) => {
      review();
      if (reason !== "changed") coach?.catchUp();
    }),
  );
  // The strip goes under the felt, so it waits until the caller has mounted that.
  queueMicrotask(review);
  return () => lifetime.end();
}
