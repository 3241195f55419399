"""A deleted player's name goes from the whole store, and all that others have stays true."""

import asyncio

import pytest
from msgspec.structs import replace

from holecard.cli.operating.players import rename
from holecard.game.verification import check_round
from holecard.node.privacy.renamings import LEASE
from holecard.node.storage.keys import PlayerKeys, TableKeys
from holecard.node.storage.receipts import RECEIPT_LIFE
from holecard.store.interface import Commit, Put
from holecard.table.state import Person
from holecard_protocol.commands import Say
from holecard_protocol.features import FEATURES
from holecard_protocol.text import DELETED_NAME
from tests.support.waiting import eventually
from tests.support.whole_store import keys_holding

NAME = "Zoë Quill"
BLACKJACK = "AS 9H KD 9C"
on_one_store = pytest.mark.parametrize("store_url", ["sqlite"], indirect=True)


@pytest.fixture
def keen(guest):
    return lambda server, name=None, **more: guest(server, name, features=list(FEATURES), **more)


def traces(url, text=NAME):
    """Receipts expire by themselves."""
    return [key for key in keys_holding(url, text) if ":receipt:" not in key]


async def is_gone_but_for_the_job(url):
    await eventually(lambda: [key for key in traces(url) if not key.endswith(":renaming")], [])


async def is_gone_in_the_end(server, url):
    def look():
        server.clock.advance(LEASE / 1000)
        return traces(url)

    await eventually(look, [])


async def forget_visits(server, player):
    """As for a profile of the first release."""
    edit = server.node.profiles.edit(
        player.id, lambda old: replace(old, visits=(), tournaments=(), has_all_visits=False)
    )
    await asyncio.to_thread(server.call, edit)


async def play_out(*players):
    """With the shoe's own cards, so that the round can be verified."""
    first, ended = players[0], len(players[0].events("round_ended"))
    for player in players:
        await player.ready()
    while len(first.events("round_ended")) == ended:
        table, seq = first.table, first.table.seq
        for player in players:
            own = table.seats.index(next(s for s in table.seats if s and s.player.id == player.id))
            if any(offer.seat == own for offer in table.offers):
                await player.ask("answer_offer", round=table.round)
            for turn in (turn for turn in table.turns if turn.seat == own):
                await player.ask("act", turn=turn.turn, action="stand")
        await first.until(lambda: first.table.seq > seq)  # noqa: B023


@pytest.mark.parametrize("knows_the_places", [True, False])
async def test_the_name_goes_everywhere_and_the_totals_and_rounds_hold(
    server, store_url, keen, knows_the_places
):
    zoe, bob = await keen(server, NAME), await keen(server, "Bob")
    await zoe.sit_at("ONLINE1")
    server.deck.stack(BLACKJACK)
    await zoe.ready()
    await zoe.do("leave_seat")
    closed = await zoe.host()
    await zoe.do("close_table")
    room = await zoe.host({"penetration": 0}, pause_seconds=0)
    await zoe.do("sit")
    await bob.sit_at(room)
    await zoe.do("name_co_host", player=bob.id)
    for player in (zoe, bob):
        await player.do("say", text="Good luck")
    await bob.do("report_player", player=zoe.id)
    await play_out(zoe, bob)
    await zoe.do("end_night")
    await zoe.do("change_table", rules={"bet_behind": True})
    await zoe.do("leave_seat")
    await zoe.do("bet_behind", round=zoe.table.round, seat=1, amount=500)
    await play_out(bob)
    asked = "get_ledger", "get_season", "get_history", "get_host_log"
    before = [await bob.do(each, id=each) for each in asked]
    assert [record.format for record in before[2].rounds] == [2, 1]
    if not knows_the_places:
        await forget_visits(server, zoe)
    assert len(traces(store_url)) >= 10

    await zoe.do("delete_me")
    await is_gone_but_for_the_job(store_url)

    async def is_as_before_but_for_the_name():
        after = [(await bob.do(each, id=each)).model_dump_json() for each in asked]
        return after == [each.model_dump_json().replace(NAME, DELETED_NAME) for each in before]

    await eventually(is_as_before_but_for_the_name)
    for record in (await bob.do("get_history")).rounds:
        check_round(record, record.shoe)
    await bob.until(lambda: bob.table.name == "Deleted player's table")
    assert bob.table.host == bob.id
    assert [line.player.name for line in (await bob.do("join", table=room)).chat] == ["Bob"]
    assert (await bob.do("join", table=closed, review=True)).table.name == bob.table.name
    await is_gone_in_the_end(server, store_url)
    assert not keys_holding(store_url, PlayerKeys(zoe.id).wallet)


async def test_every_device_is_shut_out_and_a_hand_in_play_is_finished(
    nodes, redis_url, keen, host
):
    zoe = await keen(nodes[1], NAME)
    key = (await zoe.do("create_recovery_key")).key
    code = (await zoe.do("create_transfer_code")).code
    phone = await keen(nodes[0], recovery_key=key)
    await zoe.sit_at(host.table.id)
    await zoe.do("say", text="Bye")
    nodes[0].deck.stack("TS 9H TD 9C")
    await zoe.ready()
    await phone.do("delete_me")

    assert (await zoe.close_code(), await phone.close_code()) == (4010, 4010)
    await host.until(lambda: host.events("seat_left") and host.received("chat_deleted"))
    (row,) = (await host.do("get_ledger")).rows
    assert (row.player.name, row.net) == (DELETED_NAME, 1000)
    await is_gone_but_for_the_job(redis_url)
    stranger = await keen(nodes[0], hello=False)
    for proof in {"token": zoe.welcome.token}, {"recovery_key": key}, {"transfer_code": code}:
        assert await stranger.refused("hello", protocol=1, **proof) == "unknown_token"


@on_one_store
async def test_a_line_that_was_on_its_way_is_taken_out_by_the_second_pass(server, store_url, keen):
    zoe, bob = await keen(server, NAME), await keen(server, "Bob")
    await zoe.sit_at(room := await bob.host())
    await zoe.do("delete_me")
    await is_gone_but_for_the_job(store_url)

    async def arrive_late():
        async with server.node.tables.hold(room) as table:
            await table.writer.run(Say(id="late", text="Hello"), Person(zoe.id, NAME))

    await asyncio.to_thread(server.call, arrive_late())
    server.clock.advance(RECEIPT_LIFE / 1000)
    await eventually(lambda: traces(store_url), [])


@on_one_store
async def test_the_second_pass_of_a_renaming_keeps_a_name_chosen_since(server, store_url, keen):
    zoe = await keen(server, NAME)
    await zoe.sit_at(await zoe.host())
    await asyncio.to_thread(server.call, rename(server.node, zoe.id, "Guest"))
    await zoe.do("set_name", name="Zed")
    await zoe.do("pause")
    await is_gone_in_the_end(server, store_url)
    await zoe.do("resume")
    assert [seat.player.name for seat in zoe.table.seats if seat] == ["Zed"]


@on_one_store
async def test_a_damaged_room_is_named_in_the_log_and_holds_up_no_other(
    server, store_url, keen, caplog
):
    zoe = await keen(server, NAME)
    damaged = TableKeys((await zoe.do("create_table")).table)
    await zoe.do("create_table")
    damage = Commit(damaged.partition, puts=[Put(damaged.state, "0" * 16, b"\x03?")])
    await asyncio.to_thread(server.call, server.node.services.store.commit(damage))
    await zoe.do("delete_me")
    await is_gone_but_for_the_job(store_url)
    assert "old name may remain" in caplog.text


@on_one_store
async def test_a_finished_tournament_keeps_the_row_and_its_repeat_goes_on_without_it(
    server, store_url, keen
):
    zoe, bob = await keen(server, NAME), await keen(server, "Bob")
    created = await zoe.do(
        "create_tournament", rounds=1, final_rounds=0, settings={"pause_seconds": 0}
    )
    code = created.tournament
    for player in (zoe, bob):
        await player.do("enter_tournament", tournament=code)
    await zoe.do("name_organiser", tournament=code, player=bob.id)
    server.deck.stack("AS AH 9H KD KS 9C")
    await zoe.do("start_tournament", tournament=code)
    for player, amount in (zoe, 2000), (bob, 1000):
        await player.do("join", table=f"{code}T1")
        await player.ready(amount)

    async def look(code=code):
        seen = await bob.do("get_tournament", tournament=code)
        return seen.stage, seen.name, [(row.player.name, row.stack) for row in seen.standings]

    final = [(NAME, 103_000), ("Bob", 101_500)]
    await eventually(look, ("over", f"{NAME}'s tournament", final))
    again = (await bob.do("repeat_tournament", tournament=code)).tournament
    await zoe.do("delete_me")
    await is_gone_but_for_the_job(store_url)
    title = "Deleted player's tournament"
    assert await look() == ("over", title, [(DELETED_NAME, 103_000), final[1]])
    assert await look(again) == ("open", title, [("Bob", 100_000)])
    await bob.until(lambda: bob.table.name == f"{title} · Table 1")


@on_one_store
async def test_a_running_tournament_plays_on_without_its_only_organiser(server, store_url, keen):
    zoe, bob = await keen(server, NAME), await keen(server, "Bob")
    settings = {"pause_seconds": 0, "seats": 1}
    created = await zoe.do("create_tournament", rounds=1, final_rounds=0, settings=settings)
    code = created.tournament
    for player in (zoe, bob):
        await player.do("enter_tournament", tournament=code)
    await zoe.do("start_tournament", tournament=code)
    await zoe.do("pause_tournament", tournament=code)
    await bob.do("join", table=(await bob.do("get_tournament", tournament=code)).my_table)
    await zoe.do("delete_me")
    await bob.until(lambda: not bob.table.paused)
    server.deck.stack(BLACKJACK)
    await bob.ready()

    async def look():
        seen = await bob.do("get_tournament", tournament=code)
        return seen.stage, [row.player.name for row in seen.standings]

    await eventually(look, ("over", ["Bob"]))
    await is_gone_but_for_the_job(store_url)
