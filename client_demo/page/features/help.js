/** How to play, written from the rules of this very table. */

/** @import { Rules, TableView, TournamentTable } from "../core/protocol.d.ts" */
/** @import { Session } from "../core/session.js" */

import { isAtOnce } from "../core/view.js";
import { sentences } from "../table/phrases.js";
import { t } from "../text/text.js";
import { openDialog, scrollingBody } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { showLoaded } from "../ui/loading.js";
import { cardValue } from "./figures.js";
import { oddsOf } from "./odds/lookup.js";
import { edgeMeter } from "./odds/meter.js";
import { payTables } from "./odds/side-bets.js";

const EXAMPLE_BET = 1000;

/** @param {Session} session */
export function openHelp(session) {
  const { table } = session;
  if (!table) return;
  const body = scrollingBody(
    el("p", { class: "prose" }, t("help.goal")),
    el(
      "div",
      { class: "card-values" },
      cardValue(["2C", "9D"], t("help.numbers"), t("help.numbers.value")),
      cardValue(["JS", "QH", "KC"], t("help.faces"), t("help.faces.value")),
      cardValue(["AS"], t("help.ace"), t("help.ace.value")),
    ),
    table.tournament && section(t("help.tournament"), tournamentRules(table.tournament)),
    edgeMeter(session, table.rules).element,
    section(t("help.moves"), moves(table.rules)),
    section(t("help.endings"), endings(table.rules)),
    section(t("help.table"), houseRules(table)),
    extras(session, table),
    section(t("help.keys"), otherKeys(table.rules), "keys-only"),
  );
  openDialog({ title: t("help.title"), kind: "wide" }, body);
}

/**
 * What this table has beyond one hand for each player in turn, if anything.
 * @param {Session} session
 * @param {TableView} table
 */
function extras(session, table) {
  const { rules } = table;
  const hasSideBets = rules.side_bets.length > 0;
  const entries = [
    rules.seats_per_player > 1 &&
      entry(t("help.seats"), t("help.seats.text", { most: rules.seats_per_player })),
    isAtOnce(table) && entry(t("help.atOnce"), t("help.atOnce.text")),
    rules.bet_behind &&
      entry(t("help.behind"), sentences(t("help.behind.text"), t("help.behind.matching"))),
    hasSideBets && entry(t("help.sideBets"), t("help.sideBets.text", { least: 100 })),
  ].filter((each) => each !== false);
  if (!entries.length) return null;
  const element = section(t("help.extras"), entries);
  if (hasSideBets) {
    const pays = element.appendChild(el("div"));
    showLoaded(pays, async () => payTables(await oddsOf(session, rules)));
  }
  return element;
}

/** @param {TournamentTable} tournament */
function tournamentRules({ stage, rounds: count }) {
  const isFinal = stage === "final";
  return [
    entry(t("help.tournament.aim"), t(`help.tournament.aim.${stage}`, { count })),
    entry(
      t("help.tournament.final"),
      t(isFinal ? "help.tournament.button" : "help.tournament.final.text"),
    ),
    entry(t("help.tournament.betting"), t("help.tournament.betting.text")),
  ];
}

/** @param {Rules} rules */
function moves(rules) {
  const afterSplit = rules.double_after_split ? "afterSplit" : "notAfterSplit";
  const allowed = t(
    `help.double.${rules.double_on}.${rules.max_hands > 1 ? afterSplit : "noSplit"}`,
  );
  return [
    entry(t("help.hit"), t("help.hit.text"), t("shortcut.hit")),
    entry(t("help.stand"), t("help.stand.text"), t("shortcut.stand")),
    entry(t("help.double"), sentences(t("help.double.text"), allowed), t("shortcut.double")),
    entry(t("help.split"), splitting(rules), t("shortcut.split")),
    entry(t("help.surrender"), t(`help.surrender.${rules.surrender}`), t("shortcut.surrender")),
    entry(t("help.insurance"), insuring(rules), `${t("shortcut.yes")} / ${t("shortcut.no")}`),
  ];
}

/** @param {Rules} rules */
function splitting({ max_hands: hands, split_tens, hit_split_aces, resplit_aces }) {
  if (hands === 1) return t("help.split.never");
  const again = resplit_aces && hands > 2 ? "resplit" : "noResplit";
  return sentences(
    t("help.split.text", { hands }),
    t(`help.split.tens.${split_tens}`),
    t(`help.split.aces.${hit_split_aces ? "playOn" : "oneCard"}.${again}`),
  );
}

/** @param {Rules} rules */
function insuring({ insurance, blackjack_pays }) {
  const hasEvenMoney = insurance !== "none" && blackjack_pays === "3:2";
  return sentences(t(`help.insurance.${insurance}`), hasEvenMoney && t("help.evenMoney"));
}

/** @param {Rules} rules */
function endings(rules) {
  const [pays, per] = rules.blackjack_pays.split(":").map(Number);
  const example = { pays, per, bet: EXAMPLE_BET, won: (EXAMPLE_BET * pays) / per };
  return [
    entry(t("help.blackjack"), t("help.blackjack.text", example)),
    entry(t("help.win"), t("help.win.text")),
    entry(t("help.push"), t("help.push.text")),
    entry(t("help.bust"), t("help.bust.text")),
  ];
}

/** @param {TableView} table */
function houseRules({ rules, settings, house, tournament }) {
  const dealer = sentences(
    t(rules.dealer_hits_soft_17 ? "help.dealer.hitsSoft17" : "help.dealer.standsOn17"),
    t("help.dealer.soft"),
    t(rules.peek ? "help.dealer.peek" : "help.dealer.noPeek"),
  );
  const shoe = rules.penetration
    ? sentences(
        t("help.shoe.atShare", {
          count: rules.decks,
          percent: Math.round(rules.penetration * 100),
        }),
        t("help.shoe.reading"),
        settings.coach && t("help.shoe.counting"),
      )
    : t("help.shoe.everyRound", { count: rules.decks });
  const { turn_seconds: count, rotate_rounds: rotation } = settings;
  const clock = count ? t("help.clock.timed", { count }) : t("help.clock.untimed");
  const chips = sentences(
    house
      ? t("help.chips.house")
      : t(tournament ? "help.chips.tournament" : "help.chips.room", {
          amount: settings.starting_stack,
        }),
    t(settings.rebuy ? "help.chips.rebuy" : "help.chips.noRebuy"),
    t("help.chips.playMoney"),
  );
  return [
    entry(t("help.bets"), t("help.bets.text", { least: rules.min_bet, most: rules.max_bet })),
    entry(t("help.dealer"), dealer),
    entry(t("help.shoe"), shoe),
    entry(
      t("help.clock"),
      sentences(clock, t(tournament ? "help.clock.missed.tournament" : "help.clock.missed")),
    ),
    entry(t("help.chips"), chips),
    ...(house || tournament ? [] : [entry(t("help.nights"), t("help.nights.text"))]),
    ...(rotation ? [entry(t("help.rotation"), t("help.rotation.text", { count: rotation }))] : []),
  ];
}

/** @param {Rules} rules */
function otherKeys(rules) {
  const arrows = sentences(
    (rules.side_bets.length > 0 || rules.seats_per_player > 1) && t("help.keys.circles.own"),
    rules.bet_behind && t("help.keys.circles.behind"),
  );
  return [
    entry(t("help.chips"), t("help.keys.chips.text"), "1–5"),
    ...(arrows ? [entry(t("help.keys.circles"), arrows, "← →")] : []),
    entry(t("help.keys.clear"), t("help.keys.clear.text"), t("shortcut.clear")),
    entry("×2", t("help.keys.twice.text"), t("shortcut.twice")),
    entry(t("help.keys.rebet"), t("help.keys.rebet.text"), t("shortcut.rebet")),
    entry(t("help.keys.deal"), t("help.keys.deal.text"), t("help.keys.enter")),
    entry(t("help.keys.help"), t("help.keys.help.text"), "?"),
  ];
}

/**
 * @param {string} term
 * @param {string} meaning
 * @param {string} [key] on the keyboard
 */
function entry(term, meaning, key) {
  const name = el("dt", null, term, " ", key && el("kbd", null, key));
  return el("div", null, name, el("dd", null, meaning));
}

/**
 * @param {string} title
 * @param {HTMLElement[]} entries
 */
function section(title, entries, kind = "") {
  const heading = el("h3", { class: "eyebrow" }, title);
  return el("section", { class: `help-section ${kind}` }, heading, el("dl", null, entries));
}
