/** Even money, insurance and early surrender, each as a question with a yes and a no. */

/** @import { Offer } from "../../core/protocol.d.ts" */
/** @import { Context, Prompt, Situation } from "./control.js" */

import { dollars, signedDollars } from "../../text/money.js";
import { t } from "../../text/text.js";
import { parseDollars, questionAbout } from "../../text/typed-amounts.js";
import { el } from "../../ui/dom.js";
import { atSeat } from "../phrases.js";
import { Control, seatIfSeveral } from "./control.js";
import { Pending } from "./pending.js";

/** @typedef {{ insurance?: number, even_money?: boolean, surrender?: boolean }} Answer */

export class OfferPanel {
  #yes = new Control({ kind: "yes gold", key: t("shortcut.yes") }, () => this.#answer("yes"));
  #no = new Control({ kind: "no", key: t("shortcut.no") }, () => this.#answer("no"));
  #insure = new Control({ kind: "insure", label: t("offer.yes.insurance") }, () =>
    this.#answer("insure"),
  );
  /** @type {HTMLInputElement} */
  #amount = el("input", {
    class: "input amount",
    inputmode: "decimal",
    autocomplete: "off",
    maxlength: 14,
    "aria-label": t("offer.amount"),
    onfocus: () => this.#amount.select(),
    oninput: () => this.#context.changed(),
    onkeydown: (/** @type {KeyboardEvent} */ { key }) => {
      if (key === "Enter") (this.#offer?.even_money ? this.#insure : this.#yes).press();
    },
  });
  controls = [this.#yes, this.#no, this.#insure];
  element = el(
    "div",
    { class: "choices offer" },
    this.#yes.element,
    this.#no.element,
    this.#amount,
    this.#insure.element,
  );

  /** @type {Offer | null} */
  #offer = null;
  /** @type {Answer | null} What I said to insurance, while surrender is still to be asked. */
  #soFar = null;
  #round = 0;
  #seat = -1;
  /** The least and the most insurance that the offer and my stack allow. */
  #range = { least: 0, most: 0 };
  #context;
  #pending;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.#pending = new Pending(context);
  }

  get #question() {
    if (this.#offer?.even_money) return "even_money";
    return this.#offer?.insurance_max && !this.#soFar ? "insurance" : "surrender";
  }

  /** The amount in the field, if the offer allows it. */
  get #insurance() {
    const cents = parseDollars(this.#amount.value) ?? 0;
    return cents >= this.#range.least && cents <= this.#range.most ? cents : 0;
  }

  /**
   * @param {Situation} situation
   * @returns {Prompt}
   */
  draw({ table, live, mine, seat, playable }) {
    this.#offer = table.offers.find((offer) => offer.seat === mine) ?? null;
    const { insurance_min: least = 0, insurance_max = 0 } = this.#offer ?? {};
    // My other seats' insurance may have taken chips since the offer was made.
    const most = Math.min(insurance_max, seat?.stack ?? 0);
    const short = most < least;
    this.#range = { least, most };
    if (table.round !== this.#round || mine !== this.#seat) {
      this.#round = table.round;
      this.#seat = mine;
      this.#soFar = null;
      this.#amount.value = dollars(most);
    }
    const question = this.#question;
    const insurance = this.#insurance;
    const bet = seat?.bet ?? 0;
    const details = {
      even_money: signedDollars(bet),
      insurance: insurance ? dollars(insurance) : "",
      surrender: t("table.refund", { amount: bet / 2 }),
    };

    const pending = this.#pending.name;
    const open =
      playable &&
      !pending &&
      live.round === table.round &&
      live.offers.some((offer) => offer.seat === mine);
    const mistake = question !== "surrender" && most > 0 && !short && !insurance;
    this.#yes.set({
      enabled: open && !(question === "insurance" && !insurance),
      pending: pending === "yes",
      label: t(`offer.yes.${question}`),
      detail: details[question],
    });
    this.#no.set({ enabled: open, pending: pending === "no", label: t(`offer.no.${question}`) });
    this.#insure.set({
      enabled: open && !mistake,
      pending: pending === "insure",
      detail: details.insurance,
    });
    this.#insure.element.hidden = question !== "even_money" || !most || short;
    this.#amount.hidden = question === "surrender" || least >= most;
    this.#amount.setAttribute("aria-invalid", String(mistake));

    const asked =
      short && question === "insurance"
        ? t("offer.tooFewChips")
        : t(`offer.question.${question}`, { bet });
    const objection = questionAbout(this.#amount.value) ?? t("offer.range", { least, most });
    const text = atSeat(table, mine, mistake ? objection : asked);
    return { id: `offer ${table.round} ${mine} ${question}`, text, mistake, urgent: true };
  }

  /** @param {"yes" | "no" | "insure"} press */
  #answer(press) {
    const question = press === "insure" ? "insurance" : this.#question;
    /** @type {Answer} */
    const answer = { ...this.#soFar };
    if (press !== "no" && question === "insurance") answer.insurance = this.#insurance;
    else if (press !== "no" && question !== "insurance") answer[question] = true;
    const { session, guard, changed } = this.#context;
    if (question === "insurance" && this.#offer?.surrender) {
      this.#soFar = answer;
      guard.after("press");
      return changed();
    }
    const to = { round: this.#round, seat: seatIfSeveral(session, this.#seat) };
    this.#pending.during(press, () => session.request("answer_offer", { ...to, ...answer }));
  }
}
