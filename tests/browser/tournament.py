"""A tournament for the browser tests, with entrants who play through the protocol."""

import json

from playwright.async_api import expect

from holecard_protocol import commands as cmd
from holecard_protocol.features import FEATURES
from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.browser.person import Person
from tests.support.waiting import eventually

BIG_SCREEN = (1920, 1080)


def twenties(seats, dealer="9H TC"):
    """A round in which every seat has 20, against a dealer's 19 unless told."""
    upcard, hole = dealer.split()
    return " ".join([*["KS"] * seats, upcard, *["QD"] * seats, hole])


def blackjacks(seats):
    """A round that needs no decision, and pays every seat 3 to 2."""
    return " ".join([*["AS"] * seats, "9H", *["KD"] * seats, "9C"])


class Event:
    """Olga organises it, through the protocol."""

    def __init__(self, server, client, open_page):
        self.server = server
        self._client = client
        self._open_page = open_page

    async def create(self, settings=(), **fields):
        self.organiser = await self._client("Olga", features=list(FEATURES))
        created = await self.organiser.request(
            cmd.CreateTournament,
            **{"name": "Casino night", **fields},
            settings={"pause_seconds": 0, **dict(settings)},
        )
        self.code = created.tournament
        self.link = f"{self.server.url}/t/{self.code}"

    async def order(self, command, **fields):
        return await self.organiser.request(command, tournament=self.code, **fields)

    async def enter(self, name, **fields):
        entrant = await self._client(name, features=list(FEATURES))
        await entrant.request(cmd.EnterTournament, tournament=self.code, **fields)
        return entrant

    async def page_of(self, player, size=SMALL_PHONE, query="", **options):
        """The tournament's link, opened on a device of that player's."""
        page = await self._open_page(None, size, **options)
        token = json.dumps(json.dumps(player.token))
        await page.add_init_script(f"localStorage.setItem('holecard.token', {token})")
        await page.goto(self.link + query)
        return Person(page)

    async def go_to_table(self, entrant, stage="qualifying"):
        async def read():
            return await entrant.request(cmd.GetTournament, tournament=self.code, rows=0)

        async def is_seated():
            seen = await read()
            return seen.stage == stage and seen.my_table is not None

        await eventually(is_seated)
        await entrant.join((await read()).my_table)


async def stand(entrant):
    await eventually(lambda: entrant.turn is not None)
    await entrant.act("stand")


async def bet(entrant, dollars):
    """Waits until it is their bet."""

    def is_my_bet():
        table = entrant.table
        is_mine = table.tournament.bettor in (None, entrant.seat_index)
        return table.phase == "betting" and is_mine and not entrant.seat.ready

    await eventually(is_my_bet)
    await entrant.bet(dollars * 100)
    await entrant.deal()


async def enter_as(guest, name):
    await guest.submit("Your name", name)
    await guest.sees(f"You are in, {name}")


def rows(person, name="Standings"):
    return person.page.get_by_role("list", name=name).get_by_role("listitem")


async def expect_bar(person, *parts):
    for part in parts:
        await expect(person.page.locator(".tournament-bar .bar-title")).to_contain_text(part)


async def check_screen(person):
    """It is accessible, and nothing sticks out at the side."""
    await check_accessible(person.page)
    assert await person.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
