/** The chips at one seat: its bet, its side bets, and my bet behind it. */

/** @import { SeatView, SideBet } from "../../core/protocol.d.ts" */
/** @import { Kind, Spot } from "../bets.js" */
/** @import { Disc, Station, Viewpoint } from "../layout/plan.js" */
/** @import { Frame, Touches } from "./scene.js" */

import { sideBetName } from "../../core/words.js";
import { dollars } from "../../text/money.js";
import { t } from "../../text/text.js";
import { chipsFor } from "../../ui/art/chips.js";
import { el } from "../../ui/dom.js";
import { betOf, pilesFor, sumOf } from "../bets.js";
import { Circle } from "./circle.js";
import { boxOfDisc, grown } from "./placing.js";
import { Ring } from "./ring.js";

/** Beside a smaller stake there is no room for side bets. */
const SMALLEST_WITH_SIDES = 50;

export class Wagers {
  ring = new Ring();
  main = new Circle("main", (click) => this.#press("main", click));
  #behind = new Circle("behind", (click) => this.#press("main", click));
  #sides = [0, 1].map((at) => new Circle("side", (click) => this.#press(this.#kinds[at], click)));
  /** @type {Kind[]} Of the side bets. */
  #kinds = [];
  /** @type {(Disc | null)[]} */
  #sideDiscs = [];
  element = el(
    "div",
    null,
    this.ring.element,
    [this.main, ...this.#sides, this.#behind].map(({ element }) => element),
  );
  #index;
  #touches;

  /**
   * @param {number} index
   * @param {Touches | undefined} touches
   */
  constructor(index, touches) {
    this.#index = index;
    this.#touches = touches;
  }

  /**
   * The circle that holds my chips of that kind.
   * @param {Kind} kind
   */
  circleOf(kind) {
    const main = this.#behind.element.hidden ? this.main : this.#behind;
    return this.#sides[this.#kinds.indexOf(kind)] ?? main;
  }

  /**
   * Where a side bet lies, if there is room to show it.
   * @param {Kind} kind
   */
  discOf(kind) {
    return this.#sideDiscs[this.#kinds.indexOf(kind)] ?? null;
  }

  /**
   * @param {Frame} frame
   * @param {SeatView | null} seat
   * @param {Station} station
   * @param {Disc | null} disc where the seat's own chips stand now
   * @param {Viewpoint} viewpoint
   */
  draw(frame, seat, station, disc, { own, seated, centre }) {
    const { placed, notes } = frame;
    const betting = placed.phase === "betting";
    const isNear = own.includes(this.#index);
    const draft = betting && isNear ? notes.draft?.chips[this.#index] : undefined;
    const alone = !seated || (own.length === 1 && !placed.rules.side_bets.length);
    /** @type {(kind: Kind, name: string) => import("./circle.js").CircleState["open"]} */
    const open = (kind, name) => {
      const { seat: at, kind: chosen } = notes.draft?.target ?? {};
      if (!draft || placed.paused) return null;
      return { name, alone, chosen: at === this.#index && chosen === kind };
    };
    const number = this.#index + 1;
    const piles = (seated && draft) || pilesFor(seat ? betOf(seat) : {});
    const isBacked = isNear && !seated;
    // A backer's chips take the place that a player's own would have.
    const place = isBacked ? (betting ? station.stake : null) : disc;

    const mainOpen = seated ? open("main", t("bet.choose", { seat: number })) : null;
    const hint = own.length > 1 ? t("table.seat.number", { seat: number }) : t("bet.place");
    this.main.draw(place, betting ? [piles.main ?? []] : stacksInPlay(seat), {
      label: betting ? dollars(sumOf(piles.main)) : "",
      hint: mainOpen ? hint : "",
      open: mainOpen,
    });

    const above = betting && !isBacked && station.area.width < 1.9 * station.circle.size;
    this.#kinds = [...placed.rules.side_bets];
    for (const [at, circle] of this.#sides.entries()) {
      const kind = placed.rules.side_bets[at];
      const large = betting ? station.sides?.[at] : undefined;
      const side = large ?? (place && beside(place, at, above));
      const chips = !kind || seat?.side_results[kind] ? [] : (piles[kind] ?? []);
      this.#sideDiscs[at] = side;
      if (!kind || !(large || chips.length)) {
        circle.draw(null, [], {});
        continue;
      }
      const bet = sideBetName(kind);
      circle.draw(side, [chips], {
        name: large ? bet : t("narrator.sideBet", { bet, amount: sumOf(chips) }),
        label: large ? sideLabel(kind, sumOf(chips)) : "",
        hint: t(`sideBet.print.${kind}`),
        open: large && open(kind, t("sideBet.choose", { bet, seat: number })),
      });
    }

    const { amount = 0, net = null } = notes.backing ?? {};
    const behind = draft?.main ?? (draft || net !== null ? [] : chipsFor(amount));
    const sum = { amount: sumOf(behind) };
    this.#behind.element.classList.toggle("in-play", !betting);
    this.#behind.draw(isBacked && (betting || behind.length) ? disc : null, [behind], {
      name: t("behind.place"),
      label: betting ? dollars(sum.amount) : t("behind.mine", sum),
      hint: t("behind.place"),
      open: open("main", ""),
    });

    const undecided = seat && betting && !seat.ready && !seat.sitting_out;
    // One clock runs for all of my seats, so one ring shows it.
    const ringed = undecided && placed.deadline !== null && (!isNear || centre === this.#index);
    const around = ringed ? disc : null;
    const size = around?.size ?? 0;
    this.ring.element.classList.toggle("low", Boolean(station.sides));
    this.ring.deadline = placed.deadline;
    this.ring.draw(around && grown(boxOfDisc(around), 1), size / 2 + 1, {
      beside: size / 2,
      inside: size / 4,
    });
  }

  /**
   * @param {Spot["kind"]} kind
   * @param {MouseEvent} click
   */
  #press(kind, click) {
    this.#touches?.pressCircle({ seat: this.#index, kind }, click);
  }
}

/**
 * Chips cover what is printed in the circle, so its label names the bet while there is room.
 * @param {SideBet} kind
 * @param {number} amount
 */
function sideLabel(kind, amount) {
  if (amount >= 100_00) return dollars(amount);
  return t("sideBet.label", { bet: t(`sideBet.print.${kind}`), amount });
}

/** @param {SeatView | null} seat */
function stacksInPlay(seat) {
  const live = seat?.hands.filter((hand) => !hand.outcome) ?? [];
  return live
    .flatMap(({ wager, doubled }) => (doubled ? [wager / 2, wager / 2] : wager))
    .map(chipsFor);
}

/**
 * A small circle for a side bet that is not mine to change.
 * @param {Disc} disc
 * @param {number} at 0 for the left
 * @param {boolean} above there is no room at its sides
 */
function beside({ x, y, size }, at, above) {
  const sign = at ? 1 : -1;
  if (above) return { x: x + sign * size * 0.4, y: y - size * 0.5, size: size * 0.42 };
  return size < SMALLEST_WITH_SIDES ? null : { x: x + sign * size * 0.72, y, size: size * 0.44 };
}
