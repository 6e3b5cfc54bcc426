import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lantable_net.protocol.limits import NAME_LENGTH
from lantable_net.protocol.text import clean_text, unique_name

ANY_TEXT = st.text(st.characters(exclude_categories=()), max_size=30)


@pytest.mark.parametrize(
    "name", ["王堃", "陳喆", "阿嘅", "José", "Łukasz", "Ann Lee", "🍻", "Nguyễn"]
)
def test_real_names_are_left_alone(name):
    assert clean_text(name, 16) == name


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("  a \t\r\n b\u3000", "a b"),
        ("\u202eab\u200b\u2066c\x00\x1b\ud83d\ufeff", "abc"),
        ("\u3164\u2800\ufe0f", ""),
        ("Jose\u0301", "José"),
        ("\u0301x" + "\u0350" * 50, "x" + "\u0350" * 3),
        ("abcdefghi jkl", "abcdefghi"),
    ],
)
def test_cleaning(text, clean):
    assert clean_text(text, 10) == clean


@pytest.mark.parametrize(
    "name",
    ["น้ำผึ้ง", "علی\u200cرضا", "שָׁלוֹם", "क्\u200dष", "👩🏽\u200d🚀", "🏳\ufe0f\u200d🌈", "1\ufe0f\u20e3",
     "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"],
)  # fmt: skip
def test_joiners_that_spell_something_survive(name):
    assert clean_text(name, 16) == name


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("\u200dA\u200cn\u200dn\ufe0f\U000e0061 1\ufe0f", "Ann 1"),
        ("ب\u200c\u200c\u200dب\u200f\u2067", "ب\u200cب"),
        ("🍻\ufe0f\ufe0f\u200d", "🍻\ufe0f"),
        ("🏴" + "\U000e0061" * 6 + "\U000e007f", "🏴"),
        ("abcdefg👨\u200d👩\u200d👧", "abcdefg"),
        ("abcdefghi🇹🇼", "abcdefghi"),
        ("abcdefghक्षि", "abcdefgh"),
    ],
)
def test_idle_joiners_go_and_no_cluster_is_cut(text, clean):
    assert clean_text(text, 10) == clean


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("دارا", "دا\u200cرا"),
        ("❤", "❤\ufe0f"),
        ("👩🏽\u200d🚀", "👩\u200d🚀"),
        ("🇹🇼" * 8, "🇹🇼" * 8),
    ],
)
def test_names_that_look_alike_are_numbered(first, second):
    assert unique_name(second, [first], ()) == f"{second[:14]} 2"


@given(st.text("aبक़्\u0958\u0301👩🏽❤ \u200c\u200d\ufe0f\u20e31", max_size=30))
def test_cleaning_joiners_twice_changes_nothing(text):
    clean = clean_text(text, 16)
    assert len(clean) <= 16 and clean_text(clean, 16) == clean


@given(ANY_TEXT)
def test_clean_text_is_short_stable_and_free_of_controls(text):
    clean = clean_text(text, 16)
    assert len(clean) <= 16 and clean_text(clean, 16) == clean
    assert not {"Cc", "Cf", "Cs", "Zl", "Zp"} & {
        unicodedata.category(character) for character in clean if character not in "\u200c\u200d"
    }


@given(ANY_TEXT)
def test_twelve_people_with_one_name_are_told_apart(name):
    names = []
    for _ in range(12):
        names.append(unique_name(name, names, ("Kiwi",)))
    assert len(set(names)) == 12
    assert all(0 < len(name) <= NAME_LENGTH for name in names)
