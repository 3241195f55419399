"""The advisor with its real worker processes. A stopped worker stands for a slow one."""

import asyncio
import os
import signal
import subprocess
import sys

import pytest

from holecard.advice.process import WorkerProcess
from holecard.advice.questions import decision_at
from holecard.advice.work_queue import CachedWorkQueue
from holecard.node.advisor import Advisor
from holecard_protocol.errors import Refusal
from tests.advice.tables import rules_with, table_at

ONLINE = rules_with()
SIXTEEN = table_at("T6", upcard="T")
VARIANTS = [
    rules_with(blackjack_pays=pays, max_hands=max_hands, surrender=surrender)
    for pays in ("6:5", "1:1", "2:1")
    for max_hands in (1, 2, 3, 4)
    for surrender in ("none", "late")
]


@pytest.fixture
def workers(monkeypatch):
    """The processes started so far."""
    started, start = [], asyncio.create_subprocess_exec

    async def record(*arguments, **options):
        started.append(await start(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(asyncio, "create_subprocess_exec", record)
    return started


@pytest.fixture
async def advisor(workers):
    advisor = Advisor()
    yield advisor
    await advisor.close()
    assert all(worker.returncode is not None for worker in workers)


async def begun(asking):
    task = asyncio.create_task(asking)
    for _ in range(3):
        await asyncio.sleep(0)
    return task


async def refusal_code(asking):
    with pytest.raises(Refusal) as refused:
        await asking
    return refused.value.code


async def test_nothing_starts_until_it_is_asked(advisor, workers):
    await asyncio.sleep(0)
    assert workers == []
    values = await advisor.advise(SIXTEEN)
    assert values["hit"] == pytest.approx(-0.534676, abs=1e-6)
    assert len(workers) == 1
    assert os.getpriority(os.PRIO_PROCESS, workers[0].pid) == min(os.nice(0) + 5, 19)


async def test_known_odds_need_no_worker(advisor, workers):
    odds = await advisor.odds(ONLINE)
    assert odds.house_edge_percent == pytest.approx(0.5347, abs=0.0001)
    workers[0].send_signal(signal.SIGSTOP)
    assert await advisor.odds(rules_with(min_bet=500)) == odds
    assert advisor.known_edge(ONLINE) == odds.house_edge_percent


async def test_equal_requests_share_a_place_and_outlast_one_that_gives_up(advisor):
    first, *others = [await begun(advisor.odds(ONLINE)) for _ in range(50)]
    first.cancel()
    assert len({id(odds) for odds in await asyncio.gather(*others)}) == 1


async def test_a_flood_of_odds_is_refused_at_once_and_holds_up_no_advice(advisor, workers):
    await advisor.odds(ONLINE)
    workers[0].send_signal(signal.SIGSTOP)
    queued = [await begun(advisor.odds(rules)) for rules in VARIANTS[:9]]
    assert await refusal_code(advisor.odds(VARIANTS[9])) == "rate_limited"
    assert (await advisor.advise(SIXTEEN))["surrender"] == -0.5
    workers[0].send_signal(signal.SIGCONT)
    assert len({odds.house_edge_percent for odds in await asyncio.gather(*queued)}) == 9


async def test_the_lobby_takes_no_place_from_those_who_wait_and_comes_after_them(advisor):
    assert [advisor.known_edge(rules) for rules in VARIANTS] == [None] * len(VARIANTS)
    await asyncio.gather(advisor.odds(VARIANTS[7]), advisor.odds(ONLINE))
    assert advisor.known_edge(VARIANTS[6]) is None
    async with asyncio.timeout(120):
        while advisor.known_edge(VARIANTS[6]) is None:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_a_crash_refuses_the_caller_and_a_new_worker_serves_the_next(advisor, workers):
    await advisor.advise(SIXTEEN)
    workers[0].send_signal(signal.SIGSTOP)
    eleven = table_at("56", upcard="6")
    lost = await begun(advisor.advise(eleven))
    following = await begun(advisor.advise(table_at("T2", upcard="2")))
    workers[0].kill()
    assert await refusal_code(lost) == "internal_error"
    assert (await following)["hit"] == pytest.approx(-0.252224, abs=1e-6)
    assert (await advisor.advise(eleven))["double"] == pytest.approx(0.679865, abs=1e-6)


async def test_a_worker_that_died_idle_is_replaced_unnoticed(advisor, workers):
    await advisor.advise(SIXTEEN)
    workers[0].kill()
    await workers[0].wait()
    assert "double" in await advisor.advise(table_at("56", upcard="6"))


async def test_a_worker_ignores_ctrl_c(advisor, workers):
    await advisor.advise(SIXTEEN)
    workers[0].send_signal(signal.SIGINT)
    await advisor.advise(table_at("56", upcard="6"))
    assert [worker.returncode for worker in workers] == [None]


async def test_a_worker_that_cannot_start_is_a_refusal(advisor, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    assert await refusal_code(advisor.odds(ONLINE)) == "internal_error"


async def test_a_worker_that_never_answers_is_ended(workers, monkeypatch, tmp_path):
    silent = tmp_path / "silent"
    silent.write_text("#!/bin/sh\nwhile read -r question; do :; done\n")
    silent.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(silent))
    worker = WorkerProcess(niceness=0, patience_seconds=1)
    assert await refusal_code(worker.ask(b"{}", bytes)) == "internal_error"
    assert [process.returncode for process in workers] == [-signal.SIGKILL]


async def test_closing_answers_those_who_wait_and_starts_nothing_more(advisor, workers):
    await advisor.advise(SIXTEEN)
    waiting = [await begun(advisor.odds(rules)) for rules in VARIANTS[:2]]
    await advisor.close()
    assert [await refusal_code(task) for task in waiting] == ["unavailable"] * 2
    assert await refusal_code(advisor.odds(ONLINE)) == "unavailable"
    assert advisor.known_edge(ONLINE) is None


async def test_the_answer_unused_for_longest_is_forgotten():
    queue = CachedWorkQueue(
        WorkerProcess(niceness=0, patience_seconds=120), bytes, places=1, memory=2
    )
    first, second, third = (decision_at(table_at(hand, upcard="9")) for hand in ("T2", "T3", "T4"))
    for question in (first, second, first, third):
        await queue.ask(question)
    await queue.close()
    assert [bool(queue.recall_or_start(q)) for q in (first, second, third)] == [True, False, True]


SERVER = """
import asyncio, uvloop
from holecard.node.advisor import Advisor
from tests.advice.tables import rules_with, table_at

async def serve():
    advisor = Advisor()
    advisor.known_edge(rules_with())
    await advisor.advise(table_at("T6", upcard="T"))
    print("ready", flush=True)
    await asyncio.sleep(200)

uvloop.run(serve())
"""


def test_busy_and_idle_workers_end_quietly_when_the_server_is_killed(pytestconfig):
    with subprocess.Popen(
        [sys.executable, "-c", SERVER],
        cwd=pytestconfig.rootpath,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as server:
        greeting = server.stdout.readline()
        server.kill()
        # The workers share the server's standard error, which ends only when they all have.
        _, complaints = server.communicate(timeout=120)
    assert (greeting, complaints) == (b"ready\n", b"")


async def test_rules_that_share_a_game_get_their_own_side_bets(advisor):
    with_one = await advisor.odds(rules_with(side_bets=["21+3"]))
    without = await advisor.odds(ONLINE)
    assert with_one.side_bets == pytest.approx({"21+3": 4.62097})
    assert [line.pays for line in with_one.pay_tables["21+3"]] == [100, 40, 30, 10, 5]
    assert (without.side_bets, without.pay_tables, without.chart) == ({}, {}, with_one.chart)
