/** How to play, written from the rules of this very table. */

/** @import { Rules, TableView } from "../core/protocol.d.ts" */
/** @import { Session } from "../core/session.js" */

import { counted } from "../core/words.js";
import { dollars } from "../text/money.js";
import { cardElement } from "../ui/art/cards.js";
import { dialogBody, openDialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { edgeMeter } from "./odds/meter.js";

/** @typedef {[term: string, meaning: string, key?: string]} Entry */

const EXAMPLE_BET = 1000;

/** @param {Session} session */
export function openHelp(session) {
  const { table } = session;
  if (!table) return;
  const body = dialogBody(
    el(
      "p",
      { class: "prose lead" },
      "Finish closer to 21 than the dealer, without going over. You play against the dealer only, never against each other.",
    ),
    el(
      "div",
      { class: "card-values" },
      cardValue(["2C", "9D"], "2 to 10", "Their number"),
      cardValue(["JS", "QH", "KC"], "J, Q, K", "10 each"),
      cardValue(["AS"], "Ace", "11, or 1 if 11 would bust"),
    ),
    edgeMeter(session, table.rules).element,
    section("Your moves", moves(table.rules)),
    section("How a hand ends", endings(table.rules)),
    section("At this table", houseRules(table)),
    section(
      "Other keys",
      [
        ["Chips", "Add a chip to your bet, smallest to largest.", "1–5"],
        ["Clear", "Take your bet back.", "C"],
        ["×2", "Make your bet twice as large.", "X"],
        ["Rebet", "Bet the same as last round.", "B"],
        ["Deal", "Make your bet final.", "Enter"],
        ["Help", "Open this page.", "?"],
      ],
      "keys-only",
    ),
  );
  body.tabIndex = 0;
  openDialog({ title: "How to play", kind: "wide" }, body);
}

/**
 * @param {Rules} rules
 * @returns {Entry[]}
 */
function moves(rules) {
  const doubleOn = {
    any: "any two cards",
    "9-11": "two cards that total 9, 10 or 11",
    "10-11": "two cards that total 10 or 11",
  }[rules.double_on];
  const afterSplit =
    rules.max_hands === 1
      ? ""
      : rules.double_after_split
        ? ", also after a split"
        : ", but not after a split";
  const surrender = {
    none: "Not allowed at this table.",
    late: "As your first move, give the hand up and get half your bet back. The dealer checks for blackjack first.",
    early:
      "As your first move, give the hand up and get half your bet back, even against a blackjack.",
  }[rules.surrender];
  return [
    ["Hit", "Take another card. Any 21 stands by itself.", "H"],
    ["Stand", "Keep what you have.", "S"],
    [
      "Double",
      `Double your bet and take exactly one more card. Allowed on ${doubleOn}${afterSplit}.`,
      "D",
    ],
    ["Split", splitting(rules), "P"],
    ["Surrender", surrender, "R"],
    ["Insurance", insuring(rules), "Y / N"],
  ];
}

/** @param {Rules} rules */
function splitting(rules) {
  if (rules.max_hands === 1) return "Not allowed at this table.";
  const tens = {
    any: "Any two ten-value cards are a pair.",
    same_rank: "Ten-value cards must be of the same rank.",
    never: "Ten-value cards may not be split.",
  }[rules.split_tens];
  const aces = rules.hit_split_aces ? "play on like any hand" : "get one card each";
  const again = rules.resplit_aces && rules.max_hands > 2 ? "may" : "may not";
  return `Turn a pair into two hands, each with your bet, up to ${rules.max_hands} hands. ${tens} Split aces ${aces}, and ${again} be split again.`;
}

/** @param {Rules} rules */
function insuring({ insurance, blackjack_pays }) {
  if (insurance === "none") return "Not offered at this table.";
  const evenMoney =
    blackjack_pays === "3:2"
      ? " If you hold blackjack, you may take even money instead: a sure 1 to 1."
      : "";
  return `When the dealer shows an ace, bet ${insurance === "half" ? "half" : "up to half"} your wager that it is a blackjack. It pays 2 to 1.${evenMoney}`;
}

/**
 * @param {Rules} rules
 * @returns {Entry[]}
 */
function endings(rules) {
  const [pays, per] = rules.blackjack_pays.split(":").map(Number);
  const example = `${dollars(EXAMPLE_BET)} wins ${dollars((EXAMPLE_BET * pays) / per)}`;
  return [
    [
      "Blackjack",
      `An ace and a ten-value card as your first two. It pays ${pays} to ${per}: ${example}. After a split it is a plain 21.`,
    ],
    ["Win", "Your total is higher, or the dealer busts. It pays 1 to 1."],
    ["Push", "The totals are equal. Your bet comes back."],
    ["Bust", "You go over 21 and lose at once, whatever the dealer does."],
  ];
}

/**
 * @param {TableView} table
 * @returns {Entry[]}
 */
function houseRules({ rules, settings, house }) {
  const peek = rules.peek
    ? "Under an ace or a ten, the dealer checks for blackjack before anyone plays."
    : "The dealer does not check for blackjack, and one that turns up takes doubles and splits too.";
  const shuffle = rules.penetration
    ? `once ${Math.round(rules.penetration * 100)}% is dealt`
    : "after every round";
  const clock = settings.turn_seconds
    ? `${counted(settings.turn_seconds, "second")} a turn; then your hand stands, or an offer is declined.`
    : "No timer, though a hand left for ten minutes stands.";
  const chips = house
    ? "You play from your bankroll, which follows you between house tables."
    : `This room deals its own: ${dollars(settings.starting_stack)} each.`;
  return [
    [
      "Bets",
      `${dollars(rules.min_bet)} to ${dollars(rules.max_bet)}. Press chips to bet, press the circle to take one back, then Deal.`,
    ],
    [
      "Dealer",
      `Draws to 16 and ${rules.dealer_hits_soft_17 ? "hits a soft 17" : "stands on every 17"}. A hand is soft while its ace counts 11, and shows as 7/17. ${peek}`,
    ],
    ["Shoe", `${counted(rules.decks, "deck")}, shuffled ${shuffle}.`],
    ["Clock", `${clock} Miss two in a row and you sit out until you press Come back.`],
    [
      "Chips",
      `${chips} ${settings.rebuy ? "If you run out, you can rebuy." : "There are no rebuys."} It is all play money.`,
    ],
  ];
}

/**
 * @param {string[]} cards
 * @param {string} name
 * @param {string} value
 */
function cardValue(cards, name, value) {
  const fan = el(
    "div",
    { class: "value-cards", "aria-hidden": true },
    cards.map((card) => cardElement(card)),
  );
  return el("div", null, fan, el("strong", null, name), el("small", null, value));
}

/**
 * @param {string} title
 * @param {Entry[]} entries
 * @param {string} [kind]
 */
function section(title, entries, kind = "") {
  const rows = entries.map(([term, meaning, key]) =>
    el(
      "div",
      null,
      el("dt", null, term, " ", key && el("kbd", null, key)),
      el("dd", null, meaning),
    ),
  );
  return el(
    "section",
    { class: `help-section ${kind}` },
    el("h3", { class: "eyebrow" }, title),
    el("dl", null, rows),
  );
}
