"""The plain HTTP routes. Files are served from a fixed map in memory."""

import gzip
import hashlib
import json
import re
from collections.abc import Iterator
from http import HTTPStatus
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath
from typing import NamedTuple

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from holecard.node.node import Node
from holecard.web.peers import host_of
from holecard_protocol.asyncapi import asyncapi_document

_TEXT = "text/plain; charset=utf-8"
# Not `mimetypes`: on Windows it can call a module text/plain, and then the module does not run.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
}
_DOCUMENTS = (_TYPES[".html"], _TYPES[".svg"])
_PAGE = "/static/index.html"
_EDITION = re.compile(r"/static/~([0-9a-f]+)/")
_TAKES_GZIP = re.compile(r"\bgzip\b(?! *; *q=0(\.0*)? *(,|$))", re.IGNORECASE)
_COMMENT_LINES = re.compile(rb"^ */\*(?:(?!\*/).)*\*/$", re.MULTILINE | re.DOTALL)
_POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self'{sockets}; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class _File(NamedTuple):
    content_type: str
    plain: bytes
    gzipped: bytes
    etag: str


class Pages:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._files = dict(_static_files(files("holecard_client") / "static", "/static"))
        # The page asks for its files under a name that changes with them, so browsers keep them,
        # and a reload in mid-hand costs one request.
        self._edition = hashlib.sha256(
            "".join(sorted(path + file.etag for path, file in self._files.items())).encode()
        ).hexdigest()[:10]
        page = self._files[_PAGE].plain.replace(
            b'"/static/', b'"/static/~%b/' % self._edition.encode()
        )
        self._files[_PAGE] = _file(".html", page)
        self._files["/asyncapi.json"] = _file(".json", json.dumps(asyncapi_document()).encode())

    async def respond(self, request: Request, path: str) -> Response:
        if request.method not in ("GET", "HEAD"):
            response = _response(HTTPStatus.METHOD_NOT_ALLOWED, _TEXT, b"Use GET.\n")
            response.headers["Allow"] = "GET, HEAD"
            return response
        response = await self._route(request, path)
        if request.method == "HEAD":
            response.body = b""
        return response

    async def _route(self, request: Request, path: str) -> Response:
        if path == "/healthz":
            if await self._node.is_healthy():
                return _response(HTTPStatus.OK, _TEXT, b"ok\n")
            return _response(HTTPStatus.SERVICE_UNAVAILABLE, _TEXT, b"The store is away.\n")
        if path == "/metrics":
            figures = generate_latest(self._node.services.metrics.registry)
            return _response(HTTPStatus.OK, CONTENT_TYPE_LATEST, figures)
        if path == "/" or path.startswith("/t/"):
            path = _PAGE
        # During an upgrade, a page from one node may ask another for a different edition.
        edition = _EDITION.match(path)
        if file := self._files.get(f"/static/{path[edition.end() :]}" if edition else path):
            response = _serve(request, file)
            if edition and edition[1] == self._edition:
                del response.headers["Cache-Control"], response.headers["ETag"]
                response.headers["Cache-Control"] = "max-age=31536000, immutable"
            return response
        return _response(HTTPStatus.NOT_FOUND, _TEXT, b"There is no such page. The game is at /\n")


def _serve(request: Request, file: _File) -> Response:
    if any(file.etag in tags for tags in request.headers.get_all("If-None-Match")):
        response = _response(HTTPStatus.NOT_MODIFIED, file.content_type, b"")
        del response.headers["Content-Length"]
    elif any(map(_TAKES_GZIP.search, request.headers.get_all("Accept-Encoding"))):
        response = _response(HTTPStatus.OK, file.content_type, file.gzipped)
        response.headers["Content-Encoding"] = "gzip"
    else:
        response = _response(HTTPStatus.OK, file.content_type, file.plain)
    if file.content_type in _DOCUMENTS:
        # Older Safari does not count a page's own WebSocket as 'self'.
        host = host_of(request.headers)
        sockets = f" ws://{host} wss://{host}" if host and "[" not in host else ""
        response.headers["Content-Security-Policy"] = _POLICY.format(sockets=sockets)
        # A room's address is its invitation.
        response.headers["Referrer-Policy"] = "no-referrer"
    response.headers["ETag"] = f"W/{file.etag}"
    response.headers["Vary"] = "Accept-Encoding"
    return response


def _response(status: HTTPStatus, content_type: str, body: bytes) -> Response:
    headers = Headers(
        {
            "Content-Type": content_type,
            "Content-Length": str(len(body)),
            "Cache-Control": "no-cache",
            "X-Content-Type-Options": "nosniff",
        }
    )
    return Response(status.value, status.phrase, headers, body)


def _static_files(folder: Traversable, route: str) -> Iterator[tuple[str, _File]]:
    for entry in folder.iterdir():
        suffix = PurePosixPath(entry.name).suffix
        if entry.is_dir():
            yield from _static_files(entry, f"{route}/{entry.name}")
        elif suffix in _TYPES:
            content = entry.read_bytes()
            if suffix in (".js", ".css"):
                content = without_block_comments(content)
            yield f"{route}/{entry.name}", _file(suffix, content)


def without_block_comments(code: bytes) -> bytes:
    """Phones need not fetch the JSDoc types. Lines keep their numbers, for stack traces."""
    return _COMMENT_LINES.sub(lambda comment: b"\n" * comment[0].count(b"\n"), code)


def _file(suffix: str, content: bytes) -> _File:
    etag = f'"{hashlib.sha256(content).hexdigest()[:20]}"'
    return _File(_TYPES[suffix], content, gzip.compress(content, mtime=0), etag)
