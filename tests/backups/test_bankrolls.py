"""A backup may hold a wallet and each table as of any moment. Every mixture gives one bankroll.

One player sits at ONLINE1, at CASINO1 and at ONLINE1 again, and wins or loses at each. The store is
noted after every commit, and the test then restores each combination of those moments.
"""

import asyncio
from contextlib import closing
from itertools import product
from typing import NamedTuple

import pytest

from holecard.node.backups.contents import Mender
from holecard.node.players.wallets import NEW_BANKROLL, Balance
from holecard.node.storage import formats
from holecard.node.storage.formats import Claim, Profile, Wallet
from holecard.node.storage.keys import PlayerKeys, TableKeys
from holecard.store.interface import Append, Commit, Put, Score, partition_of
from holecard.store.whole import DocumentRow, IndexRow
from tests.faults.simulation.loop import VirtualLoop
from tests.faults.simulation.world import watching_nodes
from tests.faults.staging import TURN_SECONDS, Stage, stage, until

SITTINGS = ("ONLINE1", "CASINO1", "ONLINE1")
TABLES = SITTINGS[:2]


class Moment(NamedTuple):
    """One partition. `step` is the last move that it knows: 1 lent, 2 seated, 3 freed, 4 home."""

    step: int
    documents: dict


class Evening(NamedTuple):
    guest: object
    bankrolls: list
    """At first, and after each sitting."""
    moments: list
    """Of the player, and of each table."""


@pytest.fixture(scope="module")
def evening():
    return stage(_play)


async def _play(setting):
    guest = await setting.guest(setting.first)
    own = PlayerKeys(guest.id)
    keys = {own.partition: [own.profile, own.wallet]}
    keys |= {(t := TableKeys(table)).partition: [t.state, t.claim(guest.id)] for table in TABLES}
    moments, moves, watch = {partition: {} for partition in keys}, [], setting.memory.on_commit

    def note(partition):
        found = dict(zip(keys[partition], setting.memory.read(keys[partition]), strict=True))
        state = partition != own.partition and setting.state(partition[7:-1])
        step = max((n for n, moved in enumerate(moves, 1) if moved == partition), default=0)
        situation = step, state and (state.phase, bool(state.outbox))
        documents = {key: each.value for key, each in found.items() if each}
        moments[partition].setdefault(situation, Moment(step, documents))

    def on_commit(commit):
        watch(commit)
        if commit.partition in keys:
            if any(put.key == keys[commit.partition][1] for put in commit.puts):
                moves.append(commit.partition)
            note(commit.partition)

    for partition in keys:
        note(partition)
    setting.memory.on_commit = on_commit
    bankrolls = [NEW_BANKROLL]
    for table in SITTINGS:
        await guest.do("join", table=table)
        await guest.do("sit")
        while setting.stack(guest, table) in bankrolls:
            await setting.deal_until_my_turn(guest, table)
            await guest.do("act", turn=setting.state(table).turn, action="stand")
        bankrolls.append(setting.stack(guest, table))
        await guest.do("leave_seat")
        await until(lambda table=table: not setting.state(table).outbox)
    assert len(moves) == 4 * len(SITTINGS)
    return Evening(guest, bankrolls, [[*each.values()] for each in moments.values()])


def expected(evening, mixture):
    """The table that has the bankroll if any, and what it was worth when it last left a seat."""
    sittings, stage_of_move = divmod(max(moment.step for moment in mixture), 4)
    table = SITTINGS[sittings] if stage_of_move == 2 else None
    return table, evening.bankrolls[sittings + (stage_of_move == 3)]


def restored(mixture, now=0):
    rows = [DocumentRow(k, "v", None, v) for each in mixture for k, v in each.documents.items()]
    with closing(Mender(now)) as mender:
        rows += mender.note(rows)
        return rows + [row for some in mender.corrections(2) for row in some], mender.bankrolls


def found_in(rows, player):
    values = {row.key: row.value for row in rows if isinstance(row, DocumentRow)}

    def read(format, key):
        return format.decode(values[key]) if key in values else None

    wallet = read(formats.WALLET, PlayerKeys(player).wallet) or Wallet(NEW_BANKROLL, None)
    lent_to = wallet.seated_at
    claim = lent_to and (read(formats.CLAIM, TableKeys(lent_to).claim(player)) or Claim(0))
    balance = Balance(wallet, None, claim, None)
    states = [read(formats.STATE, TableKeys(table).state) for table in TABLES]
    seats = {s.id: s.players[player].account.starting for s in states if s.is_staying(player)}
    assert [*seats] == [*filter(None, [balance.seated_at])]
    return balance.seated_at, balance.bankroll + sum(seats.values())


def test_every_mixture_has_the_latest_bankroll_that_any_part_knows_and_only_once(evening):
    mixtures = [*product(*evening.moments)]
    assert len(mixtures) > 300
    for mixture in mixtures:
        rows, _ = restored(mixture)
        steps = [moment.step for moment in mixture]
        assert found_in(rows, evening.guest.id) == expected(evening, mixture), steps


def test_a_site_at_rest_needs_no_mending(evening):
    _, mended = restored([moments[-1] for moments in evening.moments])
    assert (mended.wallets_updated, mended.seats_freed) == (0, 0)


def test_someone_who_deleted_their_data_gets_no_wallet_back(evening):
    rows, _ = restored([moments[-1] for moments in evening.moments[1:]])
    assert not [row for row in rows if row.key.startswith("player:")]


def test_nor_does_someone_whose_deleted_profile_is_still_kept(evening):
    key, tombstone = PlayerKeys(evening.guest.id).profile, Profile("", (), deleted=True)
    own = Moment(0, {key: formats.PROFILE.encode(tombstone)})
    rows, _ = restored([own, *(moments[-1] for moments in evening.moments[1:])])
    assert [row.key for row in rows if row.key.startswith("player:")] == [key]


def test_nodes_play_on_from_a_mixture_and_the_player_ends_with_that_bankroll(evening):
    """Nobody joins a table, so its hand ends only if the rebuilt index has its deadline."""
    mixtures = [*product(*evening.moments)]
    with_a_stale_seat = [each for each in mixtures if restored(each)[1].seats_freed]
    for mixture in [*with_a_stale_seat[::23], *mixtures[::61]]:
        with watching_nodes() as errors:
            VirtualLoop().run(_play_on(evening, mixture))
        assert errors == []


async def _play_on(evening, mixture):
    setting, player = Stage(), evening.guest.id
    setting.memory.on_commit = lambda commit: None
    for row in restored(mixture, setting.now())[0]:
        if isinstance(row, DocumentRow):
            write = {"puts": [Put(row.key, row.version, row.value)]}
        elif isinstance(row, IndexRow):
            write = {"scores": [Score(row.key, row.member, row.score)]}
        else:
            write = {"appends": [Append(row.key, row.position, row.value, 9)]}
        setting.memory.commit(Commit(partition_of(row.key), **write))
    node = setting.machine()
    await asyncio.sleep(1)
    await until(lambda: not any(setting.state(t).round_in_play for t in TABLES), TURN_SECONDS / 10)
    await asyncio.sleep(1)

    table, bankroll = expected(evening, mixture)
    assert [t for t in TABLES if player in setting.state(t).players] == [*filter(None, [table])]
    guest = await setting.guest(node, table, same_as=evening.guest)
    if table:
        bankroll += setting.state(table).players[player].account.net
        await guest.do("leave_seat")
    for table in TABLES:
        await guest.do("join", table=table)
        await guest.do("sit")
        assert setting.stack(guest, table) == bankroll
        await guest.do("leave_seat")
