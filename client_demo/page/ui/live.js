/** Keeps part of the page in step with the table. */

/** @import { Children } from "./dom.js" */
/** @import { TableView } from "../core/protocol.d.ts" */
/** @import { Session } from "../core/session.js" */

import { whenChanged } from "../core/changes.js";
import { onHiding } from "../core/hidden.js";
import { dialogBody, openDialog } from "./dialog.js";
import { redraw } from "./dom.js";

/**
 * Draws now, and again whenever `facts` has another value. Drawing on every update would swap a
 * button for its twin between a press and its release.
 * @template Facts
 * @param {Session} session
 * @param {(table: TableView) => Facts} facts plain data
 * @param {(facts: Facts) => void} draw
 * @returns {() => void} stops
 */
export function follow(session, facts, draw) {
  const show = whenChanged(draw);
  const check = () => session.table && show(facts(session.table));
  const news = /** @type {const} */ (["snapshot", "update", "audience", "profile", "chat"]);
  const stops = news.map((name) => session.on(name, check)).concat(onHiding(check));
  check();
  return () => {
    for (const stop of stops) stop();
  };
}

/**
 * A dialog that follows the table, and closes when its facts are null.
 * @template Facts
 * @param {Session} session
 * @param {{ title: string, kind?: string }} options
 * @param {(table: TableView) => Facts | null} facts
 * @param {(facts: Facts, close: () => void) => Children} content
 */
export function openLiveDialog(session, options, facts, content) {
  const body = dialogBody();
  const dialog = openDialog(options, body);
  const close = () => dialog.close();
  const stop = follow(session, facts, (latest) =>
    latest ? redraw(body, content(latest, close)) : close(),
  );
  dialog.addEventListener("close", stop);
}
