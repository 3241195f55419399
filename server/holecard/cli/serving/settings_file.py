"""Reading the file that `--config` names. No error quotes a value: the store's URL is a secret."""

import difflib
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from holecard.cli.serving.site_settings import KIND_KEYS, SiteSettings
from holecard.node.refused_words import entry_of

_SQLITE = "sqlite:///"


class BadFile(Exception):
    """The message starts with the key, where one is at fault."""


def read_settings_file(path: Path, known: Collection[str]) -> dict[str, Any]:
    """Paths in it count from its own folder, so every command finds the same files."""
    try:
        values = tomllib.loads(_read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise BadFile(f"it is not valid TOML. {error}") from None
    site, folder = _table(values, "site"), path.absolute().parent
    _check_keys("", values, known, {"under [site]": SiteSettings.model_fields})
    above = {"above the first [heading]": known}
    _check_keys("site.", site, SiteSettings.model_fields, above)
    for key in (house := _table(values, "house")):
        _check_keys(f"house.{key}.", _table(house, key), KIND_KEYS, above)

    if isinstance(store := values.get("store"), str) and store.startswith(_SQLITE):
        file = store.removeprefix(_SQLITE)
        if file and not file.startswith(("~", ":")):
            values["store"] = f"{_SQLITE}{folder / file}"
    more, words = site.get("refused_words_file"), site.get("refused_words", [])
    if isinstance(more, str) and isinstance(words, list):
        site["refused_words"] = words + _read_words(folder / more)
    return values


def _read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise BadFile(f"it cannot be read: {error.strerror}") from None
    except ValueError:
        raise BadFile("it is not UTF-8 text. Save it as UTF-8") from None


def _read_words(path: Path) -> list[str]:
    try:
        lines = [line.strip() for line in _read_text(path).splitlines()]
        words = [line for line in lines if line and not line.startswith("#")]
        for word in words:
            entry_of(word)
    except (BadFile, ValueError) as error:
        raise BadFile(f"site.refused_words_file: {path}: {error}") from None
    return words


def _table(values: dict[str, Any], key: str) -> dict[str, Any]:
    """Empty for anything else, which validation then refuses."""
    return table if isinstance(table := values.get(key), dict) else {}


def _check_keys(
    prefix: str,
    table: dict[str, Any],
    known: Collection[str],
    elsewhere: dict[str, Collection[str]],
) -> None:
    for key in (key for key in table if key not in known):
        hints = [
            *(f". It belongs {place}" for place, keys in elsewhere.items() if key in keys),
            *(f". The nearest is {near}" for near in difflib.get_close_matches(key.lower(), known)),
            f". There are {', '.join(known)}",
        ]
        raise BadFile(f"{prefix}{key}: there is no such setting{hints[0]}")
