"""The number that says how the data in Redis is laid out, and the upgrade from format 1."""

from holecard.store.interface import FORMAT_1_DEADLINES, STORE_FORMAT, refuse_newer_format
from holecard.store.redis import keys
from holecard.store.redis.link import Link, LinkError

# Every commit to a table by a node of format 1 writes its dues, and fails before its first write if
# that key is not a sorted set. So one that is still connected can change no table from here on.
_UPGRADE = """#!lua flags=allow-oom
local found = redis.call('GET', KEYS[1])
if found == '1' then
  if redis.call('EXISTS', KEYS[2]) == 1 then redis.call('RENAME', KEYS[2], KEYS[3]) end
  redis.call('SET', KEYS[2], 'Upgraded: this key stops nodes of format 1.')
  redis.call('UNLINK', KEYS[4], KEYS[5])
end
if found == '1' or not found then redis.call('SET', KEYS[1], ARGV[1]) end
"""


async def check_format(link: Link, *, upgrade: bool) -> int:
    if upgrade:
        moved = keys.INDEX_PREFIX + FORMAT_1_DEADLINES
        touched = (keys.FORMAT, keys.FORMAT_1_DUES, moved, *keys.FORMAT_1_LOBBY)
        await link.ask("EVAL", _UPGRADE, len(touched), *touched, STORE_FORMAT)
    return format_in(await link.ask("GET", keys.FORMAT))


def format_in(stored: bytes | None) -> int:
    """0 for an empty store."""
    found = stored or b"0"
    if not found.isdigit():
        raise LinkError(f"its key {keys.FORMAT} is not a format number")
    refuse_newer_format(int(found), "The data in Redis")
    return int(found)
