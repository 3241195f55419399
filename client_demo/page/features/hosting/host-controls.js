/** What a host can do to the room as a whole. */

/** @import { Session } from "../../core/session.js" */

import { counted } from "../../core/words.js";
import { menuRow } from "../../ui/buttons.js";
import { confirmed } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { openLiveDialog } from "../../ui/live.js";
import { openLedger } from "../ledger.js";
import { openRoomSettings } from "./room-form.js";

/**
 * @param {Session} session
 * @param {() => void} showPeople
 */
export function openHostControls(session, showPeople) {
  /** @param {() => void} done */
  const closeRoom = async (done) => {
    const sure = await confirmed({
      title: "Close the room for good?",
      text: "A round in play is finished first. After that, the room’s link shows the final ledger and the history for 90 days.",
      yes: "Close the room",
      danger: true,
    });
    if (sure) await session.request("close_table").then(done);
  };
  openLiveDialog(
    session,
    { title: "Host controls" },
    ({ host, paused, hosting, seats, phase, round, rules }) =>
      host === session.me.id
        ? {
            closing: hosting.closing,
            round,
            canDeal: phase === "betting" && !paused && seats.some((seat) => seat?.ready),
            hasShoe: rules.penetration > 0,
            shuffling: hosting.shuffling,
            paused,
            locked: hosting.locked,
            standIn: hosting.stand_in,
            rulesWait: hosting.next_rules !== null,
            free: seats.filter((seat) => !seat).length,
            bots: seats.flatMap((seat) => (seat?.bot && !seat.leaving ? seat.player.id : [])),
          }
        : null,
    (facts, close) => {
      const { paused, locked, closing, standIn, rulesWait, free, bots } = facts;
      const { round, canDeal, hasShoe, shuffling } = facts;
      /** @type {(act: () => unknown) => () => unknown} */
      const instead = (act) => () => {
        close();
        return act();
      };
      return el(
        "div",
        { class: "menu-tiles" },
        menuRow(
          paused
            ? { key: "pause", icon: "play", label: "Resume", hint: "Play is paused" }
            : {
                key: "pause",
                icon: "pause",
                label: "Pause",
                hint: "Stop clocks and cards",
                disabled: closing,
              },
          () => session.request(paused ? "resume" : "pause"),
        ),
        menuRow(
          locked
            ? { key: "lock", icon: "unlock", label: "Unlock", hint: "Nobody new gets in now" }
            : { key: "lock", icon: "lock", label: "Lock", hint: "Let nobody new in" },
          () => session.request("lock_table", { locked: !locked }),
        ),
        menuRow(
          {
            icon: "forward",
            label: "Deal now",
            hint: canDeal ? "Wait for no more bets" : "Once a bet is final",
            disabled: !canDeal,
          },
          () => session.request("deal_now", { round }).then(close),
        ),
        hasShoe &&
          menuRow(
            {
              icon: "shield",
              label: "Shuffle now",
              hint: shuffling ? "After this round" : "So rounds can be verified",
              disabled: shuffling || closing,
            },
            () => session.request("shuffle").then(close),
          ),
        menuRow(
          {
            icon: "plus",
            label: "Add a bot",
            hint: `${counted(free, "seat")} free`,
            disabled: free === 0 || closing,
          },
          () => session.request("add_bot"),
        ),
        menuRow(
          {
            icon: "bot",
            label: "Remove a bot",
            hint: `${bots.length} at the table`,
            disabled: !bots.length,
          },
          () => session.request("remove_player", { player: bots[bots.length - 1] }),
        ),
        menuRow(
          {
            icon: "settings",
            label: "Rules and settings",
            hint: rulesWait ? "New rules next round" : "Limits, pace, password",
          },
          instead(() => openRoomSettings(session)),
        ),
        menuRow(
          { icon: "people", label: "People", hint: "Chips, mute, remove, hand over" },
          instead(showPeople),
        ),
        menuRow(
          { icon: "ledger", label: "Ledger", hint: "Who is up or down" },
          instead(() => openLedger(session)),
        ),
        menuRow(
          {
            icon: "leave",
            label: "Close the room",
            hint: closing
              ? "It closes after this round"
              : standIn
                ? "Not while you stand in"
                : "End the evening",
            danger: true,
            disabled: standIn || closing,
          },
          () => closeRoom(close),
        ),
      );
    },
  );
}
