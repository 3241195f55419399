"""At every size, what a decision needs is on the screen and nothing covers it."""

from playwright.async_api import expect

from tests.browser.chromium import DESKTOP, LANDSCAPE, PHONE, SMALL_PHONE, check_accessible
from tests.browser.felt import ACTIONS
from tests.browser.felt_room import card_room, play

TV = (1280, 720)
SIZES = [DESKTOP, PHONE, SMALL_PHONE, LANDSCAPE, (667, 375), (640, 360)]
CRAMPED = [(455, 217), (640, 280), (640, 360), SMALL_PHONE]

OUT_OF_REACH = """(bar) => [...bar.querySelectorAll(".prompt, button, input")].filter((part) => {
    if (!part.checkVisibility()) return false;
    const { left, top, right, bottom, width, height } = part.getBoundingClientRect();
    const ends = [[left + width / 2, top + 2], [left + width / 2, bottom - 2]];
    const covered = ends.some(([x, y]) => !part.contains(document.elementFromPoint(x, y)));
    const cut = part.matches(".prompt") && part.scrollWidth > part.clientWidth;
    const small = !part.matches(".prompt") && Math.min(width, height) < 47.9;
    return covered || cut || small || left < 0 || right > innerWidth;
}).map((part) => part.className)"""
# The corners of a card's rank and suit, as shares of its width, for the full and the small face.
COVERED_INDICES = """() => {
    const cards = [...document.querySelectorAll(".card-row:not(.visually-hidden) > .card")];
    // All are placed before any is read, so that the page is laid out once, not for every corner.
    const widths = cards.map((card) => card.offsetWidth);
    const probes = cards.map((card, at) => {
        const [right, foot] = widths[at] < 52 ? [0.46, 0.9] : [0.25, 0.5];
        return [[0.1, 0.1], [right, 0.1], [0.1, foot], [right, foot]].map(([x, y]) => {
            const probe = card.appendChild(document.createElement("i"));
            probe.style.position = "absolute";
            probe.style.left = `${x * widths[at]}px`;
            probe.style.top = `${y * widths[at]}px`;
            return probe;
        });
    });
    const corners = probes.map((four) => four.map((probe) => probe.getBoundingClientRect()));
    for (const probe of probes.flat()) probe.remove();
    return cards.filter((card, place) => corners[place].some(({ left, top }) => {
        const onTop = document.elementsFromPoint(left, top).find((at) => !at.matches(".lens"));
        return !card.contains(onTop ?? null);
    })).map((card) => `${card.closest("[data-seat], .dealer").ariaLabel}: ${card.ariaLabel}`);
}"""
CLASHING_LABELS = """() => {
    const labels = [...document.querySelectorAll(".felt :is(.tag, .plate, .ring-seconds)")]
        .filter((label) => label.checkVisibility())
        // Among small split hands, the clock takes a corner of a label and spares the cards.
        .filter((label) => !label.matches(".seat:has(.hand ~ .hand) .slight:not(.roomy) *"))
        .map((label) => [label.textContent, label.getBoundingClientRect()]);
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return labels.flatMap(([text, box], at) => [
        ...(box.left < 0 || box.right > innerWidth ? [`${text} is off the screen`] : []),
        ...labels.slice(0, at).filter(([, other]) => overlap(box, other))
            .map(([other]) => `${text} covers ${other}`),
    ]);
}"""
COVERED_CLOCKS = """() => [...document.querySelectorAll(".ring-seconds")].filter((clock) => {
    if (!clock.checkVisibility()) return false;
    const { left, top, width, height } = clock.getBoundingClientRect();
    const all = document.elementsFromPoint(left + width / 2, top + height / 2);
    return all.find((at) => !at.matches(".lens")) !== clock;
}).length"""
PRINT_UNDER_CLOCKS = """() => {
    const clocks = [...document.querySelectorAll(".ring-seconds")]
        .filter((clock) => clock.checkVisibility()).map((clock) => clock.getBoundingClientRect());
    return [...document.querySelectorAll(".print text")].flatMap((line) =>
        [...line.textContent].filter((_, at) => {
            const { x, y } = line.getStartPositionOfChar(at);
            const foot = new DOMPoint(x, y).matrixTransform(line.getScreenCTM());
            return clocks.some(({ left, right, top, bottom }) =>
                foot.x > left && foot.x < right && foot.y > top && foot.y < bottom);
        })).join("");
}"""
WIDEST_CARD = "(cards) => Math.max(0, ...cards.map((card) => card.offsetWidth))"
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


async def at_each_size(felt):
    for width, height in SIZES:
        await felt.page.set_viewport_size({"width": width, "height": height})
        await felt.page.evaluate(TWO_FRAMES)
        yield width, height


async def check_on_screen(things, size, least=1):
    boxes = await things.evaluate_all("(all) => all.map((at) => at.getBoundingClientRect())")
    assert boxes
    for box in boxes:
        assert min(box["width"], box["height"]) >= least - 0.01, (size, box)
        assert 0 <= box["left"] <= box["right"] <= size[0], (size, box)
        assert 0 <= box["top"] <= box["bottom"] <= size[1], (size, box)


async def check_legible(felt, size):
    # Only what takes the pointer is found at a point.
    clocks = felt.page.locator(".ring-seconds")
    await clocks.evaluate_all("(all) => all.forEach((at) => (at.style.pointerEvents = 'auto'))")
    assert await felt.page.evaluate(COVERED_INDICES) == [], size
    assert await felt.page.evaluate(CLASHING_LABELS) == [], size
    assert await felt.page.evaluate(COVERED_CLOCKS) == 0, size


async def check_playable(felt, size):
    await check_legible(felt, size)
    await check_on_screen(felt.my_hands.locator(".card, .tag"), size, least=14)
    await check_on_screen(felt.dealer.locator(".card"), size, least=48)
    await expect(felt.bar.get_by_role("button")).to_contain_text(ACTIONS)
    await check_on_screen(felt.bar.get_by_role("button"), size, least=48)


async def test_betting_an_offer_and_a_hand_fit_every_screen(open_page):
    async with card_room(open_page, rules={"preset": "casino"}) as room:
        players = [await room.seat(f"Player {number}") for number in range(7)]
        felt = await room.open(players[0])
        async for size in at_each_size(felt):
            await check_on_screen(felt.bar.locator("button, input"), size, least=48)

        await room.deal("AS TH TD TC TS 9H 9D AH KS 8H 8D 8C 8S 9C 9S 5D", *players)
        await expect(felt.button("Even money")).to_be_visible()
        async for size in at_each_size(felt):
            await check_on_screen(felt.bar.locator("button, input"), size, least=48)

        await felt.page.close()
        felt = await room.open(players[1])
        for player in players:
            await player.answer_offer()
        await felt.expect_turn()
        async for size in at_each_size(felt):
            await check_playable(felt, size)
            mine = await felt.my_seat.locator(".card").evaluate_all(WIDEST_CARD)
            others = felt.element.locator(".seat:not(.mine) .card, .dealer .card")
            assert mine > await others.evaluate_all(WIDEST_CARD), size


async def check_reachable(felt):
    """Without scrolling, each control can be pressed and the whole message can be read."""
    for width, height in CRAMPED:
        await felt.page.set_viewport_size({"width": width, "height": height})
        await felt.page.evaluate(TWO_FRAMES)
        assert await felt.bar.evaluate(OUT_OF_REACH) == [], (width, height)


async def test_on_the_smallest_screens_all_is_in_reach_and_no_message_is_cut(open_page):
    rules = {"preset": "casino", "surrender": "late"}
    async with card_room(open_page, rules=rules, starting_stack=2000, rebuy=False) as room:
        ada, bo = await room.seat("Ada"), await room.seat("W" * 32)
        felt = await room.open(ada)
        await felt.add_chips(5)
        await felt.amount.fill("7")
        await check_reachable(felt)
        await felt.amount.press("Escape")
        await room.deal("TS AS AH 6D KD 9C", ada, bo)
        other = await room.open(bo)
        for each, button in (felt, "No insurance"), (other, "Even money"):
            await expect(each.button(button)).to_be_visible()
            await check_reachable(each)
        await other.page.close()
        await ada.answer_offer()
        await expect(felt.prompt).to_contain_text("Waiting for WWW")
        await check_reachable(felt)
        await bo.answer_offer()
        await felt.expect_turn()
        await check_reachable(felt)
        await felt.act("Double")
        await expect(felt.prompt).to_contain_text("out of chips")
        await check_reachable(felt)


async def test_a_neighbours_plate_never_covers_the_clock(open_page):
    async with card_room(open_page) as room:
        players = [await room.seat(f"Player {number}") for number in range(7)]
        mine, rail = await room.open(players[3]), await room.open()
        await room.deal("9S 9H 9D 9C 8S 8H 8D 6C TS TH TD TC 8C KH KD QC KS", *players)

        async def check_clock_of(seat, cards):
            for felt in (mine, rail):
                await expect(felt.seat(seat).locator(".card")).to_have_count(cards)
                await expect(felt.seat(seat).get_by_role("timer")).to_be_visible()
                async for size in at_each_size(felt):
                    await check_legible(felt, size)

        for player in players[:2]:
            await play(player, "stand")
        await check_clock_of(2, cards=2)
        for player in players[2:4]:
            await play(player, "stand")
        await check_clock_of(4, cards=2)
        await play(players[4], "split")
        await check_clock_of(4, cards=3)


async def test_a_neighbours_clock_spares_the_print_and_five_cards_stay_in_sight(open_page):
    async with card_room(open_page) as room:
        players = [await room.seat(f"Player {number}") for number in range(7)]
        felt = await room.open(players[-1], SMALL_PHONE)
        await room.deal("2S " * 7 + "6C " + "3S " * 7 + "QC 2H 2D 2C", *players)
        for hits, cards in (0, 2), (3, 5):
            await play(players[0], *["hit"] * hits)
            shown = felt.seat(0).locator(".card-row:not(.visually-hidden) > .card")
            await expect(shown).to_have_count(cards)
            await expect(felt.seat(0).get_by_role("timer")).to_be_visible()
            for height in 740, 700, 640:
                await felt.page.set_viewport_size({"width": 360, "height": height})
                await felt.page.evaluate(TWO_FRAMES)
                assert await felt.page.evaluate(PRINT_UNDER_CLOCKS) == "", (cards, height)


async def test_a_name_shrinks_to_its_plate_before_it_is_cut(open_page):
    async with card_room(open_page) as room:
        await room.seat("Calm Badger")
        me = await room.seat("Me")
        felt = await room.open(me, size=DESKTOP)
        name = felt.seat(0).locator(".plate-name")
        await expect(name).to_have_text("Calm Badger")
        await felt.page.wait_for_function(
            "name => name.scrollWidth <= name.clientWidth", arg=await name.element_handle()
        )


async def lay_the_worst_table(room):
    """Seven long names with four hands each. The last is to act, on a hand of eight cards."""
    players = [await room.seat(f"{number} " + "W" * 30) for number in range(7)]
    splits = "2H 2C "
    usual = splits + "9S KH  TC 6S  QD 4C 9S  AD "
    last = splits + "9S KH  TC 6S  QD 4C 9S  AS 2C AH 3D AC 2H 4S"
    await room.deal("2S " * 7 + "6H " + "2D " * 7 + "TC " + usual * 6 + last, *players, dollars=125)
    for player in players:
        await play(player, "split", "split", "split", "double", "hit", "stand", "hit", "hit")
        await play(player, *(["hit"] * 6 if player is players[-1] else ["stand"]))
    return players


async def test_the_worst_table_stays_playable(open_page):
    async with card_room(open_page, rules={"max_hands": 4}) as room:
        players = await lay_the_worst_table(room)
        felt = await room.open(players[-1])
        await felt.expect_turn("hand 4 of 4: 16")
        await expect(felt.element.locator(".hand .tag:visible")).to_have_count(28)
        async for size in at_each_size(felt):
            await check_playable(felt, size)
        await check_accessible(felt.page)

        await felt.element.get_by_role("button", name="Enlarge seat 1").click()
        await check_on_screen(felt.seat(0).locator(".card"), SIZES[-1], least=28)
        await felt.act("Stand")
        await felt.expect_phase("settled")
        await check_legible(felt, SIZES[-1])


async def test_the_worst_table_stays_legible_from_the_rail_and_on_a_tv(open_page):
    async with card_room(open_page, rules={"max_hands": 4}) as room:
        await lay_the_worst_table(room)
        rail = await room.open()
        async for size in at_each_size(rail):
            await check_legible(rail, size)

        tv = await room.open(size=TV, query="?tv")
        await expect(tv.page.get_by_role("button")).to_have_accessible_name("Language: English")
        await expect(tv.page.get_by_text("Scan to watch")).to_be_visible()
        await check_legible(tv, TV)
        invite = await tv.page.locator(".tv-invite").bounding_box()
        felt = await tv.element.bounding_box()
        assert felt["x"] + felt["width"] <= invite["x"]


async def test_a_split_leaves_every_card_of_a_full_table_in_sight(open_page):
    async with card_room(open_page) as room:
        players = [await room.seat(f"Player {number}") for number in range(7)]
        await room.deal(
            "AH 8S 6C AS KD 9C 5H 6D KS 8D 5D 7H QC 9H JS TC QH JC", *players, dollars=50
        )
        await play(players[1], "split", "stand")
        mine, rail = await room.open(players[3]), await room.open()
        for moment in ["during the split", "after it"]:
            for felt in (mine, rail):
                await expect(felt.element.locator(".seat .card")).to_have_count(16)
                async for size in at_each_size(felt):
                    shown = felt.element.locator(".seat .card-row:not(.visually-hidden) > .card")
                    assert await shown.count() == 16, (moment, size)
                    await check_legible(felt, size)
                    await expect(felt.seat(0).locator(".plate-stack")).to_have_text("$1,075")
            if players[1].turn:
                await play(players[1], "stand")
                for felt in (mine, rail):
                    await expect(felt.seat(2)).to_contain_class("to-act")
