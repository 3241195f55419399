/** The table that I watch: a snapshot, then each update in order. After a gap it joins again. */

/** @import { Emitter } from "./emitter.js" */
/** @import * as Wire from "./protocol.d.ts" */

import { completed } from "./earlier-server.js";
import { Refused } from "./requests.js";
import { applyEvent } from "./view.js";

const RETRY_MS = 2000;
/** @type {Wire.AudienceView} */
const NOBODY = { count: 0, watchers: [], away: [], screens: [], connected_twice: [] };

/**
 * @typedef {{ table: string, password?: string, display?: boolean, review?: boolean }} Target
 *
 * @typedef {object} TableEvents
 * @property {Wire.Snapshot} snapshot
 * @property {Wire.Update} update `table` already has it
 * @property {Wire.Audience} audience
 * @property {Wire.Backers} backers
 * @property {Wire.Backing} backing
 * @property {Wire.Chat} chat
 * @property {Wire.ChatDeleted} chat_deleted
 * @property {Wire.Detached} detached
 * @property {Refused} join_refused at first, or after a lost connection
 *
 * @typedef {object} Owner
 * @property {(target: Target, answered: (reply: Wire.ServerMessage) => void) => void} sendJoin
 * may drop it while the link is down
 * @property {() => void} joinSettled with a snapshot or a refusal
 * @property {Emitter<TableEvents>["emit"]} emit
 */

export class Subscription {
  /** @type {Target | null} */
  target = null;
  /** @type {Wire.TableView | null} */
  table = null;
  audience = NOBODY;
  /** @type {Wire.BackersView | null} It may be of another round than the table's. */
  backers = null;
  /** @type {Wire.BackingView | null} As it was when I last had no seat. */
  backing = null;
  #joining = false;
  #owner;

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  /** @param {Target} target */
  start(target) {
    if (target.table !== this.table?.id) this.clear();
    this.target = target;
    this.join();
  }

  clear() {
    this.target = this.table = this.backers = this.backing = null;
    this.audience = NOBODY;
    this.#joining = false;
  }

  join() {
    const { target } = this;
    if (!target) return;
    this.#joining = true;
    this.#owner.sendJoin(target, (reply) => {
      if (target !== this.target) return;
      // On a first join, `rate_limited` means too many wrong guesses, and the person is told so.
      const temporary = this.table ? ["unavailable", "rate_limited"] : ["unavailable"];
      if (reply.type === "error" && temporary.includes(reply.code)) {
        setTimeout(() => target === this.target && this.join(), RETRY_MS);
        return;
      }
      this.#joining = false;
      if (reply.type === "snapshot") this.#replaceTable(reply);
      if (reply.type === "error") {
        this.clear();
        this.#owner.emit("join_refused", new Refused(reply.code, reply.message, reply));
      }
      this.#owner.joinSettled();
    });
  }

  /** @param {number} seq the table's latest, by the server */
  rejoinIfBehind(seq) {
    if (this.table && !this.#joining && seq > this.table.seq) this.join();
  }

  /** @param {Wire.ServerMessage} message ignored unless it is about this table */
  receive(message) {
    const { table } = this;
    if (!table || !("table" in message)) return;
    if ((message.type === "snapshot" ? message.table.id : message.table) !== table.id) return;
    switch (message.type) {
      case "snapshot":
        return this.#replaceTable(message);
      case "update":
        if (message.seq !== table.seq + 1) return this.rejoinIfBehind(message.seq);
        this.table = { ...message.events.reduce(applyEvent, table), seq: message.seq };
        return this.#owner.emit("update", message);
      case "audience":
        this.audience = message;
        return this.#owner.emit("audience", message);
      case "backers":
        this.backers = message;
        return this.#owner.emit("backers", message);
      case "backing":
        this.backing = message;
        return this.#owner.emit("backing", message);
      case "chat":
        return this.#owner.emit("chat", message);
      case "chat_deleted":
        return this.#owner.emit("chat_deleted", message);
      case "detached":
        this.clear();
        return this.#owner.emit("detached", message);
    }
  }

  /** @param {Wire.Snapshot} snapshot */
  #replaceTable(snapshot) {
    this.table = completed(snapshot.table);
    this.audience = snapshot.audience;
    this.backers = snapshot.backers;
    if (snapshot.reason === "join") this.backing = snapshot.backing;
    this.#owner.emit("snapshot", { ...snapshot, table: this.table });
  }
}
