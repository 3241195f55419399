/** Puts each event into words. The screen reader, the log and the replay choose which to tell. */

/** @import { CardDealt, Event, HostAct, HostActed, Player, SeatView, SideBet, TableView } from "../core/protocol.d.ts" */

import { isExtra } from "../core/seats.js";
import { seatOf, seatsOf } from "../core/view.js";
import { cardName, displayName, sideBetName, sideResultName, totalInWords } from "../core/words.js";
import { listed } from "../text/formats.js";
import { knownKey, t } from "../text/text.js";
import { atSeat, resultLine, rotationLine, sentences, sideBetLine } from "./phrases.js";
import { dealerTotal, outcomeName, playedBy } from "./results.js";

/**
 * My own play is told in the second person. News of the room names everyone.
 * @param {Event} event
 * @param {TableView} table after it
 * @param {string} me
 * @param {TableView} before it, for the name of someone who leaves or is renamed
 * @returns {string | null} null where there is nothing to tell
 */
export function narrate(event, table, me, before = table) {
  /** @param {Player} player */
  const named = (player) => displayName(table, player);
  const index = "seat" in event ? event.seat : null;
  const seat = index === null ? null : (table.seats[index] ?? before.seats[index]);
  if (seat && index !== null) {
    const voice = seat.player.id === me ? "you" : "other";
    const name = named(seat.player);
    const line = ofTournament(event, table, seat, name) ?? ofPlay(event, seat, voice, name);
    if (line) return atSeat(table, index, line);
    const others = seatsOf(table, seat.player.id).filter((other) => other !== index);
    if (others.length && (event.type === "seat_taken" || event.type === "seat_left")) {
      const key = knownKey(`narrator.extraSeat.${"reason" in event ? event.reason : "taken"}`);
      return key && t(key, { name, seat: index + 1 });
    }
    // What happens to a player comes once for each of their seats, and is told once.
    if (isExtra(table, index) && event.type !== "chips_added") return null;
    if (event.type !== "seat_renamed") return ofPlayer(event, voice, name);
    const former = named(before.seats[event.seat]?.player ?? event.player);
    return t("narrator.renamed", { former, name });
  }
  switch (event.type) {
    case "betting_opened":
      return t("narrator.betsOpen", { round: event.round });
    case "round_started":
      return t("narrator.round", { round: event.round });
    case "card_dealt": {
      if (!event.card) return null;
      if (table.dealer.cards.length === 1) return t("narrator.dealer.shows", drawn(event));
      return t(event.total > 21 ? "narrator.dealer.busts" : "narrator.dealer.draws", drawn(event));
    }
    case "hole_revealed": {
      const { blackjack } = dealerTotal(table);
      return t(blackjack ? "narrator.dealer.blackjack" : "narrator.dealer.turns", drawn(event));
    }
    case "round_ended": {
      const [own, played] = [seatOf(table, me), playedBy(table, me)];
      if (!own || !played) return null;
      return sentences(resultLine(played), t("table.youHave", { amount: own.stack }));
    }
    case "rotation_changed":
      // It changes every round, and is news only when it is near.
      return event.rotation?.rounds === 1 ? rotationLine(table, me) : null;
    case "tournament_changed": {
      const { over, button, bettor } = event.tournament;
      if (over) return t("tournament.felt.over");
      const first = bettor === button && table.seats[button ?? -1]?.player;
      if (!first) return null;
      const voice = first.id === me ? "you" : "other";
      return t(`tournament.narrator.button.${voice}`, { name: named(first) });
    }
    case "night_ended": {
      const { number, winners } = event.night;
      const names = listed(winners.map(named));
      if (!names) return t("narrator.nightEnded", { number });
      return t("narrator.nightWon", { number, names, count: winners.length });
    }
    case "deadline_changed":
      return event.paused ? t("narrator.paused") : null;
    case "shoe_retired":
      return table.rules.penetration > 0 ? t("narrator.newShoe") : null;
    case "host_acted":
      return narrateHostAct(event, named);
    case "host_changed": {
      // A hand-over is told as the host's act.
      if (event.reason === "handed_over") return null;
      const key = event.reason === "returned" ? "narrator.hostReturned" : "narrator.hostStandsIn";
      return t(key, { name: named(event.host) });
    }
    default:
      return null;
  }
}

/**
 * @param {HostActed | HostAct} act as it happens, or from the server's record
 * @param {(player: Player) => string} named
 */
export function narrateHostAct(act, named) {
  const name = named(act.host);
  if (act.action === "close" && "at" in act) return t("narrator.hostClosed", { name });
  return t(knownKey(`narrator.host.${act.action}`) ?? "narrator.hostActed", {
    name,
    player: act.player ? named(act.player) : t("narrator.someone"),
    amount: Math.abs(act.amount ?? 0),
  });
}

/**
 * @param {Event} event
 * @param {TableView} table
 * @param {SeatView} seat
 * @param {string} name
 */
function ofTournament(event, { tournament }, seat, name) {
  if (!tournament) return null;
  if (event.type === "seat_sat_out") return t("tournament.narrator.absent", { name });
  // In the final, the others' bets are what there is to know.
  const isTold = event.type === "seat_ready" && tournament.stage === "final";
  return isTold ? t("tournament.narrator.bet", { name, amount: seat.bet }) : null;
}

/**
 * @param {Event} event
 * @param {"you" | "other"} voice
 * @param {string} name
 */
function ofPlayer(event, voice, name) {
  switch (event.type) {
    case "seat_taken":
      return t(event.bot ? "narrator.botSatDown" : "narrator.satDown", {
        name,
        stack: event.stack,
      });
    case "seat_left":
      return t(knownKey(`narrator.left.${event.reason}`) ?? "narrator.left", { name });
    case "seat_sat_out":
      return t("narrator.satOut", { name });
    case "seat_came_back":
      return t("narrator.cameBack", { name });
    case "chips_added": {
      const { amount, stack, reason } = event;
      if (reason === "rebuy") return t(`narrator.rebought.${voice}`, { name, amount, stack });
      if (voice !== "you") return null;
      return t(reason === "new_night" ? "narrator.newNight" : "narrator.yourStack", { stack });
    }
    default:
      return null;
  }
}

/**
 * @param {Event} event
 * @param {SeatView} seat
 * @param {"you" | "other"} voice
 * @param {string} name
 */
function ofPlay(event, seat, voice, name) {
  switch (event.type) {
    case "bet_placed": {
      if (voice !== "you") return null;
      const sides = /** @type {[SideBet, number][]} */ (Object.entries(seat.side_bets));
      return sentences(
        t("narrator.yourBet", { amount: event.amount }),
        ...sides.map(([kind, amount]) => t("narrator.sideBet", { bet: sideBetName(kind), amount })),
      );
    }
    case "side_bet_settled": {
      if (voice === "you") return sideBetLine(event.kind, event);
      const params = { name, bet: sideBetName(event.kind), net: event.net };
      return event.result
        ? t("narrator.sideBet.won", { ...params, result: sideResultName(event.result) })
        : t("narrator.sideBet.lost", params);
    }
    case "card_dealt": {
      const params = { ...drawn(event), name, hand: event.hand + 1 };
      if (seat.hands.length > 1) return t(`narrator.splitCard.${voice}`, params);
      const isFirst = seat.hands[event.hand].cards.length === 1;
      return t(isFirst ? `narrator.firstCard.${voice}` : `narrator.card.${voice}`, params);
    }
    case "offer_answered":
      if (event.insurance) return t(`narrator.insured.${voice}`, { name, amount: event.insurance });
      // Even money and a surrender are told as the hand's result.
      return event.even_money || event.surrender ? null : t(`narrator.declined.${voice}`, { name });
    case "action_taken": {
      const { total, soft } = seat.hands[event.hand];
      const key = knownKey(`narrator.acted.${voice}.${event.action}`) ?? `narrator.acted.${voice}`;
      const params = { name, action: event.action, total: totalInWords(total, soft) };
      const cause = seat.leaving ? "narrator.automatic" : "narrator.outOfTime";
      return sentences(t(key, params), event.auto && t(cause));
    }
    case "insurance_settled": {
      const fate = event.net > 0 ? "won" : "lost";
      return t(`narrator.insurance.${voice}.${fate}`, { name, net: event.net });
    }
    case "hand_settled": {
      const { outcome, net } = event;
      const key = knownKey(`narrator.settled.${voice}.${outcome}`) ?? `narrator.settled.${voice}`;
      return t(key, { name, net, outcome: outcomeName(outcome) });
    }
    default:
      return null;
  }
}

/** @param {Pick<CardDealt, "card" | "total" | "soft">} event */
function drawn({ card, total, soft }) {
  return { card: cardName(card), total: totalInWords(total, soft) };
}
