"""What a site lets people do, through the wire."""

from holecard.node.refused_words import RefusedWords
from holecard.node.site import Site
from holecard_protocol.features import FEATURES
from tests.operations.commands import holecard
from tests.support.server import serving

STRICT = Site(refused_words=RefusedWords(["darn"]))


async def test_a_refused_word_gets_into_no_name_and_no_chat(guest):
    with serving(site=STRICT) as server:
        ann = await guest(server, "Ann", features=list(FEATURES))
        code = (await ann.do("create_tournament")).tournament
        await ann.do("get_tournament", tournament=code)
        await ann.do("enter_tournament", tournament=code)
        await ann.host()
        stranger, text = await guest(server, hello=False), "D.Á.R.N it"
        refusals = [
            await stranger.ask("hello", protocol=1, name=text),
            await ann.ask("set_name", name=text),
            await ann.ask("create_table", name=text),
            await ann.ask("change_table", name=text),
            await ann.ask("create_tournament", name=text),
            await ann.ask("rename_entrant", tournament=code, player=ann.id, name=text),
            await ann.ask("say", text=text),
        ]
        assert {each.message for each in refusals} == {
            "This site does not allow “darn”. Choose other words."
        }
        await ann.do("say", text="darning socks")
        assert [each.line.text for each in ann.received("chat")] == ["darning socks"]


async def test_someone_whose_name_is_now_refused_still_gets_in(store_url, guest):
    with serving(store_url) as server:
        darn = await guest(server, "Darn")
    with serving(store_url, site=STRICT) as server:
        back = await guest(server, "Darn", again=darn)
        assert back.id == darn.id
        await back.host(listed=True)
        assert back.table.name == back.table.id


async def test_chat_may_be_off(guest):
    with serving(site=Site(chat=False)) as server:
        ann = await guest(server)
        await ann.sit_at("ONLINE1")
        assert (ann.welcome.site.chat, await ann.reason("say", text="hi")) == (False, "chat_off")


async def test_hosting_may_need_approval(tmp_path, guest):
    store_url = f"sqlite:///{tmp_path}/site.db"
    with serving(store_url, site=Site(hosting="approved")) as server:
        ann = await guest(server, features=["tournaments"])
        assert not ann.welcome.site.may_host
        for command in ("create_table", "create_tournament"):
            assert await ann.reason(command) == "may_not_host"
        assert holecard("players", "approve", ann.id, "--store", store_url).returncode == 0
        await ann.until(lambda: ann.received("profile_changed"))
        assert (await ann.do("get_profile")).site.may_host
        await ann.host()


async def test_listing_may_need_approval(guest):
    with serving(site=Site(listing="approved")) as server:
        ann = await guest(server)
        assert (ann.welcome.site.may_host, ann.welcome.site.may_list) == (True, False)
        assert await ann.reason("create_table", settings={"listed": True}) == "may_not_list"
        await ann.host()
        assert await ann.reason("change_table", settings={"listed": True}) == "may_not_list"
