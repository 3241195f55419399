"""Every scenario, in the order of a full run."""

from benchmarks.speed.scenarios import age, crowd, flat, hold, paced, page, scale, split

SCENARIOS = {
    "flat": flat.SCENARIO,
    "paced": paced.SCENARIO,
    "crowd": crowd.SCENARIO,
    "scale": scale.SCENARIO,
    "age": age.SCENARIO,
    "split": split.SCENARIO,
    "hold": hold.SCENARIO,
    "page": page.SCENARIO,
}
