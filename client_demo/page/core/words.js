/** Cards, totals, people and rules as a dealer would say them. */

/** @import { Player, Rules, SideBet, SideResult, TableView } from "./protocol.d.ts" */

import { listed } from "../text/formats.js";
import { playerName } from "../text/names.js";
import { t } from "../text/text.js";
import { isHidden } from "./hidden.js";

/**
 * `ace of spades`, `10 of hearts`.
 * @param {string | null} card null is the hole card
 */
export function cardName(card) {
  if (!card) return t("card.faceDown");
  const [rank, suit] = /** @type {["A", "S"]} */ ([...card]);
  // The ranks 2 to 9 are not listed, and so are shown as they are.
  return t(`card.name.${suit}`, { rank: t(`card.rank.${rank}`) });
}

/**
 * `soft 17`, `20`.
 * @param {number} total
 * @param {boolean} soft
 */
export function totalInWords(total, soft) {
  return soft && total < 21 ? t("hand.soft", { total }) : String(total);
}

/**
 * `Perfect Pairs`
 * @param {SideBet} kind
 */
export function sideBetName(kind) {
  return t(`sideBet.name.${kind}`);
}

/**
 * `Coloured pair`
 * @param {SideResult} result
 */
export function sideResultName(result) {
  return t(`sideBet.result.${result}`);
}

/**
 * Their name, unless I have hidden it.
 * @param {Player} player
 */
export function shownName({ id, name }) {
  return isHidden(id, "name") ? t("hide.mask", { mark: markOf(id) }) : playerName(name);
}

/** @param {string} id */
function markOf(id) {
  return id.slice(-3).toUpperCase();
}

/**
 * The name, with a mark from the id where someone else at the table has the same one.
 * @param {TableView} table
 * @param {Player} player
 * @param {Player[]} [others] people who are there without a seat or a place in the queue
 */
export function displayName(table, player, others = []) {
  const present = [...table.seats.flatMap((seat) => seat?.player ?? []), ...table.queue, ...others];
  return nameAmong(present, player);
}

/**
 * @param {Player[]} present
 * @param {Player} player
 */
export function nameAmong(present, player) {
  return namesAmong(present)(player);
}

/**
 * For naming many people, since it reads through those present only once.
 * @param {Player[]} present
 * @returns {(player: Player) => string}
 */
export function namesAmong(present) {
  /** @type {Map<string, string | null>} Each name's only owner, or null where it has several. */
  const owners = new Map();
  for (const { id, name } of present) {
    const key = looksLike(name);
    owners.set(key, owners.has(key) && owners.get(key) !== id ? null : id);
  }
  return ({ id, name }) => {
    if (isHidden(id, "name")) return shownName({ id, name });
    const owner = owners.get(looksLike(name));
    return owner === undefined || owner === id
      ? playerName(name)
      : `${playerName(name)} #${markOf(id)}`;
  };
}

/** @param {string} name */
export function looksLike(name) {
  return name
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .toLowerCase();
}

/**
 * A label for each rule.
 * @param {Rules} rules
 */
export function rulesInWords(rules) {
  const bets = t("rule.bets", { least: rules.min_bet, most: rules.max_bet });
  const percent = Math.round(rules.penetration * 100);
  const [hands, totals] = [rules.max_hands, rules.double_on.replace("-", "–")];
  const sideBets = listed(rules.side_bets.map(sideBetName));
  return {
    min_bet: bets,
    max_bet: bets,
    blackjack_pays: t("rule.blackjackPays", { ratio: rules.blackjack_pays }),
    decks: t("rule.decks", { count: rules.decks }),
    dealer_hits_soft_17: t(rules.dealer_hits_soft_17 ? "rule.hitsSoft17" : "rule.standsOnSoft17"),
    surrender: t(`rule.surrender.${rules.surrender}`),
    peek: t(rules.peek ? "rule.peek" : "rule.noPeek"),
    double_on: t(rules.double_on === "any" ? "rule.doubleOnAny" : "rule.doubleOn", { totals }),
    penetration: t(percent ? "rule.shuffledAt" : "rule.shuffledEveryRound", { percent }),
    double_after_split: t(
      rules.double_after_split ? "rule.doubleAfterSplit" : "rule.noDoubleAfterSplit",
    ),
    max_hands: t(hands > 1 ? "rule.splitTo" : "rule.noSplitting", { hands }),
    split_tens: t(`rule.splitTens.${rules.split_tens}`),
    resplit_aces: t(rules.resplit_aces ? "rule.resplitAces" : "rule.noResplitAces"),
    hit_split_aces: t(rules.hit_split_aces ? "rule.hitSplitAces" : "rule.noHitSplitAces"),
    insurance: t(`rule.insurance.${rules.insurance}`),
    side_bets: t(sideBets ? "rule.option.sideBets" : "rule.option.noSideBets", { sideBets }),
    seats_per_player: t("rule.option.seats", { count: rules.seats_per_player }),
    bet_behind: t(rules.bet_behind ? "rule.option.betBehind" : "rule.option.noBetBehind"),
    turns: t(`rule.option.turns.${rules.turns}`),
  };
}

/**
 * `["Blackjack pays 3:2", "6 decks", "Dealer hits soft 17", "Late surrender"]`
 * @param {Rules} rules
 */
export function rulesInBrief(rules) {
  const words = rulesInWords(rules);
  return [
    words.blackjack_pays,
    words.decks,
    words.dealer_hits_soft_17,
    words.surrender,
    ...(rules.peek ? [] : [words.peek]),
    ...(rules.double_on === "any" ? [] : [words.double_on]),
  ];
}

/**
 * `$1 – $500`
 * @param {Rules} rules
 */
export function limitsInWords(rules) {
  return t("rule.limits", { least: rules.min_bet, most: rules.max_bet });
}
