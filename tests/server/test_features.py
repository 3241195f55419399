"""A client is never shown rules that it has not said it can follow."""

import pytest

from holecard import __version__
from holecard_protocol.features import FEATURES

FIVE = {"decks": 5}
BLACKJACK = "AS 9H KD 7C"


@pytest.fixture(autouse=True)
def _later_features(monkeypatch):
    monkeypatch.setitem(FEATURES, "five_decks", lambda rules: rules.decks == 5)
    monkeypatch.setitem(FEATURES, "deep_shoe", lambda rules: rules.penetration > 0)


@pytest.fixture
async def modern(server, guest):
    return await guest(server, features=[*FEATURES, "from_the_future"])


@pytest.fixture
async def old(server, guest):
    return await guest(server)


async def lobby_of(player):
    return [row.id for row in (await player.do("list_tables")).tables]


async def test_welcome_names_the_servers_features_and_version(modern, old):
    for player in (modern, old):
        assert (player.welcome.features, player.welcome.version) == (list(FEATURES), __version__)


async def test_a_table_with_a_feature_is_hidden_from_a_client_without_it(server, guest, modern):
    table = await modern.host(FIVE, listed=True)
    partly = await guest(server, features=["deep_shoe"])
    assert await lobby_of(modern) == ["ONLINE1", "CASINO1", "PARTY1", table]
    assert await lobby_of(partly) == ["ONLINE1", "CASINO1"]
    for review in (False, True):
        refusal = await partly.ask("join", table=table, review=review)
        assert (refusal.code, refusal.params) == ("unsupported_table", {"features": "five_decks"})


async def test_a_watched_page_is_filtered_too(modern, old):
    await old.do("list_tables", watch=True)
    await modern.host(FIVE, listed=True)
    plain = await modern.host(listed=True)
    await old.until(lambda: old.received("tables")[-1].tables[1:])
    assert [row.id for row in old.received("tables")[-1].tables] == ["ONLINE1", plain]


async def test_find_table_gives_a_feature_only_to_one_who_asks_and_can_follow(modern, old):
    assert (await modern.do("find_table")).table == "ONLINE1"
    assert await old.refused("find_table", preset="casino") == "unsupported_table"
    assert (await modern.do("find_table", preset="casino")).table == "CASINO1"
    assert await lobby_of(modern) == ["ONLINE1", "CASINO1", "PARTY1"]


@pytest.mark.parametrize("in_mid_round", [False, True])
async def test_turning_a_feature_on_detaches_before_any_word_of_it(nodes, guest, in_mid_round):
    host, old = await guest(nodes[0], features=["five_decks"]), await guest(nodes[1])
    table = await host.host()
    await host.do("sit")
    await old.do("join", table=table)
    if in_mid_round:
        nodes[0].deck.stack("TS 9H KD 9C")
        await host.ready()
    await host.do("change_table", rules=FIVE)
    (detached,) = await old.until(lambda: old.received("detached"))
    assert (detached.reason, host.received("detached")) == ("unsupported", [])
    assert await old.refused("join", table=table) == "unsupported_table"
    assert '"decks":5' not in "".join(old.frames)


async def test_saying_hello_with_fewer_features_leaves_the_table_and_the_lobby(server, guest):
    player, lobby_watcher = [await guest(server, features=list(FEATURES)) for _ in range(2)]
    await player.host(FIVE, listed=True)
    await lobby_watcher.do("list_tables", watch=True)
    for each in (player, lobby_watcher):
        await each.do("hello", protocol=1, token=each.welcome.token)
    assert await player.refused("get_history") == "not_joined"

    witness, heard = await guest(server, features=list(FEATURES)), len(lobby_watcher.frames)
    await witness.do("list_tables", watch=True)
    await player.sit_at("ONLINE1")
    await witness.until(lambda: witness.received("tables")[-1].tables[0].seated)
    await lobby_watcher.do("ping")
    assert '"decks":5' not in "".join(lobby_watcher.frames[heard:])


async def test_past_rounds_with_a_feature_are_left_out_of_every_page(server, modern, old):
    table = await modern.host(pause_seconds=0)
    await modern.do("sit")
    for decks in (2, 5, 6):
        await modern.do("change_table", rules={"decks": decks})
        server.deck.stack(BLACKJACK)
        await modern.ready()
    await old.do("join", table=table)
    assert [record.round for record in (await modern.do("get_history")).rounds] == [6, 4, 2]

    pages = [await old.do("get_history", limit=1)]
    while pages[-1].before:
        pages.append(await old.do("get_history", limit=1, before=pages[-1].before))
    assert [record.round for page in pages for record in page.rounds] == [6, 2]
    assert await old.refused("get_round", round=4) == "unsupported_table"
    await old.do("get_round", round=2)


@pytest.mark.parametrize("way", ["leave_seat", "named leave_seat", "play now"])
async def test_a_bankroll_comes_back_from_a_table_that_i_cannot_join(server, guest, modern, way):
    await modern.sit_at("CASINO1")
    server.deck.stack(BLACKJACK)
    await modern.ready()
    old = await guest(server, again=modern)
    assert await old.refused("join", table=old.welcome.seated_at) == "unsupported_table"
    if way == "play now":
        await old.sit_at((await old.do("find_table")).table)
        assert (old.table.id, old.seat.stack) == ("ONLINE1", 101_500)
    else:
        for _ in range(2):
            await old.do("leave_seat", id="again", table="CASINO1" if "named" in way else None)
        assert (await old.do("get_profile")).bankroll == 101_500


async def test_sitting_elsewhere_does_not_give_up_a_hand_in_play(server, guest, modern):
    await modern.sit_at("CASINO1")
    server.deck.stack("TS 9H KD 9C")
    await modern.ready()
    old = await guest(server, again=modern)
    await old.do("join", table="ONLINE1")
    assert await old.reason("sit") == "seated_elsewhere"
    await modern.act("stand")
