/** A tournament's screens load when one is opened, so that a first hand does not wait for them. */

/** @import { openTournament } from "./tournament.js" */

import { t } from "../../text/text.js";
import { el } from "../../ui/dom.js";
import { showNotice, toLobby } from "../../ui/notice.js";

/** @type {typeof openTournament} */
export function loadTournament(screen, session, route) {
  let isWanted = true;
  let close = () => {};
  showNotice(screen, { title: t("tournament.finding") }, toLobby("quiet"));
  import("./tournament.js").then(
    (module) => {
      if (isWanted) close = module.openTournament(screen, session, route);
    },
    () => {
      // A browser remembers that an import failed, and a new release has other files.
      const reload = { class: "button primary", onclick: () => location.reload() };
      const again = el("button", reload, t("connection.reload"));
      if (isWanted) showNotice(screen, { icon: "alert", title: t("tournament.failed") }, again);
    },
  );
  return () => {
    isWanted = false;
    close();
  };
}
