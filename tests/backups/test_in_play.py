"""Backups of a real Redis, with a real node at work between their reads."""

import asyncio
from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from holecard.node.storage import formats
from holecard.node.storage.keys import TableKeys, TournamentKeys
from holecard.store.interface import Append, Commit, Put, StoreUnavailable, partition_of
from holecard.store.redis import reading
from holecard_protocol.features import FEATURES
from tests.backups.sites import backup_of, opened, restore, rows_of
from tests.support.server import serving
from tests.support.waiting import eventually

WINNING_CARDS = "TS 9H KD 9C"
QUICK = {"seats": 2, "bet_seconds": 1, "turn_seconds": 1, "pause_seconds": 0}


@contextmanager
def between_reads(order, acts):
    """Partitions are read one by one, those in `order` first. `acts[name]` precedes one."""
    unread, partitions_of = reading._Reader.unread, reading._Reader._partitions_of
    read_from, acts = reading._Reader._read_from, dict(acts)

    async def in_order(reader):
        leaders = await unread(reader)
        return [next((name for name in order if name in leaders), leaders[0])] if leaders else []

    async def one_by_one(reader, address, partitions):
        for partition in partitions:
            if act := acts.pop(partition_of(partition[1][0].key), None):
                await act()
            await read_from(reader, address, [partition])

    def by_name(reader, leader):
        return dict(sorted(partitions_of(reader, leader).items(), reverse=True))

    with (
        patch.object(reading, "GROUPS_AT_ONCE", 1000),
        patch.multiple(reading._Reader, unread=in_order, _read_from=one_by_one),
        patch.object(reading._Reader, "_partitions_of", by_name),
    ):
        yield
    assert not acts, "Some never happened"


@pytest.fixture
def source(new_store):
    return new_store("redis")


async def test_a_partition_that_gains_keys_after_the_scan_comes_whole(source, new_store):
    async with opened(source) as store:

        async def grow():
            line = Append("a:{1}:log", 1, b"first", 9)
            await store.commit(Commit("a:{1}", puts=[Put("a:{1}:head", "v2", b"")], appends=[line]))
            await store.commit(Commit("a:{0}", puts=[Put("a:{0}:late", "v1", b"")]))

        await store.commit(Commit("a:{1}", puts=[Put("a:{1}:head", "v1", b"")]))
        with between_reads([], {"a:{1}": grow}):
            backup = await backup_of(source)
    await restore(backup, target := new_store("sqlite"))
    assert await rows_of(target) == await rows_of(source)
    assert len(await rows_of(target)) == 3


async def test_a_flush_during_the_backup_fails_it(source, redis):
    async with opened(source) as store:
        await store.commit(Commit("a:{1}", puts=[Put("a:{1}:head", "v1", b"")]))
    with (
        between_reads([], {"a:{1}": lambda: asyncio.to_thread(redis.flush)}),
        pytest.raises(StoreUnavailable, match="flushed"),
    ):
        await backup_of(source)


@pytest.mark.parametrize(
    ("first", "then", "seated_at", "bankroll"),
    [
        (
            "wallet CASINO1",
            "ONLINE1",
            None,
            101_000,
        ),  # No seat has it, and the wallet says one has.
        ("wallet ONLINE1", "CASINO1", "CASINO1", 101_000),  # Two seats have it.
        ("wallet", "ONLINE1 CASINO1", "CASINO1", 101_000),
        ("ONLINE1 CASINO1", "wallet", None, 101_000),  # The wallet has it, and so has a seat.
        ("ONLINE1", "wallet CASINO1", "CASINO1", 101_000),
        ("CASINO1", "wallet ONLINE1", None, 101_000),
    ],
)
async def test_a_bankroll_that_moves_between_two_reads_is_restored_once(
    source, new_store, clients, first, then, seated_at, bankroll
):
    with serving(source) as live:
        ada = await clients.guest(live)
        await ada.join("ONLINE1")
        await ada.do("sit")

        async def win_and_move():
            live.deck.stack(WINNING_CARDS)
            await ada.deal()
            await ada.act("stand")
            await ada.do("leave_seat")
            await ada.join("CASINO1")
            await ada.do("sit")

        wallet = f"player:{{{ada.welcome['player']['id']}}}"
        names = f"{first} {then}".split()
        order = [wallet if name == "wallet" else TableKeys(name).partition for name in names]
        with between_reads(order, {order[len(first.split())]: win_and_move}):
            backup = await backup_of(source)

    await restore(backup, target := new_store("redis"))
    with serving(target) as restored:
        ada = await clients.guest(restored, token=ada.welcome["token"])
        seats = {table: any((await ada.join(table))["seats"]) for table in ("ONLINE1", "CASINO1")}
        assert seats == {table: table == seated_at for table in seats}
        if seated_at:
            await ada.do("leave_seat")
        profile = await ada.do("get_profile")
        assert (profile["bankroll"], profile["seated_at"]) == (bankroll, None)


async def test_a_tournament_that_moves_on_between_reads_ends_true_to_its_tables(
    source, new_store, clients
):
    with serving(source) as live:
        host = await clients.guest(live, features=[*FEATURES])
        created = await host.do("create_tournament", rounds=20, final_rounds=1, settings=QUICK)
        code = created["tournament"]
        for name in ("Ada", "Bo", "Cy", "Di"):
            guest = await clients.guest(live, name=name, features=[*FEATURES])
            await guest.do("enter_tournament", tournament=code)
        await host.do("start_tournament", tournament=code)

        async def remove_one_and_go_to_the_final():
            await host.do("remove_entrant", tournament=code, player=guest.welcome["player"]["id"])
            await host.do("end_tournament", tournament=code, play_final=True)
            await eventually(lambda: _stage_of(host, code), "final")

        order = [
            TournamentKeys(code).partition,
            *(TableKeys(f"{code}T{n}").partition for n in "21"),
        ]
        with between_reads(order, {order[-1]: remove_one_and_go_to_the_final}):
            backup = await backup_of(source)

    target = new_store("sqlite")
    assert (await restore(backup, target)).counts.tournaments == 1
    with serving(target) as restored:

        async def read(format, key):
            return format.read(*await asyncio.to_thread(restored.call, _read(restored, key)))

        async def stage():
            return (await read(formats.TOURNAMENT, TournamentKeys(code).state)).stage

        # Nobody asks for it, so only the rebuilt index can bring it to an end.
        await eventually(stage, "over")
        state = await read(formats.TOURNAMENT, TournamentKeys(code).state)
        reports = {t: await read(formats.REPORT, TableKeys(t).report) for t in state.all_tables()}
    assert state.results == reports
    names = Counter(state.entrants[id].person.name for id in reports[state.final_table].scores)
    assert names == {"Ada": 1, "Bo": 1, "Cy": 1}


async def _stage_of(client, code):
    return (await client.do("get_tournament", tournament=code))["stage"]


async def _read(server, key):
    return await server.node.services.store.read(key)
