/** What a host can do to the room as a whole. */

/** @import { Session } from "../../core/session.js" */

import { hasFullPowers, isHosting, isOwner } from "../../core/powers.js";
import { t } from "../../text/text.js";
import { menuRow } from "../../ui/buttons.js";
import { confirmed } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { openLiveDialog } from "../../ui/live.js";
import { toast } from "../../ui/toast.js";
import { openLedger } from "../ledger.js";
import { slowChatRow } from "../people/slow-chat.js";
import { openRoomSettings } from "./room-form.js";

/**
 * @param {Session} session
 * @param {() => void} showPeople
 */
export function openHostControls(session, showPeople) {
  /** @param {() => void} done */
  const closeRoom = async (done) => {
    const sure = await confirmed({
      title: t("host.close.question"),
      text: t("host.close.warning"),
      yes: t("host.close"),
      danger: true,
    });
    if (sure) await session.request("close_table").then(done);
  };
  /** @param {() => void} done */
  const endNight = async (done) => {
    const sure = await confirmed({
      title: t("night.end.question"),
      text: t("night.end.warning", { amount: session.table?.settings.starting_stack ?? 0 }),
      yes: t("night.end"),
    });
    if (!sure) return;
    await session.request("end_night");
    done();
    if (session.table?.hosting.ending_night) toast(t("night.end.waiting"));
  };
  openLiveDialog(
    session,
    { title: t("host.title") },
    (table) => {
      const { paused, hosting, seats, phase, round, rules } = table;
      return isHosting(table, session.me.id)
        ? {
            closing: hosting.closing,
            endingNight: hosting.ending_night,
            mayEndNight: hasFullPowers(table, session.me.id),
            round,
            canDeal: phase === "betting" && !paused && seats.some((seat) => seat?.ready),
            hasShoe: rules.penetration > 0,
            shuffling: hosting.shuffling,
            paused,
            locked: hosting.locked,
            owns: isOwner(table, session.me.id),
            slow: hosting.slow_chat,
            rulesWait: hosting.next_rules !== null,
            free: seats.filter((seat) => !seat).length,
            bots: seats.flatMap((seat) => (seat?.bot && !seat.leaving ? seat.player.id : [])),
          }
        : null;
    },
    (facts, close) => {
      const { paused, locked, closing, owns, slow, rulesWait, free, bots } = facts;
      const { round, canDeal, hasShoe, shuffling, endingNight, mayEndNight } = facts;
      /** @type {(act: () => unknown) => () => unknown} */
      const closeThen = (act) => () => {
        close();
        return act();
      };
      return el(
        "div",
        { class: "menu-tiles" },
        menuRow(
          paused
            ? { key: "pause", icon: "play", label: t("host.resume"), hint: t("host.resume.hint") }
            : {
                key: "pause",
                icon: "pause",
                label: t("host.pause"),
                hint: t("host.pause.hint"),
                disabled: closing,
              },
          () => session.request(paused ? "resume" : "pause"),
        ),
        menuRow(
          locked
            ? { key: "lock", icon: "unlock", label: t("host.unlock"), hint: t("host.unlock.hint") }
            : { key: "lock", icon: "lock", label: t("host.lock"), hint: t("host.lock.hint") },
          () => session.request("lock_table", { locked: !locked }),
        ),
        menuRow(
          {
            icon: "forward",
            label: t("host.deal"),
            hint: canDeal ? t("host.deal.hint") : t("host.deal.noBet"),
            disabled: !canDeal,
          },
          () => session.request("deal_now", { round }).then(close),
        ),
        hasShoe &&
          menuRow(
            {
              icon: "shield",
              label: t("host.shuffle"),
              hint: shuffling ? t("host.shuffle.pending") : t("host.shuffle.hint"),
              disabled: shuffling || closing,
            },
            () => session.request("shuffle").then(close),
          ),
        menuRow(
          {
            icon: "plus",
            label: t("host.addBot"),
            hint: t("host.addBot.hint", { count: free }),
            disabled: free === 0 || closing,
          },
          () => session.request("add_bot"),
        ),
        menuRow(
          {
            icon: "bot",
            label: t("host.removeBot"),
            hint: t("host.removeBot.hint", { count: bots.length }),
            disabled: !bots.length,
          },
          () => session.request("remove_player", { player: bots[bots.length - 1] }),
        ),
        menuRow(
          {
            icon: "settings",
            label: t("host.settings"),
            hint: rulesWait ? t("host.settings.pending") : t("host.settings.hint"),
          },
          closeThen(() => openRoomSettings(session)),
        ),
        menuRow(
          { icon: "people", label: t("host.people"), hint: t("host.people.hint") },
          closeThen(showPeople),
        ),
        session.site.chat && slowChatRow(session, slow),
        menuRow(
          { icon: "ledger", label: t("host.ledger"), hint: t("host.ledger.hint") },
          closeThen(() => openLedger(session)),
        ),
        menuRow(
          {
            icon: "crown",
            label: t("night.end"),
            hint: endingNight
              ? t("night.end.pending")
              : mayEndNight
                ? t("night.end.hint")
                : t("host.ownerOnly"),
            disabled: endingNight || !mayEndNight || closing,
          },
          () => endNight(close),
        ),
        menuRow(
          {
            icon: "leave",
            label: t("host.close"),
            hint: closing
              ? t("host.close.pending")
              : t(owns ? "host.close.hint" : "host.ownerOnly"),
            danger: true,
            disabled: !owns || closing,
          },
          () => closeRoom(close),
        ),
      );
    },
  );
}
