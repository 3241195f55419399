/** A tournament's format, its progress and my place in it, in words. */

/** @import { Standing, Tournament } from "../../core/protocol.d.ts" */

import { limitsInWords, shownName } from "../../core/words.js";
import { listed } from "../../text/formats.js";
import { t } from "../../text/text.js";

const MOST_WINNERS_NAMED = 3;

/**
 * `1st`, `12th`
 * @param {number} rank
 */
export function ordinal(rank) {
  return t("tournament.ordinal", { rank });
}

/**
 * `3rd of 30`
 * @param {Tournament} tournament
 * @param {Standing} standing
 */
export function placeInWords({ entrants }, { rank }) {
  return t("tournament.place", { place: ordinal(rank), entrants });
}

/**
 * How far I am from the final, or where there is none ahead, from the lead.
 * @param {Tournament} tournament
 * @returns {string | null}
 */
export function gapInWords({ me, stage, final_line, standings: [first, second] }) {
  if (!me || stage === "over") return null;
  if (me.out) return t("tournament.gap.out");
  if (stage === "final" && !me.finalist) return null;
  if (stage === "qualifying" && final_line !== null) {
    if (me.finalist) return t("tournament.gap.inside");
    const gap = final_line - me.stack;
    return gap > 0 ? t("tournament.gap.toFinal", { gap }) : t("tournament.gap.onTheLine");
  }
  // A later page of the standings does not have the leaders.
  if (first?.rank !== 1 || !second) return null;
  if (me.rank > 1) return t("tournament.gap.toLead", { gap: first.stack - me.stack });
  const gap = me.stack - second.stack;
  return gap > 0 ? t("tournament.gap.ahead", { gap }) : t("tournament.gap.level");
}

/**
 * `["20 rounds", "A final of 10 rounds", "$1,000 each", "Bets $5 – $500"]`
 * @param {Tournament} tournament
 */
export function formatInWords({ rounds, final_rounds, minutes, settings, rules }) {
  return [
    t("tournament.format.rounds", { count: rounds }),
    ...(minutes ? [t("tournament.format.minutes", { count: minutes })] : []),
    final_rounds
      ? t("tournament.format.final", { count: final_rounds })
      : t("tournament.format.noFinal"),
    t("tournament.format.stack", { stack: settings.starting_stack }),
    t("tournament.format.limits", { limits: limitsInWords(rules) }),
  ];
}

/** @param {Tournament} tournament */
export function stageInWords({ stage, paused_at, ending, final_rounds }) {
  if (stage === "open" || stage === "over") return t(`tournament.stage.${stage}`);
  if (paused_at !== null) return t("tournament.stage.paused");
  if (ending) return t("tournament.stage.ending");
  return final_rounds ? t(`tournament.stage.${stage}`) : t("tournament.stage.playing");
}

/**
 * `Ana wins`
 * @param {Standing[]} standings from the top
 */
export function winnersInWords(standings) {
  const names = standings.filter(({ rank }) => rank === 1).map(({ player }) => shownName(player));
  if (!names.length) return t("tournament.winner.none");
  if (names.length > MOST_WINNERS_NAMED) return t("tournament.winner.many");
  return t("tournament.winner", { names: listed(names), count: names.length });
}

/**
 * `Table 3`, or `The final`
 * @param {Pick<Tournament, "tables" | "final_table">} tournament
 * @param {string} table
 */
export function tableName({ tables, final_table }, table) {
  if (table === final_table) return t("tournament.table.final");
  return t("tournament.table", { number: tables.indexOf(table) + 1 });
}
