"""The site as its operator has set it up: its name and links, and what it lets people do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from holecard import wire
from holecard.node.refused_words import RefusedWords
from holecard.table.house import USUAL_KINDS, Kind
from holecard_protocol.refusals import Reason

Who: TypeAlias = Literal["anyone", "approved"]


@dataclass(frozen=True)
class Site:
    name: str | None = None
    contact_url: str | None = None
    terms_url: str | None = None
    privacy_url: str | None = None
    hosting: Who = "anyone"
    listing: Who = "anyone"
    chat: bool = True
    refused_words: RefusedWords = field(default_factory=RefusedWords)
    house: Mapping[str, Kind] = field(default_factory=USUAL_KINDS.copy)
    """By key, in the lobby's order."""

    def view(self, approved: bool) -> wire.SiteView:
        return wire.SiteView(
            name=self.name,
            contact_url=self.contact_url,
            terms_url=self.terms_url,
            privacy_url=self.privacy_url,
            chat=self.chat,
            house_tables=bool(self.house),
            may_host=approved or self.hosting == "anyone",
            may_list=approved or self.listing == "anyone",
        )

    def refuses(self, text: str) -> bool:
        return self.refused_words.first_in(text) is not None

    def check_words(self, text: str) -> None:
        if word := self.refused_words.first_in(text):
            raise Reason.REFUSED_WORD(word=word)

    def check_chat(self, text: str) -> None:
        if not self.chat:
            raise Reason.CHAT_OFF()
        self.check_words(text)

    def check_may_host(self, approved: bool) -> None:
        if not self.view(approved).may_host:
            raise Reason.MAY_NOT_HOST()

    def check_may_list(self, approved: bool) -> None:
        if not self.view(approved).may_list:
            raise Reason.MAY_NOT_LIST()
