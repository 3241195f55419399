from tests.table.room import Room, refused


def test_a_double_click_draws_one_card():
    room = Room("ann")
    room.deal("2S 9H 3D 9C 4S", "ann")
    turn = room.view.turn.turn
    room.do("ann", "act", turn=turn, action="hit")
    with refused("stale"):
        room.do("ann", "act", turn=turn, action="hit")


def test_a_move_meant_for_one_hand_is_never_applied_to_a_later_one():
    room = Room("ann", pause_seconds=0)
    room.deal("5S 9H 6D 9C", "ann")
    turn = room.view.turn.turn
    room.wait()
    room.deal("5S 9H 6D 9C", "ann")
    with refused("stale"):
        room.do("ann", "act", turn=turn, action="double")


def test_only_the_seat_to_act_may_act():
    room = Room("ann", "bob")
    room.deal("TS TH 9H 9D 9C 9S", "ann", "bob")
    with refused("not_your_turn"):
        room.act("bob", "stand")


def test_acting_while_offers_are_open_names_the_decision_that_waits():
    room = Room("ann")
    room.deal("TS AH 9D 7C", "ann")
    with refused("illegal_action", "offer of insurance"):
        room.do("ann", "act", turn=1, action="stand")


def test_acting_before_the_deal_says_that_no_hand_is_to_act():
    room = Room("ann")
    with refused("illegal_action", "between rounds"):
        room.act("ann", "hit")


def test_an_answer_is_for_this_round_and_from_a_seat_that_was_dealt_in():
    room = Room("ann")
    room.deal("TS AH 9D 7C", "ann")
    with refused("stale", "That round is over"):
        room.do("ann", "answer_offer", round=room.view.round - 1, insurance=500)
    room.do("bob", "sit")
    with refused("illegal_action", "You have no offer"):
        room.answer("bob", insurance=500)


def test_offers_are_answered_in_any_order_under_one_clock():
    room = Room("ann", "bob")
    room.deal("TS TH AH 9D 9C 7C", "ann", "bob")
    deadline = room.view.deadline
    room.answer("bob", insurance=500)
    assert ([offer.seat for offer in room.view.offers], room.view.deadline) == ([0], deadline)
    with refused("stale"):
        room.answer("bob")
    room.answer("ann")
    assert (room.seat("bob").insurance, room.seat("bob").insurance_net) == (0, -500)
    assert room.view.turn.seat == 0


def test_an_answer_with_one_good_and_one_bad_part_changes_nothing():
    room = Room("ann", rules={"surrender": "early"})
    room.deal("TS AH 6D 7C", "ann")
    with refused("invalid_bet"):
        room.answer("ann", surrender=True, insurance=200)
    assert room.answer("ann", surrender=True, insurance=500)[:2] == [
        "offer_answered",
        "hand_settled",
    ]


def test_a_seat_too_short_for_insurance_is_not_asked_and_is_told_why():
    room = Room("ann", "bob", starting_stack=1200)
    room.deck.stack("TS TH AH 9D 9C 7C")
    room.ready("ann", 1000)
    room.ready("bob", 200)
    assert [offer.seat for offer in room.view.offers] == [1]
    with refused("insufficient_chips"):
        room.answer("ann", insurance=500)


def test_a_doubled_win_shows_the_same_sum_in_a_snapshot():
    room = Room("ann")
    room.deal("5S 6H 6D TC 9S TH", "ann")
    room.act("ann", "double")
    (hand,) = room.seat("ann").hands
    assert (hand.wager, hand.net, hand.doubled, room.view.phase) == (2000, 2000, True, "settled")


def test_everything_sent_before_the_reveal_is_the_same_whatever_the_hole_card():
    def sent(hole):
        room = Room("ann", "bob")
        steps = [
            lambda: room.deal(f"TS 8H AH 2D 8C {hole} 3S 4S", "ann", "bob"),
            lambda: room.answer("ann", insurance=500),
            lambda: room.answer("bob"),
            lambda: room.act("ann", "hit"),
            lambda: room.act("ann", "stand"),
            lambda: room.act("bob", "split"),
        ]
        return [(step(), room.events, room.view, room.ledger) for step in steps]

    assert sent("2C") == sent("9D")


def test_a_spectator_cannot_act():
    room = Room("ann")
    room.deal("TS 9H 7D 8C", "ann")
    with refused("not_seated"):
        room.act("bob", "hit")
