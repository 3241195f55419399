"""The shuffle as docs/shuffle.md words it, sharing no code with the product."""

import hashlib
import hmac


def full_shoe(decks):
    return [rank + suit for rank in "A23456789TJQK" for suit in "SHDC" for _ in range(decks)]


def cards_of_round(decks, seed, entropy, offset, count):
    left = full_shoe(decks)
    this_round = []
    for n in range(offset + count):
        if not left:
            left = full_shoe(decks)
            for card in this_round:
                if card in left:
                    left.remove(card)
            if not left:
                left = full_shoe(decks)
        mac = hmac.new(seed, entropy + n.to_bytes(4, "big"), hashlib.sha256)
        card = left.pop(int(mac.hexdigest(), 16) % len(left))
        if n >= offset:
            this_round.append(card)
    return this_round
