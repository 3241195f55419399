import hashlib
import hmac
import json
import math
import random
import re
from pathlib import Path

from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import PHONE, check_accessible, insecure
from tests.browser.felt_room import card_room
from tests.browser.past_rounds import finish_round, play_rounds
from tests.browser.person import Person

VECTORS = json.loads((Path(__file__).parents[1] / "data" / "shuffle_vectors.json").read_text())
SEEN_SEALED = "Good news: the shuffle was sealed before the bets, and no card was changed."
NOT_SEEN_SEALED = "Good news: every card matches the shuffle, though this browser did not see"


async def verify(page, round):
    person = Person(page)
    await person.press("Menu", "History", f"Verify round {round}")
    return page.get_by_role("region", name="Shuffle check")


async def expect_findings(report, verdict, commitment, seed, entropy, cards):
    await expect(report.get_by_role("heading")).to_contain_text(verdict)
    found = await report.locator("li").evaluate_all(
        "items => items.map((item) => item.dataset.status)"
    )
    assert found == [commitment, seed, entropy, cards]


class Forger:
    """Changes each past round on its way to the page."""

    def __init__(self):
        self.forge = None

    async def carry(self, page_end):
        def pass_on(frame):
            message = json.loads(frame)
            if message["type"] == "past_round":
                self.forge(message["record"])
            page_end.send(json.dumps(message))

        page_end.connect_to_server().on_message(pass_on)


async def test_the_pages_hashes_and_shuffle_agree_with_hashlib_and_the_vectors(modules):
    chance = random.Random(1)
    pairs = [(chance.randbytes(size), chance.randbytes(200 - size)) for size in range(201)]
    hashes, rounds = await modules.evaluate(
        """async ([pairs, vectors]) => {
            const { fromHex, toHex } = await import("/page/features/fairness/hex.js");
            const { hmacSha256 } = await import("/page/features/fairness/sha256.js");
            const { cardsOfRound, commitmentTo } =
                await import("/page/features/fairness/shuffle.js");
            return [
                pairs.map(([key, text]) =>
                    [commitmentTo(text), toHex(hmacSha256(fromHex(key), fromHex(text)))]),
                vectors.map((v) =>
                    [commitmentTo(v.seed), cardsOfRound(v, v.decks, v.cards.length)]),
            ];
        }""",
        [[[key.hex(), text.hex()] for key, text in pairs], VECTORS],
    )
    assert hashes == [
        [hashlib.sha256(text).hexdigest(), hmac.digest(key, text, "sha256").hex()]
        for key, text in pairs
    ]
    assert rounds == [[vector["commitment"], vector["cards"]] for vector in VECTORS]


async def test_a_round_that_i_played_verifies_on_plain_http_after_a_reload(open_page):
    async with card_room(open_page, pause_seconds=0) as room:
        ann = await room.seat("Ann")
        room.server.url, room.link = insecure(room.server.url), insecure(room.link)
        felt = await room.open(ann, PHONE)
        assert await felt.page.evaluate("crypto.subtle === undefined")
        await felt.bet(6)
        await finish_round(ann, 1)
        await felt.page.reload()

        report = await verify(felt.page, 1)
        await expect_findings(report, SEEN_SEALED, "passed", "passed", "passed", "passed")
        await expect(report.get_by_text("SHA-256")).to_be_hidden()
        await report.get_by_text("Details").click()
        await expect(report.get_by_text("SHA-256")).to_be_visible()
        await check_accessible(felt.page)


async def test_a_shoe_in_use_says_so_and_a_latecomer_is_told_what_they_did_not_see(open_page):
    async with card_room(open_page, rules={"preset": "casino"}, pause_seconds=0) as room:
        await play_rounds(await room.seat("Ann"), 2)
        felt = await room.open()
        report = await verify(felt.page, 2)
        waiting = "You can check this round in about"
        await expect_findings(report, waiting, "unknown", "waiting", "unknown", "waiting")
        await expect(report).to_contain_text(re.compile("Only a shoe.s first round takes entropy"))

        await expect(report.get_by_role("button")).to_have_count(0)
        await room.host.request(cmd.ChangeTable, rules={"decks": 2})
        await expect_findings(report, NOT_SEEN_SEALED, "unknown", "passed", "unknown", "passed")
        await expect(report).to_have_attribute("data-status", "passed")
        await expect(report).to_contain_text("did not see it before the bets")


async def test_a_host_is_told_how_long_the_shoe_will_last_and_can_shuffle_now(open_page):
    async with card_room(open_page, rules={"preset": "casino"}, pause_seconds=0) as room:
        ann = await room.seat("Ann")
        felt = await room.open(room.host)
        await play_rounds(ann, 3)
        newest = (await ann.request(cmd.GetHistory)).rounds[0]
        drawn = newest.shoe.offset + len(newest.cards)
        left = math.ceil((234 - drawn) / (drawn / 3))
        report = await verify(felt.page, 1)
        await expect(report).to_contain_text(f"You can check this round in about {left} rounds")

        await room.deal("TS 9H KD 8C", ann)
        await Person(felt.page).press("Shuffle now")
        await expect(report).to_contain_text("when the one in play ends")
        await finish_round(ann, 4)
        await expect(report).to_contain_text(SEEN_SEALED)


async def test_a_shoe_replaced_while_bets_are_open_is_not_taken_for_a_forgery(open_page):
    async with card_room(open_page, rules={"preset": "casino"}, pause_seconds=0) as room:
        ann = await room.seat("Ann")
        felt = await room.open(ann)
        await play_rounds(ann, 1)
        for command, fields in (cmd.Shuffle, {}), (cmd.ChangeTable, {"rules": {"decks": 2}}):
            shown = ann.table.commitment
            await room.host.request(command, **fields)
            await ann.wait_for(lambda table, shown=shown: table.commitment != shown)
            await play_rounds(ann, 1)
        await room.host.request(cmd.Shuffle)

        me = Person(felt.page)
        await me.press("Menu", "History")
        buttons = me.dialog.get_by_role("button", name="Verify round")
        await expect(buttons).to_have_count(3)
        for button in await buttons.all():
            await button.click()
            await me.sees(SEEN_SEALED)
            await me.dismiss()


async def test_the_last_shoe_of_a_closed_room_verifies_and_replays_from_its_link(open_page):
    async with card_room(open_page, rules={"preset": "casino"}, pause_seconds=0) as room:
        ann = await room.seat("Ann")
        felt = await room.open(ann, PHONE)
        await play_rounds(ann, 3)
        await felt.expect_phase("betting", round=4)
        await room.host.request(cmd.CloseTable)
        await felt.page.reload()
        me = Person(felt.page)
        await me.press("History")
        for round in 1, 2, 3:
            await me.press(f"Verify round {round}")
            await me.sees(SEEN_SEALED)
            await me.dismiss()
        await me.press("Round 3", "Replay", "Next step")
        await expect(
            me.dialog.get_by_role("group", name="Your seat").locator(".card")
        ).to_have_count(2)
        await me.dismiss()
        await me.dismiss()
        await me.press("My results")
        await expect(me.dialog.get_by_role("definition").first).to_have_text("3")


def another_card(record):
    record["cards"][2] = "2C" if record["cards"][2] != "2C" else "3C"


def another_hand(record):
    record["dealer"][0] = "2C" if record["dealer"][0] != "2C" else "3C"


def another_seed(record):
    record["shoe"]["seed"] = "00" * 32


def another_commitment(record):
    another_seed(record)
    record["shoe"]["commitment"] = hashlib.sha256(bytes(32)).hexdigest()


def another_entropy(record):
    record["shoe"]["entropy"] = "00" * 16


async def test_each_kind_of_forgery_fails_with_its_cause(open_page):
    async with card_room(open_page, pause_seconds=0) as room:
        ann, forger = await room.seat("Ann"), Forger()
        felt = await room.open(ann, wire=forger)
        await felt.bet(5)
        await finish_round(ann, 1)
        person = Person(felt.page)
        await person.press("Menu", "History")
        for forge, cause in [
            (another_card, "Card 3 was the"),
            (another_hand, "do not hold the cards"),
            (another_seed, "is not the commitment"),
            (another_commitment, "was shown another one"),
            (another_entropy, "not what the table announced"),
        ]:
            forger.forge = forge
            await person.press("Verify round 1")
            await person.sees("Bad news: this round does not match")
            await expect(felt.page.locator("li[data-status=failed]").first).to_contain_text(cause)
            await person.dismiss()


async def test_what_was_seen_on_a_server_that_lost_its_store_is_not_held_against_it(open_page):
    async with card_room(open_page, pause_seconds=0) as room:
        ann = await room.seat("Ann")
        before = {"viewer": "gone", "table": ann.table.id, "round": 1, "commitment": "00" * 32}
        stored = json.dumps([before | {"early": True, "sent": []}])
        felt = await room.open(ann, script=f"localStorage['holecard.sightings'] = '{stored}'")
        await play_rounds(ann, 1)
        report = await verify(felt.page, 1)
        await expect_findings(report, SEEN_SEALED, "passed", "passed", "unknown", "passed")


async def test_what_was_seen_at_an_earlier_house_table_of_that_name_is_not_held_against_it(
    server, client, open_page
):
    ann = await client("Ann")
    table = (await ann.request(cmd.FindTable, preset="online")).table
    await ann.join(table)
    await ann.sit()
    await ann.bet(1000)
    await ann.deal()
    while ann.table.phase != "settled":
        await (ann.answer_offer() if ann.offer else ann.act("stand"))
    before = {"table": table, "round": 1, "commitment": "00" * 32, "early": True, "sent": []}
    stored = json.dumps([before | {"viewer": ann.seat.player.id}])
    page = await open_page()
    await page.add_init_script(
        f"localStorage['holecard.sightings'] = '{stored}';"
        f"localStorage['holecard.token'] = '{json.dumps(ann.token)}'"
    )
    await page.goto(f"{server.url}/t/{table}")
    report = await verify(page, 1)
    await expect_findings(report, NOT_SEEN_SEALED, "unknown", "passed", "unknown", "passed")


async def test_a_bet_finished_on_another_device_is_honest_and_the_memory_is_bounded(open_page):
    async with card_room(open_page, pause_seconds=0) as room:
        ann = await room.seat("Ann")
        old = [{"table": "OLD", "round": number, "sent": []} for number in range(500)]
        fill = f"localStorage['holecard.sightings'] = JSON.stringify({json.dumps(old)})"
        felt = await room.open(ann, script=fill)
        await felt.add_chips(5)
        await ann.wait_for(lambda _: ann.seat.bet)
        await play_rounds(ann, 1)

        report = await verify(felt.page, 1)
        await expect_findings(report, SEEN_SEALED, "passed", "passed", "unknown", "passed")
        await expect(report).to_contain_text("last changed the bet in another browser")
        kept = json.loads(await felt.page.evaluate("localStorage['holecard.sightings']"))
        assert len(kept) == 500
