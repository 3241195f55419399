"""The host's powers over the game: pausing, changing the table, chips, dealing, closing."""

from holecard import wire
from holecard.table import between_rounds, chips, nights
from holecard.table.betting import check_betting_on, check_not_paused, return_bet
from holecard.table.bots import seat_bot
from holecard.table.clocks import announce_turn_clocks, change_pace, restart_clocks
from holecard.table.draft import Draft
from holecard.table.progress import start_round
from holecard.table.seating import put_out
from holecard.table.signals import OperatorCloses
from holecard.table.state import HostAct, Person, TableState
from holecard_protocol import commands as cmd
from holecard_protocol.refusals import Reason
from holecard_protocol.rules import Rules
from holecard_protocol.settings import Settings
from holecard_protocol.units import Cents, PlayerId


def check_is_host(state: TableState, player: PlayerId) -> None:
    if state.room.host is None:
        raise Reason.NO_HOST()
    if not state.room.has_as_host(player):
        raise Reason.NOT_HOST()


def check_playable(rules: Rules, settings: Settings) -> None:
    if settings.starting_stack < rules.min_bet:
        raise Reason.STACK_UNDER_MINIMUM(stack=settings.starting_stack, least=rules.min_bet)


def log(
    draft: Draft,
    host: Person,
    action: str,
    player: Person | None = None,
    amount: Cents | None = None,
) -> None:
    target = player.view() if player else None
    draft.events.append(
        wire.HostActed(host=host.view(), action=action, player=target, amount=amount)
    )
    draft.keep(HostAct(draft.state.seq + 1, draft.now, host, action, player, amount))


def make_host(draft: Draft, person: Person, reason: str) -> None:
    previous = draft.state.room.host
    assert previous is not None
    draft.change_room(host=person)
    draft.events.append(wire.HostChanged(host=person.view(), previous=previous.id, reason=reason))


def pause(draft: Draft, host: Person, _: cmd.Pause) -> None:
    if draft.state.room.closing:
        raise Reason.ROOM_CLOSING()
    if not draft.state.paused:
        log(draft, host, "pause")
        draft.change_room(paused_at=draft.now)
        announce_turn_clocks(draft)


def resume(draft: Draft, host: Person, _: cmd.Resume) -> None:
    if draft.state.paused:
        log(draft, host, "resume")
        end_pause(draft)


def end_pause(draft: Draft) -> None:
    draft.change_room(paused_at=None)
    # Nobody could play, so nobody has been idle.
    for player in draft.state.players:
        draft.change_player(player, active_at=draft.now)
    restart_clocks(draft)


def change_table(draft: Draft, host: Person, command: cmd.ChangeTable) -> None:
    state = draft.state
    coming_rules = state.room.next_rules or state.rules
    coming_seats = state.room.next_seats or len(state.seats)
    rules = command.rules.resolve(coming_rules) if command.rules else coming_rules
    settings = command.settings.resolve(state.settings) if command.settings else state.settings
    check_playable(rules, settings)

    name = command.name or state.name
    password = command.settings.password if command.settings else None
    seats = (command.settings and command.settings.seats) or coming_seats
    if host.id != state.room.owner and settings.stand_in != state.settings.stand_in:
        raise Reason.OWNER_ONLY()
    if settings.listed and state.room.kept_unlisted:
        raise Reason.KEPT_UNLISTED()
    chips_change = _chip_settings(settings) != _chip_settings(state.settings)
    if chips_change or password or settings.protected != state.settings.protected:
        check_trusted(state, host)
    if seats != coming_seats and seats < (needed := between_rounds.seats_needed(state)):
        raise Reason.SEATS_IN_USE(seats=needed)

    if password is not None:
        # The node has put its hash in its place.
        draft.change_room(password_hash=password or None)
    if password or (name, settings, seats) != (state.name, state.settings, coming_seats):
        log(draft, host, "change_settings")
        draft.change(name=name)
        change_pace(draft, settings.model_copy(update={"seats": len(state.seats)}))
        between_rounds.resize(draft, max(seats, between_rounds.seats_needed(state)))
        between_rounds.announce_table(draft)
    if rules != coming_rules:
        log(draft, host, "change_rules")
        draft.change_room(next_rules=None if rules == state.rules else rules)
        if state.phase == "betting":
            between_rounds.next_round(draft)


def grant_chips(draft: Draft, host: Person, command: cmd.GrantChips) -> None:
    check_trusted(draft.state, host)
    holder = chips.recipient(draft, command.player)
    log(draft, host, "grant", holder.person, command.amount)
    chips.grant(draft, holder, command.amount)


def take_back_chips(draft: Draft, host: Person, command: cmd.TakeBackChips) -> None:
    check_trusted(draft.state, host)
    player = chips.take_back(draft, command.player, command.amount)
    log(draft, host, "take_back", player, command.amount)


def deal_now(draft: Draft, host: Person, command: cmd.DealNow) -> None:
    state = draft.state
    check_betting_on(state, command.round)
    check_not_paused(state)
    if not any(seat.ready for _, seat in state.occupied()):
        raise Reason.NOBODY_READY()
    log(draft, host, "deal_now")
    for index, seat in state.occupied():
        if not seat.ready:
            return_bet(draft, index, unasked=True)
    start_round(draft)


def sit_player_out(draft: Draft, host: Person, command: cmd.SitPlayerOut) -> None:
    player = draft.state.players.get(command.player)
    if player is None or player.bot:
        raise Reason.NO_PERSON_SEATED()
    log(draft, host, "sit_out", player.person)
    put_out(draft, command.player, "host")
    draft.tell(player.person, "sat_out_by_host")


def shuffle(draft: Draft, host: Person, _: cmd.Shuffle) -> None:
    state = draft.state
    if state.shoe is None or not state.shoe.drawn:
        raise Reason.SHOE_IS_NEW()
    log(draft, host, "shuffle")
    if state.phase == "settled":
        between_rounds.retire_shoe(draft)
        return
    draft.change_room(shuffling=True)
    if state.phase == "betting":
        between_rounds.next_round(draft)


def end_night(draft: Draft, host: Person, _: cmd.EndNight) -> None:
    state = draft.state
    check_trusted(state, host)
    if not (state.round_in_play or nights.those_who_played(draft)):
        raise Reason.NOTHING_PLAYED()
    if state.nights >= nights.MAX_NIGHTS:
        raise Reason.SEASON_FULL(most=nights.MAX_NIGHTS)
    log(draft, host, "end_night")
    draft.change_room(ending_night=True)
    if state.phase == "betting":
        between_rounds.next_round(draft)
    elif state.phase == "settled":
        between_rounds.end_night(draft)


def new_season(draft: Draft, host: Person, _: cmd.NewSeason) -> None:
    check_trusted(draft.state, host)
    if not draft.state.nights:
        raise Reason.SEASON_IS_NEW()
    log(draft, host, "new_season")
    draft.change(season=draft.state.season + 1, nights=0)


def add_bot(draft: Draft, host: Person, _: cmd.AddBot) -> None:
    log(draft, host, "add_bot", seat_bot(draft))


def close_table(draft: Draft, host: Person, _: cmd.CloseTable) -> None:
    if host.id != draft.state.room.owner:
        raise Reason.OWNER_CLOSES()
    log(draft, host, "close")
    close_for_operator(draft, OperatorCloses())


def close_for_operator(draft: Draft, _: OperatorCloses) -> None:
    if draft.state.paused:
        end_pause(draft)
    between_rounds.close(draft)


def _chip_settings(settings: Settings) -> tuple[Cents, bool]:
    return settings.starting_stack, settings.rebuy


def check_trusted(state: TableState, host: Person) -> None:
    """Chips and the password are the owner's, unless stand-ins have been given full powers."""
    if host.id != state.room.owner and state.settings.stand_in != "full":
        raise Reason.OWNER_ONLY()
