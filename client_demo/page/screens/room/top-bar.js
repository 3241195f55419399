/** The bar over the table: where I am, and the way to everything that is not the game. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { ChatLine } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */
/** @import { IconName } from "../../ui/icons.js" */
/** @import { Panel } from "./panel.js" */

import { isHosting } from "../../core/powers.js";
import { getPreference, onPreference, setPreference } from "../../core/preferences.js";
import { LOBBY, navigate } from "../../core/router.js";
import { limitsInWords } from "../../core/words.js";
import { openInvite } from "../../features/invite.js";
import { placeName } from "../../text/names.js";
import { t } from "../../text/text.js";
import { actionButton, iconButton } from "../../ui/buttons.js";
import { el, setChildren, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { follow } from "../../ui/live.js";
import { setTitle } from "../../ui/title.js";
import { openHelp, openHostControls } from "../on-demand.js";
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
  const { element: flashed, flash } = createFlash();
  const host = labelledButton(
    "crown",
    t("room.host"),
    () => openHostControls(session, () => panel.show("people")),
    "roomy",
  );

  lifetime.add(
    follow(
      session,
      (table) => ({
        title: placeName(table.name),
        limits: limitsInWords(table.rules),
        code: table.house ? null : table.id,
        hosting: isHosting(table, session.me.id),
        watching: session.audience.count,
        status: table.hosting.closing
          ? t("room.lastRound")
          : table.hosting.locked
            ? t("room.locked")
            : null,
      }),
      ({ title, limits, code, hosting, watching, status }) => {
        setChildren(name, el("bdi", null, title));
        setTitle(title);
        host.hidden = !hosting;
        setChildren(
          details,
          status && el("span", { class: "bar-status" }, status),
          el("span", null, limits),
          code && el("span", { class: "roomy" }, t("room.code", { code })),
          watching > 0 &&
            el(
              "span",
              null,
              icon("eye"),
              el("span", { "aria-hidden": true }, watching),
              el("span", { class: "visually-hidden" }, t("room.watching", { count: watching })),
            ),
        );
      },
    ),
  );

  return {
    element: el(
      "header",
      { class: "room-bar" },
      iconButton("back", t("room.back"), () => navigate(LOBBY)),
      el("div", { class: "bar-title" }, name, flashed, details),
      host,
      labelledButton("invite", t("room.invite"), () => openInvite(session)),
      soundButton(lifetime),
      iconButton("help", t("menu.help"), () => openHelp(session), {
        class: "icon-button roomy",
      }),
      panel.toggle,
      iconButton("menu", t("menu.title"), () => openMenu(session, panel)),
    ),
    focus: () => name.focus(),
    flash,
  };
}

/** Shows a line of chat for a moment, where it covers no card. */
export function createFlash() {
  const element = el("p", { class: "bar-flash", role: "status" });
  let timer = 0;
  /** @param {ChatLine} line */
  function flash({ player, text }) {
    setChildren(element, el("bdi", null, player.name), ": ", text);
    clearTimeout(timer);
    timer = setTimeout(() => setText(element, ""), FLASH_MS);
  }
  return { element, flash };
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} act
 * @param {string} [kind]
 */
export function labelledButton(name, label, act, kind = "") {
  const attributes = { class: `icon-button labelled ${kind}`, "aria-label": label };
  return actionButton(attributes, act, icon(name), el("span", { class: "roomy" }, label));
}

/** @param {Lifetime} lifetime */
export function soundButton(lifetime) {
  const toggle = () => setPreference("muted", !getPreference("muted", false));
  const button = iconButton("sound", t("room.soundOff"), toggle, { class: "icon-button roomy" });
  const draw = () => {
    const muted = getPreference("muted", false);
    button.setAttribute("aria-pressed", String(muted));
    setChildren(button, icon(muted ? "muted" : "sound"));
  };
  draw();
  lifetime.add(onPreference("muted", draw));
  return button;
}
