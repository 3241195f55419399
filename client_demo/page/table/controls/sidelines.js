/** For whoever has nothing to decide: what stands in the way, and the button that helps. */

/** @import { Context, Prompt, Situation } from "./control.js" */

import { hasFullPowers, isHosting } from "../../core/powers.js";
import { atStake, hasRoom, seatsHeld } from "../../core/seats.js";
import { awaitedSeats } from "../../core/view.js";
import { t } from "../../text/text.js";
import { el } from "../../ui/dom.js";
import { resultLine, rotationLine, sentences, waitingFor } from "../phrases.js";
import { playedBy } from "../results.js";
import { wayBehind } from "./backer.js";
import { Control } from "./control.js";
import { Pending } from "./pending.js";

/**
 * @typedef {object} Way
 * @property {string} text
 * @property {"takeSeat" | "joinQueue" | "leaveQueue" | "keepSeat" | "comeBack" | "rebuy"} [button]
 * @property {string} [detail]
 * @property {() => Promise<unknown>} [ask]
 */

export class SidelinesPanel {
  #button = new Control({ kind: "way" }, () => {
    const ask = this.#way.ask;
    if (ask) this.#pending.during("way", ask);
  });
  #dealNow = new Control({ kind: "deal-now", label: t("table.dealNow") }, () =>
    this.#pending.during("deal", () => this.#session.request("deal_now", { round: this.#round })),
  );
  #behind = new Control({ kind: "behind" }, () => {
    const press = this.#wayBehind?.press;
    if (press) this.#pending.during("behind", async () => press());
  });
  controls = [this.#behind, this.#button, this.#dealNow];
  element = el(
    "div",
    { class: "choices sidelines" },
    this.controls.map((control) => control.element),
  );
  /** @type {ReturnType<typeof wayBehind>} */
  #wayBehind = null;
  #round = 0;
  /** @type {Way} */
  #way = { text: "" };
  #session;
  #takeSeat;
  #pending;
  #context;
  #back;

  /**
   * @param {Context} context
   * @param {(seat: number) => void} back starts a bet behind that seat
   */
  constructor(context, back) {
    this.#context = context;
    this.#back = back;
    this.#session = context.session;
    this.#takeSeat = context.takeSeat;
    this.#pending = new Pending(context);
  }

  /**
   * @param {Situation} situation
   * @returns {Prompt}
   */
  draw(situation) {
    if (situation.table.tournament) this.#way = this.#wayInATournament(situation);
    else this.#way = situation.seat ? this.#wayBackIn(situation) : this.#wayToASeat(situation);
    const { text, button, detail } = this.#way;
    this.#button.element.hidden = !button;
    this.#wayBehind = wayBehind(situation, this.#context, this.#back);
    const behind = this.#wayBehind;
    // Where there is no seat to be had, a bet behind is the quickest way into the game.
    const leads = Boolean(behind?.invites) && button !== "takeSeat";
    this.#button.element.classList.toggle(
      "gold",
      button !== "leaveQueue" && !leads && !situation.backing,
    );
    this.#behind.element.classList.toggle("gold", leads);
    this.#behind.element.hidden = !behind?.button;
    this.#behind.set({
      enabled: this.#session.status === "online",
      pending: this.#pending.name === "behind",
      label: behind?.button ? t(`table.button.${behind.button}`) : "",
      detail: behind?.detail,
    });
    this.#button.set({
      enabled: this.#session.status === "online",
      pending: this.#pending.name === "way",
      label: button ? t(`table.button.${button}`) : "",
      detail,
    });
    const { table, playable } = situation;
    const me = this.#session.me.id;
    const offered = mayDealNow(situation, me);
    this.#round = table.round;
    this.#dealNow.element.hidden = !offered;
    this.#dealNow.set({
      enabled: playable,
      pending: this.#pending.name === "deal",
      detail: t("table.dealNow.detail"),
    });
    const waiting = table.phase === "betting" && waitingFor(table, me);
    const news = behind?.text && sentences(behind.text, button === "leaveQueue" && text);
    const invitation = leads && button === "joinQueue" && t("behind.invitation");
    return {
      id: `sidelines ${button} ${behind?.button} ${offered}`,
      text: news || sentences(text, invitation || waiting),
    };
  }

  /**
   * Its seats and chips are not to be had for the asking.
   * @param {Situation} situation
   * @returns {Way}
   */
  #wayInATournament(situation) {
    const { table, seat } = situation;
    const played = table.phase === "settled" && playedBy(table, this.#session.me.id);
    const result = played && resultLine(played);
    if (isBroke(situation)) return { text: sentences(result, t("tournament.felt.out")) };
    if (table.tournament?.over) return { text: sentences(result, t("tournament.felt.over")) };
    if (!seat) return { text: t("table.watching") };
    if (!seat.sitting_out) return { text: t("bet.isIn") };
    const ask = () => this.#session.request("come_back");
    return { text: sentences(result, t("tournament.felt.absent")), button: "comeBack", ask };
  }

  /**
   * @param {Situation} situation
   * @returns {Way}
   */
  #wayToASeat({ live, backing }) {
    const session = this.#session;
    const place = live.queue.findIndex(({ id }) => id === session.me.id) + 1;
    if (place) {
      const text = place === 1 ? t("table.queue.next") : t("table.queue.place", { place });
      return {
        text: sentences(text, !backing && rotationLine(live, session.me.id)),
        button: "leaveQueue",
        ask: () => session.request("leave_queue"),
      };
    }
    const ask = () => this.#takeSeat(session);
    if (hasRoom(live)) return { text: t("table.watching"), button: "takeSeat", ask };
    const text = live.queue.length
      ? t("table.full.queue", { count: live.queue.length })
      : t("table.full");
    return { text, button: "joinQueue", ask };
  }

  /**
   * @param {Situation} situation
   * @returns {Way}
   */
  #wayBackIn(situation) {
    const { seat } = situation;
    const session = this.#session;
    const ask = () => session.request("come_back");
    if (seat?.leaving) {
      return { text: t("table.leaving"), button: "keepSeat", ask };
    }
    if (isBroke(situation)) return this.#wayToChips(situation);
    if (seat?.ready) {
      return {
        text: t(seat.sitting_out ? "bet.stillPlays" : "bet.isIn", { amount: onFelt(situation) }),
      };
    }
    if (!seat?.sitting_out) return { text: t("table.inNextRound") };
    return { text: t("table.sittingOut"), button: "comeBack", ask };
  }

  /**
   * @param {Situation} situation
   * @returns {Way}
   */
  #wayToChips({ table, seat }) {
    const { settings, rules } = table;
    const played = table.phase === "settled" && playedBy(table, this.#session.me.id);
    const result = played && resultLine(played);
    const short = seat?.stack
      ? t("table.underMinimum", { stack: seat.stack, least: rules.min_bet })
      : t("table.outOfChips");
    if (settings.rebuy) {
      const ask = () => this.#session.request("rebuy");
      const detail = t("table.rebuyTo", { stack: settings.starting_stack });
      return { text: sentences(result, short), button: "rebuy", detail, ask };
    }
    const help = hasFullPowers(table, this.#session.me.id)
      ? t("table.outOfChips.host")
      : t("table.outOfChips.guest");
    return { text: sentences(result, short, help) };
  }
}

/**
 * Whether I am the host, and only others keep the cards from being dealt.
 * @param {Situation} situation
 * @param {string} me
 */
export function mayDealNow({ table, live }, me) {
  const awaited = table.phase === "betting" && live.phase === "betting" ? awaitedSeats(live) : [];
  return isHosting(live, me) && awaited.some(({ player }) => player.id !== me);
}

/**
 * Whether my seat has too little for a bet, with nothing on the felt.
 * @param {Situation} situation
 */
export function isBroke({ table, seat }) {
  if (!seat || seat.stack >= table.rules.min_bet) return false;
  return table.phase === "settled" || seatsHeld(table, seat.player.id).every(({ bet }) => !bet);
}

/** @param {Situation} situation */
function onFelt({ table, seat }) {
  return seatsHeld(table, seat?.player.id).reduce((sum, each) => sum + atStake(table, each), 0);
}
