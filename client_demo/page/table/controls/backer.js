/** For someone who may bet behind and is not choosing chips: how their bet stands, and what is next. */

/** @import { TableView } from "../../core/protocol.d.ts" */
/** @import { Backing } from "../behind.js" */
/** @import { Context, Situation } from "./control.js" */

import { displayName } from "../../core/words.js";
import { t } from "../../text/text.js";
import { backedLine, sentences } from "../phrases.js";

/**
 * @typedef {object} WayBehind
 * @property {string} text empty where there is no news
 * @property {"betBehind" | "changeBet" | "stopFollowing" | "rebuy"} [button]
 * @property {string} [detail]
 * @property {boolean} [invites] the button leads into the game
 * @property {() => unknown} [press]
 */

/**
 * @param {Situation} situation
 * @param {Context} context
 * @param {(seat: number) => void} back
 * @returns {WayBehind | null}
 */
export function wayBehind({ table, backing }, { session, behind }, back) {
  if (!behind.isOpenTo(table)) return null;
  const { rules, settings, phase } = table;
  const text = backing ? standing(table, backing) : "";
  if (backing?.amount && backing.net === null) {
    if (phase !== "betting") return { text };
    return { text, button: "changeBet", press: () => back(backing.seat) };
  }

  const stack = backing?.stack ?? session.backing?.stack ?? 0;
  if (stack < rules.min_bet) {
    const net = backing?.net ?? behind.lastNet(table);
    const short = sentences(
      net !== null && t("behind.lastRound", { net }),
      stack ? t("table.underMinimum", { stack, least: rules.min_bet }) : t("table.outOfChips"),
    );
    if (!settings.rebuy) return { text: short };
    const detail = t("table.rebuyTo", { stack: settings.starting_stack });
    const press = () => session.request("rebuy");
    return { text: short, button: "rebuy", detail, invites: true, press };
  }

  if (backing?.amount) return { text };
  if (backing) {
    const press = () => {
      behind.followed = null;
    };
    return { text, button: "stopFollowing", press };
  }
  const seat = likeliestSeat(table);
  return seat < 0 ? null : { text, button: "betBehind", invites: true, press: () => back(seat) };
}

/**
 * @param {TableView} table
 * @param {Backing} backing
 */
function standing(table, { seat, amount, net, stack }) {
  if (net !== null) return backedLine({ net, stack });
  const backed = table.seats[seat];
  const name = backed ? displayName(table, backed.player) : t("narrator.someone");
  if (!amount) return t("behind.nextRound", { name });
  return sentences(t("behind.placed", { amount, name }), t("table.youHave", { amount: stack }));
}

/**
 * The first seat that is likely to be dealt in, or -1 at an empty table.
 * @param {TableView} table
 */
function likeliestSeat({ seats }) {
  const playing = seats.findIndex((seat) => seat && !seat.sitting_out && !seat.leaving);
  return playing < 0 ? seats.findIndex(Boolean) : playing;
}
