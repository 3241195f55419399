/** What anyone can do about another person: stop seeing them, or tell the site's operator. */

/** @import { ChatLine, Player } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { hide, isHidden } from "../../core/hidden.js";
import { shownName } from "../../core/words.js";
import { t } from "../../text/text.js";
import { menuRow } from "../../ui/buttons.js";
import { dialogActions, dialogBody, openDialog } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { form, textField } from "../../ui/forms.js";
import { toast } from "../../ui/toast.js";

const MAX_NOTE = 280;

/**
 * @typedef {object} Place Where I came across them, if not simply at my table.
 * @property {ChatLine} [line]
 * @property {{ tournament: string }} [standings]
 */

/**
 * @param {Session} session
 * @param {Player} player
 * @param {Place} place
 * @param {() => void} close the dialog that has the rows
 */
export function anyoneRows(session, player, place, close) {
  /** @param {"chat" | "name"} part */
  function toggle(part) {
    const was = isHidden(player.id, part);
    const act = was ? "show" : "hide";
    const label = t(`hide.${act}.${part}`);
    return menuRow({ icon: was ? "eye" : "unseen", label, hint: t(`hide.${act}.hint`) }, () => {
      close();
      hide(player, { [part]: !was });
      toast(t(`hide.${act}.${part}.done`, { name: shownName(player) }), "success");
    });
  }
  return [
    session.site.chat && toggle("chat"),
    toggle("name"),
    menuRow({ icon: "flag", label: t("report.open"), hint: t("report.open.hint") }, () => {
      close();
      openReport(session, player, place);
    }),
  ];
}

/** @param {ChatLine} line */
export function quoted({ text }) {
  return el("blockquote", { class: "quoted", dir: "auto" }, text);
}

/**
 * @param {Session} session
 * @param {Player} player
 * @param {Place} place
 */
function openReport(session, player, { line, standings }) {
  const note = textField(t("report.note"), { maxlength: MAX_NOTE, enterkeyhint: "send" });
  async function send() {
    const about = { player: player.id, line: line?.id, note: note.get().trim() || undefined };
    await session.request("report_player", {
      ...about,
      ...(standings && { table: undefined, ...standings }),
    });
    dialog.close();
    toast(t("report.done"), "success");
  }
  const dialog = openDialog(
    { title: t("report.title", { name: shownName(player) }) },
    form({ class: "dialog-form" }, send, (problem) => [
      dialogBody(
        line && quoted(line),
        el("p", { class: "prose" }, t(line ? "report.text.line" : "report.text")),
        note.element,
      ),
      dialogActions(problem, el("button", { class: "button primary" }, t("report.send"))),
    ]),
  );
}
