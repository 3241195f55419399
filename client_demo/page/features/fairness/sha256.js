/** SHA-256 (FIPS 180-4) and HMAC (RFC 2104). On plain http a page has no `crypto.subtle`. */

const BLOCK_BYTES = 64;

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}

/** @type {(root: number) => number} */
const fractionBits = (root) => (root % 1) * 2 ** 32;
const INITIAL = Uint32Array.from(PRIMES.slice(0, 8), (prime) => fractionBits(Math.sqrt(prime)));
const ROUNDS = Uint32Array.from(PRIMES, (prime) => fractionBits(Math.cbrt(prime)));

/** @type {(word: number, bits: number) => number} */
const rotated = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {Uint8Array} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  const input = new DataView(padded.buffer);
  padded.set(message);
  padded[message.length] = 0x80;
  input.setBigUint64(padded.length - 8, BigInt(message.length * 8));

  const state = INITIAL.slice();
  for (let start = 0; start < padded.length; start += BLOCK_BYTES) {
    compress(state, schedule(input, start));
  }
  const digest = new DataView(new ArrayBuffer(32));
  for (const [at, word] of state.entries()) digest.setUint32(4 * at, word);
  return new Uint8Array(digest.buffer);
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} message
 */
export function hmacSha256(key, message) {
  const block = new Uint8Array(BLOCK_BYTES);
  block.set(key.length > BLOCK_BYTES ? sha256(key) : key);
  /** @type {(pad: number, rest: Uint8Array) => Uint8Array} */
  const keyed = (pad, rest) => sha256(Uint8Array.of(...block.map((byte) => byte ^ pad), ...rest));
  return keyed(0x5c, keyed(0x36, message));
}

/**
 * @param {DataView} input
 * @param {number} start
 */
function schedule(input, start) {
  const words = new Uint32Array(64);
  for (let at = 0; at < 16; at++) words[at] = input.getUint32(start + 4 * at);
  for (let at = 16; at < 64; at++) {
    const [far, near] = [words[at - 15], words[at - 2]];
    words[at] =
      words[at - 16] +
      (rotated(far, 7) ^ rotated(far, 18) ^ (far >>> 3)) +
      words[at - 7] +
      (rotated(near, 17) ^ rotated(near, 19) ^ (near >>> 10));
  }
  return words;
}

/**
 * @param {Uint32Array} state
 * @param {Uint32Array} words
 */
function compress(state, words) {
  const working = state.slice();
  for (let at = 0; at < 64; at++) {
    const [a, b, c, , e, f, g, h] = working;
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const carried =
      h + (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)) + choice + ROUNDS[at] + words[at];
    working.copyWithin(1, 0);
    working[4] += carried;
    working[0] = carried + (rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)) + majority;
  }
  for (const [at, word] of working.entries()) state[at] += word;
}
