"""Outside clients depend on these names. Add to the protocol, but never edit this list to pass."""

from typing import get_args

import pytest

from holecard_protocol import PROTOCOL_VERSION, events, views
from holecard_protocol.cards import Action, Outcome
from holecard_protocol.commands import Command
from holecard_protocol.errors import CloseCode, ErrorCode
from holecard_protocol.messages import ServerMessage
from holecard_protocol.parsing import models_by_type
from holecard_protocol.replies import reply_model
from holecard_protocol.rules import RuleChoice, Rules
from holecard_protocol.settings import Settings, SettingsChoice
from holecard_protocol.units import MAX_FRAME_BYTES

# Required fields, optional fields, the reply.
COMMANDS = {
    "hello": ("protocol", "token name", "welcome"),
    "ping": ("", "", "pong"),
    "list_tables": ("", "cursor", "tables"),
    "create_table": ("", "name rules settings", "table_created"),
    "join": ("table", "password", "snapshot"),
    "leave": ("", "table", "ok"),
    "sit": ("", "table seat", "ok"),
    "leave_seat": ("", "table", "ok"),
    "rebuy": ("", "table", "ok"),
    "bet": ("round amount", "table entropy", "ok"),
    "deal": ("round", "table", "ok"),
    "answer_offer": ("round", "table insurance even_money surrender", "ok"),
    "act": ("turn action", "table", "ok"),
}
MESSAGES = {
    "ok": "reply_to",
    "error": "reply_to code message",
    "welcome": "reply_to player token bankroll seated_at now",
    "pong": "reply_to now seq",
    "tables": "reply_to tables cursor",
    "table_created": "reply_to table",
    "snapshot": "reply_to table",
    "update": "table seq at events",
    "detached": "table reason",
}
EVENTS = {
    "seat_taken": "seat player stack",
    "seat_left": "seat reason",
    "seat_sat_out": "seat",
    "chips_added": "seat amount stack",
    "betting_opened": "round commitment",
    "bet_placed": "seat amount stack",
    "seat_ready": "seat deadline",
    "round_started": "round bets entropy",
    "card_dealt": "seat hand card total soft",
    "offers_opened": "round deadline offers",
    "offer_answered": "seat insurance even_money surrender auto stack",
    "insurance_settled": "seat net stack",
    "turn_started": "turn seat hand actions deadline",
    "action_taken": "seat hand action auto wager stack",
    "hand_split": "seat hands",
    "deadline_changed": "deadline paused",
    "hole_revealed": "card total soft",
    "hand_settled": "seat hand outcome wager net stack",
    "round_ended": "round results",
    "shoe_retired": "commitment seed",
}
RULE_OPTIONS = (
    "preset decks penetration dealer_hits_soft_17 blackjack_pays peek double_on double_after_split "
    "max_hands split_tens resplit_aces hit_split_aces surrender insurance min_bet max_bet"
)
PARTS = {
    views.TableView: "id name house host seq rules settings round commitment phase deadline paused "
    "dealer seats offers turn",
    views.TableSummary: "id name house seats seated",
    views.Player: "id name",
    views.DealerView: "cards",
    views.SeatView: "player stack bet ready sitting_out insurance hands",
    views.HandView: "cards wager total soft outcome",
    views.Offer: "seat insurance_min insurance_max even_money surrender",
    views.TurnView: "turn seat hand actions",
    events.Bet: "seat amount",
    events.SeatResult: "seat net stack",
    Rules: RULE_OPTIONS,
    RuleChoice: RULE_OPTIONS,
    SettingsChoice: "seats listed password starting_stack rebuy bet_seconds turn_seconds "
    "pause_seconds",
}
ERROR_CODES = (
    "bad_message unsupported_protocol hello_first unknown_token no_such_table wrong_password "
    "not_joined not_seated already_seated seat_taken table_full stale not_your_turn illegal_action "
    "invalid_bet insufficient_chips forbidden rate_limited unavailable"
)


def words(text):
    return set(text.split())


def wire_names(model):
    return {field.alias or name for name, field in model.model_fields.items()}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_keeps_its_fields_and_its_reply(name):
    required, optional, reply = COMMANDS[name]
    model = models_by_type(Command)[name]
    assert set(model.model_json_schema()["required"]) == words(f"id {required}")
    assert words(optional) <= wire_names(model)
    assert reply_model(model) is models_by_type(ServerMessage)[reply]


@pytest.mark.parametrize("name", MESSAGES)
def test_a_message_keeps_its_fields(name):
    assert words(MESSAGES[name]) <= wire_names(models_by_type(ServerMessage)[name])


@pytest.mark.parametrize("name", EVENTS)
def test_an_event_keeps_its_fields(name):
    assert words(EVENTS[name]) <= wire_names(models_by_type(events.Event)[name])


@pytest.mark.parametrize("model", PARTS)
def test_a_part_keeps_its_fields(model):
    assert words(PARTS[model]) <= wire_names(model)


def test_the_closed_sets_of_words_stay_as_they_are():
    assert set(get_args(Action)) == words("hit stand double split surrender")
    assert set(get_args(Outcome)) == words("blackjack win push lose bust surrender even_money")
    assert set(get_args(views.Phase)) == words("betting offers playing settled")


def test_no_error_code_goes_away():
    assert words(ERROR_CODES) <= set(ErrorCode)


def test_the_numbers_stay_as_they_are():
    assert (PROTOCOL_VERSION, MAX_FRAME_BYTES, CloseCode.TOO_BIG) == (1, 8192, 1009)


def test_settings_keep_their_defaults_and_never_show_the_password():
    defaults = {
        "seats": 7,
        "listed": False,
        "starting_stack": 100_000,
        "rebuy": True,
        "bet_seconds": 15,
        "turn_seconds": 20,
        "pause_seconds": 3,
    }
    assert defaults.items() <= Settings().model_dump().items()
    assert "password" not in wire_names(Settings)
