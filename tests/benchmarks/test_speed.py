"""That each scenario still runs and measures, at a tiny size. No figure is judged here."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import redis

from benchmarks.speed.load import Driver
from benchmarks.speed.options import Options
from benchmarks.speed.processes import LOAD_CORE, BenchmarkFailed, Process, usage_of
from benchmarks.speed.report import markdown
from benchmarks.speed.servers import TARGETS, serving
from benchmarks.speed.tools import prepare

TINY = ["--size", "0.002", "--runs", "1", "--seconds", "0.2", "--warm-up", "0"]
OPTIONS = Options(runs=1, seconds=0.2, warm_up=0, size=0.002, fsync="off", profile=None)


@pytest.fixture(scope="module", autouse=True)
def _installed():
    prepare()


def speed(*arguments):
    command = [sys.executable, "-m", "benchmarks.speed", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])


@pytest.fixture
def measure(tmp_path):
    def measure(scenario, *flags):
        file = tmp_path / "results.json"
        result = speed(scenario, *TINY, "--json", file, *flags)
        assert result.returncode == 0, result.stderr
        results = json.loads(file.read_text())
        assert result.stdout == markdown(results) + "\n"
        return {name: run for name, (run,) in results["scenarios"][scenario]["columns"].items()}

    return measure


def test_flat_out_plays_on_every_server(measure):
    found = measure("flat")
    assert list(found) == [target for target in TARGETS if not target.startswith("earlier")]
    assert all(run["actions_a_second"] > 0 for run in found.values())
    assert all(run["action_bytes"] > 0 for run in found.values())
    on_redis = {name for name, run in found.items() if "redis_us" in run}
    assert on_redis == {"holecard-redis", "d8f52ce-redis", "durable-colyseus"}


def test_an_earlier_commit_plays_beside_todays(measure):
    found = measure("regression")
    assert list(found) == ["earlier-redis", "holecard-redis", "holecard-sqlite", "earlier-sqlite"]
    assert all(run["actions_a_second"] > 0 for run in found.values())


def test_a_commit_that_is_not_in_the_history_is_named():
    result = speed("regression", *TINY, "--against", "no-such-commit")
    assert result.returncode == 1
    assert "Cannot unpack commit 'no-such-commit'" in result.stderr


def test_hits_are_weighed_with_backers_and_with_spectators(measure):
    found = measure("backers")
    assert [run["hit_us"] > 0 for run in found.values()] == [True, True]
    assert [column for column, run in found.items() if "bets_behind_ms" in run] == ["backers"]


def test_every_bet_of_a_rush_is_accepted(measure):
    (run,) = measure("rush", "--size", "0.02").values()
    assert (run["bets_accepted"], run["bets_refused"]) == (20, 0)
    assert min(run["seats_p99_ms"], run["seats_p99_alone_ms"]) > 0


def test_a_tournament_is_seated_and_its_standings_are_timed(measure):
    found = measure("tournament", "--size", "0.02")
    assert list(found) == ["plain tables", "full field", "a tenth of it"]
    assert all(run["actions_a_second"] > 0 for run in found.values())
    field = found["full field"]
    assert field["seated_s"] > 0 and field["behind_s"] >= field["behind_p50_s"] > 0
    assert "unwatched_us" in field


def test_one_run_with_late_standings_falls_short():
    columns = {"full field": [{"behind_s": seconds} for seconds in (1, 3, 1)]}
    tournament = {"work": "", "method": "", "columns": columns}
    report = markdown({"machine": "", "scenarios": {"tournament": tournament}})
    assert "| 3 (1 to 3) | 2 | 2 | **short** |" in report


def test_one_run_with_a_refused_bet_falls_short():
    columns = {"holecard-redis": [{"bets_refused": count} for count in (0, 2, 0)]}
    rush = {"work": "", "method": "", "columns": columns}
    report = markdown({"machine": "", "scenarios": {"rush": rush}})
    assert "| 2 (0 to 2) | 0 | 0 | **short** |" in report


def test_durable_colyseus_stores_every_action_and_answers_none_that_it_could_not_store():
    with (
        serving("durable-colyseus", OPTIONS) as server,
        Driver(server) as driver,
        redis.Redis.from_url(server.store) as store,
    ):
        (room,) = driver.open("all", 1)
        driver.order("act_once", group="all")
        version, state = store.hmget(f"room:{room}", "version", "state")
        assert version == b"8"  # Seven sat down, and one bet.
        assert [seat["bet"] for seat in json.loads(state)["seats"]] == [100, 0, 0, 0, 0, 0, 0]

        store.hincrby(f"room:{room}", "version")
        with pytest.raises(BenchmarkFailed, match="Another server changed this room"):
            driver.order("act_once", group="all")
        assert store.hget(f"room:{room}", "state") == state


def test_pythonpath_chooses_todays_server_and_leaves_the_release_alone(tmp_path, monkeypatch):
    (tmp_path / "holecard").mkdir()
    (tmp_path / "holecard/__init__.py").write_text("raise SystemExit('The other checkout ran.')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(BenchmarkFailed, match="The other checkout ran"):
        serving("holecard-sqlite", OPTIONS).__enter__()
    with serving("d8f52ce-sqlite", OPTIONS) as server, Driver(server) as driver:
        assert len(driver.open("all", 1)) == 1


def test_a_profiler_gets_the_pid_of_the_server(measure, tmp_path):
    copy = f"cp /proc/{{pid}}/cmdline {tmp_path}/{{n}}"
    (run,) = measure("paced", "--target", "holecard-redis", "--profile", copy).values()
    assert b"holecard\0serve" in (tmp_path / "1").read_bytes()
    assert run["p99_ms"] >= run["p50_ms"] > 0


def test_a_crowd_gets_every_update(measure):
    found = measure("crowd", "--target", "holecard-redis", "--target", "colyseus")
    assert [run["crowd_p99_ms"] > 0 for run in found.values()] == [True, True]


@pytest.mark.parametrize("target", ["colyseus", "floor"])
def test_the_peers_answer_pings_too(target):
    with serving(target, OPTIONS) as server, Driver(server) as driver:
        driver.open("all", 10)
        while not driver.order("end")["pongs"]:
            driver.order("act_once", group="all")


@pytest.mark.parametrize("scenario", ["scale", "age"])
def test_the_state_is_weighed_on_both_sides(measure, scenario):
    weights = [run["state_bytes"] for run in measure(scenario).values()]
    assert len(weights) >= 2 and min(weights) > 0


def test_a_table_plays_over_two_nodes(measure):
    columns = measure("split")
    assert len(columns) == 4 and all(each["actions_a_second"] > 0 for each in columns.values())


def test_everyone_returns_after_a_restart(measure):
    assert measure("hold")["holecard-redis"]["connections"] == 35


def test_what_redis_holds_is_weighed_by_kind(measure):
    (run,) = measure("storage").values()
    assert run["table_bytes"] > run["round_bytes"] > run["receipt_bytes"] > 0 < run["player_bytes"]


def test_an_idle_node_answers_pings(measure):
    (run,) = measure(
        "idle", "--target", "holecard-redis", "--size", "0.01", "--seconds", "1"
    ).values()
    assert run["pings_a_second"] > 0


def test_a_cluster_shares_the_commits(measure):
    one, three = measure("cluster", "--size", "0.02", "--seconds", "1").values()
    assert 33 < three["busiest_share"] < one["busiest_share"] == 100


def test_the_work_of_a_living_child_counts():
    child = "import time\nwhile time.process_time() < 0.3: pass\nprint(flush=True)\ninput()"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    with Process("A parent", [sys.executable, "-c", parent], LOAD_CORE) as process:
        process.read_line(60)
        assert usage_of([process]).cpu_seconds >= 0.25


@pytest.mark.parametrize(
    ("cost", "row"),
    [
        (120, "0.60x (0.30 to 1.20) | 1.2x | 0.8x | goal met"),
        (220, "1.10x (0.55 to 2.20) | 1.2x | 0.8x | reached"),
        (260, "1.30x (0.65 to 2.60) | 1.2x | 0.8x | **short**"),
    ],
)
def test_the_ratio_of_medians_is_judged(cost, row):
    columns = {
        "holecard-redis": [{"server_us": cost * share} for share in (2, 1, 0.5)],
        "durable-colyseus": [{"server_us": 200, "load_busy": 95}] * 3,
    }
    flat = {"work": "", "method": "", "columns": columns}
    report = markdown({"machine": "", "scenarios": {"flat": flat}})
    assert row in report
    assert "**In doubt** (durable-colyseus)" in report
    assert "sqlite" not in report


def test_an_unknown_scenario_is_named():
    result = speed("flatt")
    assert result.returncode == 2
    assert "no scenario 'flatt'" in result.stderr
