"""The count is of the real shoe, so these tests stack no cards."""

from playwright.async_api import expect

from holecard_protocol import commands as cmd
from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.browser.felt_room import Wire, card_room
from tests.browser.past_rounds import play_rounds
from tests.browser.person import Person

CASINO = {"preset": "casino"}
FOLLOW_A_FELT = """async (script) => {
    const { followCount, followFelt } = await import("/page/features/coach/count.js");
    const { Emitter } = await import("/page/core/emitter.js");
    const { Lifetime } = await import("/page/core/lifetime.js");
    const [session, felt, flying, told] = [new Emitter(), new EventTarget(), [], []];
    let answer, first;
    session.table = { seq: 0 };
    session.request = () => new Promise((resolve) => { answer = resolve; });
    followFelt(session, felt);
    const steps = {
        arrive(events) {
            flying.push(...events);
            session.emit("update", { events, seq: ++session.table.seq });
        },
        land(count) {
            for (const event of flying.splice(0, count)) {
                felt.dispatchEvent(new CustomEvent("shown", { detail: { event } }));
            }
        },
        ask() { first = followCount(session, new Lifetime(), (count) => told.push(count)); },
        answer: (count) => answer(count),
    };
    for (const [step, value] of script) {
        steps[step](value);
        await new Promise((resolve) => setTimeout(resolve));
    }
    return { first: await first, told };
}"""


def dealt(*cards):
    return [{"type": "card_dealt", "card": card} for card in cards]


def signed(count):
    return f"{count:+}".replace("-", "\u2212\u2060") if count else "0"


async def running_count(player):
    """Worked out here from the records, and not asked of the server."""
    rounds = (await player.request(cmd.GetHistory, limit=50)).rounds
    ranks = [card[0] for record in rounds for card in record.cards]
    return sum((rank in "23456") - (rank in "TJQKA") for rank in ranks), len(ranks)


async def test_a_spectator_checks_a_guess_and_the_count_then_follows_the_felt_unasked(open_page):
    async with card_room(open_page, rules=CASINO, pause_seconds=0) as room:
        ann, wire = await room.seat("Ann"), Wire()
        await play_rounds(ann, 3)
        felt = await room.open(size=SMALL_PHONE, wire=wire, reduced_motion="reduce")
        fan = Person(felt.page, keyboard=True)
        running, _ = await running_count(ann)
        await fan.press("Menu", "Coach")
        assert not wire.commands("get_count")
        await fan.press("Practise counting")
        figures = fan.dialog.get_by_role("definition")
        await fan.submit("Your running count", "lots")
        await fan.sees("Type a whole number")
        await expect(figures).to_have_count(0)
        await fan.submit("Your running count", "99")
        await fan.sees(f"You had +99, and it was {signed(running)}.")
        await fan.submit("Your running count", signed(running))
        await fan.sees(f"Right: {signed(running)}.")
        await check_accessible(felt.page)

        await play_rounds(ann, 1)
        running, cards = await running_count(ann)
        await expect(figures.nth(1)).to_have_text(f"{(312 - cards) / 52:.1f}")
        await expect(figures.first).to_have_text(signed(running))
        await room.host.request(cmd.Shuffle)
        await expect(figures).to_have_text(["0", "6.0", "0.0"])
        assert len(wire.commands("get_count")) == 1

        await room.host.request(cmd.ChangeTable, settings={"coach": False})
        await expect(fan.dialog).to_have_count(0)


async def test_the_coachs_strip_leads_to_the_count_only_where_there_is_a_shoe(open_page):
    async with card_room(open_page, rules=CASINO) as room:
        wire = Wire()
        script = "localStorage['holecard.coach'] = 'true'"
        me = Person((await room.open(await room.seat("Ann"), wire=wire, script=script)).page)
        await me.press("Count", "Just show me")
        await expect(me.dialog.get_by_role("definition")).to_have_text(["0", "6.0", "0.0"])

        await room.host.request(cmd.ChangeTable, rules={"preset": "online"})
        await expect(me.dialog).to_have_count(0)
        await expect(me.button("Count")).to_have_count(0)
        await me.press("Coach", "Practise counting")
        await me.sees("This table shuffles after every round, so there is no count to keep.")
        assert len(wire.commands("get_count")) == 1


async def test_the_count_leaves_out_cards_until_they_land(modules):
    script = [
        ("arrive", dealt("5S", "KH", "4D", None)),
        ("land", 1),
        ("ask", None),
        # The reply counts a hit whose update has yet to come.
        ("answer", {"seq": 2, "running": 2, "unseen": 308}),
        ("arrive", dealt("2C")),
        ("arrive", [{"type": "hole_revealed", "card": "AS"}]),
        ("land", 5),
    ]
    counts = await modules.evaluate(FOLLOW_A_FELT, script)
    assert counts["first"] == {"running": 1, "unseen": 311}
    assert [count["running"] for count in counts["told"]] == [1, 0, 1, 1, 2, 1]


async def test_a_shoe_that_is_retired_before_the_felt_shows_it_has_no_count_to_check(modules):
    script = [
        ("arrive", [*dealt("5S"), {"type": "shoe_retired"}]),
        ("ask", None),
        ("answer", {"seq": 1, "running": 0, "unseen": 312}),
        ("arrive", [{"type": "betting_opened", "cards_left": 312}]),
        ("land", 3),
    ]
    counts = await modules.evaluate(FOLLOW_A_FELT, script)
    assert (counts["first"], counts["told"][-1]) == (None, {"running": 0, "unseen": 312})
