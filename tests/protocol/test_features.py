"""Features, and the later fields of commands that the first release's server would refuse."""

from holecard_protocol.commands import Hello, Join
from holecard_protocol.features import FEATURES, features_of
from holecard_protocol.rules import PRESETS, RuleChoice
from holecard_protocol.settings import Settings, SettingsChoice


def test_the_presets_need_no_feature():
    assert not any(features_of(rules) for rules in PRESETS.values())


def test_rules_need_the_features_that_they_use(monkeypatch):
    monkeypatch.setitem(FEATURES, "one_deck", lambda rules: rules.decks == 1)
    assert features_of(RuleChoice(decks=1).resolve()) == {"one_deck"}
    assert features_of(RuleChoice(decks=2).resolve()) == set()


def test_a_later_field_is_sent_only_when_it_is_used():
    for model, fields, later in [
        (Hello, {"id": "1", "protocol": 1}, {"features": ["side_bets"]}),
        (Join, {"id": "1", "table": "K7M4QX"}, {"review": True}),
        (SettingsChoice, {}, {"stand_in": "none"}),
    ]:
        assert later.keys().isdisjoint(model(**fields).model_dump())
        assert later.items() <= model(**fields, **later).model_dump().items()


def test_a_choice_of_settings_changes_only_what_it_names():
    current = Settings(protected=True, stand_in="limited")
    assert SettingsChoice(seats=2).resolve(current) == current.model_copy(update={"seats": 2})
    changed = SettingsChoice(password="", stand_in="none").resolve(current)
    assert (changed.protected, changed.stand_in) == (False, "none")
