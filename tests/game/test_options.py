"""Each rule option, as a played hand. Cards are in dealing order: seat, upcard, seat, hole."""

import json
import re
from pathlib import Path

import pytest

from holecard.game.dealer import Dealer, Stake
from holecard.game.legality import Answer, offer_for
from holecard_protocol.errors import Refusal
from tests.support.dealing import act, listed, open_actions, rules_with


def begin(cards, actions, stack, options, answer=None):
    rules = rules_with(**options)
    dealer = Dealer(rules, listed(cards.split()))
    dealer.deal([Stake(0, 1000, stack)])
    if answer is not None:
        dealer.answer(0, answer)
    for action in actions.split():
        act(dealer, action)
    return rules, dealer


def choices(cards, actions="", stack=9000, **options):
    rules, dealer = begin(cards, actions, stack, options)
    return " ".join(open_actions(rules, dealer.round)) if dealer.round.stage == "turns" else None


def offer(cards, stack=9000, **options):
    rules, dealer = begin(cards, "", stack, options)
    round = dealer.round
    if round.stage != "offers":
        return None
    made = offer_for(rules, round, round.boxes[0])
    return made.insurance_min, made.insurance_max, made.even_money, made.surrender


def result(cards, actions="", answer=None, **options):
    """The outcomes and the net of a round that uses exactly these cards."""
    _, dealer = begin(cards, actions, 9000, options, answer)
    assert dealer.round.stage == "dealer"
    dealer.finish()
    assert dealer.round.cards == tuple(cards.split())
    box = dealer.round.boxes[0]
    return " ".join(hand.outcome for hand in box.hands), box.net


@pytest.mark.parametrize(
    ("pays", "net"), [("3:2", 1500), ("6:5", 1200), ("1:1", 1000), ("2:1", 2000)]
)
def test_blackjack_pays(pays, net):
    assert result("AS 9H KD 5C", blackjack_pays=pays) == ("blackjack", net)


def test_the_option_decides_a_soft_17_of_three_cards():
    assert result("TS 2H 8D AC 4S", "stand", dealer_hits_soft_17=False) == ("win", 1000)
    assert result("TS 2H 8D AC 4S 2D", "stand", dealer_hits_soft_17=True) == ("lose", -1000)


def test_the_dealer_stands_on_soft_18():
    assert result("TS 7H 8D AC", "stand", dealer_hits_soft_17=True) == ("push", 0)


@pytest.mark.parametrize(
    ("double_on", "totals"),
    [("any", {8, 9, 10, 11, 12}), ("9-11", {9, 10, 11}), ("10-11", {10, 11})],
)
def test_double_on(double_on, totals):
    hands = {3 + n: f"3S 6H {n}D TC" for n in range(5, 10)}
    assert {n for n in hands if "double" in choices(hands[n], double_on=double_on)} == totals


def test_a_soft_20_is_no_ten_to_double_on():
    assert choices("AS 6H 9D TC", double_on="10-11") == "hit stand surrender"


def test_double_after_split():
    assert choices("8S 6H 8D TC 3S", "split", double_after_split=True) == "hit stand double"
    assert choices("8S 6H 8D TC 3S", "split", double_after_split=False) == "hit stand"


@pytest.mark.parametrize("max_hands", [1, 2, 3, 4])
def test_max_hands(max_hands):
    def may_split_after(splits):
        return "split" in choices("8S 6H 8D TC 8H 8C 8S", "split " * splits, max_hands=max_hands)

    assert [may_split_after(n) for n in range(max_hands)] == [True] * (max_hands - 1) + [False]


@pytest.mark.parametrize(
    ("split_tens", "kings", "king_and_ten"),
    [("any", True, True), ("same_rank", True, False), ("never", False, False)],
)
def test_split_tens(split_tens, kings, king_and_ten):
    assert ("split" in choices("KS 6H KD TC", split_tens=split_tens)) is kings
    assert ("split" in choices("KS 6H TD TC", split_tens=split_tens)) is king_and_ten
    assert "split" in choices("9S 6H 9D TC", split_tens=split_tens)


@pytest.mark.parametrize(
    ("resplit", "hit", "expected"),
    [
        (False, False, None),
        (True, False, "stand split"),
        (False, True, "hit stand double"),
        (True, True, "hit stand double split"),
    ],
)
def test_a_split_ace_that_draws_an_ace(resplit, hit, expected):
    cards = "AS 6H AD TC AH 5S"
    assert choices(cards, "split", resplit_aces=resplit, hit_split_aces=hit) == expected


def test_split_aces_that_cannot_split_again_are_not_asked():
    cards = "AS 6H AD TC AH 5S"
    assert choices(cards, "split", resplit_aces=True, stack=2999) is None
    assert choices(cards, "split", resplit_aces=True, max_hands=2) is None


def test_a_split_eight_that_draws_an_ace_is_no_split_ace():
    assert choices("8S 6H 8D TC AH", "split") == "hit stand double"


def test_a_split_ten_with_an_ace_is_no_blackjack():
    assert result("TS 9H TD TC AH AS", "split") == ("win win", 2000)


def test_doubling_and_splitting_need_the_whole_wager():
    assert choices("8S 6H 8D TC", stack=2000) == "hit stand double split surrender"
    assert choices("8S 6H 8D TC", stack=1999) == "hit stand surrender"


@pytest.mark.parametrize(
    ("insurance", "stack", "expected"),
    [
        ("half", 1500, (500, 500, False, False)),
        ("half", 1499, None),
        ("up_to_half", 9000, (1, 500, False, False)),
        ("up_to_half", 1200, (1, 200, False, False)),
        ("up_to_half", 1000, None),
        ("none", 9000, None),
    ],
)
def test_the_insurance_on_offer(insurance, stack, expected):
    assert offer("TS AH 9D 7C", stack, insurance=insurance) == expected


def test_even_money_needs_3_to_2_and_insurance():
    assert offer("AS AH KD 7C") == (500, 500, True, False)
    assert offer("AS AH KD 7C", stack=1000) == (0, 0, True, False)
    assert offer("AS AH KD 7C", blackjack_pays="6:5") == (500, 500, False, False)
    assert offer("AS AH KD 7C", insurance="none") is None


def test_a_seat_may_not_take_both_insurance_and_even_money():
    with pytest.raises(Refusal, match="not both"):
        result("AS AH KD 7C", answer=Answer(insurance=500, even_money=True))


def test_early_surrender_is_offered_only_before_a_peek_and_not_to_a_blackjack():
    assert offer("TS KH 6D 7C", surrender="early") == (0, 0, False, True)
    assert offer("TS AH 6D 7C", surrender="early") == (500, 500, False, True)
    assert offer("TS 9H 6D 7C", surrender="early") is None
    assert offer("AS KH KD 7C", surrender="early") is None
    assert offer("TS KH 6D 7C", surrender="early", peek=False) is None
    assert offer("TS KH 6D 7C", surrender="late") is None


def test_a_seat_may_insure_and_surrender():
    both = Answer(insurance=500, surrender=True)
    assert result("TS AH 6D KC", answer=both, surrender="early") == ("surrender", 500)
    assert result("TS AH 6D 5C", answer=both, surrender="early") == ("surrender", -1000)


def test_a_seat_that_declines_may_surrender_in_its_turn():
    assert result("TS KH 6D 5C", "surrender", Answer(), surrender="early") == ("surrender", -500)


NO_PEEK = {"peek": False, "surrender": "early"}


def test_without_a_peek_a_blackjack_takes_doubles_and_splits():
    assert result("8S KH 8D AC 3S TS 9D", "split double stand", **NO_PEEK) == ("lose lose", -3000)


def test_without_a_peek_a_surrender_keeps_its_half():
    assert result("TS KH 6D AC", "surrender", **NO_PEEK) == ("surrender", -500)


def test_without_a_peek_insurance_pays_even_after_a_bust():
    assert result("TS AH 6D KC 9S", "hit", Answer(insurance=500), **NO_PEEK) == ("bust", 0)


def test_without_a_peek_the_dealer_does_not_draw_against_a_lone_blackjack():
    assert result("AS KH KD 2C", **NO_PEEK) == ("blackjack", 1500)
    assert result("AS KH KD AC", **NO_PEEK) == ("push", 0)


def test_a_dealers_drawn_21_does_not_pay_insurance():
    assert result("TS AH 9D 5C 5S", "stand", Answer(insurance=500), **NO_PEEK) == ("lose", -1500)


@pytest.mark.parametrize(
    ("bet", "allowed"), [(400, False), (500, True), (2000, True), (2100, False)]
)
def test_the_table_limits(bet, allowed):
    dealer = Dealer(rules_with(min_bet=500, max_bet=2000), listed(["TS", "9H", "9D", "9C"]))
    if allowed:
        dealer.deal([Stake(0, bet, 9000)])
        assert dealer.round.stacks[0] == 9000 - bet
    else:
        with pytest.raises(Refusal, match=r"from \$5 to \$20"):
            dealer.deal([Stake(0, bet, 9000)])


def test_the_docs_list_every_option_of_both_presets():
    page = (Path(__file__).parents[2] / "docs/rules.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \|.*\| `(.+)` \| `(.+)` \|$", page, re.M)
    for column, preset in enumerate(("online", "casino"), 1):
        listed_options = {row[0]: json.loads(row[column]) for row in rows}
        assert listed_options == rules_with(preset=preset).model_dump(
            mode="json", exclude={"preset"}
        )
