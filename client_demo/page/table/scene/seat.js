/** One seat: its plate, its circle and its hands, or an offer to sit. */

/** @import { SeatView } from "../../core/protocol.d.ts" */
/** @import { Disc, Station, Viewpoint } from "../layout/plan.js" */
/** @import { Frame, Touches } from "./scene.js" */

import { displayName } from "../../core/words.js";
import { t } from "../../text/text.js";
import { chipsFor } from "../../ui/art/chips.js";
import { el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { centreOf } from "../layout/fan.js";
import { arrangeHands } from "../layout/hands.js";
import { Circle } from "./circle.js";
import { HandSprite } from "./hand.js";
import { boxOfDisc, grown, placeBox } from "./placing.js";
import { Plate } from "./plate.js";

/** Cards narrower than this can be shown close up. */
const WORTH_ENLARGING = 32;

export class SeatSprite {
  /** @type {HandSprite[]} */
  hands = [];
  /** @type {Disc} Where the seat's wagers lie. */
  stake = { x: 0, y: 0, size: 0 };
  /** Where its winnings go. */
  home = { x: 0, y: 0 };
  circle;
  element;
  #index;
  #plate = new Plate();
  /** Lies under split hands, and shows whose they are. */
  #mat = el("div", { class: "mat" });
  #vacancy;
  #lens;
  #mayBeTouched;

  /**
   * @param {number} index
   * @param {Touches | undefined} touches
   * @param {() => void} enlarge
   */
  constructor(index, touches, enlarge) {
    this.#index = index;
    this.#mayBeTouched = Boolean(touches);
    this.circle = new Circle(touches?.takeChip);
    this.#vacancy = el(
      "button",
      {
        class: "vacancy",
        type: "button",
        "aria-label": t("table.seat.sitIn", { seat: index + 1 }),
        onclick: () => touches?.sit(index),
      },
      icon("plus"),
      t("table.seat.sit"),
    );
    this.#lens = el("button", {
      class: "lens",
      type: "button",
      "aria-label": t("table.seat.enlarge", { seat: index + 1 }),
      onclick: enlarge,
    });
    this.element = el(
      "div",
      { class: "seat", role: "group", "data-seat": index },
      this.#mat,
      this.circle.element,
      this.#plate.element,
      this.#vacancy,
      this.#lens,
    );
  }

  get rings() {
    return [this.circle.ring, ...this.hands.map((hand) => hand.ring)];
  }

  /**
   * @param {Frame} frame
   * @param {Station | null} station
   * @param {Viewpoint} viewpoint
   */
  draw(frame, station, viewpoint) {
    const { mine } = viewpoint;
    const { placed, landed, notes } = frame;
    const seat = station && placed.seats[this.#index];
    const isMine = mine === this.#index;
    this.element.hidden = !station;
    this.#drawHands(frame, seat, station, viewpoint);
    if (!station) return;

    const name = seat ? displayName(placed, seat.player) : "";
    const whose = isMine ? "mine" : seat ? "taken" : "free";
    const label = t(`table.seat.${whose}`, { seat: this.#index + 1, name });
    this.element.setAttribute("aria-label", label);
    this.element.classList.toggle("mine", isMine);
    this.element.classList.toggle("stacked", Boolean(station.stacked));
    this.element.classList.toggle("free", !seat);
    this.element.classList.toggle("to-act", placed.turn?.seat === this.#index);
    this.#plate.element.hidden = !seat;
    this.#vacancy.hidden = Boolean(seat) || mine >= 0 || !this.#mayBeTouched;
    placeBox(
      this.#vacancy,
      boxOfDisc({ ...station.circle, size: Math.max(48, station.circle.size) }),
    );

    const betting = placed.phase === "betting";
    const draft = isMine && betting ? notes.draft : null;
    const hands = seat?.hands ?? [];
    const inPlay = hands.length > 1 && station.splitArea ? null : station.stake;
    const live = hands.filter((hand) => !hand.outcome);
    const wagers = live.flatMap(({ wager, doubled }) => (doubled ? [wager / 2, wager / 2] : wager));
    const stacks = betting ? [draft ?? chipsFor(seat?.bet ?? 0)] : wagers.map(chipsFor);
    const undecided = Boolean(seat && betting && !seat.ready && !seat.sitting_out);
    this.circle.draw(hands.length ? inPlay : this.#vacancy.hidden ? station.circle : null, stacks, {
      labelled: betting,
      open: draft !== null && !placed.paused,
      awaited: undecided && placed.deadline !== null,
    });
    this.home = centreOf(station.plate);
    this.stake = inPlay ?? { x: this.home.x, y: station.plate.y - 30, size: 40 };
    if (!seat) return;

    const counted = landed.seats[this.#index] ?? seat;
    const stack = draft
      ? draft.reduce((left, chip) => left - chip, seat.stack + seat.bet)
      : counted.stack;
    this.#plate.draw(placed, seat, station.plate, {
      stack,
      away: notes.away.includes(seat.player.id),
    });
  }

  /**
   * Hands the second card over to a new hand, so that it slides there.
   * @param {number} index
   */
  split(index) {
    const hand = this.hands[index];
    const card = hand?.row.cards[1];
    if (!card) return;
    const next = new HandSprite();
    this.hands.splice(index + 1, 0, next);
    hand.element.after(next.element);
    next.row.element.append(card);
    // A moved element has no position to glide from until it has been laid out.
    card.getBoundingClientRect();
  }

  /**
   * @param {Frame} frame
   * @param {SeatView | null} seat
   * @param {Station | null} station
   * @param {Viewpoint} viewpoint
   */
  #drawHands({ placed, landed }, seat, station, { mine, focus, enlarged }) {
    const hands = seat?.hands ?? [];
    for (const spare of this.hands.splice(hands.length)) spare.element.remove();
    if (!station) return;
    const toAct = placed.turn?.seat === this.#index ? placed.turn.hand : null;
    const offered = placed.offers.some((offer) => offer.seat === this.#index);
    const area = (hands.length > 1 && station.splitArea) || station.area;
    const counted = landed.seats[this.#index]?.hands ?? [];
    const places = arrangeHands(
      hands,
      focus?.seat === this.#index ? focus.hand : null,
      area,
      station,
    );
    const isEnlarged = enlarged === this.#index;
    const isSmall = places.some(({ fan }) => (fan?.card ?? 0) < WORTH_ENLARGING);
    const top = Math.min(station.plate.y, ...places.map(({ cards }) => cards.y));
    const bounds = { ...area, y: top, height: station.plate.y + station.plate.height - top };
    this.element.classList.toggle("enlarged", isEnlarged);
    this.#mat.hidden = !isEnlarged && (hands.length < 2 || area.width > 200);
    this.#lens.hidden = !this.#mayBeTouched || mine === this.#index || !(isSmall || isEnlarged);
    this.#lens.setAttribute("aria-pressed", String(isEnlarged));
    placeBox(
      this.#mat,
      isEnlarged ? grown(bounds, 14) : { ...grown(bounds, 1), height: station.plate.y + 8 - top },
    );
    placeBox(this.#lens, bounds);
    places.forEach((place, index) => {
      if (!this.hands[index]) {
        this.hands[index] = new HandSprite();
        this.element.append(this.hands[index].element);
      }
      const figures = counted.length === hands.length ? counted[index] : hands[index];
      this.hands[index].draw(hands[index], figures, place, offered || index === toAct);
    });
  }
}
