"""Room passwords, hashed with scrypt away from the event loop."""

import asyncio
import hashlib
import hmac
import secrets
import unicodedata
from collections import deque
from concurrent.futures import ThreadPoolExecutor

from holecard.node.session import Allowance
from holecard_protocol.refusals import Reason
from holecard_protocol.settings import SettingsChoice

# One thread: however many people guess, they get one core and 16 MiB between them.
_hashing = ThreadPoolExecutor(max_workers=1, thread_name_prefix="passwords")
# So that a party of two hundred waits for one hash, and not for one each.
_lately_accepted: deque[bytes] = deque(maxlen=64)
_KEY = secrets.token_bytes(32)


async def with_password_hashed(
    choice: SettingsChoice | None, allowance: Allowance
) -> SettingsChoice | None:
    """The same settings with the hash in the password's place, which is all that a table sees."""
    if choice is None or not choice.password:
        return choice
    salt = secrets.token_bytes(16)
    async with allowance.hashing_turn():
        digest = await _derive(choice.password, salt)
    return choice.model_copy(update={"password": f"scrypt:{salt.hex()}:{digest.hex()}"})


async def check(password: str | None, stored: str, allowance: Allowance) -> None:
    """A wrong one costs a guess."""
    if not password:
        raise Reason.NEEDS_PASSWORD()
    allowance.spend("guess")
    if not await _matches(password, stored, allowance):
        raise Reason.WRONG_PASSWORD()
    allowance.refund("guess")


async def _matches(password: str, stored: str, allowance: Allowance) -> bool:
    _, salt, digest = stored.split(":")
    attempt = hmac.digest(_KEY, f"{stored}:{password}".encode(), "sha256")
    async with allowance.hashing_turn():
        if attempt not in _lately_accepted:
            derived = await _derive(password, bytes.fromhex(salt))
            if not hmac.compare_digest(derived, bytes.fromhex(digest)):
                return False
            _lately_accepted.append(attempt)
    return True


async def _derive(password: str, salt: bytes) -> bytes:
    # Phones add a space after a word, and keyboards differ in how they compose accents.
    typed = unicodedata.normalize("NFKC", password).strip().encode()
    return await asyncio.get_running_loop().run_in_executor(
        _hashing, lambda: hashlib.scrypt(typed, salt=salt, n=2**14, r=8, p=1, dklen=32)
    )
