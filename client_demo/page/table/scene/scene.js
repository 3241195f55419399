/** Everything on the felt, on one stage that is scaled to fit. */

/** @import { Event, TableView } from "../../core/protocol.d.ts" */
/** @import { Point } from "../layout/fan.js" */
/** @import { Viewpoint } from "../layout/plan.js" */

import { t } from "../../text/text.js";
import { chipsFor } from "../../ui/art/chips.js";
import { el } from "../../ui/dom.js";
import { centreOf } from "../layout/fan.js";
import { planFelt } from "../layout/plan.js";
import { PAYOUT_MS } from "../playback.js";
import { chipSizeIn } from "./circle.js";
import { Cloth } from "./cloth.js";
import { DealerSprite } from "./dealer.js";
import { dealFrom, dropIn, pop, travel, turnOver } from "./motion.js";
import { Pile } from "./pile.js";
import { timeLeft } from "./ring.js";
import { SeatSprite } from "./seat.js";
import { Verdict } from "./verdict.js";

/**
 * @typedef {object} Notes What the felt shows that a table does not hold.
 * @property {string | null} viewer the player whose seat is in the middle
 * @property {string[]} away
 * @property {number[] | null} draft the chips in my circle, while I may change them
 * @property {(() => number) | null} now the server's clock; null shows no clocks
 *
 * @typedef {{ sit: (seat: number) => void, takeChip: (click: MouseEvent) => void }} Touches
 * @typedef {{ placed: TableView, landed: TableView, notes: Notes, moving: boolean }} Frame
 */

const TICK_MS = 250;

export class Scene {
  #cloth = new Cloth();
  #dealer = new DealerSprite();
  #verdict = new Verdict();
  /** @type {SeatSprite[]} */
  #seats = [];
  #seatLayer = el("div");
  #passing = el("div", { class: "passing", "aria-hidden": true });
  #stage = el(
    "div",
    { class: "stage" },
    this.#cloth.element,
    this.#dealer.element,
    this.#seatLayer,
    this.#passing,
    this.#verdict.element,
  );
  #element = el("section", { class: "felt", "aria-label": t("table.felt") }, this.#stage);
  #ticker = setInterval(() => this.#tick(), TICK_MS);
  #size = { width: 0, height: 0 };
  /** @type {Viewpoint} */
  #viewpoint = { mine: -1, focus: null, enlarged: null };
  /** @type {Frame | null} */
  #frame = null;
  /** @type {ReturnType<typeof planFelt> | null} */
  #plan = null;
  #touches;

  /**
   * @param {HTMLElement} root
   * @param {Touches | undefined} touches
   */
  constructor(root, touches) {
    this.#touches = touches;
    root.append(this.#element);
    this.measure();
  }

  measure() {
    this.#size = { width: this.#element.clientWidth, height: this.#element.clientHeight };
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { width, height } = this.#size;
    if (!width || !height) return;
    const { placed, landed, notes, moving } = frame;
    const mine = placed.seats.findIndex((seat) => seat?.player.id === notes.viewer);
    // Between two decisions there is no turn, and the hand must not shrink for that moment.
    const lingering = placed.dealer.cards.includes(null) ? this.#viewpoint.focus : null;
    const enlarged = placed.seats[this.#viewpoint.enlarged ?? -1]?.hands.length
      ? this.#viewpoint.enlarged
      : null;
    this.#viewpoint = { mine, focus: placed.turn ?? lingering, enlarged };
    this.#frame = frame;
    const plan = planFelt(placed, this.#viewpoint, width, height);
    this.#plan = plan;

    this.#stage.classList.toggle("still", !moving);
    this.#stage.style.width = `${plan.width}px`;
    this.#stage.style.height = `${plan.height}px`;
    this.#stage.style.scale = String(plan.scale);
    this.#element.dataset.phase = landed.phase;
    this.#element.dataset.round = String(landed.round);
    this.#cloth.draw(plan, placed.rules);
    this.#dealer.draw(frame, plan.dealer);
    for (const spare of this.#seats.splice(placed.seats.length)) spare.element.remove();
    plan.stations.forEach((station, index) => {
      if (!this.#seats[index]) {
        this.#seats[index] = new SeatSprite(index, this.#touches, () => this.#enlarge(index));
        this.#seatLayer.append(this.#seats[index].element);
      }
      this.#seats[index].draw(frame, station, this.#viewpoint);
    });
    this.#verdict.draw(placed, placed.seats[mine] ?? null, plan.print);
    this.#tick();
    if (moving) return;
    // Laid out now, the new places are taken before transitions are back on.
    this.#stage.getBoundingClientRect();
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
      this.#sweep();
    } else if (
      event.type === "round_ended" ||
      (event.type === "turn_started" && event.seat === this.#viewpoint.mine)
    ) {
      this.#viewpoint.enlarged = null;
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
    } else if (!seat) {
      return;
    } else if (event.type === "hand_settled") {
      const hand = seat.hands[event.hand];
      if (hand) pop(hand.tag);
      this.#pay(seat, event.wager, event.net);
    } else if (event.type === "insurance_settled") {
      this.#pay(seat, before.seats[event.seat]?.insurance ?? 0, event.net);
    } else if (event.type === "bet_placed" && event.seat !== this.#viewpoint.mine) {
      dropIn(seat.circle.pile.element, { x: 0, y: 40 });
    } else if (event.type === "action_taken" || event.type === "offer_answered") {
      const staked = (before.seats[event.seat]?.stack ?? 0) - event.stack;
      this.#carry(seat, staked, [seat.home, seat.stake], 320);
    }
  }

  /** @param {Element} source */
  tossChip(source) {
    const chip = this.#seats[this.#viewpoint.mine]?.circle.pile.element.lastElementChild;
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
    this.#viewpoint.enlarged = this.#viewpoint.enlarged === seat ? null : seat;
    if (this.#frame) this.draw({ ...this.#frame, moving: true });
  }

  #tick() {
    const frame = this.#frame;
    const left = frame?.notes.now ? timeLeft(frame.placed, frame.notes.now()) : null;
    for (const ring of this.#seats.flatMap((seat) => seat.rings)) ring.tick(left);
  }

  /**
   * The house's chips join the wager and both go home, or the house takes what was lost.
   * @param {SeatSprite} seat
   * @param {number} wager
   * @param {number} net
   */
  #pay(seat, wager, net) {
    const { stake, home } = seat;
    const house = { x: (this.#plan?.width ?? 0) / 2, y: this.#plan?.cloth.top ?? 0 };
    const beside = { x: stake.x - chipSizeIn(stake), y: stake.y };
    this.#carry(seat, wager + Math.min(0, net), [stake, stake, home], PAYOUT_MS);
    this.#carry(seat, Math.abs(net), net > 0 ? [house, beside, home] : [stake, house], PAYOUT_MS);
  }

  /**
   * @param {SeatSprite} seat
   * @param {number} cents
   * @param {Point[]} stops
   * @param {number} duration
   */
  #carry(seat, cents, stops, duration) {
    if (cents <= 0) return;
    const pile = new Pile();
    pile.draw([chipsFor(cents)]);
    pile.element.style.setProperty("--chip-size", `${chipSizeIn(seat.stake)}px`);
    travel(this.#passing.appendChild(pile.element), stops, duration);
  }

  /** The last round's cards slide off to the dealer's right. */
  #sweep() {
    const rows = [this.#dealer, ...this.#seats.flatMap((seat) => seat.hands)];
    const discards = { x: (this.#plan?.width ?? 0) * 0.2, y: -120 };
    for (const card of rows.flatMap(({ row }) => row.cards)) {
      const [x, y = 0] = card.style.translate.split(" ").map(Number.parseFloat);
      travel(this.#passing.appendChild(card), [{ x, y }, discards], 420);
    }
  }
}
