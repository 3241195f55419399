"""Every language says all that English says, with the same parameters."""

import json
import re
import subprocess

import pytest

from holecard_protocol.refusals import Reason
from scripts.codegen import languages

CATALOGUES = languages.catalogues()
ENGLISH = CATALOGUES["en"]
SLOT = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
FORMATS = {"", ",", "$", "+$", "%", ".00%"}
_FORMS_IN_USE = """
const inUse = (type) => {
  const rules = new Intl.PluralRules(process.argv[1], { type });
  return [...new Set(Array.from({ length: 1000 }, (_, count) => rules.select(count))), "other"];
};
console.log(JSON.stringify({ count: inUse("cardinal"), rank: inUse("ordinal") }));
"""


def faults_of(catalogue, english=ENGLISH):
    node = ["node", "--eval", _FORMS_IN_USE, catalogue["language.locale"]]
    forms = json.loads(subprocess.check_output(node))
    faults = [f"{key} is missing" for key in english if key not in catalogue]
    for key, entry in catalogue.items():
        fault = fault_of(entry, english[key], forms) if key in english else "is not in en.js"
        if fault:
            faults.append(f"{key} {fault}")
    return faults


def fault_of(entry, english, forms):
    if isinstance(english, str):
        return parameter_fault(entry, english) if isinstance(entry, str) else "takes no forms"
    needed = set(forms["rank" if "{rank}" in english["other"] else "count"])
    if isinstance(entry, str) or set(entry) != needed:
        return f"needs the forms {sorted(needed)}"
    # A sentence about one thing may do without the figures.
    faults = (
        parameter_fault(text, english["other"], may_omit=form != "other")
        for form, text in entry.items()
    )
    return next(filter(None, faults), None) or dropped_from_one(entry, english)


def parameter_fault(text, english, *, may_omit=False):
    if not text.strip() or re.search("[{}]", SLOT.sub("", text)):
        return "is empty, or has a stray brace"
    if not {form for _, form in SLOT.findall(text)} <= FORMATS:
        return "has an unknown format"
    used, given = slots(text), slots(english)
    return None if used == given or (may_omit and used < given) else f"needs {sorted(given)}"


def dropped_from_one(entry, english):
    dropped = slots(english["one"]) - slots(entry.get("one", entry["other"])) - {"count"}
    return f"needs {sorted(dropped)}" if dropped else None


def slots(text):
    """Whether a number has separators is the translation's choice."""
    return {f"{name}:{form}".rstrip(":,") for name, form in SLOT.findall(text)}


def test_the_page_has_english_german_and_spanish():
    assert {"en", "de", "es"} <= set(CATALOGUES)


@pytest.mark.parametrize("code", CATALOGUES)
def test_a_language_has_every_entry_and_no_other(code):
    assert not faults_of(CATALOGUES[code])


@pytest.mark.parametrize("code", CATALOGUES)
def test_a_language_has_every_refusal_of_the_server(code):
    assert {f"refusal.{reason.name.lower()}" for reason in Reason} <= set(CATALOGUES[code])


@pytest.mark.parametrize("code", CATALOGUES)
def test_each_shortcut_is_a_letter_of_its_own(code):
    keys = [text for key, text in CATALOGUES[code].items() if key.startswith("shortcut.")]
    assert all(re.fullmatch("[A-Z]", key) for key in keys)
    assert len(set(keys)) == len(keys) > 0


@pytest.mark.parametrize("code", sorted(set(CATALOGUES) - {"en"}))
def test_no_sentence_is_left_in_english(code):
    def is_sentence(entry):
        text = entry if isinstance(entry, str) else entry["other"]
        return len(re.findall(r"[A-Za-z]{2,}", SLOT.sub("", text))) > 2

    same = [key for key, entry in CATALOGUES[code].items() if entry == ENGLISH.get(key)]
    assert not [key for key in same if is_sentence(ENGLISH[key])]


@pytest.mark.parametrize(
    ("entries", "fault"),
    [
        ({"won": None}, "won is missing"),
        ({"lost": "Verloren"}, "lost is not in en.js"),
        ({"won": "{name} gewinnt"}, "won needs ['name', 'net:$']"),
        ({"won": "{name} gewinnt {net}"}, "won needs ['name', 'net:$']"),
        ({"won": "{name} gewinnt {net:$"}, "won is empty, or has a stray brace"),
        ({"won": "{name} gewinnt {net:€}"}, "won has an unknown format"),
        ({"won": {"other": "{name} gewinnt {net:$}"}}, "won takes no forms"),
        ({"seats": "{name}: {count} Plätze"}, "seats needs the forms ['one', 'other']"),
        ({"seats": {"one": "ein Platz", "other": "{name}: {count}"}}, "seats needs ['name']"),
        ({"language.locale": "pl"}, "seats needs the forms ['few', 'many', 'one', 'other']"),
    ],
)
def test_a_faulty_translation_is_found(entries, fault):
    english = {
        "language.locale": "en",
        "won": "{name} wins {net:$}",
        "seats": {"one": "{name}: one seat", "other": "{name}: {count} seats"},
    }
    faulty = {key: entry for key, entry in (english | entries).items() if entry}
    assert faults_of(faulty, english) == [fault]


def test_a_new_language_is_one_file(tmp_path):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    for name, entries in {"en": ENGLISH, "pt-BR": {"language.name": "Português"}}.items():
        (tmp_path / f"{name}.js").write_text(f"export const ALL = {json.dumps(entries)};")
    (tmp_path / "money.js").write_text("throw new Error('This is no catalogue.');")
    found = languages.completed(languages.catalogues(tmp_path))
    assert '"pt-BR": "Português"' in languages.index(found)
    assert json.loads(languages.as_served(found["pt-BR"]))["action.hit"] == "Hit"
