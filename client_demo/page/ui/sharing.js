/** A code, its link and its QR code, with ways to pass them on that work on plain http. */

/** @import { Invite } from "../core/protocol.d.ts" */

import { isRandomCode } from "../core/invitation.js";
import { t, withElements } from "../text/text.js";
import { actionButton } from "./buttons.js";
import { el, svg } from "./dom.js";
import { icon } from "./icons.js";
import { toast } from "./toast.js";

const QUIET_ZONE = 3;

/**
 * @param {string[]} rows `1` for a dark module
 * @param {string} label
 */
export function qrCode(rows, label) {
  const size = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": label },
    svg("path", { d: runs.join("") }),
  );
}

/**
 * A random code is shown in two halves, which are easier to say. Copied, it is still one word.
 * @param {string} code
 */
export function groupedCode(code) {
  const half = code.length / 2;
  const groups = isRandomCode(code) ? [code.slice(0, half), code.slice(half)] : [code];
  return el(
    "strong",
    { class: "code", translate: "no" },
    groups.map((group) => el("span", null, group)),
  );
}

/**
 * @param {Pick<Invite, "code" | "link" | "qr">} shared
 * @param {"room" | "tournament" | "transfer"} kind
 */
export function shareCard({ code, link, qr }, kind) {
  const input = linkField(link, t(`invite.share.${kind}.link`));
  // Closing the system's share sheet rejects, and is no fault.
  const share = () => navigator.share({ url: link }).catch(() => {});
  return el(
    "div",
    { class: "share" },
    qrCode(qr, t(`invite.share.${kind}.qr`)),
    el(
      "p",
      null,
      el("span", { class: "eyebrow" }, t(`invite.share.${kind}.code`)),
      groupedCode(code),
    ),
    el(
      "div",
      { class: "share-link" },
      input,
      actionButton(
        { class: "button primary" },
        () => copyLink(input),
        icon("copy"),
        t("ui.copyLink"),
      ),
      "share" in navigator && actionButton(null, share, icon("share"), t("ui.share")),
    ),
    /^(localhost|127\.|\[::1\])/.test(new URL(link).hostname) &&
      el(
        "p",
        { class: "hint" },
        withElements("invite.localOnly", { option: el("code", null, "--lan") }),
      ),
  );
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {string} label
 * @param {string} done
 */
export function copyButton(input, label, done) {
  return actionButton(null, () => copy(input, done), icon("copy"), label);
}

/**
 * @param {string} link
 * @param {string} label
 */
export function linkField(link, label) {
  const input = el("input", { class: "input", readonly: true, value: link, "aria-label": label });
  input.addEventListener("focus", () => input.select());
  return input;
}

/** @param {HTMLInputElement} input */
export function copyLink(input) {
  return copy(input, t("ui.copyLink.done"));
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {string} done
 */
async function copy(input, done) {
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // Plain http has no clipboard object, but may still copy a selection.
    input.focus();
    input.setSelectionRange(0, input.value.length);
    if (!document.execCommand("copy")) return toast(t("ui.copy.selected"));
  }
  toast(done, "success");
}
