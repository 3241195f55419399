// Colyseus's wire protocol. Its SDK would decode each patch once for every seat.
import { Agent, request } from "node:http";
import { json } from "node:stream/consumers";
import { Decoder, encode } from "@colyseus/schema";
import { Protocol, ResponseStatus } from "@colyseus/shared-types";
import { pack } from "msgpackr";
import { TableState } from "../peers/colyseus-state.js";
import { Link } from "./link.js";
import { BINARY } from "./socket.js";

const agent = new Agent({ keepAlive: true, maxSockets: 8 });
const head = Buffer.alloc(64);

export class ColyseusLink extends Link {
  #decoder = null;

  /** Without a room it opens one. Returns the room. */
  async enter(port, room) {
    const seat = await reserve(port, room ? `joinById/${room}` : "create/blackjack");
    if (!room) this.#decoder = new Decoder(new TableState());
    await this.open(port, `/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`);
    await this.next();
    this.startPinging();
    return seat.roomId;
  }

  command(type, fields) {
    // With one command in flight, every request can be number 1.
    head.set([Protocol.ROOM_REQUEST, 1]);
    const cursor = { offset: 2 };
    encode.string(head, type, cursor);
    this.socket.send(BINARY, Buffer.concat([head.subarray(0, cursor.offset), pack(fields)]));
  }

  ping() {
    this.socket.send(BINARY, [Protocol.PING]);
  }

  onFrame(bytes, start, end) {
    switch (bytes[start]) {
      case Protocol.ROOM_STATE_PATCH:
        return this.owner?.onUpdate(this, bytes, start, end);
      case Protocol.ROOM_RESPONSE:
        if (bytes[start + 2] === ResponseStatus.OK) return this.arrived();
        return this.refused(bytes.toString("latin1", start + 4, end));
      case Protocol.PING:
        return this.onPong();
      case Protocol.JOIN_ROOM:
        return this.socket.send(BINARY, [Protocol.JOIN_ROOM]);
      case Protocol.ROOM_STATE:
        this.#decoder?.decode(bytes.subarray(start, end), { offset: 1 });
        return this.arrived();
      default:
        return this.refused(bytes.toString("latin1", start, end));
    }
  }

  follow(view, bytes, start, end) {
    this.#decoder.decode(bytes.subarray(start, end), { offset: 1 });
    const { round, turn, toAct, phase, seats } = this.#decoder.state;
    view.round = round;
    view.turn = turn;
    view.toAct = toAct;
    view.offered = [];
    if (phase === "playing") view.totals[toAct] = seats[toAct].total;
    if (phase === "offers")
      seats.forEach((seat, at) => void (seat.offered && view.offered.push(at)));
  }
}

async function reserve(port, how) {
  const response = await new Promise((resolve, reject) => {
    const headers = { "content-type": "application/json" };
    const options = { host: "127.0.0.1", port, agent, method: "POST", headers };
    request({ ...options, path: `/matchmake/${how}` }, resolve)
      .on("error", reject)
      .end("{}");
  });
  const seat = await json(response);
  if (seat.error) throw new Error(`Colyseus gave no seat: ${seat.error}`);
  return seat;
}
