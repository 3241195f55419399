// The same room, made durable as Holecard is: it stores each change before anyone hears of it.
import { BlackjackRoom } from "./colyseus-room.js";

const COMPARE_AND_SET = `
if (redis.call('HGET', KEYS[1], 'version') or '0') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'version', ARGV[2], 'state', ARGV[3])
return 1`;

/** The room's class, for an ioredis connection that all rooms share. */
export function durableRoom(redis) {
  redis.defineCommand("compareAndSet", { numberOfKeys: 1, lua: COMPARE_AND_SET });

  return class extends BlackjackRoom {
    #version = 0;
    #previous = Promise.resolve();

    /**
     * Commands take turns, or one's patch could carry the next one's unstored change. After a
     * failed write the state is ahead of the store, so every later command fails too.
     */
    handle(decide, context) {
      this.#previous = this.#previous.then(async () => {
        if (!decide()) return context.reject("That is not allowed now");
        const [key, state] = [`room:${this.roomId}`, JSON.stringify(this.#copy())];
        if (!(await redis.compareAndSet(key, this.#version, this.#version + 1, state)))
          throw new Error("Another server changed this room");
        this.#version++;
        this.broadcastPatch();
      });
      return this.#previous;
    }

    /** By hand, since the schema's own `toJSON` is slower. */
    #copy() {
      const { phase, round, turn, toAct, dealer, seats } = this.state;
      return {
        phase,
        round,
        turn,
        toAct,
        hole: this.hole,
        dealer: dealer.toArray(),
        seats: seats.map((seat) => ({
          player: seat.player,
          stack: seat.stack,
          bet: seat.bet,
          ready: seat.ready,
          offered: seat.offered,
          cards: seat.cards.toArray(),
          total: seat.total,
          outcome: seat.outcome,
        })),
      };
    }
  };
}
