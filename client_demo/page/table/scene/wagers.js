/** The chips at one seat: its bet, its side bets, and my bet behind it. */

/** @import { SeatView, SideBet } from "../../core/protocol.d.ts" */
/** @import { Kind, Piles } from "../bets.js" */
/** @import { Disc, Station, Viewpoint } from "../layout/plan.js" */
/** @import { CircleState } from "./circle.js" */
/** @import { Frame, Touches } from "./scene.js" */

import { mayBet } from "../../core/view.js";
import { sideBetName } from "../../core/words.js";
import { dollars } from "../../text/money.js";
import { t } from "../../text/text.js";
import { chipsFor } from "../../ui/art/chips.js";
import { el } from "../../ui/dom.js";
import { betOf, pilesFor, sumOf } from "../bets.js";
import { Circle } from "./circle.js";
import { boxOfDisc, grown } from "./placing.js";
import { Ring } from "./ring.js";

/** @typedef {(kind: Kind, name: string) => CircleState["open"]} Opening Whether a circle takes my chips. */

/** Beside a smaller stake there is no room for side bets. */
const SMALLEST_WITH_SIDES = 50;

export class Wagers {
  ring = new Ring();
  main = new Circle("main", (click) => this.#press("main", click));
  #behind = new Circle("behind", (click) => this.#press("main", click));
  #sides = [0, 1].map((at) => new Circle("side", (click) => this.#press(this.#kinds[at], click)));
  /** @type {SideBet[]} */
  #kinds = [];
  /** @type {Disc[]} */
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
    return kind === "main" ? main : this.#sides[this.#kinds.indexOf(kind)];
  }

  /**
   * Where a side bet lies, if there is room to show it.
   * @param {SideBet} kind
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
    const isBacked = isNear && !seated;
    const draft = betting && isNear ? notes.draft?.chips[this.#index] : undefined;
    const alone = !seated || (own.length === 1 && !placed.rules.side_bets.length);
    /** @type {Opening} */
    const opening = (kind, name) => {
      const target = notes.draft?.target;
      if (!draft || placed.paused) return null;
      return { name, alone, chosen: target?.seat === this.#index && target.kind === kind };
    };
    const piles = (seated && draft) || pilesFor(seat ? betOf(seat) : {});
    // A backer's chips take the place that a player's own would have.
    const place = isBacked ? (betting ? station.stake : null) : disc;

    const number = { seat: this.#index + 1 };
    const open = seated ? opening("main", t("bet.choose", number)) : null;
    const hint = own.length > 1 ? t("table.seat.number", number) : t("bet.place");
    this.main.draw(place, betting ? [piles.main ?? []] : stacksInPlay(seat), {
      label: betting ? dollars(sumOf(piles.main)) : "",
      hint: open ? hint : "",
      open,
    });
    this.#kinds = placed.rules.side_bets;
    this.#sideDiscs = station.sides ?? smallSides(station, place, betting && !isBacked);
    this.#drawSides(seat, piles, Boolean(station.sides), opening);
    this.#drawBehind(frame, isBacked ? disc : null, draft, opening);

    const undecided =
      seat && betting && !seat.ready && !seat.sitting_out && mayBet(placed, this.#index);
    // One clock runs for all of my seats, so one ring shows it.
    const ringed = undecided && placed.deadline !== null && (!isNear || centre === this.#index);
    const size = disc?.size ?? 0;
    this.ring.element.classList.toggle("low", Boolean(station.sides));
    this.ring.deadline = placed.deadline;
    this.ring.draw(ringed && disc ? grown(boxOfDisc(disc), 1) : null, size / 2 + 1, {
      beside: size / 2,
      inside: size / 4,
    });
  }

  /**
   * @param {SeatView | null} seat
   * @param {Piles} piles
   * @param {boolean} large they are mine, and show even while they are empty
   * @param {Opening} opening
   */
  #drawSides(seat, piles, large, opening) {
    for (const [at, circle] of this.#sides.entries()) {
      const kind = this.#kinds[at];
      const chips = !kind || seat?.side_results[kind] ? [] : (piles[kind] ?? []);
      if (!kind || !(large || chips.length)) {
        circle.draw(null, [], {});
        continue;
      }
      const [bet, amount] = [sideBetName(kind), sumOf(chips)];
      circle.draw(this.#sideDiscs[at] ?? null, [chips], {
        name: large ? bet : t("narrator.sideBet", { bet, amount }),
        label: large ? sideLabel(kind, amount) : "",
        hint: t(`sideBet.print.${kind}`),
        open: large ? opening(kind, t("sideBet.choose", { bet, seat: this.#index + 1 })) : null,
      });
    }
  }

  /**
   * @param {Frame} frame
   * @param {Disc | null} disc
   * @param {Piles | undefined} draft
   * @param {Opening} opening
   */
  #drawBehind({ placed, notes }, disc, draft, opening) {
    const betting = placed.phase === "betting";
    const unsettled = notes.backing?.net === null ? notes.backing.amount : 0;
    const chips = draft ? (draft.main ?? []) : chipsFor(unsettled);
    const amount = sumOf(chips);
    const name = t("behind.place");
    this.#behind.element.classList.toggle("in-play", !betting);
    this.#behind.draw(betting || amount ? disc : null, [chips], {
      name,
      label: betting ? dollars(amount) : t("behind.mine", { amount }),
      hint: name,
      open: opening("main", name),
    });
  }

  /**
   * @param {Kind} kind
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
 * The small circles of side bets that are not mine to change.
 * @param {Station} station
 * @param {Disc | null} disc of the main bet
 * @param {boolean} inCircle that is the betting circle, with no cards over it
 * @returns {Disc[]}
 */
function smallSides(station, disc, inCircle) {
  if (!disc || (!inCircle && disc.size < SMALLEST_WITH_SIDES)) return [];
  const { x, y, size } = disc;
  const [across, up] = inCircle && station.area.width < 1.9 * size ? [0.4, 0.5] : [0.72, 0];
  return [-1, 1].map((sign) => ({
    x: x + sign * size * across,
    y: y - size * up,
    size: size * 0.43,
  }));
}
