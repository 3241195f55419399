// The load generator: node main.js KIND. It takes an order a line, and answers each with a line.
import { monitorEventLoopDelay } from "node:perf_hooks";
import { createInterface } from "node:readline";
import { BackerLink, betBehind, toldOfBets, toldOfResults } from "./backers.js";
import { ColyseusLink } from "./colyseus.js";
import { Crowd } from "./crowd.js";
import { FloorLink } from "./floor.js";
import { Group } from "./group.js";
import { HolecardLink, RoutedLink } from "./holecard.js";
import { Link as AnyLink } from "./link.js";
import { comeBackWhenLost } from "./returning.js";
import { traffic } from "./socket.js";
import { EntrantLink, Tournament } from "./tournament.js";

const LAG_RESOLUTION = 5;
const Link = {
  holecard: HolecardLink,
  routed: RoutedLink,
  backer: BackerLink,
  entrant: EntrantLink,
  colyseus: ColyseusLink,
  floor: FloorLink,
}[process.argv[2]];
const groups = {};
const crowd = new Crowd();
const tournament = new Tournament();
const lag = monitorEventLoopDelay({ resolution: LAG_RESOLUTION });
let returns;

function counts() {
  return Object.fromEntries(Object.entries(groups).map(([name, it]) => [name, it.starts.length]));
}

const orders = {
  async open({ group, ports, tables, seats }) {
    groups[group] ??= new Group();
    await groups[group].open(Link, ports, tables, seats);
    return groups[group].tables.map((table) => table.room);
  },
  scatter: ({ group }) => groups[group].scatter(),
  play: ({ group, rate }) => groups[group].play(rate),
  change_bets: ({ group, rate }) => groups[group].play(rate, "changeBet"),
  stop: () => Promise.all(Object.values(groups).map((group) => group.stop())),
  pings({ on }) {
    AnyLink.pings = on;
  },
  act_once: ({ group }) => groups[group].each((table) => table.act()),
  async step({ group }) {
    const { tables, latencies } = groups[group];
    await tables[0].act();
    const { lastMove, view } = tables[0];
    return { move: lastMove, round: view.round, latency: latencies.at(-1) };
  },
  finish_round: ({ group }) => groups[group].each((table) => table.finishRound()),
  age: ({ group, rounds }) =>
    groups[group].each(async (table) => {
      while (table.view.round <= rounds) await table.act();
      await table.seat();
    }),

  begin() {
    lag.reset();
    return { counts: counts(), ...traffic };
  },
  end: () => ({
    counts: counts(),
    ...traffic,
    lag: Math.max(0, lag.percentile(99) / 1e6 - LAG_RESOLUTION),
  }),
  latencies: ({ group }) => groups[group].latencies,
  starts: ({ group }) => groups[group].starts,

  gather: ({ port, room, size }) => crowd.gather(Link, port, room, size),
  reached_all: ({ updates }) => crowd.waitFor(updates),
  bet_behind: ({ round, seconds }) => betBehind(crowd.links, round, seconds),
  told_of_bets: ({ round }) => toldOfBets(crowd.links, round),
  told_of_results: ({ round }) => toldOfResults(crowd.links, round),

  enter: ({ port, size }) => tournament.gather(port, size),
  start({ group }) {
    groups[group] = new Group();
    return tournament.start(groups[group]);
  },
  time_standings: () => tournament.timeStandings(),
  standings_timed: () => tournament.standingsTimed(),
  stop_watching: () => tournament.stopWatching(),

  expect_restart({ group, port }) {
    returns = comeBackWhenLost(groups[group].tables, port);
  },
  returned: () => returns,
};

process.on("uncaughtException", (error) => {
  console.log(JSON.stringify({ fault: error.message }));
  process.exit(1);
});

lag.enable();
for await (const line of createInterface({ input: process.stdin })) {
  const { order, ...details } = JSON.parse(line);
  console.log(JSON.stringify({ result: (await orders[order](details)) ?? null }));
}
process.exit(0);
