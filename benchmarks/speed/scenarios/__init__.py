"""Every scenario, in the order of a full run."""

from benchmarks.speed.scenarios import (
    age,
    backers,
    cluster,
    crowd,
    flat,
    hold,
    idle,
    paced,
    page,
    regression,
    rush,
    scale,
    split,
    storage,
    tournament,
)

SCENARIOS = {
    "flat": flat.SCENARIO,
    "regression": regression.SCENARIO,
    "paced": paced.SCENARIO,
    "crowd": crowd.SCENARIO,
    "backers": backers.SCENARIO,
    "rush": rush.SCENARIO,
    "tournament": tournament.SCENARIO,
    "scale": scale.SCENARIO,
    "age": age.SCENARIO,
    "split": split.SCENARIO,
    "cluster": cluster.SCENARIO,
    "idle": idle.SCENARIO,
    "hold": hold.SCENARIO,
    "storage": storage.SCENARIO,
    "page": page.SCENARIO,
}
