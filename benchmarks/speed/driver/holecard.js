import { Link } from "./link.js";
import { TEXT } from "./socket.js";

const UPDATE = Buffer.from('{"type":"update"');
export const SETTINGS = {
  starting_stack: 100_000_000,
  bet_seconds: 600,
  turn_seconds: 600,
  pause_seconds: 0,
  listed: true,
};
const ENTROPY = "5f0c9a7e31d24b68a0e7c3915d8b2f46";
// As long as the ids that real clients send.
const ID_PREFIX = `${process.pid}-${Date.now()}-`;
const PING_PREFIX = "ping-";
let commands = 0;

export class HolecardLink extends Link {
  token;
  snapshot;
  /** Left undefined, they are not sent, as the first release needs. */
  features;
  rules;
  settings = SETTINGS;
  path = "/ws";

  async greet(port) {
    await this.open(port, this.path);
    const { token, features } = this;
    this.token = (await this.ask("hello", { protocol: 1, token, features })).token;
    this.startPinging();
  }

  /** Without a room it opens one. Returns the room. */
  async enter(port, room) {
    await this.greet(port);
    const { rules, settings } = this;
    const table = room ?? (await this.ask("create_table", { settings, rules })).table;
    this.snapshot = (await this.ask("join", { table })).table;
    return table;
  }

  command(type, fields) {
    const entropy = type === "bet" ? ENTROPY : undefined;
    const command = { type, id: ID_PREFIX + commands++, ...fields, entropy };
    this.socket.send(TEXT, Buffer.from(JSON.stringify(command)));
  }

  ping() {
    this.command("ping", { id: PING_PREFIX + ID_PREFIX + commands });
  }

  onFrame(bytes, start, end) {
    const message = isUpdate(bytes, start) ? null : JSON.parse(bytes.toString("utf8", start, end));
    if (!message || message.type === "update") this.owner?.onUpdate(this, bytes, start, end);
    else if (message.type === "error") this.refused(`${message.code}: ${message.message}`);
    else if (message.reply_to?.startsWith(PING_PREFIX)) this.onPong();
    else if (message.reply_to) this.arrived(message);
    else if (message.type === "snapshot") throw new Error("The server skipped updates.");
    else this.onNews(message);
  }

  /** Gets the messages that have no `seq`. */
  onNews(_message) {}

  follow(view, bytes, start, end) {
    const update = JSON.parse(bytes.toString("utf8", start, end));
    view.seq = update.seq;
    for (const event of update.events) this.apply(view, event);
  }

  apply(view, event) {
    switch (event.type) {
      case "betting_opened":
        view.round = event.round;
        break;
      case "card_dealt":
        if (event.seat !== null) view.totals[event.seat] = event.total;
        break;
      case "offers_opened":
        view.offered = event.offers.map((offer) => offer.seat);
        break;
      case "offer_answered":
        view.offered = view.offered.filter((seat) => seat !== event.seat);
        break;
      case "turn_started":
        view.turn = event.turn;
        view.toAct = event.seat;
        break;
    }
  }

  ask(type, fields) {
    this.command(type, fields);
    return this.next();
  }
}

/** Names its table in the socket's address, as real clients do on a site of several nodes. */
export class RoutedLink extends HolecardLink {
  async enter(port, room) {
    if (!room) {
      const lobby = new HolecardLink();
      await lobby.greet(port);
      room = (await lobby.ask("create_table", { settings: this.settings })).table;
      this.token = lobby.token;
      lobby.socket.close();
    }
    this.path = `/ws?table=${room}`;
    return super.enter(port, room);
  }
}

function isUpdate(bytes, start) {
  for (let at = 0; at < UPDATE.length; at++) if (bytes[start + at] !== UPDATE[at]) return false;
  return true;
}
