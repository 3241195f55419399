/** What the lobby shows of the site itself: its name and its links. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { SiteView } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { whenChanged } from "../../core/changes.js";
import { t } from "../../text/text.js";
import { el, redraw, setText } from "../../ui/dom.js";
import { siteName } from "../../ui/title.js";

const LINKS = /** @type {const} */ (["contact", "terms", "privacy"]);
/** So many letters fit beside the account on a phone, at full size. */
const SHORT_NAME = 8;

/**
 * @param {Session} session
 * @param {Lifetime} lifetime
 * @param {(site: SiteView) => void} draw called at once, and then only for a change
 */
export function followSite(session, lifetime, draw) {
  const show = whenChanged(draw);
  const check = () => show(session.site);
  lifetime.add(session.on("profile", check));
  check();
}

/**
 * @param {Session} session
 * @param {Lifetime} lifetime
 */
export function brand(session, lifetime) {
  const name = el("bdi", null);
  const logo = el("img", { src: new URL("favicon.svg", import.meta.url).href, alt: "" });
  const mark = el("span", { class: "wordmark" }, logo, name);
  followSite(session, lifetime, () => {
    setText(name, siteName());
    mark.classList.toggle("long", siteName().length > SHORT_NAME);
  });
  return mark;
}

/**
 * @param {Session} session
 * @param {Lifetime} lifetime
 */
export function siteLinks(session, lifetime) {
  const links = el("p", { class: "site-links" });
  followSite(session, lifetime, (site) => {
    const given = LINKS.filter((link) => site[`${link}_url`]);
    // In a new tab, since the page may be in a frame.
    const target = { target: "_blank", rel: "noreferrer" };
    redraw(
      links,
      given.map((link) =>
        el("a", { href: site[`${link}_url`], ...target }, t(`lobby.link.${link}`)),
      ),
    );
  });
  return links;
}
