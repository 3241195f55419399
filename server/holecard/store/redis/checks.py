"""Whether a server is fit to be the store."""

import logging
import ssl

from holecard.store.interface import StoreSetupError
from holecard.store.redis.keys import channel_prefix
from holecard.store.redis.link import Link, LinkError, pack
from holecard.store.urls import RedisUrl

logger = logging.getLogger(__name__)

_OLDEST_MAJOR_VERSION = 7
_SYNC_EVERY_WRITE = {b"appendfsync": b"always", b"no-appendfsync-on-rewrite": b"no"}


def check_tls_files(url: RedisUrl) -> None:
    """A bad file would otherwise look like a failed connection."""
    files, context = url.tls_files or {}, ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    option = "ssl_ca_certs"
    try:
        if option in files:
            context.load_verify_locations(files[option])
        if "ssl_certfile" in files:
            option = "ssl_certfile or ssl_keyfile"
            context.load_cert_chain(files["ssl_certfile"], files.get("ssl_keyfile"), password="")
    except (OSError, ValueError) as error:
        unreadable = isinstance(error, OSError) and not isinstance(error, ssl.SSLError)
        reason = getattr(error, "strerror", "") if unreadable else "it is not usable PEM"
        raise StoreSetupError(f"Cannot load the store URL's {option}: {reason}.") from None


def check_server_info(info: bytes, url: RedisUrl, *, may_be_a_replica: bool = False) -> None:
    facts = facts_in(info)
    version = facts.get("redis_version", "unknown")
    major = version.partition(".")[0]
    if not major.isdecimal() or int(major) < _OLDEST_MAJOR_VERSION:
        raise LinkError(f"it is version {version}, and Holecard needs {_OLDEST_MAJOR_VERSION}.0")
    mode = facts.get("redis_mode") or facts.get("server_mode")
    if mode == "sentinel":
        raise LinkError("it is a sentinel, which needs redis+sentinel://HOST:PORT/SERVICE")
    plain, address = url.scheme.partition("+")[0], url.addresses[0]
    if mode == "cluster" and not url.is_cluster:
        raise LinkError(f"it is a Redis Cluster, which needs {plain}+cluster://{address}")
    if mode != "cluster" and url.is_cluster:
        raise LinkError(f"it is not a cluster, and needs {plain}://{address}")
    if facts.get("role") != "master" and not may_be_a_replica:
        raise LinkError("it is a replica, not the primary")


async def check_server(link: Link, url: RedisUrl) -> None:
    """Run on every new connection, since another server may have taken the address."""
    check_server_info(await link.ask("INFO"), url)
    if database := url.database:
        await link.ask("SELECT", database)
    # A user without the right to publish would otherwise fail after a commit's writes.
    await link.ask("PUBLISH", f"{channel_prefix(database)}:probe", "")


async def warn_of_risky_settings(link: Link, url: RedisUrl) -> None:
    def warn(message: str, *values: str) -> None:
        logger.warning(
            f"%s{message}", f"At {url.addresses[0]}: " if url.is_cluster else "", *values
        )

    # INFO first, since hosted Redis and a confined user often have no CONFIG.
    facts = facts_in(await link.ask("INFO"))
    if (policy := facts.get("maxmemory_policy", "noeviction")) != "noeviction":
        warn(
            "Redis may evict players, tables and bankrolls: its maxmemory-policy is %s. "
            "Run CONFIG SET maxmemory-policy noeviction, then CONFIG REWRITE.",
            policy,
        )
    if facts.get("aof_enabled") == "0":
        warn(
            "A crash of Redis will lose all play since its last snapshot, if it takes any. "
            "Run CONFIG SET appendonly yes appendfsync always, then CONFIG REWRITE. "
            "Do not just edit its config file and restart: it would start empty."
        )
        return
    (reply,) = await link.ask_all([pack("CONFIG", "GET", *_SYNC_EVERY_WRITE)])
    if isinstance(reply, Exception):
        warn(
            "Redis refuses CONFIG, so check its appendfsync yourself. "
            "Unless that is always, a power cut can lose acknowledged moves."
        )
        return
    for name, value in zip(reply[::2], reply[1::2], strict=True):
        if value != (safe := _SYNC_EVERY_WRITE[name]):
            warn(
                "A power cut can lose acknowledged moves: Redis has %s %s. "
                "Run CONFIG SET %s %s, then CONFIG REWRITE.",
                *(word.decode(errors="replace") for word in (name, value, name, safe)),
            )


def facts_in(info: bytes) -> dict[str, str]:
    lines = info.decode(errors="replace").splitlines()
    return {name: value for name, _, value in (line.partition(":") for line in lines)}
