/** What a host can do for, or about, one person. */

/** @import { Player } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { hasFullPowers } from "../../core/powers.js";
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

/**
 * @param {Session} session
 * @param {Player} person
 */
export async function openPerson(session, person) {
  if (!session.table) return;
  const player = person.id;
  const name = displayName(session.table, person, session.audience.watchers);
  let closeDialog = () => {};
  const gift = giveForm(session, player, name, () => closeDialog());
  const isBacker = await hasChipsWithoutSeat(session, player);

  openLiveDialog(
    session,
    { title: name },
    (table) => {
      if (table.host !== session.me.id) return null;
      const seat = seatOf(table, player);
      return {
        canGive: (seat !== null || isBacker) && hasFullPowers(table, session.me.id),
        isPlaying: seatsHeld(table, player).some((each) => !each.sitting_out && !each.leaving),
        bot: seat?.bot,
        muted: table.hosting.muted.some(({ id }) => id === player),
      };
    },
    ({ canGive, isPlaying, bot, muted }, close) => {
      closeDialog = close;
      /** @type {(type: "hand_over" | "sit_player_out" | "remove_player" | "ban_player", question?: Parameters<typeof confirmed>[0]) => () => Promise<void>} */
      const order = (type, question) => async () => {
        if (question && !(await confirmed(question))) return;
        await session.request(type, { player });
        close();
      };
      const isOther = player !== session.me.id;
      return [
        canGive && gift,
        el(
          "div",
          { class: "menu-rows" },
          !isOther &&
            menuRow({ icon: "edit", label: t("people.rename") }, () => {
              close();
              openProfile(session);
            }),
          isOther &&
            !bot &&
            isPlaying &&
            menuRow(
              { icon: "pause", label: t("people.sitOut"), hint: t("people.sitOut.hint") },
              order("sit_player_out"),
            ),
          isOther &&
            !bot && [
              menuRow(
                {
                  key: "mute",
                  icon: muted ? "chat" : "silenced",
                  label: muted ? t("people.unmute") : t("people.mute"),
                  hint: muted ? t("people.unmute.hint") : t("people.mute.hint"),
                },
                () => session.request("mute_player", { player, muted: !muted }),
              ),
              menuRow(
                { icon: "crown", label: t("people.handOver"), hint: t("people.handOver.hint") },
                order("hand_over", {
                  title: t("people.handOver.title"),
                  text: t("people.handOver.text", { name }),
                  yes: t("people.handOver.yes"),
                }),
              ),
            ],
          isOther &&
            menuRow(
              {
                icon: "leave",
                label: t("people.remove"),
                hint: t("people.remove.hint"),
                danger: true,
              },
              order("remove_player"),
            ),
          isOther &&
            !bot &&
            menuRow(
              { icon: "ban", label: t("people.ban"), hint: t("people.ban.hint"), danger: true },
              order("ban_player", {
                title: t("people.ban.title"),
                text: t("people.ban.text", { name }),
                yes: t("people.ban"),
                danger: true,
              }),
            ),
        ),
      ];
    },
  );
}

/**
 * Only the ledger knows who has bet behind. Should it not answer, the host can still do the rest.
 * @param {Session} session
 * @param {string} player
 */
async function hasChipsWithoutSeat(session, player) {
  const { table } = session;
  if (!table?.rules.bet_behind || seatOf(table, player)) return false;
  const ledger = await session.request("get_ledger").catch(() => null);
  return ledger?.rows.some((row) => row.player.id === player) ?? false;
}
