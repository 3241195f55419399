"""That the data benchmark still builds a real site, and can measure a command on it."""

import json

from benchmarks import data
from tests.operations.commands import holecard


async def test_a_copied_room_is_a_room_of_its_own(tmp_path):
    sample = await data.play_a_room(f"sqlite:///{tmp_path}/sample.db")
    await data.fill(site := f"sqlite:///{tmp_path}/site.db", sample, 3)
    rooms = map(
        json.loads, holecard("tables", "list", "--json", "--store", site).stdout.splitlines()
    )
    assert {(room["id"], room["seated"], room["round"]) for room in rooms} == {
        (id, 3, 6) for id in (sample.room, *(f"{n:0{len(sample.room)}}" for n in (1, 2)))
    }
    assert data.cost_of(["backup", tmp_path / "backup", "--store", site]).peak_mib > 10
