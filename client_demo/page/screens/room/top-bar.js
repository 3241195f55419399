/** The bar over the table: where I am, and the way to everything that is not the game. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { ChatLine } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */
/** @import { Panel } from "./panel.js" */

import { getPreference, onPreference, setPreference } from "../../core/preferences.js";
import { navigate } from "../../core/router.js";
import { limitsInWords } from "../../core/words.js";
import { openHelp } from "../../features/help.js";
import { openHostControls } from "../../features/hosting/host-controls.js";
import { openInvite } from "../../features/invite.js";
import { actionButton, iconButton } from "../../ui/buttons.js";
import { el, setChildren, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { follow } from "../../ui/live.js";
import { setTitle } from "../../ui/title.js";
import { openMenu } from "./menu.js";

const FLASH_MS = 5000;

/**
 * @param {Session} session
 * @param {Panel} panel
 * @param {Lifetime} lifetime
 */
export function createTopBar(session, panel, lifetime) {
  const name = el("h1", { tabindex: -1 });
  const details = el("p", { class: "bar-details" });
  const flashed = el("p", { class: "bar-flash", role: "status" });
  const host = labelledButton(
    "crown",
    "Host",
    () => openHostControls(session, () => panel.show("People")),
    "roomy",
  );
  let flashTimer = 0;

  lifetime.add(
    follow(
      session,
      (table) => ({
        title: table.name,
        limits: limitsInWords(table.rules),
        code: table.house ? null : table.id,
        hosting: table.host === session.me.id,
        watching: session.audience.count,
        status: table.hosting.closing ? "Last round" : table.hosting.locked ? "Locked" : null,
      }),
      ({ title, limits, code, hosting, watching, status }) => {
        setChildren(name, el("bdi", null, title));
        setTitle(title);
        host.hidden = !hosting;
        setChildren(
          details,
          status && el("span", { class: "bar-status" }, status),
          el("span", null, limits),
          code && el("span", { class: "roomy" }, `Room ${code}`),
          watching > 0 &&
            el(
              "span",
              null,
              icon("eye"),
              watching,
              el("span", { class: "visually-hidden" }, " watching"),
            ),
        );
      },
    ),
  );

  return {
    element: el(
      "header",
      { class: "room-bar" },
      iconButton("back", "Back to the lobby", () => navigate("/")),
      el("div", { class: "bar-title" }, name, flashed, details),
      host,
      labelledButton("invite", "Invite", () => openInvite(session)),
      soundButton(lifetime),
      iconButton("help", "How to play", () => openHelp(session), {
        class: "icon-button roomy",
      }),
      panel.toggle,
      iconButton("menu", "Menu", () => openMenu(session, panel)),
    ),
    focus: () => name.focus(),
    /**
     * Shows a line of chat for a moment, where it covers no card.
     * @param {ChatLine} line
     */
    flash({ player, text }) {
      setChildren(flashed, el("bdi", null, player.name), ": ", text);
      clearTimeout(flashTimer);
      flashTimer = setTimeout(() => setText(flashed, ""), FLASH_MS);
    },
  };
}

/**
 * @param {"crown" | "invite"} name
 * @param {string} label
 * @param {() => unknown} act
 * @param {string} [kind]
 */
function labelledButton(name, label, act, kind = "") {
  const attributes = { class: `icon-button labelled ${kind}`, "aria-label": label };
  return actionButton(attributes, act, icon(name), el("span", { class: "roomy" }, label));
}

/** @param {Lifetime} lifetime */
function soundButton(lifetime) {
  const toggle = () => setPreference("muted", !getPreference("muted", false));
  const button = iconButton("sound", "Sound off", toggle, { class: "icon-button roomy" });
  const draw = () => {
    const muted = getPreference("muted", false);
    button.setAttribute("aria-pressed", String(muted));
    setChildren(button, icon(muted ? "muted" : "sound"));
  };
  draw();
  lifetime.add(onPreference("muted", draw));
  return button;
}
