"""The side bets and their results, as the commands say them."""

from holecard_protocol.side_bets import SideBet, SideResult

SIDE_BETS: dict[SideBet, str] = {"perfect_pairs": "Perfect Pairs", "21+3": "21+3"}
SIDE_RESULTS: dict[SideResult, str] = {
    "perfect": "perfect pair",
    "coloured": "coloured pair",
    "mixed": "mixed pair",
    "suited_trips": "suited three of a kind",
    "straight_flush": "straight flush",
    "trips": "three of a kind",
    "straight": "straight",
    "flush": "flush",
}
