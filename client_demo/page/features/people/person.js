/** What a host can do for, or about, one person. */

/** @import { Player } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { hasFullPowers } from "../../core/powers.js";
import { seatOf } from "../../core/view.js";
import { displayName, isolated } from "../../core/words.js";
import { dollars } from "../../text/money.js";
import { menuRow } from "../../ui/buttons.js";
import { confirmed } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { dollarsField } from "../../ui/fields.js";
import { form } from "../../ui/forms.js";
import { openLiveDialog } from "../../ui/live.js";
import { toast } from "../../ui/toast.js";
import { openProfile } from "../profile/profile.js";

/**
 * @param {Session} session
 * @param {Player} person
 */
export function openPerson(session, person) {
  if (!session.table) return;
  const player = person.id;
  const name = isolated(displayName(session.table, person, session.audience.watchers));
  const amount = dollarsField("Chips to give");
  amount.set(session.table.settings.starting_stack);

  openLiveDialog(
    session,
    { title: name },
    (table) => {
      if (table.host !== session.me.id) return null;
      const seat = seatOf(table, player);
      return {
        canGive: seat !== null && hasFullPowers(table, session.me.id),
        isPlaying: seat !== null && !seat.sitting_out && !seat.leaving,
        bot: seat?.bot,
        muted: table.hosting.muted.some(({ id }) => id === player),
      };
    },
    ({ canGive, isPlaying, bot, muted }, close) => {
      async function grant() {
        const cents = amount.get();
        await session.request("grant_chips", { player, amount: cents });
        const inHand =
          session.table?.phase !== "settled" &&
          session.table &&
          seatOf(session.table, player)?.hands.length;
        close();
        const sum = dollars(cents);
        toast(
          inHand ? `${name} gets ${sum} when this round ends.` : `${name} gets ${sum}.`,
          "success",
        );
      }
      /** @type {(type: "hand_over" | "sit_player_out" | "remove_player" | "ban_player", question?: Parameters<typeof confirmed>[0]) => () => Promise<void>} */
      const order = (type, question) => async () => {
        if (question && !(await confirmed(question))) return;
        await session.request(type, { player });
        close();
      };
      const isOther = player !== session.me.id;
      return [
        canGive &&
          form({ class: "one-line-form" }, grant, (problem) => [
            amount.element,
            el("button", { class: "button primary" }, "Give"),
            problem,
          ]),
        el(
          "div",
          { class: "menu-rows" },
          !isOther &&
            menuRow({ icon: "edit", label: "Change your name" }, () => {
              close();
              openProfile(session);
            }),
          isOther &&
            !bot &&
            isPlaying &&
            menuRow(
              { icon: "pause", label: "Sit them out", hint: "Rounds start without them" },
              order("sit_player_out"),
            ),
          isOther &&
            !bot && [
              menuRow(
                {
                  key: "mute",
                  icon: muted ? "chat" : "silenced",
                  label: muted ? "Unmute" : "Mute",
                  hint: muted ? "Let them chat again" : "Keep them out of the chat",
                },
                () => session.request("mute_player", { player, muted: !muted }),
              ),
              menuRow(
                { icon: "crown", label: "Make host", hint: "Hand the room over" },
                order("hand_over", {
                  title: "Hand the room over?",
                  text: `${name} becomes the host, and only they can hand it back. If they are away and stay away for a minute, the room is yours again.`,
                  yes: "Hand over",
                }),
              ),
            ],
          isOther &&
            menuRow(
              {
                icon: "leave",
                label: "Remove",
                hint: "A hand in play is settled first",
                danger: true,
              },
              order("remove_player"),
            ),
          isOther &&
            !bot &&
            menuRow(
              { icon: "ban", label: "Ban", hint: "Remove them and keep them out", danger: true },
              order("ban_player", {
                title: "Ban this person?",
                text: `${name} stays out until you lift the ban, under People.`,
                yes: "Ban",
                danger: true,
              }),
            ),
        ),
      ];
    },
  );
}
