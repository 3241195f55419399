/** Chips, a typed amount, Clear, ×2, Rebet and Deal. */

/** @import { Rules } from "../../core/protocol.d.ts" */
/** @import { Context, Prompt, Situation } from "./control.js" */

import { getPreference, setPreference } from "../../core/preferences.js";
import { dollars, parseDollars } from "../../text/money.js";
import { t } from "../../text/text.js";
import { chipElement, chipsFor, DENOMINATIONS } from "../../ui/art/chips.js";
import { el, setChildren } from "../../ui/dom.js";
import { resultLine, sentences, waitingFor } from "../phrases.js";
import { dollarsWithin, netOf } from "../results.js";
import { BetDraft } from "./bet-draft.js";
import { Control } from "./control.js";
import { Pending } from "./pending.js";

const CHIPS_ON_OFFER = 5;

export class BettingPanel {
  #clear = new Control({ kind: "clear", label: t("bet.clear"), key: "c", repeats: true }, () =>
    this.#stake([]),
  );
  #twice = new Control(
    { kind: "twice", label: t("bet.twice"), name: t("bet.twiceName"), key: "x", repeats: true },
    () => this.#stake(chipsFor(this.#draft.sum * 2)),
  );
  #rebet = new Control({ kind: "rebet", label: t("bet.rebet"), key: "b", repeats: true }, () =>
    this.#stake(chipsFor(this.#lastBet), this.#rebet),
  );
  #deal = new Control({ kind: "deal gold", label: t("bet.deal"), key: "enter" }, () =>
    this.#sendDeal(),
  );
  /** @type {HTMLInputElement} */
  #amount = el("input", {
    class: "input amount",
    inputmode: "decimal",
    enterkeyhint: "done",
    autocomplete: "off",
    maxlength: 14,
    placeholder: dollars(0),
    "aria-label": t("bet.amount"),
    onfocus: () => this.#amount.select(),
    oninput: () => this.#type(),
    onblur: () => this.#takeTyped(),
    onkeydown: (/** @type {KeyboardEvent} */ event) => this.#finishTyping(event),
  });
  #tray = el("div", { class: "tray" });
  element = el(
    "div",
    { class: "choices betting" },
    this.#tray,
    this.#clear.element,
    this.#twice.element,
    this.#amount,
    this.#rebet.element,
    this.#deal.element,
  );

  /** @type {Map<number, Control>} */
  #chips = new Map();
  /** @type {string | null} What is in the field and not yet in the circle. */
  #typed = null;
  #limits = { least: 0, most: 0, funds: 0 };
  #lastBet = Number(getPreference("last-bet", 0));
  /** @type {number | null} */
  #lastNet = null;
  #round = 0;
  #open = false;
  #session;
  #draft;
  #pending;
  #changed;
  #staked;

  /**
   * @param {Context} context
   * @param {(source?: Element) => void} staked my chips changed, by a press on `source`
   */
  constructor(context, staked) {
    this.#session = context.session;
    this.#changed = context.changed;
    this.#staked = staked;
    this.#draft = new BetDraft(context);
    this.#pending = new Pending(context);
  }

  get controls() {
    return [...this.#chips.values(), this.#clear, this.#twice, this.#rebet, this.#deal];
  }

  /**
   * The chips that the felt is to show in place of the server's bet.
   * @param {Situation} situation
   */
  draftFor({ table, live, mine }) {
    const betting =
      table.phase === "betting" && live.phase === "betting" && table.round === live.round;
    return betting && !live.seats[mine]?.ready ? this.#draft.chips : null;
  }

  /**
   * Follows the table whichever panel shows.
   * @param {Situation} situation
   */
  observe({ table, seat }) {
    this.#draft.reconcile();
    if (table.round !== this.#round || seat?.ready) this.#typed = null;
    this.#round = table.round;
    if (table.phase === "betting") return;
    const played = table.phase === "settled" && seat?.hands.length;
    this.#lastNet = played ? netOf(seat) : null;
    if (seat?.hands.length && seat.bet !== this.#lastBet) {
      this.#lastBet = seat.bet;
      setPreference("last-bet", seat.bet);
    }
  }

  takeChip() {
    if (this.#open && this.#draft.sum) this.#stake(this.#draft.chips.slice(0, -1));
  }

  /**
   * @param {Situation} situation
   * @returns {Prompt}
   */
  draw(situation) {
    const { table, seat, playable } = situation;
    const { min_bet: least, max_bet: most } = table.rules;
    const drafting = this.draftFor(situation) !== null;
    const dealing = this.#pending.name !== null;
    const open = drafting && playable && !dealing;
    const sum = table.phase !== "betting" ? 0 : drafting ? this.#draft.sum : (seat?.bet ?? 0);
    this.#open = open;
    this.#limits = { least, most, funds: (seat?.stack ?? 0) + (seat?.bet ?? 0) };
    const ceiling = Math.min(most, this.#limits.funds);
    const mistake = this.#typed === null ? null : this.#objection(parseDollars(this.#typed));
    const offered = this.#typed === null ? sum : mistake ? 0 : (parseDollars(this.#typed) ?? 0);

    this.#layTray(table.rules);
    for (const [cents, chip] of this.#chips) chip.set({ enabled: open && sum + cents <= ceiling });
    this.#clear.set({ enabled: open && (sum > 0 || this.#typed !== null) });
    this.#twice.set({ enabled: open && sum > 0 && sum * 2 <= ceiling });
    const mayRebet = !this.#objection(this.#lastBet);
    this.#rebet.set({
      enabled: open && mayRebet && sum !== this.#lastBet,
      detail: mayRebet ? dollarsWithin(this.#lastBet, "$9,999".length) : "",
    });
    this.#deal.set({ enabled: open && offered >= least, pending: dealing });
    this.#amount.readOnly = !open;
    this.#amount.setAttribute("aria-invalid", String(Boolean(mistake)));
    const written = this.#typed ?? (sum ? dollars(sum) : "");
    if (this.#amount.value !== written) this.#amount.value = written;

    const id = `bet ${table.round} ${drafting}`;
    if (this.#typed === null || (!mistake && offered === sum)) {
      return { id, text: this.#advice(situation, drafting, sum) };
    }
    const text = sentences(
      mistake ?? t("bet.dealPlays", { amount: offered }),
      sum >= least && t("bet.ifTimeRunsOut", { amount: sum }),
      sum < least && !mistake && t("bet.noneIfTimeRunsOut"),
    );
    return { id, text, mistake: Boolean(mistake) };
  }

  /**
   * @param {Situation} situation
   * @param {boolean} drafting
   * @param {number} sum
   */
  #advice({ table, seat }, drafting, sum) {
    if (table.phase === "settled") {
      const next = seat?.sitting_out ? "table.sitOutFromHere" : "table.nextRoundSoon";
      const ending = t(table.hosting.closing ? "table.wasLastRound" : next);
      return sentences(seat?.hands.length ? resultLine(seat) : null, ending);
    }
    if (seat?.sitting_out) return t("bet.stillPlays", { amount: sum });
    if (!drafting) return sentences(t("bet.isIn"), waitingFor(table, this.#session.me.id));
    if (sum >= this.#limits.least) return t("bet.dealWhenReady");
    if (sum) return t("bet.minimum", { least: this.#limits.least });
    const net = this.#lastNet;
    return net === null ? t("bet.pickChip") : t("bet.afterRound", { net });
  }

  /**
   * Why this is no bet, or null.
   * @param {number | null} cents
   */
  #objection(cents) {
    const { least, most, funds } = this.#limits;
    if (cents === null) return t("bet.notAnAmount");
    if (cents % 100) return t("bet.wholeDollars");
    if (cents < least || cents > most) return t("bet.range", { least, most });
    return cents > funds ? t("table.youHave", { amount: funds }) : null;
  }

  /** @param {Rules} rules */
  #layTray({ min_bet, max_bet }) {
    const lowest = DENOMINATIONS.findLastIndex((cents) => cents <= min_bet);
    const highest = DENOMINATIONS.findLastIndex((cents) => cents <= max_bet);
    const first = Math.max(0, Math.min(lowest, highest + 1 - CHIPS_ON_OFFER));
    const offered = DENOMINATIONS.slice(first, first + CHIPS_ON_OFFER);
    if (offered.every((cents) => this.#chips.has(cents))) return;
    this.#chips = new Map(
      offered.map((cents, place) => {
        const look = {
          kind: "chip-control",
          name: t("bet.addChip", { amount: cents }),
          key: String(place + 1),
          face: chipElement(cents),
          repeats: true,
        };
        const chip = new Control(look, () => this.#stake([...this.#draft.chips, cents], chip));
        return [cents, chip];
      }),
    );
    setChildren(
      this.#tray,
      [...this.#chips.values()].map((chip) => chip.element),
    );
  }

  /**
   * @param {number[]} chips
   * @param {Control} [source]
   */
  #stake(chips, source) {
    this.#typed = null;
    this.#draft.set(chips);
    this.#staked(source?.element);
  }

  #type() {
    this.#typed = this.#amount.value;
    this.#changed();
  }

  /** Moves a typed amount into the circle. False if it is no bet. */
  #takeTyped() {
    if (this.#typed === null || !this.#open) return true;
    const cents = this.#typed.trim() ? parseDollars(this.#typed) : 0;
    if (cents !== 0 && this.#objection(cents)) return false;
    this.#stake(chipsFor(cents ?? 0));
    return true;
  }

  /** @param {KeyboardEvent} event */
  #finishTyping(event) {
    if (event.key === "Escape") this.#typed = null;
    else if (event.key !== "Enter" || !this.#takeTyped()) return;
    // Else the same key press would go on to press the button that gets the focus.
    event.preventDefault();
    this.#changed();
    this.#deal.element.focus();
  }

  #sendDeal() {
    if (!this.#takeTyped()) return;
    const round = this.#round;
    this.#pending.during("deal", async () => {
      if (await this.#draft.accepted()) await this.#session.request("deal", { round });
    });
  }
}
