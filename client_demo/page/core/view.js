/** A snapshot with the later events applied equals a later snapshot. Nothing is changed in place. */

/** @import { Event, HandView, SeatView, TableView } from "./protocol.d.ts" */

/** @type {Omit<SeatView, "player" | "stack" | "bot" | "sitting_out" | "leaving">} */
export const CLEARED = {
  bet: 0,
  ready: false,
  insurance: 0,
  insurance_net: null,
  hands: [],
  waiting_actions: [],
  side_bets: {},
  side_results: {},
};

/**
 * @param {TableView} table
 * @param {Event} event
 * @returns {TableView} the same table, for an event that changes nothing or is not known
 */
export function applyEvent(table, event) {
  switch (event.type) {
    case "seat_taken": {
      const { player, stack, bot } = event;
      const seat = { ...CLEARED, player, stack, bot, sitting_out: false, leaving: false };
      return changeSeat(withSeat(table, event.seat, seat), event.seat, { stack });
    }
    case "seat_left":
      return withSeat(table, event.seat, null);
    case "seat_leaving":
      return changeSeat(table, event.seat, { leaving: true });
    case "seat_sat_out":
      return changeSeat(table, event.seat, { sitting_out: true });
    case "seat_came_back":
      return changeSeat(table, event.seat, { sitting_out: false, leaving: false });
    case "seat_renamed":
      return changeSeat(table, event.seat, { player: event.player });
    case "chips_added":
      return changeSeat(table, event.seat, { stack: event.stack });
    case "betting_opened":
      return {
        ...table,
        round: event.round,
        commitment: event.commitment,
        phase: "betting",
        dealer: { cards: [] },
        seats: table.seats.map((seat) => seat && { ...seat, ...CLEARED }),
        offers: [],
        turn: null,
        turns: [],
        cards_left: event.cards_left ?? null,
      };
    case "bet_placed":
      return changeSeat(table, event.seat, {
        bet: event.amount,
        side_bets: event.side_bets ?? {},
        stack: event.stack,
        sitting_out: false,
      });
    case "seat_ready":
      return { ...changeSeat(table, event.seat, { ready: true }), deadline: event.deadline };
    case "seat_not_ready":
      return changeSeat(table, event.seat, { ready: false });
    case "round_started": {
      /** @type {TableView} */
      const started = { ...table, phase: "playing" };
      return event.bets.reduce(
        (next, { seat, amount, side_bets = {} }) =>
          changeSeat(next, seat, { hands: [emptyHand(amount)], side_bets }),
        started,
      );
    }
    case "card_dealt": {
      const { seat, card, total, soft } = event;
      const drawn = { ...table, cards_left: table.cards_left && table.cards_left - 1 };
      if (seat === null) return { ...drawn, dealer: { cards: [...table.dealer.cards, card] } };
      return changeHand(drawn, seat, event.hand, ({ cards }) => ({
        cards: card ? [...cards, card] : cards,
        total,
        soft,
      }));
    }
    case "side_bet_settled": {
      const { seat, kind, result, net, stack } = event;
      const side_results = { ...table.seats[seat]?.side_results, [kind]: { result, net } };
      return changeSeat(table, seat, { side_results, stack });
    }
    case "offers_opened":
      return { ...table, phase: "offers", deadline: event.deadline, offers: event.offers };
    case "offer_answered":
      return {
        ...changeSeat(table, event.seat, { insurance: event.insurance, stack: event.stack }),
        offers: table.offers.filter((offer) => offer.seat !== event.seat),
      };
    case "insurance_settled":
      return changeSeat(table, event.seat, {
        insurance: 0,
        insurance_net: event.net,
        stack: event.stack,
      });
    case "turn_started": {
      const { turn, seat, hand, actions, deadline, waiting = [] } = event;
      const opened = { turn, seat, hand, actions };
      const turns = [...turnsBut(table, seat), { ...opened, deadline }];
      /** @type {TableView} */
      const started = {
        ...table,
        phase: "playing",
        turns: turns.sort((a, b) => a.seat - b.seat),
        turn: isAtOnce(table) ? null : opened,
        deadline: isAtOnce(table) ? null : deadline,
      };
      return [...waiting, { seat, actions: [] }].reduce(
        (next, each) => changeSeat(next, each.seat, { waiting_actions: each.actions }),
        started,
      );
    }
    case "action_taken": {
      const acted = changeHand(table, event.seat, event.hand, ({ doubled }) => ({
        wager: event.wager,
        doubled: doubled || event.action === "double",
      }));
      const turns = turnsBut(table, event.seat);
      return { ...changeSeat(acted, event.seat, { stack: event.stack }), turn: null, turns };
    }
    case "hand_split":
      return changeSeat(table, event.seat, { hands: event.hands });
    case "deadline_changed": {
      const { deadline, paused } = event;
      const turns = table.turns.map((turn) => (isAtOnce(table) ? turn : { ...turn, deadline }));
      return { ...table, deadline, paused, turns };
    }
    case "turns_restarted":
      return { ...table, turns: event.turns };
    case "hole_revealed":
      return { ...table, dealer: { cards: table.dealer.cards.map((card) => card ?? event.card) } };
    case "hand_settled": {
      const { outcome, wager, net } = event;
      const settled = changeHand(table, event.seat, event.hand, () => ({ outcome, wager, net }));
      return changeSeat(settled, event.seat, { stack: event.stack });
    }
    case "round_ended": {
      /** @type {TableView} */
      const ended = { ...table, phase: "settled" };
      return event.results.reduce(
        (next, { seat, stack }) => changeSeat(next, seat, { stack }),
        ended,
      );
    }
    case "shoe_retired":
      return { ...table, cards_left: null };
    case "rotation_changed":
      return { ...table, rotation: event.rotation };
    case "tournament_changed":
      return { ...table, tournament: event.tournament };
    case "queue_changed":
      return { ...table, queue: event.queue };
    case "host_changed":
      return { ...table, host: event.host.id };
    case "hosting_changed":
      return { ...table, hosting: event.hosting };
    case "table_changed": {
      const { name, rules, settings } = event;
      const seats = Array.from(
        { length: settings.seats },
        (_, index) => table.seats[index] ?? null,
      );
      return { ...table, name, rules, settings, seats };
    }
    default:
      return table;
  }
}

/**
 * The player's own seat, which is their lowest.
 * @param {TableView} table
 * @param {string | undefined} playerId
 */
export function seatOf(table, playerId) {
  return table.seats.find((seat) => seat && seat.player.id === playerId) ?? null;
}

/**
 * The numbers of all of a player's seats, the lowest first.
 * @param {TableView} table
 * @param {string | null | undefined} playerId
 */
export function seatsOf(table, playerId) {
  return table.seats.flatMap((seat, index) => (seat && seat.player.id === playerId ? index : []));
}

/**
 * The player's open decision. Their seats go in order, so they have one at most.
 * @param {TableView} table
 * @param {string | null | undefined} playerId
 */
export function turnOf({ turns, seats }, playerId) {
  return turns.find(({ seat }) => seats[seat]?.player.id === playerId) ?? null;
}

/**
 * False for a seat in a final whose turn to bet it is not.
 * @param {TableView} table
 * @param {number} seat
 */
export function mayBet({ tournament }, seat) {
  return tournament?.stage !== "final" || tournament.bettor === seat;
}

/** @param {TableView} table */
export function isAtOnce(table) {
  return table.rules.turns === "at_once";
}

/**
 * The seats that the table waits for: to deal, to answer an offer or to act.
 * @param {TableView} table
 */
export function awaitedSeats({ phase, seats, offers, turns, tournament }) {
  const taken = seats.filter((seat) => seat !== null);
  if (phase !== "betting") return [...turns, ...offers].flatMap(({ seat }) => seats[seat] ?? []);
  if (tournament?.over) return [];
  if (tournament?.stage === "final") {
    return taken.filter((seat) => seat === seats[tournament.bettor ?? -1] && !seat.ready);
  }
  // Until a person is ready, nobody is kept waiting. A tournament's clock runs from the start.
  if (!tournament && !taken.some((seat) => seat.ready && !seat.bot)) return [];
  return taken.filter((seat) => !seat.ready && !seat.sitting_out);
}

/**
 * @param {TableView} table
 * @param {number} seat
 */
function turnsBut(table, seat) {
  return table.turns.filter((turn) => turn.seat !== seat);
}

/**
 * @param {number} wager
 * @returns {HandView}
 */
function emptyHand(wager) {
  return { cards: [], wager, total: 0, soft: false, outcome: null, doubled: false, net: null };
}

/**
 * @param {TableView} table
 * @param {number} index
 * @param {SeatView | null} seat
 * @returns {TableView}
 */
function withSeat(table, index, seat) {
  return { ...table, seats: table.seats.map((other, at) => (at === index ? seat : other)) };
}

/**
 * A player has one stack, so a new one holds for all of their seats.
 * @param {TableView} table
 * @param {number} index
 * @param {Partial<SeatView>} changes
 */
function changeSeat(table, index, changes) {
  const seat = table.seats[index];
  if (!seat) return table;
  const { stack } = changes;
  const seats = table.seats.map((other) => {
    if (other === seat) return { ...seat, ...changes };
    return stack !== undefined && other?.player.id === seat.player.id ? { ...other, stack } : other;
  });
  return { ...table, seats };
}

/**
 * @param {TableView} table
 * @param {number} seat
 * @param {number} index
 * @param {(hand: HandView) => Partial<HandView>} change
 */
function changeHand(table, seat, index, change) {
  const hands = table.seats[seat]?.hands ?? [];
  return changeSeat(table, seat, {
    hands: hands.map((hand, at) => (at === index ? { ...hand, ...change(hand) } : hand)),
  });
}
