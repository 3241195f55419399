"""The `holecard` command, as an operator runs it."""

import subprocess

from tests.support.process import COMMAND, clean_environment


def holecard(*arguments, **variables):
    return subprocess.run(
        [*COMMAND, *arguments],
        env=clean_environment(**variables),
        capture_output=True,
        text=True,
        timeout=60,
    )


def refusal(*arguments, **variables):
    """The one line with which the command fails."""
    ended = holecard(*arguments, **variables)
    assert (ended.returncode, ended.stdout) == (1, ""), ended
    (line,) = ended.stderr.splitlines()
    assert line.startswith("holecard: ")
    return line
