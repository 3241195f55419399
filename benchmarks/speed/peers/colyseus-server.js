// node colyseus-server.js [REDIS_URL]. With a Redis, its rooms are durable.
import { Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Redis } from "ioredis";
import { durableRoom } from "./colyseus-durable-room.js";
import { BlackjackRoom } from "./colyseus-room.js";

const store = process.argv[2];
const Room = store ? durableRoom(new Redis(store, { enableAutoPipelining: true })) : BlackjackRoom;

// Its keep-alive pings every connection at once, and that stall would be all that a p99 shows.
const transport = new WebSocketTransport({ perMessageDeflate: false, pingInterval: 0 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("blackjack", Room);
await server.listen(0, "127.0.0.1", 4096);
console.log(`Colyseus is open at 127.0.0.1:${transport.server.address().port}`);
