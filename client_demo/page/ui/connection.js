/** The banner that says when the server is out of reach. */

/** @import { Session } from "../core/session.js" */

import { seatOf } from "../core/view.js";
import { t } from "../text/text.js";
import { el, setChildren } from "./dom.js";
import { icon } from "./icons.js";

/** @param {Session} session */
export function showConnection(session) {
  const banner = el("div", { class: "connection", role: "status" });
  document.body.append(banner);
  let said = "";
  session.on("status", () => {
    const text = describe(session);
    if (text === said) return;
    said = text;
    const mustReload = needsReload(session.trouble);
    const retry = () => (mustReload ? location.reload() : session.probe());
    setChildren(
      banner,
      text !== "" &&
        el(
          "p",
          null,
          mustReload ? icon("alert") : el("span", { class: "spinner" }),
          el("span", null, text),
          session.status === "offline" &&
            el(
              "button",
              { onclick: retry },
              mustReload ? t("connection.reload") : t("connection.retry"),
            ),
        ),
    );
  });
}

/** @param {Session} session */
function describe({ status, trouble, table, me, shutOut }) {
  if (shutOut) return "";
  const cause = status === "unavailable" ? "store" : trouble;
  if (status !== "offline" && cause !== "store") return "";
  if (!cause && !me.id) return t("connection.connecting");
  const text = cause ? t(`connection.trouble.${cause}`) : t("connection.reconnecting");
  const isHeld = table && seatOf(table, me.id) && !needsReload(cause);
  return isHeld ? `${text} ${t("connection.seatHeld")}` : text;
}

/** @param {Session["trouble"]} trouble */
function needsReload(trouble) {
  return trouble === "origin" || trouble === "outdated";
}
