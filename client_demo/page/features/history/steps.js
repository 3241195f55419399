/** Cuts a past round into the steps of a replay. No DOM, and no rules: the events have it all. */

/** @import { Event, TableView } from "../../core/protocol.d.ts" */
/** @import { PlayedRound, RoundWithEvents } from "../../core/past-rounds.js" */

import { applyEvent, CLEARED } from "../../core/view.js";
import { sumOf } from "../../table/bets.js";
import { narrate } from "../../table/narrator.js";
import { sentences } from "../../table/phrases.js";
import { t } from "../../text/text.js";
import { spelledOut } from "../hosting/presets.js";
import { partOf, sideStakeOf } from "./records.js";

/**
 * @typedef {object} Step
 * @property {Event[]} events those that lead to it from the step before
 * @property {TableView} table after them
 * @property {string} caption
 */

const TOLD = [
  "side_bet_settled",
  "offer_answered",
  "action_taken",
  "hole_revealed",
  "insurance_settled",
  "hand_settled",
];

/**
 * The table with the round's bets in their circles.
 * @param {PlayedRound} record
 * @param {TableView} now the table as it is today
 * @returns {TableView}
 */
export function openingTable(record, now) {
  const { seats: bets, round } = record;
  const rules = spelledOut(record.rules);
  const length = Math.max(now.seats.length, ...bets.map(({ seat }) => seat + 1));
  const seats = Array.from({ length }, (_, index) => {
    const played = bets.find(({ seat }) => seat === index);
    if (!played) return null;
    const { player: id, name, stack, bet, side_bets = {}, bot } = played;
    const own = bets.filter(({ player }) => player === id);
    const staked = sumOf(own.map((each) => each.bet + sideStakeOf(each)));
    const seated = { ...CLEARED, player: { id, name }, bot, sitting_out: false, leaving: false };
    return { ...seated, stack: stack - staked, bet, side_bets, ready: true };
  });
  const idle = { host: null, deadline: null, paused: false, queue: [], rotation: null };
  const undealt = { offers: [], turn: null, turns: [], dealer: { cards: [] } };
  return { ...now, ...idle, ...undealt, rules, round, seats, cards_left: null, phase: "betting" };
}

/**
 * The bets, the deal, the side bets, each decision, each of the dealer's cards, and the payout.
 * @param {RoundWithEvents} round
 * @param {TableView} now
 * @param {string} me
 */
export function stepsOf({ record, events }, now, me) {
  let table = openingTable(record, now);
  /** @type {Step[]} */
  const steps = [{ events: [], table, caption: t("narrator.betsIn") }];
  for (const [at, event] of events.entries()) {
    if (startsStep(event, events[at - 1], table)) {
      if (event.type === "action_taken") pointAt(steps[steps.length - 1], event);
      steps.push({ events: [], table, caption: "" });
    }
    table = applyEvent(table, event);
    const step = steps[steps.length - 1];
    step.events.push(event);
    step.table = table;
    if (isTold(event, table)) step.caption = sentences(step.caption, narrate(event, table, me));
  }
  const { backer } = partOf(record, me) ?? {};
  const last = steps[steps.length - 1];
  if (backer) last.caption = sentences(t("replay.behind", backer), last.caption);
  return steps;
}

/**
 * @param {Event} event
 * @param {Event | undefined} previous
 * @param {TableView} table before it
 */
function startsStep(event, previous, table) {
  if (event.type === "card_dealt") return event.seat === null && table.dealer.cards.length > 1;
  if (event.type === "side_bet_settled") {
    return previous?.type !== event.type || previous.seat !== event.seat;
  }
  if (event.type === "hand_settled" || event.type === "insurance_settled") {
    const dealerDrew = previous?.type === "card_dealt" && previous.seat === null;
    return dealerDrew || ["hole_revealed", "side_bet_settled"].includes(previous?.type ?? "");
  }
  return ["round_started", "offer_answered", "action_taken", "hole_revealed"].includes(event.type);
}

/**
 * Ends a step with the felt lighting the hand that decides next.
 * @param {Step} step
 * @param {{ seat: number, hand: number }} next
 */
function pointAt(step, { seat, hand }) {
  /** @type {Event} */
  const turn = {
    type: "turn_started",
    turn: 0,
    seat,
    hand,
    actions: [],
    waiting: [],
    deadline: null,
  };
  step.events.push(turn);
  step.table = applyEvent(step.table, turn);
}

/**
 * The cards that the deal gives to the seats are only shown.
 * @param {Event} event
 * @param {TableView} table after it
 */
function isTold(event, table) {
  if (event.type === "card_dealt") return event.seat === null || table.dealer.cards.length > 1;
  return TOLD.includes(event.type);
}
