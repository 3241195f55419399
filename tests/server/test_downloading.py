"""A player downloads all of their own data, and nothing else."""

import json
import re
from collections import Counter
from unittest.mock import patch

import pytest

from holecard_protocol.features import FEATURES
from tests.server.test_deleting import BLACKJACK, forget_visits, on_one_store


async def download(player):
    items, cursor = [], None
    while True:
        page = await player.do("get_my_data", cursor=cursor)
        items += page.items
        if not (cursor := page.cursor):
            return items


@pytest.mark.parametrize("knows_the_places", [True, False])
async def test_it_has_their_own_data_and_no_secret(server, guest, knows_the_places):
    ann, bob = [await guest(server, name, features=list(FEATURES)) for name in ("Ann", "Bob")]
    private = (await bob.do("create_table", name="Private")).table
    await bob.do("create_tournament", name="Private")
    room = await bob.host({"bet_behind": True}, pause_seconds=0)
    await bob.do("change_table", name="Friday")
    await ann.sit_at(room)
    await ann.do("create_recovery_key")
    await ann.do("create_tournament")
    for player, other in (ann, bob), (bob, ann):
        await player.do("say", text=f"From {player.welcome.player.name}")
        await player.do("report_player", player=other.id, note=f"By {player.welcome.player.name}")
    server.deck.stack(BLACKJACK, BLACKJACK, "TS 9H TD 4C")
    await bob.do("bet_behind", round=1, seat=0, amount=700)
    await ann.ready(1000)
    await bob.do("end_night")
    await bob.do("grant_chips", player=ann.id, amount=300)
    await ann.ready(2000)
    await ann.ready(400)
    if not knows_the_places:
        await forget_visits(server, ann)

    with patch("holecard.node.privacy.downloads._PAGE_BYTES", 300):
        items = await download(ann)
    kinds = Counter(item["kind"] for item in items)
    once = "profile device tournament table ledger chat host_act night report"
    assert kinds == Counter([*once.split(), "round", "round", *["visit"] * knows_the_places])
    found = {item["kind"]: item for item in items}
    assert (found["chat"]["text"], found["report"]["note"]) == ("From Ann", "By Ann")
    assert (found["night"]["net"], found["round"]["seats"][0]["net"]) == (1500, 1500)
    assert (found["ledger"]["stack"], found["ledger"]["on_felt"]) == (102_900, 400)
    text = json.dumps(items)
    assert not [each for each in ("Bob", bob.id, private, "Private", '"4C"') if each in text]
    assert not re.search("[0-9a-f]{21}", text)
    backed = [item["behind"] for item in await download(bob) if item["kind"] == "round"]
    assert [(bet["seat"], bet["bet"], bet["net"]) for (bet,) in backed] == [(0, 700, 1050)]


@on_one_store
async def test_a_cursor_works_once_and_only_on_its_connection(server, guest):
    ann = await guest(server, "Ann")
    tab = await guest(server, again=ann)
    with patch("holecard.node.privacy.downloads._PAGE_BYTES", 1):
        cursor = (await ann.do("get_my_data")).cursor
        assert await tab.reason("get_my_data", cursor=cursor) == "download_broken_off"
        assert (await ann.do("get_my_data", cursor=cursor)).items[0]["kind"] == "device"
        assert await ann.reason("get_my_data", cursor=cursor) == "download_broken_off"
        cursor = (await ann.do("get_my_data")).cursor
        await ann.do("hello", protocol=1)
        assert await ann.reason("get_my_data", cursor=cursor) == "download_broken_off"
