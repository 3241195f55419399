/** The coach's switch, and my accuracy. */

/** @import { Session } from "../../core/session.js" */

import { getPreference, setPreference } from "../../core/preferences.js";
import { openOverTable } from "../../table/turn-call.js";
import { actionButton } from "../../ui/buttons.js";
import { dialogActions, dialogBody } from "../../ui/dialog.js";
import { el, setChildren } from "../../ui/dom.js";
import { switchField } from "../../ui/fields.js";
import { icon } from "../../ui/icons.js";
import { openChart } from "../odds/chart.js";
import { costInWords } from "./remarks.js";
import { accuracyOf, onTally, readTally, resetTally } from "./tally.js";

/** @param {Session} session */
export async function openCoachSettings(session) {
  if (!session.table) return;
  const { rules } = session.table;
  const wanted = switchField("Coach me", "Only you see it, and nobody is told");
  wanted.set(getPreference("coach", false));
  wanted.element.addEventListener("input", () => setPreference("coach", wanted.get()));
  const figures = el("dl", { class: "coach-tally", "aria-live": "polite" });

  function draw() {
    const tally = readTally();
    const lines = {
      Accuracy: accuracyOf(tally) ?? "–",
      "Best moves": `${tally.best} of ${tally.decisions}`,
      "Mistakes cost": costInWords(tally.cost),
    };
    setChildren(
      figures,
      Object.entries(lines).map(([name, figure]) =>
        el("div", null, el("dt", null, name), el("dd", null, figure)),
      ),
    );
  }

  draw();
  const dialog = openOverTable(
    session,
    { title: "Coach" },
    dialogBody(
      wanted.element,
      figures,
      el(
        "p",
        { class: "prose" },
        "On your turn it shows what each move wins or loses on average, for your cards and this table’s rules. It sees no hidden card, and does not count cards.",
      ),
      el(
        "p",
        { class: "hint" },
        "Insurance pays 2 to 1 but wins less than one time in three, so the coach always declines it, and even money too. Your answers to offers count towards your accuracy, and time-outs do not.",
      ),
    ),
    dialogActions(
      actionButton(null, resetTally, "Reset accuracy"),
      actionButton(null, () => openChart(session, rules), icon("chart"), "Chart"),
    ),
  );
  dialog.addEventListener("close", onTally(draw));
}
