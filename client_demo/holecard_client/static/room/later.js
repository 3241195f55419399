/** Dialogs and lists that a first hand does not need. Each is fetched when first opened. */

import { isOutdated, serverAnswers } from "../core/edition.js";
import { loadStyles } from "../core/styles.js";
import { toast } from "../core/toast.js";

/**
 * @template Module
 * @template {unknown[]} Arguments
 * @param {() => Promise<Module>} load
 * @param {(module: Module) => (...given: Arguments) => unknown} opener
 */
function later(load, opener) {
  /** @param {Arguments} given */
  return async (...given) => {
    const module = await fetchModule(load);
    if (module) await opener(module)(...given);
  };
}

/**
 * Says why, if it cannot be had.
 * @template Module
 * @param {() => Promise<Module>} load
 */
async function fetchModule(load) {
  const [module] = await Promise.all([load().catch(() => null), loadStyles("room/dialogs.css")]);
  if (module) return module;
  await serverAnswers();
  if (isOutdated())
    toast("The server has been updated. This page reloads between hands, and then that will open.");
  else toast("That did not load. Check your connection, then reload the page.", "error");
  return null;
}

export const openLater = {
  chart: later(
    () => import("../odds/chart.js"),
    (module) => module.openChart,
  ),
  coach: later(
    () => import("../coach/settings.js"),
    (module) => module.openCoachSettings,
  ),
  doorway: () => fetchModule(() => import("./doorway.js")),
  help: later(
    () => import("./help.js"),
    (module) => module.openHelp,
  ),
  history: later(
    () => import("../history/history.js"),
    (module) => module.openHistory,
  ),
  hostControls: later(
    () => import("./host-controls.js"),
    (module) => module.openHostControls,
  ),
  hostLog: later(
    () => import("./host-log.js"),
    (module) => module.showHostLog,
  ),
  invite: later(
    () => import("./invite.js"),
    (module) => module.openInvite,
  ),
  ledger: later(
    () => import("./ledger.js"),
    (module) => module.openLedger,
  ),
  linkedRound: later(
    () => import("../history/history.js"),
    (module) => module.openLinkedRound,
  ),
  menu: later(
    () => import("./menu.js"),
    (module) => module.openMenu,
  ),
  newRoom: later(
    () => import("./room-form.js"),
    (module) => module.openNewRoomForm,
  ),
  people: later(
    () => import("./people.js"),
    (module) => module.listPeople,
  ),
  person: later(
    () => import("./person.js"),
    (module) => module.openPerson,
  ),
};
