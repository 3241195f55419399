"""The table as a player uses it: `felt = Felt(page)`, then `await felt.bet(25)`."""

import re

from playwright.async_api import expect

ACTIONS = ("Hit", "Stand", "Double", "Split", "Surrender")
_CHIPS = (500, 100, 25, 5, 1)


class Felt:
    """A press waits until its button takes one, so a test need not wait for the cards."""

    def __init__(self, page):
        self.page = page
        self.element = page.get_by_role("region", name="The table", exact=True)
        self.bar = page.get_by_role("region", name="Your controls")
        self.prompt = self.bar.locator(".prompt")
        self.amount = self.bar.get_by_label("Bet amount")
        self.my_seat = self.element.get_by_role("group", name="Your seat")
        self.my_hands = self.my_seat.locator(".hand")
        self.my_stack = self.my_seat.locator(".plate:not([hidden]) .plate-stack")
        self.my_bet = self.my_seat.locator(".circle.main .circle-sum")
        self.my_bet_behind = self.element.locator(".followed .circle.behind .circle-sum")
        self.shoe = self.element.get_by_role("img", name="The shoe")
        self.spoken = page.get_by_role("log", name="Play by play")
        self.dealer = self.element.locator(".dealer")
        self.verdict = self.element.locator(".verdict")
        self.result = self.element.locator(".verdict-sum")
        self.clocks = self.element.get_by_role("timer")

    def seat(self, index):
        return self.element.locator(f'[data-seat="{index}"]')

    def button(self, name):
        """By the start of its name: "Double" finds "Double $10"."""
        return self.bar.get_by_role("button", name=re.compile(rf"^{re.escape(name)}(?: |:|$)"))

    async def press(self, name):
        await self.button(name).click()

    async def touch(self, name):
        """Press something on the felt, by the start of its name."""
        await self.element.get_by_role("button", name=re.compile(rf"^{re.escape(name)}")).click()

    async def take_a_seat(self):
        await self.press("Take a seat")
        await expect(self.my_seat).to_be_attached()

    async def add_chips(self, dollars):
        for chip in _CHIPS:
            count, dollars = divmod(dollars, chip)
            for _ in range(count):
                await self.press(f"Add ${chip}")

    async def bet(self, dollars):
        """Put chips in the circle, and deal."""
        await self.add_chips(dollars)
        await self.press("Deal")

    async def act(self, *actions):
        """Make each decision on my turn, never ahead of it."""
        for action in actions:
            await self.expect_turn()
            await self.press(action)

    async def expect_turn(self, words=""):
        await expect(self.bar.locator(".prompt.urgent")).to_have_text(
            re.compile(rf"^Your turn.*{re.escape(words)}")
        )

    async def expect_cards(self, holder, cards):
        """`holder` is `dealer`, a seat or a hand; `cards` is like "6H back"."""
        drawn = holder.locator(".card")
        await expect(drawn).to_have_count(len(cards.split()))
        for place, card in enumerate(cards.split()):
            await expect(drawn.nth(place)).to_have_attribute("data-card", card)

    async def expect_phase(self, phase, round=None):
        if round:
            await expect(self.element).to_have_attribute("data-round", str(round))
        await expect(self.element).to_have_attribute("data-phase", phase)
