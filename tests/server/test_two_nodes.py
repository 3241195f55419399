"""Any node serves any table, and what goes wrong between them is repaired."""

import asyncio
from dataclasses import replace

import pytest

from holecard.node.storage import indexes
from holecard.node.storage.formats import STATE
from holecard.node.storage.keys import TableKeys
from holecard.node.storage.tables import read_states
from holecard.node.tables import registry
from holecard.store.interface import Commit, Put
from holecard.table import betting, decide
from holecard.table.timeouts import next_due
from holecard_protocol.commands import Deal
from tests.support.clock import ManualClock
from tests.support.server import QUICK, serving
from tests.support.waiting import eventually


class Meddler:
    """A real store, with a hand on the messages that it delivers and the reads that it answers."""

    def __init__(self):
        self.is_deaf = False
        self.after_subscribing = None

    def __call__(self, store):
        self._store = store
        return self

    def __getattr__(self, name):
        return getattr(self._store, name)

    async def subscribe(self, channel, listener):
        meddler = self

        class Ear:
            on_gap = staticmethod(listener.on_gap)

            def on_message(self, message):
                if not meddler.is_deaf:
                    listener.on_message(message)

        await self._store.subscribe(channel, Ear())
        if self.after_subscribing:
            await asyncio.wrap_future(self.after_subscribing())


@pytest.fixture
def meddled(redis_url):
    """Two nodes, the second behind a `Meddler`."""
    meddler, tuning = Meddler(), replace(QUICK, gap_seconds=0.2)
    with (
        serving(redis_url, clock=ManualClock()) as first,
        serving(
            redis_url, clock=first.clock, deck=first.deck, wrap_store=meddler, tuning=tuning
        ) as second,
    ):
        yield first, second, meddler


def reasons(player):
    return [snapshot.reason for snapshot in player.received("snapshot")]


async def test_contending_nodes_deliver_every_update_in_order_with_no_snapshot(nodes, guest):
    players = [await guest(nodes[n % 2]) for n in range(6)]
    table = await players[0].host()
    for player in players:
        await player.sit_at(table)

    async def raise_bets(player):
        for amount in range(100, 2600, 100):
            await player.do("bet", round=1, amount=amount)
            assert player.seat.bet == amount

    await asyncio.gather(*map(raise_bets, players))
    for player in players:
        await player.until(lambda player=player: player.table.seq == 6 + 6 * 25)
        assert set(reasons(player)) == {"join"}
        assert player.table == players[0].table


async def test_a_node_that_lags_refuses_nothing_that_is_right(meddled, guest):
    first, second, meddler = meddled
    ann = await guest(first)
    table = await ann.host()
    twin = await guest(second, again=ann)
    await twin.do("join", table=table)
    meddler.is_deaf = True
    await ann.do("sit")
    await twin.do("bet", round=1, amount=100)
    assert twin.seat.bet == 100


async def test_one_command_sent_to_both_nodes_at_once_takes_effect_once(nodes, guest):
    ann = await guest(nodes[0])
    table = await ann.host()
    await ann.do("sit")
    twin = await guest(nodes[1], again=ann)
    await twin.do("join", table=table)
    for n in range(10):
        grant = {"id": f"grant {n}", "player": ann.id, "amount": 1}
        await asyncio.gather(ann.do("grant_chips", **grant), twin.do("grant_chips", **grant))
        assert ann.seat.stack == twin.seat.stack == 100_001 + n


async def test_a_bankroll_cannot_sit_at_two_tables_at_once(nodes, guest):
    ann = await guest(nodes[0])
    twin = await guest(nodes[1], again=ann)
    await ann.do("join", table="ONLINE1")
    await twin.do("join", table="CASINO1")
    for _ in range(10):
        replies = await asyncio.gather(ann.ask("sit"), twin.ask("sit"))
        assert sorted(getattr(reply, "code", "ok") for reply in replies) == ["already_seated", "ok"]
        await (ann if ann.seat else twin).do("leave_seat")


async def test_a_hit_and_its_deadline_never_both_count(nodes, guest):
    ann, fan = await guest(nodes[0]), await guest(nodes[1])
    table = await ann.host(pause_seconds=0)
    await ann.do("sit")
    await fan.do("join", table=table)
    for round in range(1, 11):
        nodes[0].deck.stack("TS 9H 9D 9C KS")
        await ann.ready(100)
        deadline = ann.table.deadline
        hit = asyncio.create_task(ann.ask("act", turn=await ann.my_turn(), action="hit"))
        for _ in range(round):
            await asyncio.sleep(0)
        nodes[0].clock.advance_to(deadline)
        expected = ["hit"] if (await hit).type == "ok" else ["stand"]
        assert (await ann.do("get_history")).rounds[0].seats[0].actions == expected
    assert len(ann.events("action_taken")) == 10


async def test_a_card_dealt_between_subscribing_and_the_snapshot_appears_once(meddled, guest):
    first, second, meddler = meddled
    ann, fan = await guest(first), await guest(second)
    table = await ann.host()
    await ann.do("sit")
    first.deck.stack("2S 9H 3D 9C 4S 5S")
    await ann.ready()
    loop = asyncio.get_running_loop()
    meddler.after_subscribing = lambda: asyncio.run_coroutine_threadsafe(ann.act("hit"), loop)
    await fan.do("join", table=table)
    await ann.act("hit")
    await fan.until(lambda: fan.table.seq == ann.table.seq)
    assert fan.table.seats[0].hands[0].cards == ["2S", "3D", "4S", "5S"]


async def test_a_lost_last_update_is_repaired_before_the_deadline(meddled, guest):
    first, second, meddler = meddled
    ann, bob = await guest(first), await guest(second)
    table = await ann.host()
    await ann.do("sit")
    await bob.sit_at(table)
    first.deck.stack("TS TH 9H 9D 9C 9S")
    await ann.ready()
    await bob.ready()
    meddler.is_deaf = True
    await ann.act("stand")
    await bob.my_turn()
    assert reasons(bob)[-1] == "resync"


async def test_a_store_that_rolls_back_and_passes_the_old_seq_is_noticed(meddled, guest):
    first, second, meddler = meddled
    ann, fan = await guest(first), await guest(second)
    table = await ann.host()
    await ann.do("sit")
    await fan.do("join", table=table)
    store, key = first.node.services.store, TableKeys(table).state
    (earlier,) = first.call(store.read(key))
    for amount in range(100, 600, 100):
        await ann.do("bet", round=1, amount=amount)
    await fan.until(lambda: fan.table.seq == 6)

    meddler.is_deaf = True
    first.call(store.commit(Commit(key, puts=[Put(key, *earlier)])))
    for amount in range(1100, 1600, 100):
        await ann.do("bet", round=1, amount=amount)
    await fan.until(lambda: fan.table.seats[0].bet == 1500)
    assert (fan.table.seq, "resync" in reasons(ann), reasons(fan)[-1]) == (6, True, "resync")


async def test_a_node_that_was_alone_publishes_to_one_that_starts_later(redis_url, guest):
    with serving(redis_url, clock=ManualClock()) as first:
        ann = await guest(first)
        await ann.sit_at("ONLINE1")
        await eventually(lambda: first.node.health.is_alone)
        with serving(redis_url, clock=first.clock, deck=first.deck) as second:
            ben = await guest(second)
            await ben.do("join", table="ONLINE1")
            await ann.do("bet", round=ann.table.round, amount=500)
            await ben.until(lambda: any(seat and seat.bet for seat in ben.table.seats))
            assert [snapshot.reason for snapshot in ben.received("snapshot")] == ["join"]


async def test_another_node_ends_an_abandoned_round_and_corrects_the_lobby(redis_url, guest):
    with serving(redis_url, clock=ManualClock()) as survivor:
        with serving(redis_url, clock=survivor.clock, deck=survivor.deck) as doomed:
            ann = await guest(doomed)
            table = await ann.host(listed=True)
            await ann.do("sit")
            doomed.deck.stack("TS 9H KD 9C")
            await ann.ready()
            await ann.close()
        back = await guest(survivor, again=ann)

        async def has_left_the_lobby():
            # A jump far past a deadline would look like an outage, and start its clock again.
            (state,) = survivor.call(read_states(survivor.node.services.store, [table]))
            if not state.dormant:
                survivor.clock.advance_to(next_due(state))
            return table not in [row.id for row in (await back.do("list_tables")).tables]

        await eventually(has_left_the_lobby)
        await back.do("join", table=table)
        (row,) = (await back.do("get_ledger")).rows
        assert (any(back.table.seats), row.stack, row.rounds) == (False, 101_000, 1)


@pytest.mark.parametrize(
    ("stored", "words"), [(b"\x01\xc1", "damaged"), (bytes([STATE.number + 1, 0]), "later release")]
)
async def test_a_table_that_cannot_be_read_is_left_alone_and_harms_no_other(
    server, guest, stored, words
):
    ann = await guest(server)
    table = (await ann.do("create_table")).table
    store, key = server.node.services.store, TableKeys(table).state
    server.call(store.commit(Commit(key, puts=[Put(key, "f" * 16, stored)])))
    server.call(indexes.renew(store, [table], 0))
    refusal = await ann.ask("join", table=table)
    assert (refusal.code, words in refusal.message) == ("internal_error", True)

    await ann.sit_at("ONLINE1")
    server.deck.stack("TS 9H KD 9C")
    await ann.ready()
    server.clock.advance_to(ann.table.deadline)
    await ann.until(lambda: ann.table.phase == "settled")
    assert server.call(store.read(key))[0].value == stored


async def test_a_bug_in_one_command_changes_nothing_and_stops_nothing(server, guest, monkeypatch):
    def half_done(draft, who, command):
        betting.deal(draft, who, command)
        raise KeyError("a bug")

    ann = await guest(server)
    await ann.sit_at("ONLINE1")
    await ann.do("bet", round=1, amount=100)
    with monkeypatch.context() as patch:
        patch.setitem(decide.GUEST_COMMANDS, Deal, half_done)
        assert await ann.refused("deal", round=1) == "internal_error"
    await ann.do("deal", round=1)
    assert len(ann.events("seat_ready")) == 1


async def test_every_table_in_use_is_renewed_a_few_at_a_time(store_url, guest, monkeypatch):
    monkeypatch.setattr(indexes, "RENEWAL", 300)
    monkeypatch.setattr(registry, "_RENEWED_AT_ONCE", 2)
    sizes, renew = [], indexes.renew
    monkeypatch.setattr(indexes, "renew", lambda *how: sizes.append(len(how[1])) or renew(*how))
    with serving(store_url, clock=ManualClock()) as server:
        tables = {await (await guest(server)).host() for _ in range(5)}
        server.clock.advance(5)
        store, now = server.node.services.store, server.clock.now()

        def renewed():
            entries = server.call(indexes.read_abandoned(store, now + indexes.ABANDONED_AFTER, 100))
            return {entry.member for entry in entries if entry.score == now} & tables

        await eventually(renewed, tables)
        assert max(sizes) == 2
