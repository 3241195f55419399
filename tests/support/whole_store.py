"""Every key and value in a store, read past the server."""

import sqlite3
from contextlib import closing

import redis


def keys_holding(url, text):
    return sorted({key for key, value in everything(url) if text.encode() in key.encode() + value})


def everything(url):
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as database:
            return database.execute(
                "SELECT key, value FROM documents UNION ALL SELECT log, value FROM logs"
                " UNION ALL SELECT key, CAST(member AS BLOB) FROM indexes"
            ).fetchall()
    with redis.Redis.from_url(url) as client:
        keys = client.scan_iter(count=1000)
        return [(key.decode(), value) for key in keys for value in _values_of(client, key)]


def _values_of(client, key):
    return client.zrange(key, 0, -1) if client.type(key) == b"zset" else [client.get(key) or b""]
