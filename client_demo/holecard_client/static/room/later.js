/** Dialogs and lists that a first hand does not need. Each is fetched when first opened. */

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
    const [module] = await Promise.all([load().catch(() => null), loadStyles("room/dialogs.css")]);
    if (module) await opener(module)(...given);
    else toast("That did not load. Check your connection, then reload the page.", "error");
  };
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
  invite: later(
    () => import("./invite.js"),
    (module) => module.openInvite,
  ),
  ledger: later(
    () => import("./ledger.js"),
    (module) => module.openLedger,
  ),
  linkedRound: later(
    () => import("../history/round.js"),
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
  replay: later(
    () => import("../history/replay.js"),
    (module) => module.openReplay,
  ),
  person: later(
    () => import("./person.js"),
    (module) => module.openPerson,
  ),
};
