"""Each store's raw contents as text. What expires is kept with the life that it had left."""

import base64
import contextlib
import json
import sqlite3
import time


def dump_sqlite(path):
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.execute("DELETE FROM documents WHERE expires_at <= ?", [_now()])
        database.execute("UPDATE documents SET expires_at = expires_at - ?", [_now()])
        marks = [
            f"PRAGMA {name} = {database.execute(f'PRAGMA {name}').fetchone()[0]};"
            for name in ("application_id", "user_version")
        ]
        return "\n".join([*marks, *database.iterdump(), ""])


def load_sqlite(path, dump):
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        database.executescript(dump)
        database.execute("UPDATE documents SET expires_at = expires_at + ?", [_now()])


def dump_redis(redis):
    """One command a line, with values in base 64."""
    commands = []
    for key in sorted(redis.command("KEYS", "*")):
        name, kind = key.decode(), redis.command("TYPE", key)
        if kind == b"string":
            commands.append(["SET", name, _packed(redis.command("GET", key))])
        elif kind == b"hash":
            for field, value in redis.command("HGETALL", key).items():
                commands.append(["HSET", name, field.decode(), _packed(value)])
        else:
            flat = redis.command("ZRANGE", key, 0, -1, "WITHSCORES")
            for member, score in zip(flat[::2], flat[1::2], strict=True):
                commands.append(["ZADD", name, score.decode(), _packed(member)])
        if (life := redis.command("PTTL", key)) > 0:
            commands.append(["PEXPIRE", name, life])
    return "".join(f"{json.dumps(command)}\n" for command in commands)


def load_redis(redis, dump):
    for *words, last in map(json.loads, dump.splitlines()):
        redis.command(*words, base64.b64decode(last) if isinstance(last, str) else last)


def _packed(value):
    return base64.b64encode(value).decode()


def _now():
    return time.time_ns() // 1_000_000
