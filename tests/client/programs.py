"""Runs our programs as real processes, while the test's event loop goes on."""

import asyncio
import subprocess
import sys

from tests.support.process import clean_environment


async def run_module(*arguments, **options):
    options.setdefault("env", clean_environment())
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    command = [sys.executable, "-m", *map(str, arguments)]
    return await asyncio.to_thread(
        subprocess.run, command, capture_output=True, encoding="utf-8", timeout=120, **options
    )
