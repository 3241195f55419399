"""The settings that only a file can give: `[site]`, and a `[house.KIND]` for each kind of table."""

import re
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from holecard.node.refused_words import RefusedWords, entry_of
from holecard.node.site import Site, Who
from holecard.table.house import HOUSE_SETTINGS, MAX_KINDS, USUAL_KINDS, Kind
from holecard_protocol.errors import Refusal
from holecard_protocol.rules import HOUSE_RULES, HouseKind, RuleChoice, Rules
from holecard_protocol.settings import Settings, SettingsChoice
from holecard_protocol.text import PlayerName, TableName
from holecard_protocol.units import DOLLAR, MAX_STAKE

_KIND = re.compile("[a-z]{2,16}")
_LIMITS = ("min_bet", "max_bet")
# A backer's chips are a room's own. A bankroll is lent only to a seat.
_NOT_AT_THE_HOUSE = {"preset", "bet_behind"}

_Dollars = Annotated[int, Field(ge=1, le=MAX_STAKE // DOLLAR)]


def _link(url: str) -> str:
    parts = urlsplit(url := url.strip())
    is_whole = parts.path if parts.scheme == "mailto" else parts.hostname
    if parts.scheme not in ("https", "http", "mailto") or not is_whole or not url.isprintable():
        raise ValueError("give a whole address that starts with https://, http:// or mailto:")
    return url


def _word(word: str) -> str:
    entry_of(word)
    return word


_Link = Annotated[str, Field(max_length=500), AfterValidator(_link)]


class SiteSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: TableName | None = None
    contact_url: _Link | None = None
    terms_url: _Link | None = None
    privacy_url: _Link | None = None
    hosting: Who = "anyone"
    listing: Who = "anyone"
    chat: bool = True
    refused_words: list[Annotated[str, AfterValidator(_word)]] = []
    refused_words_file: str | None = None
    """Reading the settings file adds its lines to `refused_words`."""
    allowed_words: list[str] = []

    def resolve(self, house: dict[str, Kind]) -> Site:
        plain = self.model_dump(exclude={"refused_words", "refused_words_file", "allowed_words"})
        words = RefusedWords(self.refused_words, self.allowed_words)
        return Site(**plain, refused_words=words, house=house)


class KindSettings(RuleChoice):
    """A room's rules and pace, under the same names. Only the limits differ: they are dollars."""

    name: PlayerName | None = None
    like: HouseKind = "online"
    min_bet: _Dollars | None = None
    max_bet: _Dollars | None = None
    seats: int | None = None
    bet_seconds: int | None = None
    turn_seconds: int | None = None
    pause_seconds: int | None = None
    coach: bool | None = None

    @property
    def rules(self) -> Rules:
        limits = {name: bet * DOLLAR for name in _LIMITS if (bet := getattr(self, name))}
        choice = self.model_dump(include=set(RuleChoice.model_fields)) | limits
        return RuleChoice(**choice).resolve(HOUSE_RULES[self.like])

    @property
    def settings(self) -> Settings:
        choice = self.model_dump(include=set(SettingsChoice.model_fields))
        return SettingsChoice(**choice).resolve(HOUSE_SETTINGS)

    def kind(self, key: str, rank: int) -> Kind:
        return Kind(key, self.name or key.title(), rank, self.rules, self.settings)

    @model_validator(mode="after")
    def _check_playable(self) -> Self:
        try:
            least = self.rules.min_bet
        except Refusal as refusal:
            raise ValueError(refusal.message.removeprefix("rules.").removesuffix(".")) from None
        if least > (bankroll := self.settings.starting_stack):
            raise ValueError(f"min_bet: it is above a new player's bankroll, {bankroll // DOLLAR}")
        return self


KIND_KEYS = sorted(KindSettings.model_fields.keys() - _NOT_AT_THE_HOUSE)


def name_the_kinds(house: Any) -> Any:
    """`[house.casino]` is like Casino, unless it says otherwise."""
    if not isinstance(house, dict):
        return house
    if len(house) > MAX_KINDS:
        raise ValueError(f"give at most {MAX_KINDS} kinds of table")
    for key in house:
        if not _KIND.fullmatch(key):
            raise ValueError(f"{key!a} goes into tables' codes, so make it 2 to 16 letters, a to z")
    return {
        key: {"like": key} | kind if key in HOUSE_RULES and isinstance(kind, dict) else kind
        for key, kind in house.items()
    }


def kinds_of(house: dict[str, KindSettings] | None) -> dict[str, Kind]:
    if house is None:
        return USUAL_KINDS
    return {key: each.kind(key, rank) for rank, (key, each) in enumerate(house.items())}
