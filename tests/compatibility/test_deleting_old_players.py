"""Players whom the first release stored can be deleted, and their rounds still verify."""

from tests.compatibility.evening import play_an_evening
from tests.compatibility.release import TODAY
from tests.support.waiting import eventually
from tests.support.whole_store import keys_holding

EXPIRING = ":receipt:", ":renaming", ":attendance", ":presence"
"""Each is gone within three minutes."""


async def test_their_names_go_from_what_the_release_stored(release, clients, tmp_path):
    store = f"sqlite:///{tmp_path}/holecard.db"
    with release.server(store) as old:
        evening = await play_an_evening(old, clients)

    def traces():
        texts = "Hal", "Gus", "Gute Nacht", '"Bo"'
        found = {key for text in texts for key in keys_holding(store, text)}
        return [key for key in found if not any(map(key.__contains__, EXPIRING))]

    with TODAY.server(store) as server:
        assert len(traces()) >= 7
        TODAY.output("-m", "holecard", "players", "delete", evening.ids["Bo"], "--store", store)
        for name in ("Hal", "Gus"):
            await (await evening.player(name, server, clients)).do("delete_me")
        await eventually(traces, [])
        link = f"{server.url}/t/{evening.rooms['closed']}"
        records = TODAY.output("-m", "holecard", "history", link)
        assert "Deleted player" in records
        rounds = records.count("\n")
        assert TODAY.output("-m", "holecard", "verify", "-", input=records).endswith(
            f": {rounds} verified.\n"
        )
