import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest

from holecard.game.shoe import commitment_to, draw_card, is_spent, new_shoe
from tests.support.reference_shoe import cards_of_round, full_shoe

ROOT = Path(__file__).parents[2]
VECTORS = json.loads((ROOT / "tests/data/shuffle_vectors.json").read_text())
SEED = bytes(range(32))


def after(shoe, count):
    for _ in range(count):
        _, shoe = draw_card(shoe, ())
    return shoe


def deal_round(decks, seed, entropy, offset, count):
    shoe, dealt = after(new_shoe(decks, seed, entropy), offset), []
    for _ in range(count):
        card, shoe = draw_card(shoe, dealt)
        dealt.append(card)
    return dealt


@pytest.mark.parametrize("deal", [deal_round, cards_of_round])
@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["name"])
def test_vector(vector, deal):
    seed, entropy = bytes.fromhex(vector["seed"]), bytes.fromhex(vector["entropy"])
    cards = deal(vector["decks"], seed, entropy, vector["offset"], len(vector["cards"]))
    assert cards == vector["cards"]
    assert commitment_to(seed) == vector["commitment"]


def test_the_vectors_in_the_docs_are_right():
    page = (ROOT / "docs/shuffle.md").read_text(encoding="utf-8")
    seed = bytes.fromhex(re.search(r"^seed +(\w+)$", page, re.M)[1])
    entropy = bytes.fromhex(re.search(r"^entropy +(\w+)$", page, re.M)[1])
    assert re.search(r"^commitment +(\w+)$", page, re.M)[1] == commitment_to(seed)
    rows = re.findall(r"^\| (\d) \| (none|as above) \| (\d+) \| `([\w ]+)`", page, re.M)
    assert len(rows) == 4
    for decks, used, offset, cards in rows:
        given = b"" if used == "none" else entropy
        assert deal_round(int(decks), seed, given, int(offset), len(cards.split())) == cards.split()


def test_the_shoe_deals_what_an_independent_implementation_does():
    rng = random.Random(1)
    for _ in range(150):
        decks = rng.choice([1, 1, 1, 2, 2, 3, 4, 5, 6, 7, 8])
        seed, entropy = rng.randbytes(32), rng.randbytes(16 * rng.randrange(8))
        case = (decks, seed, entropy, rng.randrange(52 * decks), rng.randrange(4, 130))
        assert deal_round(*case) == cards_of_round(*case)


@pytest.mark.parametrize("decks", range(1, 9))
def test_a_shoe_holds_each_card_once_for_each_deck(decks):
    assert Counter(deal_round(decks, SEED, b"", 0, 52 * decks)) == Counter(full_shoe(decks))


def test_a_dry_shoe_deals_no_card_that_lies_on_the_felt():
    assert len(set(deal_round(1, SEED, b"", 44, 52))) == 52


def test_one_bit_of_entropy_changes_the_cards():
    assert deal_round(6, SEED, bytes(16), 0, 8) != deal_round(6, SEED, bytes(15) + b"\1", 0, 8)


@pytest.mark.parametrize(
    ("decks", "penetration", "first_spent"),
    [(6, 0.75, 234), (1, 0.85, 45), (5, 0.55, 143), (5, 0.35, 91), (8, 0.85, 354)],
)
def test_a_shoe_is_spent_once_its_share_is_dealt(decks, penetration, first_spent):
    shoe = after(new_shoe(decks, SEED), first_spent - 1)
    assert not is_spent(shoe, penetration)
    assert is_spent(after(shoe, 1), penetration)


def test_penetration_zero_shuffles_after_every_round():
    assert is_spent(after(new_shoe(8, SEED), 4), 0)


def test_a_shoe_that_ran_dry_is_spent_though_it_was_refilled():
    assert is_spent(after(new_shoe(1, SEED), 53), 0.85)


def test_a_printed_shoe_does_not_show_its_seed():
    assert "secret" not in repr(new_shoe(6, b"secret".ljust(32)))
