"""What moves and sounds, in which order, and when nothing may."""

from playwright.async_api import expect

from tests.browser.felt_room import Wire, card_room, play

# Counts the felt's animations and the page's sounds, and notes what shows as each event lands.
WITNESS = """window.seen = { animations: 0, sounds: 0, landings: [] };
const { animate } = Element.prototype;
Element.prototype.animate = function (...given) {
    if (this.closest(".felt")) seen.animations++;
    return animate.apply(this, given);
};
window.audioRuns = new Promise((runs) => {
    window.AudioContext = class extends AudioContext {
        constructor() {
            super();
            this.resume().then(() => runs());
        }
    };
});
const { connect } = AudioNode.prototype;
AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) seen.sounds++;
    return connect.call(this, target);
};
addEventListener("shown", ({ detail }) => seen.landings.push({
    type: detail.event.type,
    at: performance.now(),
    total: document.querySelector(".mine .tag-total")?.textContent,
    stack: document.querySelector(".mine .plate-stack")?.textContent,
    verdict: document.querySelector(".verdict-slot:not([hidden])")?.textContent,
}));"""
HIDE_THE_TAB = """Object.defineProperty(document, "hidden", { value: true });
document.dispatchEvent(new Event("visibilitychange"));"""


async def open_witnessed(room, player, **options):
    """With motion, and with sound woken by a first gesture."""
    felt = await room.open(player, motion=True, script=WITNESS, **options)
    await felt.bar.click(position={"x": 2, "y": 2})
    await felt.page.evaluate("audioRuns")
    return felt


async def test_figures_follow_the_cards_and_the_result_is_seen_with_no_pause(open_page):
    async with card_room(open_page, pause_seconds=0) as room:
        felt = await open_witnessed(room, await room.seat("Ada"))
        room.stack("TS 6H 9D TC KH")
        await felt.bet(10)
        await felt.act("Stand")
        await felt.expect_phase("betting", round=2)
        await expect(felt.prompt).to_contain_text("Last round +$10")

        seen = await felt.page.evaluate("seen")
        cards = [each for each in seen["landings"] if each["type"] == "card_dealt"]
        last = {each["type"]: each for each in seen["landings"]}
        assert {each["total"] for each in cards[:2]} <= {"", "10"}
        assert cards[3]["total"] == "19"
        assert (cards[-1]["stack"], last["hand_settled"]["stack"]) == ("$990", "$1,010")
        assert not last["hand_settled"]["verdict"]
        assert last["round_ended"]["verdict"] == "You win+$10"
        assert last["betting_opened"]["at"] - last["round_ended"]["at"] > 1000
        assert seen["animations"] > 0
        assert seen["sounds"] > 0


async def test_the_game_goes_on_in_a_page_that_is_given_no_frames(open_page):
    async with card_room(open_page) as room:
        felt = await room.open(await room.seat("Ada"), motion=True)
        await felt.page.evaluate("() => { window.requestAnimationFrame = () => 0; }")
        room.stack("TS 6H 9D TC KH")
        await felt.bet(10)
        await expect(felt.prompt).to_contain_text("Your turn: 19")


async def test_a_reconnect_brings_the_win_back_without_motion_or_sound(open_page):
    async with card_room(open_page) as room:
        wire = Wire()
        player = await room.seat("Ada")
        await room.deal("TS 6H 9D TC KH", player)
        felt = await open_witnessed(room, player, wire=wire)
        await wire.cut()
        await play(player, "stand")
        wire.mend()
        await expect(felt.result).to_have_text("+$10")
        assert await felt.page.evaluate("seen") == {"animations": 0, "sounds": 0, "landings": []}


async def test_a_hidden_tab_keeps_up_in_silence(open_page):
    async with card_room(open_page) as room:
        player = await room.seat("Ada")
        felt = await open_witnessed(room, player)
        await felt.page.evaluate(HIDE_THE_TAB)
        await room.deal("TS 6H 9D TC KH", player)
        await felt.expect_turn("19 against a 6")
        seen = await felt.page.evaluate("seen")
        assert (seen["animations"], seen["sounds"]) == (0, 0)
        assert [each["type"] for each in seen["landings"]].count("card_dealt") == 4


async def test_muted_and_with_reduced_motion_a_round_is_still_and_silent(open_page):
    async with card_room(open_page) as room:
        muted = 'localStorage.setItem("holecard.muted", "true");'
        felt = await room.open(await room.seat("Ada"), script=muted + WITNESS)
        room.stack("AS 6H KD TC")
        await felt.bet(5)
        await expect(felt.result).to_have_text("+$7.50")
        seen = await felt.page.evaluate("seen")
        assert (seen["animations"], seen["sounds"]) == (0, 0)


async def test_a_spectator_who_falls_behind_skips_ahead_and_misses_no_event(open_page):
    rounds = 12
    async with card_room(open_page, pause_seconds=0) as room:
        player = await room.seat("Ada")
        felt = await room.open(motion=True, script=WITNESS)
        for _ in range(rounds):
            await room.deal("TS 6H 9D TC KH", player)
            await play(player, "stand")
        await felt.expect_phase("betting", round=rounds + 1)
        landings = await felt.page.evaluate("seen.landings")
        assert [each["type"] for each in landings].count("round_ended") == rounds
        await expect(felt.seat(0).locator(".plate-stack")).to_have_text("$1,120")
