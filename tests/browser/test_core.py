"""The page's modules that have no DOM, run in the browser against the server's own answers."""

import random
from contextlib import suppress
from typing import get_args

import pytest

from holecard_protocol import commands as cmd
from holecard_protocol.errors import Refusal
from holecard_protocol.events import Event
from holecard_protocol.messages import Snapshot, Update
from tests.browser.felt_room import PARTY

STEPS = 300
EVENT_TYPES = {model.model_fields["type"].default for model in get_args(get_args(Event)[0])}

# The view that the updates give at each snapshot after the first.
FOLD = """async ([first, ...rest]) => {
    const { applyEvent } = await import("/page/core/view.js");
    let table = first.table;
    return rest.flatMap((message) => {
        if (message.type === "snapshot") return table;
        table = { ...message.events.reduce(applyEvent, table), seq: message.seq };
        return [];
    });
}"""


@pytest.mark.parametrize(
    ("rules", "unseen"),
    [
        ({}, {"seat_not_ready", "side_bet_settled", "turns_restarted"}),
        (PARTY | {"penetration": 0.1}, set()),
    ],
    ids=["a preset", "a full table"],
)
async def test_a_snapshot_with_the_later_events_equals_a_later_snapshot(
    server, modules, room, client, rules, unseen
):
    settings = {"seats": 3, "starting_stack": 60_00, "rotate_rounds": 2}
    host, path = await room(rules=rules, settings=settings)
    players = [host, *[await client(name, server.url + path) for name in ["Ana", "Ben", "Cy"]]]
    observer = await client("Observer")
    stream = observer.messages()
    await observer.join(host.table.id)
    chance = random.Random(3)
    server.deck.stack(
        *(" ".join(chance.choices(["AS", "8D", "8H", "KC"], k=30)) for _ in range(STEPS))
    )

    if rules:
        await leave_with_the_only_bet(*players[:2])
    for step in range(STEPS):
        with suppress(Refusal):
            await do_something(server, players, chance, step)
        if step == STEPS - 30:
            await host_of(players).request(cmd.EndNight)
        await observer.join(host.table.id)
        for player in players:
            await player.wait_for(lambda table: table.seq >= observer.table.seq)

    messages = []
    async for message in stream:
        if isinstance(message, Snapshot | Update):
            messages.append(message.model_dump(mode="json"))
        if sum(each.get("reason") == "join" for each in messages) > STEPS:
            break
    snapshots = [message["table"] for message in messages[1:] if message["type"] == "snapshot"]
    assert await modules.evaluate(FOLD, messages) == snapshots
    seen = {event["type"] for each in messages for event in each.get("events", [])}
    # A room never has that one. test_tournament.py plays a table that has.
    assert EVENT_TYPES - seen <= unseen | {"tournament_changed"}


def host_of(players):
    return next(each for each in players if each.me.id == players[0].table.host)


async def leave_with_the_only_bet(player, other):
    """Chance hardly ever does this, and nothing else makes a seat that was ready unready."""
    await other.sit(2)
    for seat in 0, 1:
        await player.sit(seat)
    await player.request(cmd.PlaceBet, round=1, amount=5_00, seat=1)
    await player.deal()
    await player.request(cmd.LeaveSeat, seat=1)


async def do_something(server, players, chance, step):
    table, player = players[0].table, chance.choice(players)
    host = host_of(players)
    if chance.random() < 0.2:
        who, command, fields = chance.choice(
            [
                (player, cmd.LeaveSeat, {}),
                (player, cmd.LeaveSeat, {"seat": chance.randrange(3)}),
                (player, cmd.Sit, {}),
                (player, cmd.SitOut, {}),
                (player, cmd.SetName, {"name": f"Name {step}"}),
                (host, cmd.Pause, {}),
                (host, cmd.LockTable, {"locked": not table.hosting.locked}),
                (host, cmd.GrantChips, {"player": player.me.id, "amount": 5_00}),
                (host, cmd.TakeBackChips, {"player": player.me.id, "amount": 1_00}),
                (host, cmd.SitPlayerOut, {"player": player.me.id}),
                (host, cmd.DealNow, {"round": table.round}),
                (host, cmd.HandOver, {"player": player.me.id}),
                (host, cmd.ChangeTable, {"rules": {"decks": chance.randint(1, 8)}}),
            ]
        )
        await who.request(command, **fields)
    elif table.paused:
        await host.request(cmd.Resume)
    elif table.phase == "settled":
        server.clock.advance_to(table.deadline)
        await host.wait_for(lambda later: later.phase != "settled")
    elif actor := next((each for each in players if each.turn), None):
        await actor.act(chance.choice(actor.turn.actions))
    elif asked := next((each for each in players if each.offer), None):
        await asked.answer_offer(insurance=chance.choice([None, asked.offer.insurance_max or None]))
    elif not player.seat:
        await player.request(cmd.Sit if None in table.seats else cmd.JoinQueue)
    elif player.seat.sitting_out:
        await player.request(cmd.ComeBack)
    elif player.seat.stack + player.seat.bet < 1_00:
        await player.request(cmd.Rebuy)
    else:
        await player.request(
            cmd.PlaceBet,
            round=table.round,
            amount=min(10_00, (player.seat.stack + player.seat.bet) // 100 * 100),
            side_bets=dict.fromkeys(table.rules.side_bets[: chance.randrange(3)], 1_00),
        )
        await player.deal()


async def test_a_table_from_the_release_before_is_completed(server, modules, room):
    host, _ = await room()
    server.deck.stack("TS 9H 7D 8C")
    await host.sit()
    await host.bet(5_00)
    await host.deal()
    table = host.table.model_dump(mode="json")
    earlier = host.table.model_dump(
        mode="json",
        exclude={
            **dict.fromkeys(["turns", "cards_left", "rotation"], True),
            "rules": {"side_bets", "seats_per_player", "bet_behind", "turns"},
            "settings": {"rotate_rounds"},
            "seats": {0: {"side_bets", "side_results"}},
        },
    )
    completed = await modules.evaluate(
        "async (table) => (await import('/page/core/earlier-server.js')).completed(table)", earlier
    )
    assert completed == table | {"cards_left": None}


async def test_amounts_are_read_as_people_type_them(modules):
    amounts = {"25": 2500, "$25": 2500, " 25.00 ": 2500, "1,000": 100_000, "12,50": 1250, ".5": 50}
    amounts |= dict.fromkeys(["", "$", "-5", "1e3", "2.555", "1,0000", "ten", "9" * 20])
    read = await modules.evaluate(
        "async (typed) => typed.map((await import('/page/text/typed-amounts.js')).parseDollars)",
        list(amounts),
    )
    assert dict(zip(amounts, read, strict=True)) == amounts


async def test_an_invitation_is_found_however_it_is_pasted(modules):
    room, transfer = {"path": "/t/K7M4QX"}, {"transfer": "K7M4QX29"}
    found = dict.fromkeys(
        [
            " k7m-4qx ",
            "K 7 M 4 Q X",
            "K7M\u20134QX",
            "\u200e\uff2b7M4QX",
            "Join me: https://cards.test/t/K7M4QX tonight",
            "(cards.test/t/k7m4qx).",
            "Room code: K7M 4QX!",
            "try k7m 4qx, and attack that chat",
        ],
        room,
    )
    found |= dict.fromkeys(["k7m4 qx29", "See https://cards.test/#transfer=K7M4QX29."], transfer)
    found |= {"online 12": {"path": "/t/ONLINE12"}, "/t/X?round=3": {"path": "/t/X?round=3"}}
    found |= dict.fromkeys(["", "K7M4Q", "see you tonight", "https://cards.test/"])
    read = await modules.evaluate(
        "async (all) => all.map((await import('/page/core/invitation.js')).findInvitation)",
        list(found),
    )
    assert dict(zip(found, read, strict=True)) == found


async def test_a_sum_is_as_exact_as_its_room_allows(modules):
    sums = {
        (748_50, 7): "$748.50",
        (748_50, 6): "$748",
        (7_50, 3): "$7.50",
        (1075_00, 6): "$1,075",
        (1275_50, 8): "$1,275",
        (1299_00, 5): "$1.2K",
    }
    written = await modules.evaluate(
        """async (sums) => {
            const { dollarsWithin } = await import("/page/table/results.js");
            return sums.map((sum) => dollarsWithin(...sum));
        }""",
        [list(each) for each in sums],
    )
    assert written == list(sums.values())


async def test_a_refusal_that_ignores_the_id_is_no_verdict_on_a_resent_command(modules):
    outcomes = await modules.evaluate(
        """async () => {
            const { Requests } = await import("/page/core/requests.js");
            const outcome = (resend, codes) => {
                const requests = new Requests(({ id }) => queueMicrotask(() => {
                    const code = codes.shift();
                    if (code === "lost") return requests.resendAll();
                    requests.settle({ reply_to: id, type: code ? "error" : "ok", code });
                }));
                if (resend) codes.unshift("lost");
                return requests.add({ type: "act" }).then(({ type }) => type, ({ code }) => code);
            };
            window.setTimeout = (retry) => queueMicrotask(retry);
            return Promise.all([false, true].flatMap((resend) =>
                ["rate_limited", "not_joined", "stale"].map((code) => outcome(resend, [code]))));
        }"""
    )
    first_copy, second_copy = outcomes[:3], outcomes[3:]
    assert first_copy == ["rate_limited", "not_joined", "stale"]
    assert second_copy == ["ok", "no_answer", "stale"]
