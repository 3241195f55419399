"""Finds an operator's refused words in what people type, in one pass however long the list is."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

ANY_LETTERS = "*"
"""At either end of an entry, it lets the word go on."""

_SEAM = "\0"
"""Where a word may end or go on, as in BadWord, bad99 and b a d."""
_LONGEST_SIGN = 3
_ACCENTS = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]")
# Unicode counts these as letters or marks, but they draw nothing.
_BLANKS = re.compile("[\u115f\u1160\u17b4\u17b5\u3164\uffa0\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Unicode does not take these apart into a letter and an accent.
_STROKES = str.maketrans("øłđħŧ\u0131", "oldhti")
_WITHOUT_SPACES = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
# An apostrophe parts words as a space does, or "he'll" would be "hell".
_SPACES = re.compile(r"[\s'\u2019]+")
_BETWEEN_LONE_LETTERS = re.compile(r"(?<=(?<![^\W_])[^\W_])[\W_]+(?=[^\W_](?![^\W_]))")
_WORD = re.compile(r"[^\W\d_]+")


class RefusedWords:
    def __init__(self, refused: Iterable[str] = (), allowed: Iterable[str] = ()) -> None:
        """`allowed` words pass as they are spelt, in any case, whatever they hold or resemble."""
        self._entries = frozenset(map(entry_of, refused))
        self._prefixes = frozenset(e[:n] for e in self._entries for n in range(1, len(e) + 1))
        self._allowed = frozenset(_visible(word).casefold() for word in allowed)

    def first_in(self, text: str) -> str | None:
        """The word as the list has it, in lower case and without accents."""
        if not self._entries:
            return None
        text = _WORD.sub(
            lambda w: " " if w[0].casefold() in self._allowed else w[0], _visible(text)
        )
        entries, prefixes = self._entries, self._prefixes
        begun: set[str] = set()
        is_in_word = False
        for char in f"{_folded(_with_seams(_without_accents(text)))} ":
            is_letter = _is_letter(char)
            if not (is_letter and is_in_word) and (found := begun & entries):
                return min(found).strip(ANY_LETTERS)
            starts = [ANY_LETTERS] if is_letter and is_in_word else [ANY_LETTERS, ""]
            # A phrase may be typed without its spaces.
            longer = {s + gap + char for s in (*begun, *starts) for gap in ("", " ")} & prefixes
            if found := {each + ANY_LETTERS for each in longer} & entries:
                return min(found).strip(ANY_LETTERS)
            if not is_letter:
                longer |= {each for each in begun if char != " " or each.endswith(" ")}
            begun, is_in_word = longer, is_letter
        return None


def entry_of(word: str) -> str:
    """Raises `ValueError` for one that would match nothing, or everything."""
    entry = _folded(_without_accents(_visible(word)).replace("-", " ")).strip()
    if not entry.strip(f"{ANY_LETTERS} "):
        raise ValueError(f"{word!r} has no word in it")
    return entry


def _visible(text: str) -> str:
    return unicodedata.normalize("NFC", "".join(map(_plain, text)))


@lru_cache(maxsize=4096)
def _plain(char: str) -> str:
    if unicodedata.category(char) == "Cf" or _BLANKS.match(char):
        return ""
    # A few signs stand for a whole phrase, and a line of those would take ten times as long.
    return spelt if len(spelt := unicodedata.normalize("NFKC", char)) <= _LONGEST_SIGN else char


def _without_accents(text: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))


def _folded(text: str) -> str:
    return _SPACES.sub(" ", text.casefold().translate(_STROKES))


def _with_seams(text: str) -> str:
    text = _BETWEEN_LONE_LETTERS.sub(lambda gap: _SPACES.sub(_SEAM, gap[0]), text)
    return "".join(
        _SEAM + char if _is_seam(before, char) else char
        for before, char in zip(f" {text}", text, strict=False)
    )


def _is_seam(before: str, char: str) -> bool:
    return (
        (before.islower() and char.isupper())
        or before.isdigit() != char.isdigit()
        or _WITHOUT_SPACES.search(before + char) is not None
    )


@lru_cache(maxsize=4096)
def _is_letter(char: str) -> bool:
    return unicodedata.category(char)[0] in "LMN"
