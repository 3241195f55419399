"""One connection to a Redis server, which never reconnects and never sends anything twice."""

import ssl
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import hiredis
from redis import exceptions
from redis.asyncio.connection import Connection, SSLConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from holecard.store.interface import StoreUnavailable
from holecard.store.urls import Address, RedisUrl

REDIRECTS = (exceptions.MovedError, exceptions.AskError, exceptions.TryAgainError)

_STRICT_ONLY_ERRORS = (78, *range(80, 95))
"""OpenSSL's codes for the faults in a certificate's form that only strict checking finds."""


class Redirected(StoreUnavailable):
    """The call has not run, because its slot of the cluster is moving or has moved."""

    def __init__(self, reason: str = "A slot of the Redis Cluster is still moving.") -> None:
        super().__init__(reason)


class LinkError(Exception):
    """The server is of no use for now. The message ends a sentence, and holds no password."""


class PasswordRefused(LinkError):
    def __init__(self) -> None:
        super().__init__("the password is wrong or missing")


class LinkClosed(LinkError):
    def __init__(self) -> None:
        super().__init__("the connection was closed")


def pack(*arguments: str | bytes | int) -> bytes:
    packed: bytes = hiredis.pack_command(arguments)  # type: ignore[arg-type]  # Stub says 1-tuple.
    return packed


class Link:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def send(self, commands: Iterable[bytes]) -> None:
        # redis-py would quietly open a new connection, on which WAIT and SUBSCRIBE mean nothing.
        if not self._connection.is_connected:
            raise LinkClosed
        try:
            await self._connection.send_packed_command(commands, check_health=False)
        except (exceptions.RedisError, OSError) as error:
            raise _explain(error) from None

    async def receive(self) -> Any:
        """The next reply. A command's own error is returned, since later replies still follow."""
        try:
            return await self._connection.read_response()
        except exceptions.ResponseError as refusal:
            return refusal.with_traceback(None)
        except (exceptions.RedisError, OSError) as error:
            raise _explain(error) from None

    async def wait_for_reply(self, seconds: float) -> None:
        """Return on the next reply, whatever it says, or after `seconds`."""
        try:
            await self._connection.read_response(timeout=seconds)
        except (exceptions.RedisError, OSError) as error:
            raise _explain(error) from None

    async def ask_all(self, commands: Sequence[bytes]) -> list[Any]:
        await self.send(commands)
        return [await self.receive() for _ in commands]

    async def ask(self, *arguments: str | bytes | int) -> Any:
        """One command, whose refusal makes the server useless."""
        (reply,) = await self.ask_all([pack(*arguments)])
        if isinstance(reply, Exception):
            raise LinkError(f"it refused {arguments[0]!s} ({reply})")
        return reply


@asynccontextmanager
async def open_link(
    url: RedisUrl, address: Address, *, username: str | None = None, password: str | None
) -> AsyncIterator[Link]:
    """The caller bounds the time, here and in every call on the link."""
    settings: dict[str, Any] = {
        "host": address.host,
        "port": address.port,
        "protocol": 2,
        "retry": Retry(NoBackoff(), 0),
        "socket_timeout": None,
        "socket_connect_timeout": None,
        "driver_info": None,
    }
    if url.tls_files is None:
        connection = Connection(**settings)
    else:
        settings |= {"ssl_cert_reqs": "required", "ssl_check_hostname": True, **url.tls_files}
        if url.tls_strict is not None:
            change = "ssl_include_verify_flags" if url.tls_strict else "ssl_exclude_verify_flags"
            settings[change] = [ssl.VERIFY_X509_STRICT]
        connection = SSLConnection(**settings)
    try:
        try:
            await connection.connect()  # type: ignore[no-untyped-call]
        except (exceptions.RedisError, OSError) as error:
            raise _explain(error) from None
        link = Link(connection)
        try:
            await _greet(link, username or "default", password)
        except LinkClosed:
            hint = "need rediss://" if url.tls_files is None else "want a client certificate"
            raise LinkError(f"it hung up at once (does it {hint}?)") from None
        yield link
    finally:
        with suppress(exceptions.RedisError, OSError):
            await connection.disconnect(nowait=True)


async def _greet(link: Link, username: str, password: str | None) -> None:
    if password is None:
        await link.ask("PING")
    # A server's own words are left out, because some errors quote the command's arguments.
    elif await link.ask_all([pack("AUTH", username, password)]) != [b"OK"]:
        raise PasswordRefused


def _explain(error: Exception) -> LinkError:
    cause = error.__cause__ or error.__context__ or error
    if isinstance(error, exceptions.AuthenticationError):
        return PasswordRefused()
    if isinstance(error, exceptions.BusyLoadingError):
        return LinkError("it is still loading its data")
    if isinstance(error, exceptions.MaxConnectionsError) or "max number of clients" in str(error):
        return LinkError("it has too many clients")
    if isinstance(error, exceptions.InvalidResponse):
        return LinkError("what answers there is not Redis")
    if isinstance(cause, ssl.SSLCertVerificationError):
        why = f"its certificate is not trusted ({cause.verify_message.rstrip('.')})"
        if cause.verify_code in _STRICT_ONLY_ERRORS:
            why += ". To accept certificates of this form, add the URL option ssl_strict=no"
        return LinkError(why)
    if isinstance(cause, ssl.SSLError):
        return LinkError(f"TLS failed ({cause.reason})")
    if isinstance(cause, ConnectionRefusedError):
        return LinkError("the connection was refused")
    if isinstance(cause, OSError) and not isinstance(cause, ConnectionError):
        return LinkError(f"the connection failed ({cause.strerror or cause})")
    return LinkClosed()
