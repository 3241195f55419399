// Blackjack as one would write it on Colyseus: in memory, with no clocks, records or fair shuffle.
import { Room } from "@colyseus/core";
import { Seat, TableState } from "./colyseus-state.js";

const CARDS = [..."A23456789TJQK"].flatMap((rank) => [..."SHDC"].map((suit) => rank + suit));
const PAYS = { blackjack: 2.5, win: 2, push: 1, lose: 0 };
// With a patch rate of 0 or null, each room would tick its clock 60 times a second instead.
const NEVER = 2 ** 31 - 1;

const draw = () => CARDS[Math.floor(Math.random() * CARDS.length)];

function total(cards) {
  let sum = 0;
  let hasAce = false;
  for (const [rank] of cards) {
    hasAce ||= rank === "A";
    sum += rank === "A" ? 1 : Number(rank) || 10;
  }
  return hasAce && sum <= 11 ? sum + 10 : sum;
}

function outcome(seat, dealer) {
  const natural = seat.total === 21 && seat.cards.length === 2;
  const dealerTotal = total(dealer);
  if (dealerTotal === 21 && dealer.length === 2) return natural ? "push" : "lose";
  if (natural) return "blackjack";
  if (seat.total > 21) return "lose";
  if (dealerTotal > 21 || seat.total > dealerTotal) return "win";
  return seat.total === dealerTotal ? "push" : "lose";
}

export class BlackjackRoom extends Room {
  #seats = new Map();
  hole;

  onCreate() {
    this.patchRate = NEVER;
    this.state = new TableState({ phase: "betting", round: 1, turn: 0, toAct: 0 });
    this.#answer("sit", (seat, _, client) => !seat && this.#sit(client));
    this.#answer("bet", (seat, { round, amount }) => this.#bet(seat, round, amount));
    this.#answer("deal", (seat, { round }) => this.#deal(seat, round));
    this.#answer("answer_offer", (seat, { round }) => this.#decline(seat, round));
    this.#answer("act", (seat, { turn, action }) => this.#act(seat, turn, action));
  }

  /** The patch goes out at once, and then the answer. `decide` says whether it took the command. */
  handle(decide, context) {
    if (decide()) this.broadcastPatch();
    else context.reject("That is not allowed now");
  }

  #answer(type, decide) {
    this.onMessage(type, (client, fields, context) =>
      this.handle(() => decide(this.#seats.get(client), fields, client), context),
    );
  }

  #sit(client) {
    if (this.state.seats.length === 7) return false;
    const seat = new Seat({ player: client.sessionId, stack: 100_000_000, bet: 0 });
    this.state.seats.push(seat);
    this.#seats.set(client, seat);
    return true;
  }

  #mayBet(seat, round) {
    return seat && !seat.ready && this.state.phase === "betting" && round === this.state.round;
  }

  #bet(seat, round, amount) {
    if (!this.#mayBet(seat, round) || !Number.isInteger(amount)) return false;
    if (amount < 0 || amount > seat.stack + seat.bet) return false;
    seat.stack += seat.bet - amount;
    seat.bet = amount;
    return true;
  }

  #deal(seat, round) {
    if (!this.#mayBet(seat, round) || !seat.bet) return false;
    seat.ready = true;
    if (this.state.seats.every((each) => each.ready)) this.#startRound();
    return true;
  }

  #decline(seat, round) {
    if (!seat?.offered || round !== this.state.round) return false;
    seat.offered = false;
    if (!this.state.seats.some((each) => each.offered)) this.#peek();
    return true;
  }

  #act(seat, turn, action) {
    const { state } = this;
    if (state.phase !== "playing" || turn !== state.turn) return false;
    if (seat !== state.seats[state.toAct] || (action !== "hit" && action !== "stand")) return false;
    if (action === "hit") {
      seat.cards.push(draw());
      seat.total = total(seat.cards);
    }
    this.#offerTurn(action === "hit" ? state.toAct : state.toAct + 1);
    return true;
  }

  /** The last round's cards stay until now, so that clients get to see how it ended. */
  #startRound() {
    const { state } = this;
    const up = draw();
    this.hole = draw();
    state.dealer.clear();
    state.dealer.push(up);
    for (const seat of state.seats) {
      seat.cards.clear();
      seat.cards.push(draw(), draw());
      seat.total = total(seat.cards);
      seat.outcome = "";
      seat.offered = up[0] === "A";
    }
    if (up[0] === "A") state.phase = "offers";
    else this.#peek();
  }

  #peek() {
    if (total([this.state.dealer[0], this.hole]) === 21) this.#settle();
    else this.#offerTurn(0);
  }

  #offerTurn(from) {
    const { state } = this;
    let at = from;
    while (at < state.seats.length && state.seats[at].total >= 21) at++;
    if (at === state.seats.length) return this.#settle();
    state.phase = "playing";
    state.toAct = at;
    state.turn++;
  }

  #settle() {
    const { state } = this;
    const dealer = [state.dealer[0], this.hole];
    while (total(dealer) < 17) dealer.push(draw());
    state.dealer.push(...dealer.slice(1));
    for (const seat of state.seats) {
      seat.outcome = outcome(seat, dealer);
      seat.stack += Math.floor(seat.bet * PAYS[seat.outcome]);
      seat.bet = 0;
      seat.ready = false;
    }
    state.phase = "betting";
    state.round++;
  }
}
