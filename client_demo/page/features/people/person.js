/** What I can do about one person at my table, or about a line of theirs. */

/** @import { ChatLine, Player, TableView } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { hasFullPowers, isCoHost, isHosting, isOwner, outranks } from "../../core/powers.js";
import { seatsHeld } from "../../core/seats.js";
import { seatOf } from "../../core/view.js";
import { displayName } from "../../core/words.js";
import { t } from "../../text/text.js";
import { menuRow } from "../../ui/buttons.js";
import { confirmed } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { openLiveDialog } from "../../ui/live.js";
import { giveForm } from "../gifts.js";
import { openProfile } from "../profile/profile.js";
import { anyoneRows, quoted } from "./anyone.js";
import { slowChatRow } from "./slow-chat.js";

/**
 * From a line it offers what bears on the chat, and from a name what bears on the game.
 * @param {Session} session
 * @param {Player} person
 * @param {ChatLine} [line]
 */
export async function openPerson(session, person, line) {
  if (!session.table) return;
  const player = person.id;
  const name = displayName(session.table, person, session.audience.watchers);
  let closeDialog = () => {};
  const gift = giveForm(session, player, name, () => closeDialog());
  const isBacker = !line && (await hasChipsWithoutSeat(session, player));

  openLiveDialog(
    session,
    { title: name },
    (table) => factsAbout(table, session.me.id, player, isBacker),
    (facts, close) => {
      closeDialog = close;
      const { isMe, bot, hosting, mayOrder, canGive, slow } = facts;
      const orders = ordersAbout(session, player, name, facts, close);
      const deleteLine = () => session.request("delete_line", { line: line?.id ?? "" }).then(close);
      const rename = () => {
        close();
        openProfile(session);
      };
      const groups = [
        line
          ? [
              (mayOrder || (hosting && isMe)) &&
                menuRow({ icon: "bin", label: t("people.deleteLine") }, deleteLine),
              orders.mute,
              hosting && slowChatRow(session, slow),
            ]
          : [orders.sitOut, orders.mute, orders.coHost, orders.handOver],
        [orders.remove, orders.ban],
        [isMe && menuRow({ icon: "edit", label: t("people.rename") }, rename)],
        isMe || bot ? [] : anyoneRows(session, person, { line }, close),
      ];
      return [
        line ? quoted(line) : canGive && gift,
        ...groups
          .filter((rows) => rows.some(Boolean))
          .map((rows) => el("div", { class: "menu-rows person-rows" }, rows)),
      ];
    },
  );
}

/**
 * For a name on the felt, where my own is too close to my chips.
 * @param {TableView} table
 * @param {string} me
 * @param {string} player
 */
export function mayOpenPerson(table, me, player) {
  return player !== me && (isHosting(table, me) || !seatOf(table, player)?.bot);
}

/**
 * @param {TableView} table
 * @param {string} me
 * @param {string} player
 * @param {boolean} isBacker
 */
function factsAbout(table, me, player, isBacker) {
  const seat = seatOf(table, player);
  return {
    isMe: player === me,
    bot: Boolean(seat?.bot),
    hosting: isHosting(table, me),
    isHost: table.host === me,
    owns: isOwner(table, me),
    mayOrder: outranks(table, me, player),
    canGive: (seat !== null || isBacker) && hasFullPowers(table, me),
    isPlaying: seatsHeld(table, player).some((each) => !each.sitting_out && !each.leaving),
    muted: table.hosting.muted.some(({ id }) => id === player),
    coHost: isCoHost(table, player),
    slow: table.hosting.slow_chat,
  };
}

/**
 * A host's rows. Each is false where I may not, or where it makes no sense.
 * @param {Session} session
 * @param {string} player
 * @param {string} name
 * @param {ReturnType<typeof factsAbout>} facts
 * @param {() => void} close
 */
function ordersAbout(session, player, name, facts, close) {
  const { isMe, bot, isHost, owns, mayOrder, isPlaying, muted, coHost } = facts;
  /** @type {(type: "hand_over" | "sit_player_out" | "remove_player" | "ban_player", question?: Parameters<typeof confirmed>[0]) => () => Promise<void>} */
  const order = (type, question) => async () => {
    if (question && !(await confirmed(question))) return;
    await session.request(type, { player });
    close();
  };
  const onPerson = mayOrder && !bot;
  const role = coHost ? "notCoHost" : "coHost";
  return {
    sitOut:
      onPerson &&
      isPlaying &&
      menuRow(
        { icon: "pause", label: t("people.sitOut"), hint: t("people.sitOut.hint") },
        order("sit_player_out"),
      ),
    mute:
      onPerson &&
      session.site.chat &&
      menuRow(
        {
          key: "mute",
          icon: muted ? "chat" : "silenced",
          label: muted ? t("people.unmute") : t("people.mute"),
          hint: muted ? t("people.unmute.hint") : t("people.mute.hint"),
        },
        () => session.request("mute_player", { player, muted: !muted }),
      ),
    coHost:
      onPerson &&
      owns &&
      menuRow(
        { key: "role", icon: "shield", label: t(`people.${role}`), hint: t(`people.${role}.hint`) },
        () => session.request("name_co_host", { player, co_host: !coHost }),
      ),
    handOver:
      isHost &&
      !isMe &&
      !bot &&
      menuRow(
        { icon: "crown", label: t("people.handOver"), hint: t("people.handOver.hint") },
        order("hand_over", {
          title: t("people.handOver.title"),
          text: t("people.handOver.text", { name }),
          yes: t("people.handOver.yes"),
        }),
      ),
    remove:
      mayOrder &&
      menuRow(
        { icon: "leave", label: t("people.remove"), hint: t("people.remove.hint"), danger: true },
        order("remove_player"),
      ),
    ban:
      onPerson &&
      menuRow(
        { icon: "ban", label: t("people.ban"), hint: t("people.ban.hint"), danger: true },
        order("ban_player", {
          title: t("people.ban.title"),
          text: t("people.ban.text", { name }),
          yes: t("people.ban"),
          danger: true,
        }),
      ),
  };
}

/**
 * Only the ledger knows who has bet behind. Should it not answer, the host can still do the rest.
 * @param {Session} session
 * @param {string} player
 */
async function hasChipsWithoutSeat(session, player) {
  const { table, me } = session;
  if (!table?.rules.bet_behind || seatOf(table, player) || !hasFullPowers(table, me.id))
    return false;
  const ledger = await session.request("get_ledger").catch(() => null);
  return ledger?.rows.some((row) => row.player.id === player) ?? false;
}
