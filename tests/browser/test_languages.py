"""Which language the page takes, switching it, and what follows the language."""

import re

from playwright.async_api import expect

from holecard_protocol import commands as cmd
from holecard_protocol.text import DELETED_NAME
from tests.browser.chromium import SMALL_PHONE, check_accessible
from tests.browser.felt_room import card_room, play
from tests.browser.person import Person
from tests.browser.tournament import Event

SPEAK = """async ([code, locale]) => {
    const [entries] = Object.values(await import(`/page/text/${code}.js`));
    (await import("/page/text/text.js")).setCatalogue(entries, locale);
    for (const name of ["text", "money", "formats", "typed-amounts", "names"])
        Object.assign(window, await import(`/page/text/${name}.js`));
}"""


async def expect_language(page, code):
    await expect(page.locator("html")).to_have_attribute("lang", code)


async def test_the_page_follows_the_browser_and_loads_that_language_only(server, open_page):
    page, catalogues = await open_page(), []
    page.on("request", lambda sent: catalogues.extend(re.findall(r"\w+\.json$", sent.url)))
    await page.add_init_script(
        "Object.defineProperty(navigator, 'languages', { value: ['fr-FR', 'es-MX', 'de'] })"
    )
    # The catalogue must not wait for the bundle.
    bundle = []
    await page.route("**/shared.js", lambda route: bundle.append(route))
    async with page.expect_response("**/es.json"):
        await page.goto(server.url, wait_until="commit")
    await page.unroute("**/shared.js")
    await Person(page).sees("$1,000")
    await expect_language(page, "es")
    await Person(page).sees("Jugar ya")
    assert catalogues == ["es.json"]


async def test_a_language_that_was_picked_is_kept_and_one_that_fails_changes_nothing(server, visit):
    guest = await visit(server.url, locale="ja")
    await guest.page.route("**/es.json", lambda route: route.abort())
    await guest.press("Language")
    await check_accessible(guest.page)
    await guest.press("Español")
    await guest.is_told("That language did not load")
    await guest.press("Deutsch")
    await guest.sees("Jetzt spielen")
    await guest.page.reload()
    await guest.sees("1.000 $")
    await expect_language(guest.page, "de")


async def test_a_form_that_was_opened_before_a_switch_follows_it(server, visit):
    guest = await visit(server.url)
    for form in "Host a room", "Host a tournament":
        await guest.press(form)
        await guest.sees("Starting chips")
        await guest.dismiss()
    await guest.press("Language", "Deutsch")
    await guest.sees("Jetzt spielen")
    for form in "host", "tournament":
        await guest.page.locator(f"[data-key={form}]").click()
        await expect(guest.dialog).to_contain_text("Mindesteinsatz")
        await guest.page.keyboard.press("Escape")
        await expect(guest.page.locator("dialog")).to_have_count(0)


async def test_a_switch_in_mid_hand_loses_nothing(open_page):
    async with card_room(open_page) as room:
        ben, me = await room.seat("Ben"), await room.seat("Me")
        felt = await room.open(me)
        page, person, sockets = felt.page, Person(felt.page), []
        page.on("websocket", lambda socket: sockets.append(socket))
        await room.deal("TS 5H 6H 9D 4C TC  2D 9S", ben, me)
        await felt.press("Hit")
        await expect(felt.prompt).to_contain_text("You will hit")
        await person.type("Message", "good lu")

        await person.press("Menu", "Language", "Deutsch")
        await person.sees("Du wirst ziehen")
        await expect(person.field("Nachricht")).to_have_value("good lu")
        await expect(page.get_by_role("heading", name="Tisch von Host")).to_be_visible()
        await play(ben, "stand")
        await person.sees("Du bist dran: 11 gegen eine 6")
        await expect(person.button("Ziehen")).to_be_enabled()
        await page.keyboard.press("z")
        await person.sees("Du bist dran: 20 gegen eine 6")
        log = page.locator("[aria-label=Tischprotokoll]")
        await expect(log.locator("[lang=en]").first).to_be_attached()
        await expect(log).to_contain_text("Du ziehst bei 11.")
        assert not sockets


async def test_a_tournament_and_its_big_screen_switch_where_they_are(server, client, open_page):
    event = Event(server, client, open_page)
    await event.create()
    ana = await event.page_of(await event.enter("Ana"))
    tv = Person(await open_page(f"{event.link}?tv"))
    await tv.press("Language", "Español")
    await tv.sees("1 jugador inscrito")
    await ana.press("Language", "Deutsch")
    await ana.sees("Du bist dabei, Ana")
    await event.order(cmd.StartTournament)
    await ana.press("25 $ setzen", "Menü")
    await ana.press("Sprache", "English")
    await expect(ana.felt.my_bet).to_have_text("$25")
    await ana.sees("Round 1 of 20")


async def test_an_amount_that_could_be_two_is_asked_about(open_page):
    rules = {"max_bet": 5000_00}
    async with card_room(open_page, rules=rules, starting_stack=5000_00) as room:
        me = await room.seat("Me")
        person = Person((await room.open(me, SMALL_PHONE, locale="de-DE")).page)
        await person.submit("Höhe des Einsatzes", "1,500")
        await person.sees("Meinst du 1.500 $? Dann tippe 1500.")
        assert me.seat.bet == 0
        await person.submit("Höhe des Einsatzes", "1.500")
        await room.until(lambda table: table.seats[0].bet == 1500_00)


async def test_a_new_guest_is_named_in_their_language_and_told_of_a_bad_name(server, visit):
    guest = await visit(server.url, locale="de")
    await expect(guest.page.locator(".account-name bdi")).to_have_text(re.compile(r"^\w+er \w+$"))
    await guest.page.locator(".account-button").click()
    await guest.submit("Dein Name", "\u2800")
    await guest.sees("Gib mindestens ein sichtbares Zeichen ein.")
    await guest.submit("Dein Name", "\u0958" * 20)
    await guest.sees("Gib höchstens 32 Zeichen ein.")


async def test_a_browser_below_the_floor_is_told_so_in_its_language(server, open_page):
    page = await open_page(locale="de")
    await page.add_init_script("CSS.supports = () => false")
    await page.goto(server.url)
    await Person(page).sees("Dieser Browser ist zu alt")


async def test_figures_are_written_and_read_as_the_reader_does(modules):
    written = """() => [dollars(-123450), signedDollars(2500), t("coach.percent", { percent: 75 }),
        listed(["A", "B", "C"]), t("tournament.ordinal", { rank: 22 }),
        t("form.estimate.hours", { hours: 1.5 })].join(" | ")"""
    typed = ["1.500", "1,500", "1.500,50", "1,500.50", "12,5", "1 500 $", "1.500.000", "1.50.0"]
    either_way = [150050, 150050, 1250, 150000, 150000000, None]
    for code, locale, text, thousands in [
        ("en", "en-US", "-$1,234.50 | +$25 | 75% | A, B and C | 22nd | About 1.5 hours", 1),
        ("de", "de-DE", "-1.234,50 $ | +25 $ | 75 % | A, B und C | 22. | Etwa 1,5 Stunden", 0),
        ("es", "es-ES", "-1234,50 $ | +25 $ | 75 % | A, B y C | 22.º | Unas 1,5 horas", 0),
        ("es", "es-MX", "-$1,234.50 | +$25 | 75% | A, B y C | 22.º | Unas 1.5 horas", 1),
    ]:
        await modules.evaluate(SPEAK, [code, locale])
        found = await modules.evaluate(written)
        assert found.replace("\xa0", " ").replace("\u2212\u2060", "-") == text
        read = await modules.evaluate("(typed) => typed.map(parseDollars)", typed)
        assert read == [*(150000 if at == thousands else None for at in (0, 1)), *either_way]


async def test_the_names_that_the_server_gives_are_translated(modules):
    await modules.evaluate(SPEAK, ["de", "de"])
    names = ["Ana's table", f"{DELETED_NAME}'s tournament", "Ana's den"]
    shown = await modules.evaluate("(names) => names.map(placeName)", names)
    assert shown == ["Tisch von Ana", "Turnier von Gelöschtes Profil", "Ana's den"]


async def test_an_amount_does_not_wrap_after_its_sign(modules):
    await modules.evaluate(SPEAK, ["en", "en-US"])
    lines = await modules.evaluate("""() => [-750, 750].map((cents) => {
        const line = document.body.appendChild(document.createElement("p"));
        line.style.cssText = "width: 1px; line-height: 20px";
        line.append(signedDollars(cents));
        return line.offsetHeight / 20;
    })""")
    assert lines == [1, 1]
