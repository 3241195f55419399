from tests.table.room import Room


def seated(room):
    return [seat.player.id for seat in room.view.seats]


def play_a_round(room):
    """All have blackjack. Then the pause ends, and the queue is seated."""
    count = len(room.view.seats)
    room.deal("AS " * count + "9H " + "KD " * count + "9C", *seated(room))
    room.wait()
    if None in room.view.seats:
        room.wait()


def test_three_friends_share_two_seats_in_turn():
    room = Room("ann", "bob", seats=2, rotate_rounds=2)
    room.do("cat", "join_queue")
    evening = []
    for _ in range(6):
        evening.append((*seated(room), room.view.rotation.player, room.view.rotation.rounds))
        play_a_round(room)
    assert evening == [
        ("ann", "bob", "ann", 2),
        ("ann", "bob", "ann", 1),
        ("cat", "bob", "bob", 2),
        ("cat", "bob", "bob", 1),
        ("cat", "ann", "cat", 2),
        ("cat", "ann", "cat", 1),
    ]
    assert (room.told["cat"], room.seat("ann").stack) == ("gave_way", 106_000)


def test_rounds_count_only_while_someone_waits():
    room = Room("ann", seats=1, rotate_rounds=2)
    room.do("bob", "join_queue")
    play_a_round(room)
    room.do("bob", "leave_queue")
    assert room.view.rotation is None
    play_a_round(room)
    room.do("bob", "join_queue")
    assert room.view.rotation.rounds == 2


def test_nobody_gives_way_without_the_setting_or_where_a_bot_can():
    for room in (Room("ann", seats=1), Room("ann", seats=2, bots=1, rotate_rounds=1)):
        room.do("bob", "join_queue")
        assert room.view.rotation is None
