/** The banner that says when the server is out of reach. */

/** @import { Session } from "../core/session.js" */

import { seatOf } from "../core/view.js";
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
    const hopeless = session.trouble === "origin" || session.trouble === "outdated";
    const retry = () => (hopeless ? location.reload() : session.probe());
    setChildren(
      banner,
      text !== "" &&
        el(
          "p",
          null,
          hopeless ? icon("alert") : el("span", { class: "spinner" }),
          el("span", null, text),
          session.status === "offline" &&
            el("button", { onclick: retry }, hopeless ? "Reload" : "Retry"),
        ),
    );
  });
}

/** @param {Session} session */
function describe({ status, trouble, table, me }) {
  const held = table && seatOf(table, me.id) ? " Your seat is held." : "";
  if (status === "unavailable" || trouble === "store")
    return `The server cannot save play just now.${held}`;
  if (status !== "offline") return "";
  switch (trouble) {
    case "origin":
      return "The server does not accept this address. Whoever runs it can set --public-url.";
    case "outdated":
      return "The server has been updated.";
    case "crowded":
      return `The server is busy. Trying again…${held}`;
    case "restarting":
      return `The server is restarting…${held}`;
    default:
      return me.id ? `Reconnecting…${held}` : "Cannot reach the server. Trying again…";
  }
}
