/** My bet behind a seat, made with the same chips as a player's. It plays without a Deal. */

/** @import { Book } from "./bet-draft.js" */
/** @import { Context, Prompt, Situation } from "./control.js" */

import { displayName } from "../../core/words.js";
import { t } from "../../text/text.js";
import { sentences } from "../phrases.js";
import { BetDraft } from "./bet-draft.js";
import { Control } from "./control.js";
import { LastBets } from "./last-bets.js";
import { Stakes } from "./stakes.js";

export class BackingPanel {
  #done = new Control({ kind: "deal", key: "enter" }, () => this.#close());
  #lastBets = new LastBets("last-bet-behind");
  /** The round in which I put the chips away. */
  #closedIn = 0;
  #context;
  #draft;
  #stakes;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.#draft = new BetDraft(context, betBehind(context));
    this.#stakes = new Stakes(context, this.#draft, this.#lastBets, this.#done);
    this.element = this.#stakes.element;
  }

  get controls() {
    return this.#stakes.controls;
  }

  /** Follows my bet whichever panel shows, also to the seat where another tab has put it. */
  reconcile() {
    const { behind, session } = this.#context;
    this.#draft.reconcile();
    const seat = session.table?.seats.findIndex((_, index) => this.#draft.betAt(index).main) ?? -1;
    if (seat >= 0) behind.followed = seat;
  }

  /** @param {Situation} situation */
  observe({ table, backing }) {
    if (backing?.amount && table.phase !== "betting") {
      this.#lastBets.remember({ [backing.seat]: { main: backing.amount } });
    }
  }

  /** @param {Situation} situation */
  isWanted({ table, live, backing }) {
    const betting = [table, live].every(
      ({ phase, round }) => phase === "betting" && round === live.round,
    );
    if (!backing || !betting || table.round === this.#closedIn) return false;
    return backing.stack + backing.amount >= table.rules.min_bet;
  }

  /**
   * Follows a seat. Chips that I have behind another go with me.
   * @param {number} seat
   */
  back(seat) {
    const { behind, session, changed } = this.#context;
    const from = behind.followed;
    const chips = from === null ? undefined : this.#draft.chips[from];
    behind.followed = seat;
    this.#closedIn = 0;
    if (from === null || from === seat || !chips || session.table?.phase !== "betting") changed();
    else this.#draft.set({ [from]: {}, [seat]: chips });
  }

  press() {
    this.#stakes.takeChip();
  }

  /** @param {1 | -1} direction to the next player on the right, or on the left */
  step(direction) {
    const { behind, session } = this.#context;
    const taken = session.table?.seats.flatMap((seat, index) => (seat ? index : [])) ?? [];
    const place = taken.indexOf(behind.followed ?? -1) - direction;
    if (taken.length) this.back(taken[(place + taken.length) % taken.length]);
  }

  /**
   * @param {Situation} situation
   * @returns {Prompt}
   */
  draw({ table, backing, playable }) {
    const { rules } = table;
    const { seat = -1, stack = 0, amount = 0 } = backing ?? {};
    const terms = { rules, seats: [seat], funds: stack + amount, open: playable };
    const typed = this.#stakes.draw({ ...terms, kinds: ["main"] });
    const isBet = this.#stakes.offered >= rules.min_bet;
    this.#done.element.classList.toggle("gold", isBet);
    this.#done.set({ enabled: !typed?.mistake, label: t(isBet ? "behind.done" : "ui.cancel") });

    const draft = this.#stakes.forTheFelt;
    const id = `behind ${table.round}`;
    if (typed) return { id, draft, ...typed };
    const player = table.seats[seat]?.player;
    const name = player ? displayName(table, player) : "";
    const { total } = this.#draft;
    const net = this.#context.behind.lastNet(table);
    const text = sentences(
      isBet && t("behind.placed", { amount: total, name }),
      !isBet && total > 0 && t("bet.minimum", { least: rules.min_bet }),
      !total && net !== null && t("behind.lastRound", { net }),
      !total && t("behind.pickChip", { name }),
      t("table.youHave", { amount: draft.stack }),
    );
    return { id, draft, text, aloud: true };
  }

  #close() {
    const { behind, session, guard, changed } = this.#context;
    if (!this.#stakes.takeTyped()) return;
    const { seat } = this.#stakes.target;
    guard.after("press");
    if (this.#stakes.hasMainBet(seat)) {
      this.#closedIn = session.table?.round ?? 0;
      changed();
    } else {
      behind.followed = null;
      this.#draft.set({ [seat]: {} });
    }
  }
}

/**
 * @param {Context} context
 * @returns {Book}
 */
function betBehind({ session, behind }) {
  return {
    placed() {
      const { table, backing } = session;
      if (!table || !backing?.amount || backing.round !== table.round) return {};
      return behind.isOpenTo(table) ? { [backing.seat ?? -1]: { main: backing.amount } } : {};
    },
    takes: (seat) => Boolean(session.table?.seats[seat] && behind.isOpenTo(session.table)),
    place: (round, seat, { main = 0 }) =>
      session.request("bet_behind", { round, seat, amount: main }),
  };
}
