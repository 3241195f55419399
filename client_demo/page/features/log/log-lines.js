/** Each event as a line of the log. */

/** @import { Event, HostAct, HostActed, Player, Rules, TableView } from "../../core/protocol.d.ts" */

import {
  cardName,
  displayName,
  isolated,
  limitsInWords,
  rulesInBrief,
  totalInWords,
} from "../../core/words.js";
import { dollars, signedDollars } from "../../text/money.js";

/**
 * @typedef {object} Line
 * @property {string} text
 * @property {"play" | "round" | "won" | "lost" | "room-news"} kind
 * @property {boolean} [urgent] I should hear of it even with the log shut
 */

const ACTIONS = {
  hit: "hits",
  stand: "stands",
  double: "doubles",
  split: "splits",
  surrender: "surrenders",
};
const OUTCOMES = {
  blackjack: "has blackjack",
  win: "wins",
  push: "pushes",
  lose: "loses",
  bust: "busts",
  surrender: "gives up half",
  even_money: "takes even money",
};
/** @type {Record<string, string>} */
const DEPARTURES = {
  idle: "lost the seat after ten idle minutes",
  made_room: "gave up its seat to a person",
};

/**
 * @param {Event} event
 * @param {{ before: TableView, after: TableView, me: string }} context
 * @returns {Line | null}
 */
export function logLine(event, { before, after, me }) {
  /** @param {Player} player */
  const named = (player) => isolated(displayName(after, player));
  const index = "seat" in event ? event.seat : null;
  const seat = index === null ? null : (after.seats[index] ?? before.seats[index]);
  const who = seat ? named(seat.player) : "Someone";
  /** @type {(text: string) => Line} */
  const play = (text) => ({ text, kind: "play" });
  /** @type {(text: string, urgent?: boolean) => Line} */
  const news = (text, urgent) => ({ text, kind: "room-news", urgent });
  /** @type {(text: string, net: number) => Line} */
  const result = (text, net) =>
    net ? { text: `${text}: ${signedDollars(net)}`, kind: net > 0 ? "won" : "lost" } : play(text);

  switch (event.type) {
    case "seat_taken":
      return news(`${who}${event.bot ? " (a bot)" : ""} sat down with ${dollars(event.stack)}.`);
    case "seat_left":
      return news(`${who} ${DEPARTURES[event.reason] ?? "left the table"}.`);
    case "seat_sat_out":
      return news(`${who} is sitting out.`);
    case "seat_came_back":
      return news(`${who} is back.`);
    case "seat_renamed":
      return news(`${named(before.seats[event.seat]?.player ?? event.player)} is now ${who}.`);
    case "chips_added":
      return event.reason === "rebuy"
        ? news(`${who} rebought for ${dollars(event.amount)}.`)
        : null;
    case "round_started":
      return { text: `Round ${event.round}`, kind: "round" };
    case "offer_answered":
      return event.insurance ? play(`${who} insures for ${dollars(event.insurance)}`) : null;
    case "insurance_settled":
      return result(`${who}’s insurance ${event.net > 0 ? "pays" : "loses"}`, event.net);
    case "action_taken": {
      const hand = seat?.hands[event.hand];
      const on =
        hand && event.action !== "split" ? ` on ${totalInWords(hand.total, hand.soft)}` : "";
      return play(`${who} ${ACTIONS[event.action]}${on}${event.auto ? " (automatic)" : ""}`);
    }
    case "hole_revealed":
      return play(
        `Dealer turns the ${cardName(event.card)}: ${totalInWords(event.total, event.soft)}`,
      );
    case "card_dealt": {
      if (event.seat !== null || after.dealer.cards.length <= 2) return null;
      const total =
        event.total > 21 ? `${event.total}, bust` : totalInWords(event.total, event.soft);
      return play(`Dealer draws the ${cardName(event.card)}: ${total}`);
    }
    case "hand_settled":
      return result(`${who} ${OUTCOMES[event.outcome]}`, event.net);
    case "shoe_retired":
      return after.rules.penetration > 0 ? play("The dealer shuffles a new shoe") : null;
    case "host_acted": {
      // New rules are named when they come into force.
      const isMinor = ["add_bot", "change_rules", "deal_now"].includes(event.action);
      const concernsMe = event.player ? event.player.id === me : !isMinor;
      return news(hostActInWords(event, named), concernsMe && event.host.id !== me);
    }
    case "host_changed":
      if (event.reason === "handed_over") return null;
      return news(
        `${named(event.host)} is ${event.reason === "returned" ? "back, and the host again" : "the host while the last one is away"}.`,
        event.host.id === me || event.previous === me,
      );
    default:
      return null;
  }
}

/**
 * @param {HostActed | HostAct} act
 * @param {(player: Player) => string} named
 */
export function hostActInWords(act, named) {
  const { host, action, player, amount } = act;
  const [who, whom] = [named(host), player ? named(player) : "someone"];
  const sum = dollars(Math.abs(amount ?? 0));
  /** @type {Record<string, string>} */
  const sentences = {
    pause: `${who} paused the game.`,
    resume: `${who} resumed the game.`,
    change_rules: `${who} changed the rules.`,
    change_settings: `${who} changed the room’s settings.`,
    grant: `${who} gave ${whom} ${sum}.`,
    take_back: `${who} took ${sum} back from ${whom}.`,
    deal_now: `${who} dealt without waiting any longer.`,
    sit_out: `${who} sat ${whom} out.`,
    shuffle: `${who} called for a new shoe.`,
    remove: `${who} removed ${whom}.`,
    ban: `${who} banned ${whom}.`,
    unban: `${who} lifted the ban on ${whom}.`,
    mute: `${who} muted ${whom}.`,
    unmute: `${who} unmuted ${whom}.`,
    lock: `${who} locked the room.`,
    unlock: `${who} unlocked the room.`,
    hand_over: `${who} made ${whom} the host.`,
    add_bot: `${who} added a bot.`,
    close: "at" in act ? `${who} closed the room.` : `${who} is closing the room.`,
  };
  return sentences[action] ?? `${who} changed the room.`;
}

/**
 * What to say when a host's change comes into force, so that nobody bets by the old rules.
 * @param {Rules} before
 * @param {Rules} after
 */
export function newRulesLine(before, after) {
  const old = everyRule(before);
  const changed = everyRule(after).filter((phrase) => !old.includes(phrase));
  return changed.length ? `New rules: ${changed.join(" · ")}` : null;
}

/** @param {Rules} rules */
function everyRule(rules) {
  const dealt = Math.round(rules.penetration * 100);
  return [
    `Bets ${limitsInWords(rules)}`,
    ...rulesInBrief(rules),
    ...(rules.peek ? ["Dealer checks for blackjack"] : []),
    ...(rules.double_on === "any" ? ["Double on any two cards"] : []),
    dealt ? `Shuffled once ${dealt}% is dealt` : "Shuffled every round",
    rules.double_after_split ? "Double after a split" : "No double after a split",
    rules.max_hands > 1 ? `Split to ${rules.max_hands} hands` : "No splitting",
    { any: "Split any tens", same_rank: "Split tens of one rank only", never: "No splitting tens" }[
      rules.split_tens
    ],
    rules.resplit_aces ? "Aces can be split again" : "Aces are split once",
    rules.hit_split_aces ? "Split aces can be hit" : "Split aces get one card",
    {
      none: "No insurance",
      half: "Insurance is half the bet",
      up_to_half: "Insurance up to half the bet",
    }[rules.insurance],
  ];
}
