/** My player's id, a copy of all that the site keeps about me, and the end of it. */

/** @import { Session } from "../../core/session.js" */

import { Refused } from "../../core/requests.js";
import { pause } from "../../core/retry.js";
import { t } from "../../text/text.js";
import { menuRow } from "../../ui/buttons.js";
import { confirmed, dialogBody, openDialog } from "../../ui/dialog.js";
import { el, setText } from "../../ui/dom.js";
import { saveFile } from "../../ui/files.js";
import { labelled } from "../../ui/forms.js";
import { copyButton } from "../../ui/sharing.js";

const WAIT_MS = 1000;

/** @param {Session} session */
export function openMyData(session) {
  const id = el("input", { class: "input player-id", readonly: true, value: session.me.id });
  const progress = el("p", { class: "hint", role: "status" });

  async function download() {
    const player = session.me.id;
    /** @type {string[]} */
    const items = [];
    setText(progress, t("data.download.started"));
    try {
      for await (const page of pagesOfMyData(session, () => dialog.open)) {
        for (const item of page) items.push(JSON.stringify(item));
        setText(progress, t("data.download.progress", { count: items.length }));
      }
    } finally {
      setText(progress, "");
    }
    if (!dialog.open) return;
    saveFile(`holecard-${player}.json`, `[\n${items.join(",\n")}\n]\n`, "application/json");
    setText(progress, t("data.download.done", { count: items.length }));
  }

  async function deleteMe() {
    const isSure = await confirmed({
      title: t("data.delete.title", { name: session.me.name }),
      text: t("data.delete.text"),
      yes: t("data.delete.yes"),
      no: t("transfer.replace.no"),
      danger: true,
    });
    if (!isSure) return;
    await session.deleteMe();
  }

  const dialog = openDialog(
    { title: t("data.title") },
    dialogBody(
      el(
        "div",
        { class: "one-line-form" },
        labelled(t("data.id"), id),
        copyButton(id, t("data.id.copy"), t("data.id.copied")),
      ),
      el("p", { class: "hint" }, t("data.id.hint")),
      el(
        "div",
        { class: "menu-rows" },
        menuRow(
          { icon: "download", label: t("data.download"), hint: t("data.download.hint") },
          download,
        ),
        menuRow(
          { icon: "bin", label: t("data.delete"), hint: t("data.delete.hint"), danger: true },
          deleteMe,
        ),
      ),
      progress,
    ),
  );
}

/**
 * @param {Session} session
 * @param {() => boolean} isWanted
 */
async function* pagesOfMyData(session, isWanted) {
  /** @type {string | undefined} */
  let cursor;
  while (isWanted()) {
    try {
      const page = await session.request("get_my_data", { cursor });
      yield page.items;
      if (page.cursor === null) return;
      cursor = page.cursor;
    } catch (error) {
      if (!(error instanceof Refused) || error.code !== "rate_limited") throw error;
      await pause(error.retryAfter ?? WAIT_MS);
    }
  }
}
