"""`POST /session`: a cookie that backs up a player's token.

Safari deletes what scripts store after a week without a visit, but keeps a server's cookie. Only
this route reads it, so no other site can play as its owner by opening a WebSocket.
"""

import hashlib
import re
from collections.abc import Callable
from functools import lru_cache
from urllib.parse import urlsplit

import msgspec

from holecard.node.node import Node
from holecard.store.interface import StoreUnavailable
from holecard.web import peers
from holecard.web.http import Request, Response
from holecard.web.limits import Bucket, Limits, Rate

_LIFE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow. Each exchange starts it again."""
_REQUESTS_A_MINUTE_PER_CONNECTION = 4
_TOKEN = re.compile(r"[A-Za-z0-9._-]{1,256}")


class _Body(msgspec.Struct):
    token: str | None = None


class SessionCookie:
    def __init__(
        self, node: Node, public_url: str | None, limits: Limits, now: Callable[[], float]
    ) -> None:
        self._node = node
        self._public_url = public_url
        # Safari can say "null" of our own page, which sends no referrer. Another site gains
        # nothing by that: to send JSON it needs a CORS preflight, and we grant none.
        self._origins = {"null", *([peers.origin_of(public_url)] if public_url else [])}
        most = limits.connections_per_address
        rate = Rate(most * _REQUESTS_A_MINUTE_PER_CONNECTION, 60) if most else None
        self._bucket_of = lru_cache(maxsize=10_000)(lambda _address: Bucket(rate, now))

    async def respond(self, request: Request, address: str) -> Response:
        if not peers.is_origin_allowed(request.headers, self._origins):
            return Response(403, b"Only this site's own page may ask.\n")
        if not "".join(request.headers.get_all("Content-Type")).startswith("application/json"):
            return Response(415, b"Send application/json.\n")
        if not self._bucket_of(address).take():
            text = b"Too many requests came from your network. Try again in a minute.\n"
            return Response(429, text, headers={"Retry-After": "60"})
        try:
            offered = msgspec.json.decode(request.body, type=_Body).token
        except (ValueError, RecursionError):
            return Response(400, b'Send {"token": "..."} to keep a token, or {} to get it back.\n')
        try:
            return await self._exchange(request, offered)
        except StoreUnavailable:
            return Response(503, b"The store is away.\n")

    async def _exchange(self, request: Request, offered: str | None) -> Response:
        # Cookies ignore ports, so two servers on one host would otherwise share this one.
        name = f"holecard_{hashlib.sha256(self._node.store_id.encode()).hexdigest()[:16]}"
        cookies = ";".join(request.headers.get_all("Cookie")).split(";")
        kept = dict(cookie.strip().partition("=")[::2] for cookie in cookies).get(name, "")
        token = kept if offered is None else offered
        headers = {"Cache-Control": "no-store"}
        if is_known := _TOKEN.fullmatch(token) and await self._node.knows_token(token):
            headers["Set-Cookie"] = f"{name}={token}; {self._attributes(request)}"
        if offered is None:
            body = msgspec.json.encode(_Body(token if is_known else None))
            return Response(200, body, "application/json", headers)
        if is_known:
            return Response(204, headers=headers)
        return Response(403, b"This token is unknown or has expired.\n")

    def _attributes(self, request: Request) -> str:
        path = urlsplit(self._public_url or "").path.rstrip("/")
        is_secure = peers.requested_url(request.headers).startswith("https:") or any(
            origin.startswith("https:") for origin in request.headers.get_all("Origin")
        )
        secure = "; Secure" if is_secure else ""
        return f"Max-Age={_LIFE_SECONDS}; Path={path}/session; HttpOnly; SameSite=Strict{secure}"
