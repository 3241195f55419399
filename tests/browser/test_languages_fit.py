"""On a small phone the screens fit in German, and have no text from outside its catalogue.

HOLECARD_LANGUAGE names another language to check, and HOLECARD_SCREENSHOTS a folder for pictures.
"""

import asyncio
import os

from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser import tournament
from tests.browser.chromium import SMALL_PHONE
from tests.browser.felt_room import back, bet, card_room, play
from tests.browser.reader import Reader
from tests.browser.test_felt_full_layout import EVERYTHING
from tests.browser.test_felt_layout import OUT_OF_REACH, check_legible

LANGUAGE = os.environ.get("HOLECARD_LANGUAGE", "de")
NAMES = ("Ana", "Ben", "Cleo", "Dev", "Hana", "Olga", "Host")


async def test_the_lobby_and_its_forms(server, open_page, room):
    await room(rules=EVERYTHING | {"decks": 2}, settings={"listed": True})
    guest = Reader(await open_page(server.url, SMALL_PHONE, locale=LANGUAGE), LANGUAGE, NAMES)
    await guest.sees("lobby.table.hosted")
    await guest.check("lobby")
    await guest.check_dialog("room-form", "lobby.host")
    await guest.check_dialog("tournament-form", "lobby.hostTournament")
    await guest.check_dialog("chart", "kind.party.hint")
    await guest.check_dialog("languages", "language.current")
    for screen, *keys in [
        ("profile",),
        ("devices", "devices.title"),
        ("data", "data.title"),
        ("key", "key.save", "key.save.yes"),
        ("transfer", "transfer.send.title"),
    ]:
        await guest.page.locator(".account-button").click()
        await guest.check_dialog(screen, *keys)
    assert guest.faults == []


async def test_a_full_table_and_its_dialogs(open_page):
    async with card_room(open_page, rules=EVERYTHING | {"insurance": "up_to_half"}) as room:
        me = room.host
        for seat in 0, 1:
            await me.sit(seat)
        others = [await room.seat(name) for name in NAMES[:4]]
        await back(await room.guest("Olga"), 1, 125)
        felt = await room.open(me, SMALL_PHONE, locale=LANGUAGE)
        host = Reader(felt.page, LANGUAGE, NAMES)

        async def check_table(screen):
            await host.check(screen)
            await check_legible(felt, SMALL_PHONE)
            bar = felt.page.get_by_role("region", name=host.says("table.controls"))
            assert await bar.evaluate(OUT_OF_REACH) == [], screen

        await bet(me, 250, on_the_side=5)
        await host.sees("bet.dealWhenReady")
        await check_table("betting")
        deal = "KH 8S 9S TC 4H 7C AH  QH 8D 9S 9D 2S AD 6C  8H 3C 3D TS 9C"
        room.stack(deal)
        for player in others:
            await bet(player, 25, on_the_side=5)
        for player in me, *others:
            await player.deal()
        await host.sees("offer.no.insurance")
        await check_table("insurance")
        await host.press("offer.yes.insurance")
        await expect(felt.page.locator(".prompt")).to_contain_text(" 2: ")
        await host.press("offer.no.insurance")
        for player in others:
            await player.request(cmd.AnswerOffer, round=1)
        await host.sees("table.turn.seat")
        await check_table("turn")
        await play(me, "stand", "split")
        await host.sees("table.turn.seat.split")
        await check_table("split")
        await play(me, "stand", "stand")
        for player in others:
            await play(player, "stand")
        await expect(felt.page.locator(".felt")).to_have_attribute("data-phase", "settled")
        await check_table("result")

        for screen, *keys in [
            ("menu",),
            ("help", "menu.help"),
            ("ledger", "menu.ledger"),
            ("lost-row", "menu.ledger", "lostRow.open"),
            ("history", "menu.history"),
            ("round", "menu.history", "history.verify.round"),
            ("replay", "menu.history", "history.round", "history.replay"),
            ("results", "menu.history", "history.show.results"),
            ("coach", "menu.coach"),
            ("count", "menu.coach", "count.practise", "count.show"),
            ("host", "menu.hostControls"),
            ("night", "menu.hostControls", "night.end"),
            ("person", "room.tab.people", "people.manage"),
        ]:
            await host.check_dialog(screen, "menu.title", *keys)
        await host.check("people")
        assert host.faults == []


async def test_a_tournament_on_phones_and_the_big_screen(server, client, open_page):
    event = tournament.Event(server, client, open_page)
    await event.create(name=None, rounds=1, final_rounds=1, minutes=30)
    entrants = [await event.enter(name) for name in NAMES[:2]]
    pages = [
        (await event.page_of(entrants[0], locale=LANGUAGE)).page,
        (await event.page_of(event.organiser, locale=LANGUAGE)).page,
        await open_page(f"{event.link}?tv", (1280, 720), locale=LANGUAGE),
    ]
    readers = ana, olga, tv = [Reader(page, LANGUAGE, NAMES) for page in pages]

    async def check_all(stage, *keys):
        for name, reader, key in zip(("guest", "organiser", "tv"), readers, keys, strict=True):
            await reader.sees(key)
            await reader.check(f"{stage}-{name}")

    async def play_a_round(stage):
        server.deck.stack(tournament.blackjacks(2))
        for entrant in entrants:
            await event.go_to_table(entrant, stage)
        await asyncio.gather(*map(tournament.bet, entrants, (100, 20)))

    await check_all("open", "tournament.me.entered", "tournament.start", "tournament.tv.scan.enter")
    await olga.press("tournament.start")
    await check_all("play", "bet.deal", "tournament.tables.live", "tournament.stage.qualifying")
    await ana.check_dialog("standings", "menu.title", "tournament.standings")
    await play_a_round("qualifying")
    await check_all("final", *["tournament.round.final"] * 2, "tournament.stage.final")
    await play_a_round("final")
    await check_all("over", "tournament.me.won", "tournament.repeat", "tournament.tv.scan.results")
    assert ana.faults + olga.faults + tv.faults == []


async def test_the_check_finds_english_and_text_that_is_cut(server, open_page):
    guest = Reader(await open_page(server.url, SMALL_PHONE, locale="de"), "de")
    await guest.sees("lobby.table.house")
    await guest.page.evaluate("""() => {
        const button = document.querySelector("main button");
        button.title = "Welcome";
        button.style.cssText = "width: 50px; white-space: nowrap";
    }""")
    await guest.check("spoilt")
    assert guest.faults == ["spoilt: welcome is not in the catalogue", "spoilt: Jetzt spielen"]
