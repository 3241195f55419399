"""In fair weather, the simulation's store keeps the same contract as the real ones."""

import time
from random import Random

import pytest

from tests.faults.simulation.memory import Memory
from tests.faults.simulation.store import SimulatedStore
from tests.faults.simulation.weather import Weather
from tests.store.test_contract import *  # noqa: F403


@pytest.fixture
def open_any():
    memory = Memory(lambda: time.time_ns() // 1_000_000)

    async def open_store():
        return SimulatedStore(memory, Weather(Random(1), stormy=False))

    return open_store


@pytest.fixture
async def store(open_any):
    return await open_any()
