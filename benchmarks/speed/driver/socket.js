// The least of a WebSocket client. A library would cost more for a frame than the servers do.
import { randomBytes } from "node:crypto";
import { connect } from "node:net";

export const TEXT = 1;
export const BINARY = 2;
const CLOSE = 8;
const PING = 9;
const PONG = 10;

// Not zeros, since some servers then skip the unmasking.
const MASK = Buffer.from([0x5a, 0xc3, 0x17, 0x8e]);
// One address has too few ports for a crowd that connects twice within a minute.
const SOURCE_ADDRESSES = 64;
const inbox = Buffer.allocUnsafe(256 * 1024);
let opened = 0;
/** What all connections have received so far. */
export const traffic = { bytes: 0, pongs: 0 };

export class Socket {
  #tcp;
  #listener;
  #partial = null;
  #upgraded = false;

  /** The listener has `onOpen()`, `onClose(why)` and `onFrame(bytes, start, end)`. */
  constructor(port, path, listener) {
    this.#listener = listener;
    this.#tcp = connect({
      host: "127.0.0.1",
      port,
      localAddress: `127.0.0.${2 + (opened++ % SOURCE_ADDRESSES)}`,
      noDelay: true,
      onread: { buffer: inbox, callback: (size) => this.#read(size) },
    });
    let why = "the server closed a connection";
    this.#tcp.on("error", (error) => {
      why = error.message;
    });
    this.#tcp.on("close", () => listener.onClose(why));
    this.#tcp.write(
      `GET ${path} HTTP/1.1\r\nHost: 127.0.0.1:${port}\r\n` +
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n" +
        `Sec-WebSocket-Key: ${randomBytes(16).toString("base64")}\r\n\r\n`,
    );
  }

  send(opcode, payload) {
    const size = payload.length;
    const head = size < 126 ? 6 : 8;
    const frame = Buffer.allocUnsafe(head + size);
    frame[0] = 0x80 | opcode;
    frame[1] = 0x80 | Math.min(size, 126);
    if (size >= 126) frame.writeUInt16BE(size, 2);
    frame.set(MASK, head - 4);
    for (let at = 0; at < size; at++) frame[head + at] = payload[at] ^ MASK[at & 3];
    this.#tcp.write(frame);
  }

  close() {
    this.#tcp.destroy();
  }

  #read(size) {
    traffic.bytes += size;
    const bytes = this.#partial ? Buffer.concat([this.#partial, inbox.subarray(0, size)]) : inbox;
    const end = this.#partial ? bytes.length : size;
    let at = this.#upgraded ? 0 : this.#upgrade(bytes.subarray(0, end));
    if (this.#upgraded) at = this.#readFrames(bytes, at, end);
    this.#partial = at < end ? Buffer.from(bytes.subarray(at, end)) : null;
  }

  #upgrade(bytes) {
    const blankLine = bytes.indexOf("\r\n\r\n");
    if (blankLine < 0) return 0;
    const status = bytes.toString("latin1", 9, 12);
    if (status === "101") {
      this.#upgraded = true;
      this.#listener.onOpen();
    } else {
      this.#tcp.destroy(new Error(`the handshake got status ${status}`));
    }
    return blankLine + 4;
  }

  #readFrames(bytes, from, end) {
    let at = from;
    while (end - at >= 2) {
      let size = bytes[at + 1];
      const start = at + (size < 126 ? 2 : size === 126 ? 4 : 10);
      if (start > end) break;
      if (size >= 126)
        size = size === 126 ? bytes.readUInt16BE(at + 2) : bytes.readUInt32BE(at + 6);
      if (start + size > end) break;
      const opcode = bytes[at] & 0x0f;
      at = start + size;
      if (opcode <= BINARY) this.#listener.onFrame(bytes, start, at);
      else if (opcode === PING) this.send(PONG, bytes.subarray(start, at));
      else if (opcode === CLOSE) this.send(CLOSE, bytes.subarray(start, at));
    }
    return at;
  }
}
