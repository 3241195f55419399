import { schema, t } from "@colyseus/schema";

export const Seat = schema(
  {
    player: t.string(),
    stack: t.uint32(),
    bet: t.uint32(),
    ready: t.boolean(),
    offered: t.boolean(),
    cards: t.array("string"),
    total: t.uint8(),
    outcome: t.string(),
  },
  "Seat",
);

export const TableState = schema(
  {
    phase: t.string(),
    round: t.uint32(),
    turn: t.uint32(),
    toAct: t.uint8(),
    dealer: t.array("string"),
    seats: t.array(Seat),
  },
  "TableState",
);
