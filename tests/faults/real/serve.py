"""The `holecard` command with the journal in place, and with a planted bug if one is named."""

import contextlib
import os
import secrets
from unittest.mock import patch

from holecard.cli.main import main
from holecard.store import opening
from tests.faults.journal import JournalingStore, attributing
from tests.faults.planted import BUGS


async def _open_with_journal(url, real=opening.open_store, **options):
    return JournalingStore(await real(url, **options), secrets.token_bytes)


if __name__ == "__main__":
    bug = os.environ["PLANTED_BUG"]
    with (
        patch("holecard.cli.serving.process.open_store", _open_with_journal),
        BUGS[bug].plant() if bug else contextlib.nullcontext(),
        attributing(),
    ):
        main()
