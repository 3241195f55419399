"""A first visit on a slow phone: the lobby, Play now, a bet, and the deal."""

import asyncio
import os
import time
from collections.abc import Sequence
from itertools import pairwise

from playwright.async_api import Error, Page, expect

from benchmarks.speed.options import Options
from benchmarks.speed.processes import LOAD_CORE, SERVER_CORE, BenchmarkFailed
from benchmarks.speed.results import Cell, Figures, Findings, Goal, Scenario, ratio
from benchmarks.speed.servers import ON_SQLITE, RELEASE_ON_SQLITE, serving
from tests.browser.chromium import PHONE, Devices, launched
from tests.browser.felt import Felt

_NETWORK = {"latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
_SLOWDOWN = 4
_FRAME_MS = 1000 / 60
_TIME_FRAMES = """(button, milliseconds) => {
    const frames = [];
    window.dealFrames = new Promise((resolve) => {
        const note = (at) => {
            frames.push(at);
            if (at - frames[0] < milliseconds) requestAnimationFrame(note);
            else resolve(frames);
        };
        button.addEventListener("click", () => requestAnimationFrame(note), { once: true });
    });
}"""


def _run(targets: Sequence[str], options: Options) -> Findings:
    for target in options.in_turn(targets):
        with serving(target, options) as server:
            # A browser's threads need more than one core, as a phone has.
            os.sched_setaffinity(0, {LOAD_CORE, SERVER_CORE})
            try:
                yield target, asyncio.run(_visit(f"http://127.0.0.1:{server.ports[0]}/", options))
            except (Error, AssertionError, FileNotFoundError) as error:
                raise BenchmarkFailed(str(error)) from None
            finally:
                os.sched_setaffinity(0, {LOAD_CORE})


async def _visit(url: str, options: Options) -> Figures:
    async with launched() as browser:
        page = await Devices(browser).open(size=PHONE, motion=True, device_scale_factor=2)
        felt, sizes = Felt(page), await _throttle(page)
        began = time.monotonic()
        await page.goto(url, wait_until="commit")
        play_now = page.get_by_role("button", name="Play now")
        await play_now.wait_for()
        lobby = time.monotonic() - began
        await play_now.click()
        await felt.button("Add $25").click(trial=True)
        playable, playable_bytes = time.monotonic() - began, sum(sizes)

        await felt.press("Add $25")
        await felt.button("Deal").evaluate(_TIME_FRAMES, options.seconds * 1000)
        await felt.press("Deal")
        frames = await page.evaluate("window.dealFrames")
        await expect(felt.my_seat.locator(".card")).to_have_count(2)
    gaps = [later - earlier for earlier, later in pairwise(frames)]
    return {
        "playable_kb": playable_bytes / 1000,
        "total_kb": sum(sizes) / 1000,
        "lobby_s": lobby,
        "playable_s": playable,
        "dropped_frames": sum(max(0, round(gap / _FRAME_MS) - 1) for gap in gaps),
        "longest_frame_ms": max(gaps),
        "frames": len(gaps),
        "requests": len(sizes),
    }


async def _throttle(page: Page) -> list[float]:
    """Returns a list that gains each response's size on the wire, headers included."""
    sizes: list[float] = []
    devtools = await page.context.new_cdp_session(page)
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    await devtools.send("Network.enable")
    await devtools.send("Network.emulateNetworkConditions", {"offline": False, **_NETWORK})
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWDOWN})
    return sizes


SCENARIO = Scenario(
    describe=lambda _: f"a first visit at 1.6 Mbit/s and 150 ms, on a CPU {_SLOWDOWN}x slower",
    run=_run,
    targets=[ON_SQLITE, RELEASE_ON_SQLITE],
    seconds=2,
    runs=15,
    goals=[
        ratio("time to a playable table", "playable_s", ON_SQLITE, RELEASE_ON_SQLITE, 0.7, 0.5),
        Goal("transferred by the end of a deal, KB", Cell(ON_SQLITE, "total_kb"), goal=150),
        Goal("dropped frames in a deal", Cell(ON_SQLITE, "dropped_frames"), must_reach=5, goal=0),
    ],
)
