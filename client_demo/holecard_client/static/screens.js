/** Fetches the code and the styles of the screen that an address names. */

/** @import { Route } from "./core/router.js" */
/** @import { Session } from "./core/session.js" */

import { loadStyles } from "./core/styles.js";

/** @typedef {(screen: HTMLElement, session: Session, route: Route) => () => void} OpenScreen */

const LOBBY_STYLES = ["lobby/lobby.css", "lobby/tables.css"];
const ROOM_STYLES = [
  "room/room.css",
  "room/panel.css",
  "table/styles/cloth.css",
  "table/styles/hands.css",
  "table/styles/seats.css",
  "table/styles/bar.css",
  "table/styles/controls.css",
];

/**
 * A browser learns of an import only once the importing file has arrived, a round trip for each
 * link of a chain. So the modules deep in a chain are asked for here, together with its head.
 * @param {Route} route
 * @returns {Promise<OpenScreen>}
 */
export function loadScreen({ table, query }) {
  return table ? loadRoom(query.has("tv")) : loadLobby();
}

/** @returns {Promise<OpenScreen>} */
async function loadLobby() {
  const [{ openLobby }] = await Promise.all([
    import("./lobby/lobby.js"),
    import("./lobby/hero.js"),
    import("./lobby/table-card.js"),
    ...LOBBY_STYLES.map(loadStyles),
  ]);
  // Fetched while the visitor reads, so that the table opens at once. Opening it reports a failure.
  loadRoom(false).catch(() => {});
  return openLobby;
}

/**
 * @param {boolean} onTv
 * @returns {Promise<OpenScreen>}
 */
async function loadRoom(onTv) {
  const [showTable, { openRoom }] = await Promise.all([
    onTv
      ? import("./room/tv-screen.js").then(({ showTvScreen }) => showTvScreen)
      : import("./room/table-screen.js").then(({ showTableScreen }) => showTableScreen),
    import("./room/room.js"),
    import("./table/scene/scene.js"),
    import("./table/scene/seat.js"),
    import("./table/controls/bar.js"),
    ...ROOM_STYLES.map(loadStyles),
  ]);
  return (screen, session, route) => openRoom(screen, session, route, showTable);
}
