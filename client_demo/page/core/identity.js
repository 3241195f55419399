/**
 * Which player this browser is. Every rule about tokens is here:
 * - All tabs follow the stored token, and read it afresh for each connection.
 * - A token that the server does not know is set aside, never deleted: the store may be the wrong one.
 * - A cookie backs the token up, since Safari deletes what scripts store after a week away.
 * - A token that is revoked while in use takes its player's traces with it, and no guest follows unasked.
 */

/** @import { Welcome } from "./protocol.d.ts" */

import { guestName } from "../text/names.js";
import { t } from "../text/text.js";
import { Emitter } from "./emitter.js";
import {
  forgetPreferences,
  getPreference,
  isStored,
  onPreference,
  setPreference,
} from "./preferences.js";
import { Refused } from "./requests.js";
import { ROOT } from "./root.js";

/**
 * @typedef {{ transfer_code: string } | { recovery_key: string }} Claim to a player who is not here
 * @typedef {{ id?: string, token?: string, transfer_code?: string, recovery_key?: string, name?: string }} Proof
 * @typedef {"signed_out" | "deleted"} Revocation
 *
 * @typedef {object} Events
 * @property {null} changed the next connection is to be another player's
 * @property {null} unknown the server knows none of my tokens, so I am a new guest for now
 * @property {Welcome} restored a player who was set aside, or left in the cookie, is back
 * @property {null} unsaved a reload would lose my player
 */

export const MAX_NAME = 32;
/** The first player and the latest ones. Each costs a `hello` when the stored token fails. */
const MOST_SET_ASIDE = 10;
const COOKIE_TIMEOUT_MS = 8000;
/** What is about this browser, or about its other players. */
const OUTLASTS_A_PLAYER = ["earlier_tokens", "revoked", "contact", "language", "muted"];

/** @extends {Emitter<Events>} */
export class Identity extends Emitter {
  /** False once it is known that this browser keeps neither storage nor cookies. */
  survivesReload = true;
  /** @type {string | null} */
  #token = null;
  #isRevoked = false;
  /** @type {{ proof: Proof, resolve: () => void, reject: (why: Refused) => void } | null} */
  #transfer = null;
  /** @type {Promise<string | null> | null} */
  #firstCookie = null;

  constructor() {
    super();
    onPreference("token", () => {
      const stored = storedToken();
      const hasOther = this.#token ? stored !== this.#token : this.#isRevoked;
      if (stored && hasOther) this.emit("changed", null);
    });
  }

  /** With no token stored, the first `hello` needs the cookie: it is read while the socket opens. */
  readCookieAhead() {
    if (storedToken() || revocation()) return;
    this.#firstCookie = cookieToken();
    this.#firstCookie.catch(() => {});
  }

  /** Whether a transfer would replace someone. */
  async hasPlayer() {
    return Boolean(storedToken() ?? this.#token ?? (await cookieToken().catch(() => null)));
  }

  /**
   * Becomes the player who made the code or the key. If it is refused, I stay who I was.
   * @param {Claim} claim
   * @param {string} id of the `hello`: only the same one can use the code again after a lost reply
   * @returns {Promise<void>}
   */
  adopt(claim, id) {
    return new Promise((resolve, reject) => {
      this.#transfer = { proof: { id, ...claim }, resolve, reject };
      this.emit("changed", null);
    });
  }

  /**
   * @param {string} token it will never work again
   * @param {Revocation} why
   */
  revoke(token, why) {
    if ((storedToken() ?? token) !== token) return;
    this.#token = null;
    this.#isRevoked = true;
    forgetPreferences(OUTLASTS_A_PLAYER);
    // Only the tab that asked for a deletion knows it from a sign-out.
    if (revocation() !== "deleted") setPreference("revoked", why);
  }

  /** Lets the next connection make a guest again. */
  startAfresh() {
    setPreference("revoked", null);
    this.emit("changed", null);
  }

  /**
   * Tries each claim to a player in turn, and makes a guest only when all have failed.
   * @param {(proof: Proof) => Promise<Welcome>} hello rejects with `Refused`
   */
  async greet(hello) {
    const firstCookie = this.#firstCookie;
    this.#firstCookie = null;
    const transferred = await this.#tryTransfer(hello);
    if (transferred) return transferred;
    const stored = storedToken();
    const revoked = revocation();
    if (revoked && !stored) {
      this.#token = null;
      this.#isRevoked = true;
      throw new Refused("revoked", t("connection.playerChanged"), { reason: revoked });
    }
    const current = stored ?? this.#token;
    /** @type {string[]} */
    const unknown = [];
    /** @param {string | null} token */
    const attempt = async (token) => {
      if (!token || unknown.includes(token)) return null;
      try {
        return await hello({ token });
      } catch (error) {
        const code = error instanceof Refused && error.code;
        if (code !== "unknown_token" && code !== "bad_message") throw error;
        unknown.push(token);
        return null;
      }
    };
    let known = null;
    for (const token of [current, ...setAside()]) known ??= await attempt(token);
    known ??= await attempt(await (firstCookie?.catch(cookieToken) ?? cookieToken()));
    const welcome = known ?? (await asNewGuest(hello));

    // Another tab has stored a player in the meantime, and this one follows it.
    if (storedToken() !== stored && storedToken() !== welcome.token) {
      throw new Refused("overtaken", t("connection.playerChanged"));
    }
    const aside = [...new Set([...setAside(), ...unknown])].filter((old) => old !== welcome.token);
    aside.splice(1, Math.max(0, aside.length - MOST_SET_ASIDE));
    setPreference("earlier_tokens", aside.length ? aside : null);
    this.#keep(welcome.token);
    if (!known && unknown.length) this.emit("unknown", null);
    if (known && known.token !== current) {
      keepName(known.player);
      this.emit("restored", known);
    }
    return welcome;
  }

  /** @param {(proof: Proof) => Promise<Welcome>} hello */
  async #tryTransfer(hello) {
    const transfer = this.#transfer;
    if (!transfer) return null;
    try {
      const welcome = await hello(transfer.proof);
      this.#transfer = null;
      this.#keep(welcome.token);
      keepName(welcome.player);
      // Once the session has taken the welcome in.
      setTimeout(transfer.resolve);
      return welcome;
    } catch (error) {
      if (!(error instanceof Refused) || error.code === "unavailable") throw error;
      this.#transfer = null;
      transfer.reject(error);
      return null;
    }
  }

  /** @param {string} token */
  #keep(token) {
    this.#token = token;
    this.#isRevoked = false;
    setPreference("revoked", null);
    setPreference("token", token);
    this.#backUp(token);
  }

  /** @param {string} token */
  async #backUp(token) {
    // If this fails, the next connection tries again.
    await postSession({ token }).catch(() => {});
    if (isStored("token") || !this.survivesReload) return;
    if ((await cookieToken().catch(() => null)) === token || token !== this.#token) return;
    this.survivesReload = false;
    this.emit("unsaved", null);
  }
}

/**
 * False while the player goes by the name that the server made up.
 * @param {{ id: string }} player
 */
export function hasPickedName({ id }) {
  return getPreference("named", "") === id;
}

/** @param {{ id: string }} player */
export function keepName({ id }) {
  setPreference("named", id);
}

/** @returns {string | null} */
function storedToken() {
  return getPreference("token", null);
}

/** @returns {Revocation | null} why this browser has no player */
function revocation() {
  return getPreference("revoked", null);
}

/** @returns {string[]} the oldest first */
function setAside() {
  return getPreference("earlier_tokens", []);
}

/**
 * Rejects while the answer cannot be had, since a new guest would overwrite the cookie.
 * @returns {Promise<string | null>}
 */
async function cookieToken() {
  let status;
  try {
    const response = await postSession({});
    if (response.ok) return (await response.json()).token;
    status = response.status;
  } catch {
    throw new Refused("no_answer", t("connection.noAnswer"));
  }
  if (status === 429) throw new Refused("rate_limited", t("connection.busy"));
  if (status >= 500) throw new Refused("unavailable", t("connection.noStore"));
  // A proxy that lets no POST through has let no cookie be set either.
  return null;
}

/** @param {{ token?: string }} body */
function postSession(body) {
  return fetch(`${ROOT}/session`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(COOKIE_TIMEOUT_MS),
  });
}

/**
 * The name is in the page's language. If the site refuses a word in it, the server picks one.
 * @param {(proof: Proof) => Promise<Welcome>} hello
 */
function asNewGuest(hello) {
  return hello({ name: guestName() }).catch((error) => {
    if (error instanceof Refused && error.reason === "refused_word") return hello({});
    throw error;
  });
}
