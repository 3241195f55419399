"""The routes for GET. Files are served from a fixed map in memory."""

import gzip
import hashlib
import html
import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath
from typing import NamedTuple

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from holecard.node.node import Node
from holecard.web.http import Request, Response
from holecard.web.peers import host_of
from holecard_protocol.asyncapi import asyncapi_document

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
_OUR_NAME = re.compile('(?<=[>"])Holecard(?=[<"])')
_TAKES_GZIP = re.compile(r"\bgzip\b(?! *; *q=0(\.0*)? *(,|$))", re.IGNORECASE)
_POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self'{sockets}; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors {framers}"
)


class _File(NamedTuple):
    content_type: str
    plain: bytes
    gzipped: bytes
    etag: str


class Pages:
    def __init__(self, node: Node, root: str, framing_origins: Sequence[str]) -> None:
        self._node = node
        self._root = root
        self._framers = " ".join(framing_origins) or "'none'"
        self._files = dict(_static_files(files("holecard_client") / "static", "/static"))
        # The page asks for its files under a name that changes with them, so browsers keep them,
        # and a reload in mid-hand costs one request.
        self._edition = hashlib.sha256(
            "".join(sorted(path + file.etag for path, file in self._files.items())).encode()
        ).hexdigest()[:10]
        self._prefix = f"/static/~{self._edition}/"
        page = self._files[_PAGE].plain.decode().replace('"/static/', f'"{root}{self._prefix}')
        if name := node.services.site.name:
            # Here and not only by script, for the previews of links in chat apps.
            page = _OUR_NAME.sub(lambda _: html.escape(name), page)
        self._files[_PAGE] = _file(".html", page.encode())
        self._files["/asyncapi.json"] = _protocol_description(root)

    async def respond(self, request: Request) -> Response:
        path = request.path
        if path == "/healthz":
            is_healthy = await self._node.health.check_store()
            return Response(200, b"ok\n") if is_healthy else Response(503, b"The store is away.\n")
        if path == "/metrics":
            figures = generate_latest(self._node.services.metrics.registry)
            return Response(200, figures, CONTENT_TYPE_LATEST)
        if f"{path}/".startswith(f"{self._root}/"):
            path = path.removeprefix(self._root)
            if path == "/edition":
                return Response(200, self._edition.encode(), headers={"Cache-Control": "no-store"})
            if path in ("", "/") or path.startswith("/t/"):
                path = _PAGE
            # Another edition's files are not found, so that a tab never mixes two releases.
            if file := self._files.get(path.replace(self._prefix, "/static/", 1)):
                return self._serve(request, file, is_immutable=path.startswith(self._prefix))
        return Response(404, f"There is no such page. The game is at {self._root}/\n".encode())

    def _serve(self, request: Request, file: _File, *, is_immutable: bool) -> Response:
        headers = {"ETag": f"W/{file.etag}", "Vary": "Accept-Encoding"}
        if is_immutable:
            headers["Cache-Control"] = "max-age=31536000, immutable"
        if file.content_type in _DOCUMENTS:
            # Older Safari does not count a page's own WebSocket as 'self'.
            host = host_of(request.headers)
            sockets = f" ws://{host} wss://{host}" if host and "[" not in host else ""
            headers["Content-Security-Policy"] = _POLICY.format(
                sockets=sockets, framers=self._framers
            )
            # A room's address is its invitation.
            headers["Referrer-Policy"] = "no-referrer"
        if any(file.etag in tags for tags in request.headers.get_all("If-None-Match")):
            return Response(304, headers=headers)
        if any(map(_TAKES_GZIP.search, request.headers.get_all("Accept-Encoding"))):
            headers["Content-Encoding"] = "gzip"
            return Response(200, file.gzipped, file.content_type, headers)
        return Response(200, file.plain, file.content_type, headers)


def _static_files(folder: Traversable, route: str) -> Iterator[tuple[str, _File]]:
    for entry in folder.iterdir():
        suffix = PurePosixPath(entry.name).suffix
        if entry.is_dir():
            yield from _static_files(entry, f"{route}/{entry.name}")
        elif suffix in _TYPES:
            yield f"{route}/{entry.name}", _file(suffix, entry.read_bytes())


@cache
def _protocol_description(root: str) -> _File:
    description = asyncapi_document()
    description["channels"]["ws"]["address"] = f"{root}/ws"
    return _file(".json", json.dumps(description).encode())


@cache
def _file(suffix: str, content: bytes) -> _File:
    etag = f'"{hashlib.sha256(content).hexdigest()[:20]}"'
    return _File(_TYPES[suffix], content, gzip.compress(content, mtime=0), etag)
