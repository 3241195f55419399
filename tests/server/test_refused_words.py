import pytest

from holecard.node.refused_words import RefusedWords, entry_of

WORDS = RefusedWords(
    ["ass", "hell", "Scheiße", "coño", "bad word", "*crud*", "darn*", "a$$", "🖕", "笨蛋", "дурак"],
    allowed=["Crudités", "cono"],
)


@pytest.mark.parametrize(
    "text",
    [
        "ass",
        "What an ASS!",
        "áss",
        "a\u0301\u0316s\u0336s",
        "\uff41\uff53\uff53",
        "\U0001d41a\U0001d42c\U0001d42c",
        "a\u200bs\u00ads",
        "a\u3164ss",
        "a s s",
        "you a. s. s.",
        "as-s",
        "a_s_s",
        "BigAss",
        "aSs",
        "ass99",
        "ass's",
        "SCHEISSE",
        "coño",
        "bad   word",
        "bad - word",
        "badword",
        "b a d w o r d",
        "supercruddy",
        "darnedest",
        "my a$$",
        "hi🖕",
        "你是笨蛋吗",
        "ДУРАК",
        "crudités, you ass",
    ],
)
def test_a_refused_word_is_found_however_it_is_dressed(text):
    assert WORDS.first_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "a classic assassin",
        "Hello, Michelle",
        "he'll hit",
        "he\u2019ll hit",
        "as seen",
        "it was s",
        "a bad wordsmith",
        "undarned",
        "a $5 bet",
        "a",
        "*",
        "CRUDITÉS",
        "un cono",
        "蛋糕",
    ],
)
def test_innocent_text_passes(text):
    assert WORDS.first_in(text) is None


@pytest.mark.parametrize("entry", ["", " ", "*", "**", "\u200b", "-"])
def test_an_entry_must_hold_a_word(entry):
    with pytest.raises(ValueError, match="no word"):
        entry_of(entry)
