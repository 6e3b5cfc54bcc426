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


@given(ANY_TEXT)
def test_clean_text_is_short_stable_and_free_of_controls(text):
    clean = clean_text(text, 16)
    assert len(clean) <= 16 and clean_text(clean, 16) == clean
    assert not {"Cc", "Cf", "Cs", "Zl", "Zp"} & set(map(unicodedata.category, clean))


@given(ANY_TEXT)
def test_twelve_people_with_one_name_are_told_apart(name):
    names = []
    for _ in range(12):
        names.append(unique_name(name, names, ("Kiwi",)))
    assert len(set(names)) == 12
    assert all(0 < len(name) <= NAME_LENGTH for name in names)
