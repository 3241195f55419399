/** Everything on the felt, on one stage that is scaled to fit. */

/** @import { Event, SeatBackers, TableView } from "../../core/protocol.d.ts" */
/** @import { Backing } from "../behind.js" */
/** @import { Draft, Spot } from "../bets.js" */
/** @import { Disc } from "../layout/plan.js" */

import { t } from "../../text/text.js";
import { el, isDrawn } from "../../ui/dom.js";
import { centreOf } from "../layout/fan.js";
import { planFelt } from "../layout/plan.js";
import { depthOf } from "../shoe.js";
import { Cloth } from "./cloth.js";
import { DealerSprite } from "./dealer.js";
import { dealFrom, dropIn, pop, turnOver } from "./motion.js";
import { Passing } from "./passing.js";
import { SeatSprite } from "./seat.js";
import { ShoeSprite } from "./shoe.js";
import { Tools } from "./tools.js";
import { Verdict } from "./verdict.js";
import { FROM_THE_RAIL, viewpointOf } from "./viewpoint.js";

/**
 * @typedef {object} Notes What the felt shows that a table does not hold.
 * @property {string | null} viewer the player whose seats are in the middle
 * @property {boolean} live it is no replay, so the shoe's depth is known
 * @property {string[]} away
 * @property {Draft | null} draft the chips in my circles, while I may change them
 * @property {(() => number) | null} now the server's clock; null shows no clocks
 * @property {SeatBackers[]} backers
 * @property {Backing | null} backing
 * @property {boolean} mayBack a press on a seat bets behind it
 *
 * @typedef {object} Touches What a press on the felt does.
 * @property {(seat: number) => void} sit
 * @property {(seat: number) => void} addSeat
 * @property {(seat: number) => void} giveUp
 * @property {(seat: number) => void} back
 * @property {(spot: Spot, click: MouseEvent) => void} pressCircle
 * @property {() => void} openPayTables
 *
 * @typedef {{ placed: TableView, landed: TableView, notes: Notes, moving: boolean }} Frame
 */

const TICK_MS = 250;

export class Scene {
  #cloth = new Cloth();
  #shoe = new ShoeSprite();
  #dealer = new DealerSprite();
  #verdict = new Verdict();
  /** @type {SeatSprite[]} */
  #seats = [];
  #seatLayer = el("div");
  #passing = new Passing();
  #stage = el(
    "div",
    { class: "stage" },
    this.#cloth.element,
    this.#shoe.element,
    this.#dealer.element,
    this.#seatLayer,
    this.#passing.element,
    this.#verdict.element,
  );
  #element = el("section", { class: "felt", "aria-label": t("table.felt") }, this.#stage);
  #ticker = setInterval(() => this.#tick(), TICK_MS);
  #size = { width: 0, height: 0 };
  #viewpoint = FROM_THE_RAIL;
  /** The last round in which I made a decision. */
  #actedIn = 0;
  /** @type {Frame | null} */
  #frame = null;
  /** @type {ReturnType<typeof planFelt> | null} */
  #plan = null;
  #touches;
  #tools;

  /**
   * @param {HTMLElement} root
   * @param {Touches | undefined} touches
   */
  constructor(root, touches) {
    this.#touches = touches;
    this.#tools = new Tools(touches);
    this.#seatLayer.after(this.#tools.element);
    root.append(this.#element);
  }

  /** @param {{ width: number, height: number }} size nothing is drawn until it has one */
  resize({ width, height }) {
    this.#size = { width: Math.round(width), height: Math.round(height) };
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { width, height } = this.#size;
    if (!width || !height) return;
    const { placed, landed, notes, moving } = frame;
    const isFirst = !this.#frame;
    this.#viewpoint = viewpointOf(frame, this.#viewpoint);
    this.#frame = frame;
    const plan = planFelt(placed, this.#viewpoint, width, height);
    this.#plan = plan;

    this.#stage.classList.toggle("still", !moving);
    if (!isDrawn(this, width, height, landed.phase, landed.round)) {
      this.#stage.style.width = `${plan.width}px`;
      this.#stage.style.height = `${plan.height}px`;
      this.#stage.style.scale = String(plan.scale);
      this.#element.dataset.phase = landed.phase;
      this.#element.dataset.round = String(landed.round);
    }
    this.#cloth.draw(plan, placed.rules);
    this.#shoe.draw(frame, plan);
    this.#dealer.draw(frame, plan.dealer);
    for (const spare of this.#seats.splice(placed.seats.length)) spare.element.remove();
    // No seat shows the dealer's cards or the shoe, so a card leaves all seats but its own alone.
    const table = { ...placed, seats: null, dealer: null, cards_left: null, seq: null };
    const common = JSON.stringify([table, notes, this.#viewpoint]);
    plan.stations.forEach((station, index) => {
      if (!this.#seats[index]) {
        this.#seats[index] = new SeatSprite(index, this.#touches, () => this.#enlarge(index));
        this.#seatLayer.append(this.#seats[index].element);
      }
      this.#seats[index].draw(frame, station, this.#viewpoint, common);
    });
    this.#tools.draw(frame, plan.tools, this.#viewpoint);
    this.#verdict.draw(frame, this.#actedIn === placed.round, plan.print);
    this.#markStage();
    this.#tick();
    if (moving) return;
    // Laid out now, the new places are taken before transitions are back on.
    if (!isFirst) this.#stage.getBoundingClientRect();
    this.#stage.classList.remove("still");
  }

  /**
   * What must be done before the event is drawn.
   * @param {Event} event
   * @param {TableView} before
   * @param {boolean} animated
   */
  prepare(event, before, animated) {
    if (event.type === "hand_split") {
      const hands = before.seats[event.seat]?.hands ?? [];
      const parted = hands.findIndex(
        ({ cards }, at) => cards.length > event.hands[at].cards.length,
      );
      this.#seats[event.seat]?.split(parted);
    } else if (event.type === "betting_opened" && animated) {
      this.#sweep(before);
    } else if (event.type === "action_taken" && this.#isMine(event.seat)) {
      this.#actedIn = before.round;
    } else if (
      event.type === "round_ended" ||
      (event.type === "turn_started" && this.#isMine(event.seat))
    ) {
      this.#viewpoint = { ...this.#viewpoint, enlarged: null };
    }
  }

  /**
   * Sets in motion what the event has just drawn.
   * @param {Event} event
   * @param {TableView} before
   */
  animate(event, before) {
    const plan = this.#plan;
    if (!plan) return;
    const seat = "seat" in event && event.seat !== null ? this.#seats[event.seat] : null;
    if (event.type === "card_dealt") {
      const card = (seat ? seat.hands[event.hand] : this.#dealer)?.row.cards.at(-1);
      if (card) dealFrom(card, plan.shoe);
    } else if (event.type === "hole_revealed") {
      const card = this.#dealer.row.cards[before.dealer.cards.indexOf(null)];
      if (card) turnOver(card);
    } else if (event.type === "round_ended") {
      this.#verdict.arrive();
    } else if (event.type === "betting_opened") {
      if (depthOf(before)?.left === null) this.#passing.shuffle(plan);
    } else if (!seat) {
      return;
    } else if (event.type === "hand_settled") {
      const hand = seat.hands[event.hand];
      if (hand) pop(hand.tag);
      this.#pay(seat, event.wager, event.net);
    } else if (event.type === "side_bet_settled") {
      if (event.result && this.#isMine(event.seat)) this.#verdict.arrive();
      this.#pay(seat, event.wager, event.net, seat.wagers.discOf(event.kind));
    } else if (event.type === "insurance_settled") {
      this.#pay(seat, before.seats[event.seat]?.insurance ?? 0, event.net);
    } else if (event.type === "bet_placed" && !this.#isMine(event.seat)) {
      dropIn(seat.wagers.main.pile.element, { x: 0, y: 40 });
    } else if (event.type === "action_taken" || event.type === "offer_answered") {
      const staked = (before.seats[event.seat]?.stack ?? 0) - event.stack;
      this.#passing.carry(staked, seat.stake, [seat.home, seat.stake], 320);
    }
  }

  /** @param {Element} source */
  tossChip(source) {
    const target = this.#frame?.notes.draft?.target;
    const circle = target && this.#seats[target.seat]?.wagers.circleOf(target.kind);
    const chip = circle?.pile.element.lastElementChild;
    if (!chip || !this.#plan) return;
    const [from, to] = [source, chip].map((each) => centreOf(each.getBoundingClientRect()));
    dropIn(chip, { x: (from.x - to.x) / this.#plan.scale, y: (from.y - to.y) / this.#plan.scale });
  }

  stopMotion() {
    for (const animation of this.#stage.getAnimations({ subtree: true })) animation.cancel();
  }

  destroy() {
    clearInterval(this.#ticker);
    this.#element.remove();
  }

  /** @param {number} seat */
  #enlarge(seat) {
    const enlarged = this.#viewpoint.enlarged === seat ? null : seat;
    this.#viewpoint = { ...this.#viewpoint, enlarged };
    if (this.#frame) this.draw({ ...this.#frame, moving: true });
  }

  /**
   * Not left to `:has()`, which would have the whole felt styled again for every card.
   */
  #markStage() {
    const own = this.#viewpoint.own.flatMap((seat) => this.#seats[seat] ?? []);
    /** @type {(part: { element: HTMLElement }) => boolean} */
    const shows = ({ element }) => !element.hidden;
    const { classList } = this.#stage;
    classList.toggle("has-verdict", shows(this.#verdict));
    classList.toggle("my-clock", own.flatMap(({ rings }) => rings).some(shows));
    classList.toggle(
      "my-turn",
      own.some(({ hands }) => hands.some(({ ring }) => shows(ring))),
    );
    const acting = this.#seats.filter(({ element }) => element.classList.contains("to-act"));
    classList.toggle("several-turns", acting.length > 1);
  }

  #tick() {
    if (!this.#frame) return;
    const { placed, notes } = this.#frame;
    const now = notes.now?.() ?? null;
    for (const ring of this.#seats.flatMap((seat) => seat.rings)) ring.tick(placed, now);
  }

  /** @param {number} seat */
  #isMine(seat) {
    return this.#viewpoint.seated && this.#viewpoint.own.includes(seat);
  }

  /**
   * @param {SeatSprite} seat
   * @param {number} wager
   * @param {number} net
   * @param {Disc | null} [stake] where the wager lies, if not with the seat's others
   */
  #pay(seat, wager, net, stake) {
    const house = { x: (this.#plan?.width ?? 0) / 2, y: this.#plan?.cloth.top ?? 0 };
    this.#passing.pay({ house, stake: stake ?? seat.stake, home: seat.home }, wager, net);
  }

  /**
   * The last round's cards slide off to the dealer's right.
   * @param {TableView} table
   */
  #sweep(table) {
    if (!this.#plan) return;
    const rows = [this.#dealer, ...this.#seats.flatMap((seat) => seat.hands)];
    const hasTray = this.#frame?.notes.live && depthOf(table);
    this.#passing.sweep(
      rows.flatMap(({ row }) => row.cards),
      hasTray ? this.#plan.discards : { x: this.#plan.width * 0.2, y: -120 },
    );
  }
}
