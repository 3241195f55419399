"""The rule options and the two presets."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from holecard_protocol.base import Input, Output, bad_message, interned, is_left_out
from holecard_protocol.side_bets import SideBet
from holecard_protocol.units import DOLLAR, MAX_STAKE, dollars

Preset: TypeAlias = Literal["online", "casino"]
BlackjackPays: TypeAlias = Literal["3:2", "6:5", "1:1", "2:1"]
DoubleOn: TypeAlias = Literal["any", "9-11", "10-11"]
SplitTens: TypeAlias = Literal["any", "same_rank", "never"]
SurrenderRule: TypeAlias = Literal["none", "late", "early"]
InsuranceRule: TypeAlias = Literal["none", "half", "up_to_half"]
Turns: TypeAlias = Literal["in_order", "at_once"]
HouseKind: TypeAlias = Literal["online", "casino", "party"]

Decks = Annotated[int, Field(ge=1, le=8)]
Penetration = Annotated[float, Field(ge=0, le=0.85)]
MaxHands = Annotated[int, Field(ge=1, le=4)]
SeatsPerPlayer = Annotated[int, Field(ge=1, le=3)]
BetLimit = Annotated[int, Field(ge=DOLLAR, le=MAX_STAKE, multiple_of=DOLLAR)]


class Rules(Output):
    """The rules in force, every option spelled out."""

    preset: Preset
    """The preset that these rules started from."""
    decks: Decks
    penetration: Penetration
    """The share of the shoe dealt before a shuffle; 0 shuffles after every round."""
    dealer_hits_soft_17: bool
    blackjack_pays: BlackjackPays
    peek: bool
    """The dealer checks for blackjack under an ace or a ten."""
    double_on: DoubleOn
    """By the hand's best total."""
    double_after_split: bool
    max_hands: MaxHands
    """For one seat; 1 means no splitting."""
    split_tens: SplitTens
    resplit_aces: bool
    hit_split_aces: bool
    surrender: SurrenderRule
    insurance: InsuranceRule
    min_bet: BetLimit
    max_bet: BetLimit
    side_bets: tuple[SideBet, ...] = ()
    seats_per_player: SeatsPerPlayer = 1
    """A player's seats share one stack."""
    bet_behind: bool = False
    """People without a seat may bet on a seat's hands."""
    turns: Turns = "in_order"
    """With `at_once`, every player has an open decision at the same time."""


_ONLINE = Rules(
    preset="online",
    decks=6,
    penetration=0,
    dealer_hits_soft_17=True,
    blackjack_pays="3:2",
    peek=True,
    double_on="any",
    double_after_split=True,
    max_hands=3,
    split_tens="any",
    resplit_aces=False,
    hit_split_aces=False,
    surrender="late",
    insurance="half",
    min_bet=100,
    max_bet=50_000,
)
_CASINO = _ONLINE.model_copy(
    update={
        "preset": "casino",
        "penetration": 0.75,
        "dealer_hits_soft_17": False,
        "max_hands": 4,
        "split_tens": "never",
        "surrender": "none",
        "insurance": "up_to_half",
    }
)
PRESETS: dict[Preset, Rules] = {"online": _ONLINE, "casino": _CASINO}
_PARTY = _ONLINE.model_copy(
    update={"side_bets": ("perfect_pairs", "21+3"), "seats_per_player": 3, "turns": "at_once"}
)
HOUSE_RULES: dict[HouseKind, Rules] = {"online": _ONLINE, "casino": _CASINO, "party": _PARTY}


class RuleChoice(Input):
    """A preset and changes to it."""

    preset: Preset | None = None
    """Left out: `online`, or in `change_table` the table's own rules."""
    decks: Decks | None = None
    penetration: Penetration | None = None
    dealer_hits_soft_17: bool | None = None
    blackjack_pays: BlackjackPays | None = None
    peek: bool | None = None
    double_on: DoubleOn | None = None
    double_after_split: bool | None = None
    max_hands: MaxHands | None = None
    split_tens: SplitTens | None = None
    resplit_aces: bool | None = None
    hit_split_aces: bool | None = None
    surrender: SurrenderRule | None = None
    insurance: InsuranceRule | None = None
    min_bet: BetLimit | None = None
    max_bet: BetLimit | None = None
    side_bets: Annotated[list[SideBet], Field(strict=False, max_length=8)] | None = Field(
        default=None, exclude_if=is_left_out
    )
    seats_per_player: SeatsPerPlayer | None = Field(default=None, exclude_if=is_left_out)
    bet_behind: bool | None = Field(default=None, exclude_if=is_left_out)
    turns: Turns | None = Field(default=None, exclude_if=is_left_out)

    def resolve(self, current: Rules = _ONLINE) -> Rules:
        """The full rules. Raises `Refusal` where the options contradict each other."""
        base = PRESETS[self.preset] if self.preset else current
        changes = self.model_dump(exclude_none=True)
        if self.side_bets is not None:
            changes["side_bets"] = tuple(dict.fromkeys(self.side_bets))
        rules = base.model_copy(update=changes)
        if rules.surrender == "late" and not rules.peek:
            raise bad_message(
                'rules.surrender: "late" surrender comes after the dealer\'s peek, and these rules '
                'have no peek. Choose "early" or "none".'
            )
        if rules.min_bet > rules.max_bet:
            raise bad_message(
                f"rules.min_bet: the minimum bet ({dollars(rules.min_bet)}) is above the maximum "
                f"({dollars(rules.max_bet)})."
            )
        return interned(rules)
