/**
 * Chips, a typed amount, Clear, ×2 and Rebet. A chip or an amount goes to the chosen circle, and
 * the other three work on all of my circles.
 */

/** @import { Rules } from "../../core/protocol.d.ts" */
/** @import { Bet, Draft, Kind, Piles, Spot } from "../bets.js" */
/** @import { BetDraft } from "./bet-draft.js" */
/** @import { Context } from "./control.js" */
/** @import { LastBets } from "./last-bets.js" */

import { dollars } from "../../text/money.js";
import { t } from "../../text/text.js";
import { parseDollars, questionAbout } from "../../text/typed-amounts.js";
import { chipsFor, DENOMINATIONS } from "../../ui/art/chips.js";
import { el } from "../../ui/dom.js";
import { costOf, isSameBet, pilesFor, sumOf } from "../bets.js";
import { sentences } from "../phrases.js";
import { dollarsWithin } from "../results.js";
import { ChipTray } from "./chip-tray.js";
import { Control } from "./control.js";

/**
 * @typedef {object} Terms What may be bet now.
 * @property {Rules} rules
 * @property {number[]} seats
 * @property {Kind[]} kinds the circles at each of them
 * @property {number} funds my chips, with those that are in the circles
 * @property {boolean} open
 */

export class Stakes {
  /** @type {Spot} */
  target = { seat: -1, kind: "main" };
  #clear = new Control(
    { kind: "clear", label: t("bet.clear"), key: t("shortcut.clear"), repeats: true },
    () => this.#stakeAll([]),
  );
  #twice = new Control(
    {
      kind: "twice",
      label: t("bet.twice"),
      name: t("bet.twiceName"),
      key: t("shortcut.twice"),
      repeats: true,
    },
    () => this.#stakeAll(this.#bets.map(doubled)),
  );
  #rebet = new Control(
    { kind: "rebet", label: t("bet.rebet"), key: t("shortcut.rebet"), repeats: true },
    () => this.#stakeAll(this.#again, this.#rebet),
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
    onblur: () => this.takeTyped(),
    onkeydown: (/** @type {KeyboardEvent} */ event) => this.#finishTyping(event),
  });
  #tray = new ChipTray((cents, chip) => this.#stake([...this.#pile, cents], chip));
  /** @type {string | null} What is in the field and not yet in the circle. */
  #typed = null;
  /** @type {Omit<Terms, "rules"> & { least: number, most: number }} */
  #terms = { seats: [], kinds: [], funds: 0, open: false, least: 0, most: 0 };
  #context;
  #draft;
  #lastBets;
  #finish;

  /**
   * @param {Context} context
   * @param {BetDraft} draft
   * @param {LastBets} lastBets
   * @param {Control} finish stands last in the row
   */
  constructor(context, draft, lastBets, finish) {
    this.#context = context;
    this.#draft = draft;
    this.#lastBets = lastBets;
    this.#finish = finish;
    const row = [this.#tray, this.#clear, this.#twice, { element: this.#amount }, this.#rebet];
    this.element = el(
      "div",
      { class: "choices betting" },
      [...row, finish].map(({ element }) => element),
    );
  }

  get controls() {
    return [...this.#tray.controls, this.#clear, this.#twice, this.#rebet, this.#finish];
  }

  /** What the chosen circle is to hold: the typed amount, which is 0 if it is no bet, or its chips. */
  get offered() {
    if (this.#typed === null) return sumOf(this.#pile);
    const cents = parseDollars(this.#typed);
    return this.#objection(cents) ? 0 : (cents ?? 0);
  }

  /** @returns {Draft} */
  get forTheFelt() {
    const { seats, funds } = this.#terms;
    const chips = Object.fromEntries(seats.map((seat) => [seat, this.#draft.chips[seat] ?? {}]));
    return { chips, target: this.target, stack: funds - this.#draft.total };
  }

  /** @param {Spot} spot */
  choose(spot) {
    this.#typed = null;
    this.target = spot;
  }

  /** @param {Spot} spot */
  isChosen({ seat, kind }) {
    return seat === this.target.seat && kind === this.target.kind;
  }

  takeChip() {
    if (this.#terms.open && this.#pile.length) this.#stake(this.#pile.slice(0, -1));
  }

  /** Moves a typed amount into the circle. False if it is no bet. */
  takeTyped() {
    if (this.#typed === null || !this.#terms.open) return true;
    const cents = this.#typed.trim() ? parseDollars(this.#typed) : 0;
    if (cents !== 0 && this.#objection(cents)) return false;
    this.#stake(chipsFor(cents ?? 0));
    return true;
  }

  /**
   * @param {Terms} terms
   * @param {number} [final] what the field shows of a bet that can no longer be changed
   * @returns {{ text: string, mistake: boolean } | null} what is to be said of a typed amount
   */
  draw({ rules, ...terms }, final) {
    this.#terms = { ...terms, least: rules.min_bet, most: rules.max_bet };
    const { open, seats, kinds, funds } = terms;
    const { seat, kind } = this.target;
    if (!seats.includes(seat)) this.choose({ seat: seats[0] ?? -1, kind: "main" });
    else if (!kinds.includes(kind) || (kind !== "main" && !this.hasMainBet(seat))) {
      this.target = { seat, kind: "main" };
    }
    const sum = final ?? sumOf(this.#pile);
    const { least, most } = this.#range;
    const mistake = this.#typed === null ? null : this.#objection(parseDollars(this.#typed));
    const [bets, again] = [this.#bets, this.#again];
    const any = bets.some(costOf);
    const mayRebet =
      this.#allows(again) && again.every(({ main }) => !main || main >= rules.min_bet);

    this.#tray.draw(rules, open ? Math.min(most - sum, funds - this.#draft.total) : 0);
    this.#clear.set({ enabled: open && (any || this.#typed !== null) });
    this.#twice.set({ enabled: open && this.#allows(bets.map(doubled)) });
    this.#rebet.set({
      enabled: open && mayRebet && !again.every((bet, place) => isSameBet(bet, bets[place])),
      detail: mayRebet ? dollarsWithin(sumOf(again.map(costOf)), dollars(9_999_00).length) : "",
    });
    this.#amount.readOnly = !open;
    this.#amount.setAttribute("aria-invalid", String(Boolean(mistake)));
    const written = this.#typed ?? (sum ? dollars(sum) : "");
    if (this.#amount.value !== written) this.#amount.value = written;

    if (this.#typed === null || (!mistake && this.offered === sum)) return null;
    const isForced = Boolean(this.#context.session.table?.tournament);
    const otherwise = isForced ? "tournament.felt.minimumIfTimeRunsOut" : "bet.noneIfTimeRunsOut";
    const text = sentences(
      mistake ?? t("bet.typedPlays", { button: this.#finish.label, amount: this.offered }),
      sum >= least && t("bet.ifTimeRunsOut", { amount: sum }),
      sum < least && !mistake && !any && t(otherwise),
    );
    return { text, mistake: Boolean(mistake) };
  }

  /** @param {number} seat */
  hasMainBet(seat) {
    return (this.#draft.betAt(seat).main ?? 0) >= this.#terms.least;
  }

  get #pile() {
    return this.#draft.chips[this.target.seat]?.[this.target.kind] ?? [];
  }

  get #bets() {
    return this.#terms.seats.map((seat) => this.#draft.betAt(seat));
  }

  get #again() {
    return this.#lastBets.at(this.#terms.seats, this.#terms.kinds);
  }

  /** The limits of the chosen circle. */
  get #range() {
    if (this.target.kind === "main") return this.#terms;
    return { least: DENOMINATIONS[0], most: this.#draft.betAt(this.target.seat).main ?? 0 };
  }

  /**
   * Whether there are bets here, and they fit the table's maximum and my chips.
   * @param {Bet[]} bets in place of those on my seats
   */
  #allows(bets) {
    const { funds, most } = this.#terms;
    const cost = sumOf(bets.map(costOf));
    const free = funds - this.#draft.total + sumOf(this.#bets.map(costOf));
    return cost > 0 && cost <= free && bets.every(({ main = 0 }) => main <= most);
  }

  /**
   * Why the chosen circle cannot hold this, or null.
   * @param {number | null} cents
   */
  #objection(cents) {
    const { least, most } = this.#range;
    const free = this.#terms.funds - this.#draft.total + sumOf(this.#pile);
    if (cents === null) return questionAbout(this.#typed ?? "") ?? t("bet.notAnAmount");
    if (cents % 100) return t("bet.wholeDollars");
    if (cents < least || cents > most) return t("bet.range", { least, most });
    return cents > free ? t("table.youHave", { amount: free }) : null;
  }

  /**
   * @param {number[]} chips for the chosen circle
   * @param {Control} [source]
   */
  #stake(chips, source) {
    const { seat, kind } = this.target;
    this.#set({ [seat]: { ...this.#draft.chips[seat], [kind]: chips } }, source);
  }

  /**
   * @param {Bet[]} bets for my seats in order
   * @param {Control} [source]
   */
  #stakeAll(bets, source) {
    const piles = this.#terms.seats.map((seat, place) => [seat, pilesFor(bets[place])]);
    this.#set(Object.fromEntries(piles), source);
  }

  /**
   * @param {Record<number, Piles>} changes
   * @param {Control} [source]
   */
  #set(changes, source) {
    this.#typed = null;
    this.#draft.set(changes);
    this.#context.staked(source?.element);
  }

  #type() {
    this.#typed = this.#amount.value;
    this.#context.changed();
  }

  /** @param {KeyboardEvent} event */
  #finishTyping(event) {
    if (event.key === "Escape") this.#typed = null;
    else if (event.key !== "Enter" || !this.takeTyped()) return;
    // Else the same key press would go on to press the button that gets the focus.
    event.preventDefault();
    this.#context.changed();
    this.#finish.element.focus();
  }
}

/**
 * @param {Bet} bet
 * @returns {Bet}
 */
function doubled(bet) {
  return Object.fromEntries(Object.entries(bet).map(([kind, cents]) => [kind, cents * 2]));
}
