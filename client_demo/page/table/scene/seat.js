/** One seat: its plate, its chips and its hands, or an offer to sit. */

/** @import { SeatView } from "../../core/protocol.d.ts" */
/** @import { Disc, Station, Viewpoint } from "../layout/plan.js" */
/** @import { Frame, Touches } from "./scene.js" */

import { displayName } from "../../core/words.js";
import { t } from "../../text/text.js";
import { el, isDrawn, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { centreOf } from "../layout/fan.js";
import { arrangeHands } from "../layout/hands.js";
import { Caption } from "./caption.js";
import { HandSprite } from "./hand.js";
import { boxOfDisc, grown, placeBox } from "./placing.js";
import { Plate } from "./plate.js";
import { Wagers } from "./wagers.js";

/** Cards narrower than this can be shown close up. */
const WORTH_ENLARGING = 32;

export class SeatSprite {
  /** @type {HandSprite[]} */
  hands = [];
  /** @type {Disc} Where the seat's wagers lie. */
  stake = { x: 0, y: 0, size: 0 };
  /** Where its winnings go. */
  home = { x: 0, y: 0 };
  wagers;
  element;
  #index;
  #plate = new Plate();
  /** Lies under split hands, and shows whose they are. */
  #mat = el("div", { class: "mat" });
  #caption = new Caption();
  #invitation = el("span");
  #vacancy;
  #back;
  #lens;
  #mayBeTouched;
  #isSeated = false;

  /**
   * @param {number} index
   * @param {Touches | undefined} touches
   * @param {() => void} enlarge
   */
  constructor(index, touches, enlarge) {
    this.#index = index;
    this.#mayBeTouched = Boolean(touches);
    this.wagers = new Wagers(index, touches);
    this.#vacancy = el(
      "button",
      {
        class: "vacancy",
        type: "button",
        onclick: () => (this.#isSeated ? touches?.addSeat(index) : touches?.sit(index)),
      },
      icon("plus"),
      this.#invitation,
    );
    this.#back = el("button", {
      class: "back",
      type: "button",
      onclick: () => touches?.back(index),
    });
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
      this.wagers.element,
      this.#plate.element,
      this.#caption.element,
      this.#vacancy,
      this.#back,
      this.#lens,
    );
  }

  get rings() {
    return [this.wagers.ring, ...this.hands.map((hand) => hand.ring)];
  }

  /**
   * @param {Frame} frame
   * @param {Station | null} station
   * @param {Viewpoint} viewpoint
   * @param {string} common all of the frame that is not one seat's own, as text
   */
  draw(frame, station, viewpoint, common) {
    const { own, seated } = viewpoint;
    const { placed, landed, notes } = frame;
    const seat = station && placed.seats[this.#index];
    const name = seat ? displayName(placed, seat.player) : "";
    if (
      isDrawn(this, station && [station, seat, landed.seats[this.#index], name], station && common)
    )
      return;
    const isNear = own.includes(this.#index);
    const isMine = seated && isNear;
    this.element.toggleAttribute("hidden", !station);
    this.#drawHands(frame, seat, station, viewpoint);
    if (!station) return;

    const mine = own.length > 1 ? "oneOfMine" : "mine";
    const whose = isMine ? mine : seat ? "taken" : "free";
    const label = t(`table.seat.${whose}`, { seat: this.#index + 1, name });
    const acting = station.caption ? own : [this.#index];
    this.element.setAttribute("aria-label", label);
    this.element.classList.toggle("mine", isMine);
    this.element.classList.toggle("followed", isNear && !seated);
    this.element.classList.toggle("stacked", Boolean(station.stacked));
    this.element.classList.toggle("free", !seat);
    this.element.classList.toggle(
      "to-act",
      placed.turns.some((turn) => acting.includes(turn.seat)),
    );
    this.#drawButtons(frame, station, viewpoint, name);

    const hands = seat?.hands ?? [];
    const inPlay = hands.length > 1 && station.splitArea ? null : station.stake;
    const disc = hands.length ? inPlay : this.#vacancy.hidden ? station.circle : null;
    this.wagers.draw(frame, seat, station, disc, viewpoint);
    this.home = centreOf(station.plate);
    this.stake = inPlay ?? { x: centreOf(station.area).x, y: station.plate.y - 30, size: 40 };

    const backers = notes.backers.find((each) => each.seat === this.#index);
    const shared = Boolean(station.caption);
    // The plate that my seats share is drawn by the first of them that is not shown close up.
    const holder = own.find((index) => index !== viewpoint.enlarged);
    this.#caption.draw(seat, station.caption, backers);
    this.element.classList.toggle("captioned", !this.#caption.element.hidden);
    this.#plate.element.toggleAttribute("hidden", !seat || (shared && holder !== this.#index));
    if (!seat) return;
    this.#plate.draw(placed, seat, station.plate, {
      stack: (isMine ? notes.draft?.stack : undefined) ?? (landed.seats[this.#index] ?? seat).stack,
      away: notes.away.includes(seat.player.id),
      shared,
      backers: shared ? undefined : backers,
    });
  }

  /**
   * A free seat can be taken, and one that is taken can be bet behind.
   * @param {Frame} frame
   * @param {Station} station
   * @param {Viewpoint} viewpoint
   * @param {string} name of its player
   */
  #drawButtons({ placed, notes }, { circle, plate }, { own, seated, spare }, name) {
    const seat = this.#index + 1;
    const isFree = !placed.seats[this.#index];
    this.#isSeated = seated;
    const mayTake = isFree && this.#mayBeTouched && !placed.tournament;
    const isVacant = mayTake && !(seated && spare === null);
    const mayBack =
      notes.mayBack && placed.phase === "betting" && !isFree && !own.includes(this.#index);
    if (isDrawn(this.#vacancy, isVacant, mayBack, seated, circle, plate, name)) return;
    this.#vacancy.hidden = !isVacant;
    this.#vacancy.classList.toggle("extra", seated);
    this.#vacancy.setAttribute(
      "aria-label",
      t(seated ? "table.seat.addThis" : "table.seat.sitIn", { seat }),
    );
    setText(this.#invitation, t(seated ? "table.seat.add" : "table.seat.sit"));
    placeBox(this.#vacancy, boxOfDisc({ ...circle, size: Math.max(48, circle.size) }));

    const top = circle.y - circle.size / 2 - 6;
    this.#back.hidden = !mayBack;
    this.element.classList.toggle("backable", mayBack);
    this.#back.setAttribute("aria-label", t("table.seat.back", { name, seat }));
    placeBox(this.#back, { ...plate, y: top, height: plate.y + plate.height - top });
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
  #drawHands({ placed, landed }, seat, station, { own, centre, focus, enlarged }) {
    const hands = seat?.hands ?? [];
    for (const spare of this.hands.splice(hands.length)) spare.element.remove();
    if (!station) return;
    const turn = placed.turns.find((each) => each.seat === this.#index);
    // My offers are put to me one at a time.
    const isAsked = !own.includes(this.#index) || centre === this.#index;
    const offered = isAsked && placed.offers.some((offer) => offer.seat === this.#index);
    const area = (hands.length > 1 && station.splitArea) || station.area;
    const counted = landed.seats[this.#index]?.hands ?? [];
    const places = arrangeHands(
      hands,
      focus.find((each) => each.seat === this.#index)?.hand ?? null,
      area,
      station,
    );
    const isEnlarged = enlarged === this.#index;
    const isSmall = places.some(({ fan }) => (fan?.card ?? 0) < WORTH_ENLARGING);
    // Side circles stand close together, and the mat shows which seat each belongs to.
    const underCircles = Boolean(station.sides?.[0].size && station.caption);
    const isLarge = centre === this.#index && (own.length === 1 || placed.phase !== "settled");
    const top = Math.min(station.plate.y, ...places.map(({ cards }) => cards.y));
    const foot = station.caption ? station.caption.y : station.plate.y + station.plate.height;
    const bounds = { ...area, y: top, height: foot - top };
    const mat = station.caption
      ? grown(bounds, 1)
      : { ...grown(bounds, 1), height: station.plate.y + 8 - top };
    this.element.classList.toggle("enlarged", isEnlarged);
    const hasMat =
      isEnlarged || underCircles || (hands.length > 1 && (area.width <= 200 || station.caption));
    const hasLens = this.#mayBeTouched && ((isSmall && !isLarge) || isEnlarged);
    this.#mat.toggleAttribute("hidden", !hasMat);
    this.#mat.classList.toggle("under-circles", underCircles);
    if (hasMat) placeBox(this.#mat, isEnlarged ? grown(bounds, 14) : underCircles ? area : mat);
    this.#lens.toggleAttribute("hidden", !hasLens);
    this.#lens.setAttribute("aria-pressed", String(isEnlarged));
    if (hasLens) placeBox(this.#lens, bounds);
    places.forEach((place, index) => {
      if (!this.hands[index]) {
        this.hands[index] = new HandSprite();
        this.element.append(this.hands[index].element);
      }
      const figures = counted.length === hands.length ? counted[index] : hands[index];
      this.hands[index].draw(hands[index], figures, place, offered || index === turn?.hand);
      this.hands[index].ring.deadline = turn ? turn.deadline : placed.deadline;
    });
  }
}
