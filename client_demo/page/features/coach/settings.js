/** The coach's switch, and my accuracy. */

/** @import { Session } from "../../core/session.js" */

import { getPreference, setPreference } from "../../core/preferences.js";
import { openOverTable } from "../../table/turn-call.js";
import { t } from "../../text/text.js";
import { actionButton, menuRow } from "../../ui/buttons.js";
import { dialogActions, dialogBody } from "../../ui/dialog.js";
import { el, setChildren } from "../../ui/dom.js";
import { switchField } from "../../ui/fields.js";
import { icon } from "../../ui/icons.js";
import { namedFigure } from "../figures.js";
import { openChart } from "../odds/chart.js";
import { openCounting } from "./counting.js";
import { costInWords } from "./remarks.js";
import { accuracyOf, onTally, readTally, resetTally } from "./tally.js";

/** @param {Session} session */
export function openCoachSettings(session) {
  if (!session.table) return;
  const { rules } = session.table;
  const wanted = switchField(t("coach.switch"), t("coach.switch.hint"));
  wanted.set(getPreference("coach", false));
  wanted.element.addEventListener("input", () => setPreference("coach", wanted.get()));
  const figures = el("dl", { class: "coach-tally", "aria-live": "polite" });

  function draw() {
    const tally = readTally();
    setChildren(
      figures,
      namedFigure(t("coach.tally.accuracy"), accuracyOf(tally) ?? "–"),
      namedFigure(
        t("coach.tally.best"),
        t("coach.tally.best.value", { best: tally.best, all: tally.decisions }),
      ),
      namedFigure(t("coach.tally.cost"), costInWords(tally.cost)),
    );
  }

  draw();
  const dialog = openOverTable(
    session,
    { title: t("coach.title") },
    dialogBody(
      wanted.element,
      figures,
      menuRow({ icon: "eye", label: t("count.practise"), hint: t("count.practise.hint") }, () => {
        dialog.close();
        openCounting(session);
      }),
      el("p", { class: "prose" }, t("coach.about")),
      el("p", { class: "hint" }, t("coach.about.offers")),
      rules.side_bets.length > 0 && el("p", { class: "hint" }, t("coach.about.sideBets")),
    ),
    dialogActions(
      actionButton(null, resetTally, t("coach.tally.reset")),
      actionButton(null, () => openChart(session, rules), icon("chart"), t("odds.chart.open")),
    ),
  );
  dialog.addEventListener("close", onTally(draw));
}
