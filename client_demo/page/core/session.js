/** My player's conversation with the server: what it knows and awaits, resumed after a lost connection. */

/** @import { Replies } from "./commands.js" */
/** @import { Claim, Identity, Revocation } from "./identity.js" */
/** @import * as Wire from "./protocol.d.ts" */
/** @import { Refused } from "./requests.js" */
/** @import { TableEvents, Target } from "./subscription.js" */

import { NEEDS_NO_TABLE } from "./commands.js";
import { Connection } from "./connection.js";
import { PLAIN_SITE } from "./earlier-server.js";
import { Emitter } from "./emitter.js";
import { keepName } from "./identity.js";
import { CloseCode } from "./link.js";
import { Requests } from "./requests.js";
import { retryWhileLimited } from "./retry.js";
import { Subscription } from "./subscription.js";

/** @type {ShutOut[]} */
const FINAL_REFUSALS = ["signed_out", "deleted", "banned_from_site", "address_banned"];
/** With more spectators than this, a newcomer to them takes any node. */
const CROWD = 200;
const PING_EVERY_MS = 5000;

/**
 * @typedef {"connecting" | "online" | "offline" | "unavailable"} Status
 * @typedef {"restarting" | "crowded" | "store" | "origin" | "outdated" | null} Trouble why the link is down
 * @typedef {Revocation | "banned_from_site" | "address_banned"} ShutOut
 *
 * @typedef {object} SessionEvents
 * @property {Wire.Tables} tables a page of the lobby that came unasked
 * @property {Wire.Tournament} tournament news of the one that I watch
 * @property {Wire.AnnouncementView | null} announcement null takes it down
 * @property {ShutOut} shut_out there is no connection until `reconnect`
 * @property {Status} status
 * @property {Wire.Welcome} welcome
 * @property {Wire.Profile | Wire.Welcome} profile my name, bankroll or rooms may have changed
 */

/** @extends {Emitter<SessionEvents & TableEvents>} */
export class Session extends Emitter {
  /** @type {Wire.Player} The id is empty until the first welcome. */
  me = { id: "", name: "" };
  /** @type {Status} */
  status = "connecting";
  /** @type {Trouble} */
  trouble = null;
  /** @type {ShutOut | null} */
  shutOut = null;
  site = PLAIN_SITE;
  hasRecoveryKey = false;

  #url;
  #connection;
  #heartbeat;
  #requests = new Requests((command) => this.#ready && this.#connection.link.send(command));
  #subscription = new Subscription({
    sendJoin: (target, answered) =>
      this.#connection.isGreeted && this.#connection.ask({ type: "join", ...target }, answered),
    joinSettled: () => this.#ready || this.#resume(),
    emit: /** @type {Emitter<TableEvents>["emit"]} */ (this.emit.bind(this)),
  });
  #token = "";
  #isDeleting = false;
  /** `hello` and any `join` have been answered, so requests can be sent. */
  #ready = false;
  #storeAnswers = true;
  #clockOffset = 0;
  #routedFor = "";

  /**
   * @param {string} url
   * @param {Identity} identity
   * @param {string} [table] the one that is likely to be watched first
   */
  constructor(url, identity, table = "") {
    super();
    this.#url = url;
    this.identity = identity;
    this.#connection = this.#newConnection();
    this.#connection.link.hint = this.#routedFor = table;
    this.#heartbeat = setInterval(() => {
      this.#requests.expire();
      this.#ping();
    }, PING_EVERY_MS);
    // The server's clock is at least as late as anything that it has sent.
    this.on("update", ({ at }) => {
      this.#clockOffset = Math.max(this.#clockOffset, at - Date.now());
    });
    this.on("snapshot", ({ reason, table, audience }) => {
      const isSeated = table.seats.some((seat) => seat?.player.id === this.me.id);
      if (reason === "join" && audience.count > CROWD && !isSeated) this.#route("");
    });
  }

  get table() {
    return this.#subscription.table;
  }

  get audience() {
    return this.#subscription.audience;
  }

  get backers() {
    return this.#subscription.backers;
  }

  get backing() {
    return this.#subscription.backing;
  }

  /** Connects now if the link is down, and tests it if it looks open. */
  probe() {
    this.#connection.link.connect();
    this.#ping();
  }

  /** Starts again on a new socket, since a socket keeps the player that it began with. */
  reconnect() {
    if (this.shutOut) {
      this.#connection.link.stop();
      this.#connection = this.#newConnection();
    }
    this.#connection.link.drop(null);
    this.#connection.link.connect();
  }

  /** Whether every command has been answered. */
  get isIdle() {
    return this.status === "online" && !this.#requests.anyWaiting;
  }

  /** A second connection for the same player. */
  sibling() {
    return new Session(this.#url, this.identity);
  }

  close() {
    clearInterval(this.#heartbeat);
    this.#connection.link.stop();
  }

  /** The server's clock. */
  now() {
    return Date.now() + this.#clockOffset;
  }

  /**
   * Rejects with `Refused`.
   * @template {Wire.Command["type"]} Type
   * @param {Type} type
   * @param {Omit<Extract<Wire.Command, { type?: Type }>, "id" | "type">} [fields]
   * @returns {Promise<Type extends keyof Replies ? Replies[Type] : Wire.Ok>}
   */
  request(type, fields) {
    const table = NEEDS_NO_TABLE.has(String(type)) ? undefined : this.#subscription.target?.table;
    const command = { table, ...fields, type: String(type) };
    return this.#requests.add(command);
  }

  /**
   * Watches a table from now on. What follows is a "snapshot" or a "join_refused".
   * @param {Target} target
   */
  watch(target) {
    if (target.table !== this.#routedFor) this.#route(target.table);
    this.#routedFor = target.table;
    this.#subscription.start(target);
  }

  stopWatching() {
    if (this.#subscription.target && this.#connection.isGreeted)
      this.#connection.ask({ type: "leave" }, () => {});
    this.#subscription.clear();
    if (this.#connection.isGreeted && !this.#ready) this.#resume();
  }

  async readProfile() {
    this.#setProfile(await this.request("get_profile"));
  }

  /** @param {Claim} claim */
  adopt(claim) {
    return this.identity.adopt(claim, this.#requests.nextId());
  }

  async deleteMe() {
    // The connection may be closed before the reply is on it.
    this.#isDeleting = true;
    try {
      await this.request("delete_me");
      if (!this.shutOut) this.#revoke();
    } finally {
      this.#isDeleting = false;
    }
  }

  /**
   * Commands wait meanwhile, as they do for a lost connection.
   * @param {string} hint
   */
  #route(hint) {
    // A command for the last table could not be sent again from the next.
    if (this.#connection.route(hint, !this.#requests.anyForATable)) this.#forgetSocket();
  }

  #forgetSocket() {
    this.#ready = false;
    this.#storeAnswers = true;
  }

  #newConnection() {
    return new Connection(this.#url, this.identity, {
      nextId: () => this.#requests.nextId(),
      welcomed: (welcome) => this.#welcomed(welcome),
      refused: (refusal) => this.#helloRefused(refusal),
      received: (message) => this.#receive(message),
      lost: (code, wasGreeted) => this.#lost(code, wasGreeted),
    });
  }

  /** @param {Wire.Welcome} welcome */
  #welcomed(welcome) {
    // What the last player asked for must not be done in the new one's name.
    if (this.me.id && this.me.id !== welcome.player.id) this.#requests.abandon(() => true);
    this.#clockOffset = welcome.now - Date.now();
    this.me = welcome.player;
    this.#token = welcome.token;
    this.shutOut = null;
    this.site = welcome.site ?? PLAIN_SITE;
    if (this.#subscription.target) this.#subscription.join();
    else this.#resume();
    this.emit("welcome", welcome);
    this.#setProfile(welcome);
    this.emit("announcement", welcome.announcement ?? null);
  }

  /** @param {Refused} refusal */
  #helloRefused({ code, reason }) {
    const final = FINAL_REFUSALS.find((each) => each === reason);
    if (final) return this.#stayOut(final);
    if (code === "unsupported_protocol" || code === "bad_message") return this.#giveUp("outdated");
    if (code === "unavailable") this.trouble = "store";
    this.#connection.link.drop(code === "rate_limited" ? CloseCode.tooMany : null);
  }

  #resume() {
    this.#ready = true;
    this.trouble = null;
    this.#connection.link.resetBackOff();
    this.#requests.resendAll();
    this.#setStatus(this.#storeAnswers ? "online" : "unavailable");
  }

  #ping() {
    if (!this.#connection.isGreeted) return;
    const sent = Date.now();
    this.#connection.ask({ type: "ping" }, (reply) => {
      if (reply.type !== "pong") return;
      const roundTrip = Date.now() - sent;
      if (roundTrip < 1000) this.#clockOffset = reply.now + roundTrip / 2 - Date.now();
      this.#subscription.rejoinIfBehind(reply.seq ?? Infinity);
    });
  }

  /** @param {Wire.ServerMessage} message */
  #receive(message) {
    if ("reply_to" in message && message.reply_to !== null) this.#requests.settle(message);
    else if (message.type === "tables") this.emit("tables", message);
    else if (message.type === "tournament") this.emit("tournament", message);
    else if (message.type === "announcement") this.emit("announcement", message.announcement);
    // If this read fails, the next change or connection brings the profile.
    else if (message.type === "profile_changed")
      retryWhileLimited(() => this.readProfile()).catch(() => {});
    else if (message.type === "store_status") {
      this.#storeAnswers = message.available;
      if (this.#ready) this.#setStatus(message.available ? "online" : "unavailable");
    } else this.#subscription.receive(message);
  }

  /**
   * @param {number | null} code
   * @param {boolean} wasGreeted
   */
  #lost(code, wasGreeted) {
    this.#forgetSocket();
    if (wasGreeted && code === CloseCode.signedOut) return this.#revoke();
    if (wasGreeted && code === CloseCode.banned) return this.#stayOut("banned_from_site");
    if (code === CloseCode.badOrigin) return this.#giveUp("origin");
    // Sending the same frame again would only close the next socket too.
    if (code === CloseCode.tooBig) this.#requests.abandon(() => true);
    if (code === CloseCode.restarting) this.trouble = "restarting";
    if (code === CloseCode.nodeFull || code === CloseCode.tooMany) this.trouble = "crowded";
    this.#setStatus("offline");
  }

  /** @param {Trouble} trouble */
  #giveUp(trouble) {
    this.trouble = trouble;
    this.#connection.link.stop();
    this.#setStatus("offline");
  }

  #revoke() {
    const why = this.#isDeleting ? "deleted" : "signed_out";
    // The screen goes first, since it stores things as it closes.
    this.#stayOut(why);
    this.identity.revoke(this.#token, why);
  }

  /** @param {ShutOut} why */
  #stayOut(why) {
    this.shutOut = why;
    this.#giveUp(null);
    this.#subscription.clear();
    this.emit("shut_out", why);
    this.#requests.abandon(() => true);
  }

  /** @param {Wire.Profile | Wire.Welcome} profile */
  #setProfile(profile) {
    if (profile.player.name !== this.me.name) keepName(profile.player);
    this.me = profile.player;
    this.site = profile.site ?? PLAIN_SITE;
    this.hasRecoveryKey = profile.has_recovery_key;
    this.emit("profile", profile);
  }

  /** @param {Status} status told again while offline, since the trouble may be another */
  #setStatus(status) {
    if (status === this.status && status !== "offline") return;
    this.status = status;
    this.emit("status", status);
  }
}
