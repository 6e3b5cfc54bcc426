"""Drawing and typing text, whatever it holds."""

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lantable_client.i18n import Words
from lantable_client.render.paint import Painter
from lantable_client.ui import shaping
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.editor import Editor
from lantable_client.ui.fonts import STAND_IN, Face, drawable
from lantable_client.ui.geometry import Rect
from lantable_client.ui.typeset import fit, wrap

HANT = Face("zh-Hant", "regular")
ANY_TEXT = st.text(st.characters(), max_size=40) | st.text("\0\u200b\u202e\ud800\u0301😀é王 \n，（")


@pytest.mark.parametrize("name", ["王堃", "陳喆", "阿嘅", "José", "Łukasz", "Nguyễn", "Даша"])
def test_names_draw_as_they_are(name):
    assert drawable(name) == name


def test_what_cannot_be_drawn_is_dropped_or_boxed():
    assert drawable("a\0\u200b\u202e\ud800\ufe0fb") == "ab"
    assert drawable("Jose\u0301 ᚠ") == f"José {STAND_IN}"


@given(ANY_TEXT)
def test_any_text_is_painted_inside_its_box(text):
    canvas, box = Canvas((200, 60), Words("zh-Hant")), Rect(20, 10, 120, 40)
    canvas.text(box, text, may_cut=True)
    nodes = canvas.scene.at(0)
    assert all(box.x <= node.rect.x and node.rect.right <= box.right + 0.1 for node in nodes)
    Painter().paint(pygame.Surface((200, 60)), nodes, 1)


@given(st.integers(45, 300))
def test_chinese_punctuation_stays_with_its_neighbour(room):
    text = "他說：「乾杯！」然後（很快地）喝完，再倒一杯。Lantable 很好玩……對吧？"
    lines = wrap(text, room + 45, 15, HANT)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert not any(line[0] in "，。：！？」）…" or line[-1] in "「（" for line in lines)
    assert any("Lantable" in line for line in lines)
    assert all(shaping.width(line, 15, HANT) <= room + 45 for line in lines)


@given(st.integers(60, 200))
def test_a_chinese_name_in_an_english_line_is_not_split(room):
    assert any("歐陽小雨" in line for line in wrap("Mei asks 歐陽小雨 out.", room + 10, 15, HANT))


def test_text_shrinks_before_it_is_cut():
    wide = shaping.width("Maximiliana", 15, HANT)
    assert fit("Maximiliana", wide * 0.9, 16, 15, 11, HANT) == (("Maximiliana",), 13.5, False)
    lines, _, cut = fit("Maximiliana", wide / 2, 12, 15, 11, HANT)
    assert cut and lines[0].startswith("Max") and lines[0].endswith("…")


def test_text_shrinks_before_a_word_is_broken():
    wide = shaping.width("Matchmaker", 15, HANT)
    assert fit("Matchmaker", wide * 0.9, 60, 15, 11, HANT) == (("Matchmaker",), 13.5, False)
    assert fit("The Matchmaker", wide * 0.9, 60, 15, 11, HANT).lines == ("The", "Matchmaker")
    lines, size, _ = fit("Matchmaker", wide * 0.6, 60, 15, 11, HANT)
    assert len(lines) == 2 and size == 15


def keys(editor, *pressed, mods=0):
    for key in pressed:
        assert editor.key(key, mods)


def test_ordinary_editing_keys():
    editor = Editor("one two three")
    keys(editor, pygame.K_BACKSPACE, mods=pygame.KMOD_CTRL)
    keys(editor, pygame.K_BACKSPACE, pygame.K_HOME, pygame.K_DELETE, pygame.K_RIGHT)
    editor.insert("王")
    assert editor.text == "n王e two"
    keys(editor, pygame.K_END, mods=pygame.KMOD_SHIFT)
    editor.insert("!")
    assert editor.text == "n王!"
    keys(editor, pygame.K_a, mods=pygame.KMOD_META)
    keys(editor, pygame.K_DELETE)
    assert editor.text == ""


def test_paste_is_one_clean_line_within_the_limit(monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: " a\u202e\tb\ncdefgh\n")
    editor = Editor("", 6)
    keys(editor, pygame.K_v, mods=pygame.KMOD_CTRL)
    assert editor.text == "a b cd"


def test_a_long_composition_is_put_together_from_its_pieces():
    editor = Editor()
    editor.compose("今天晚上我們一起玩桌", 0, 10)
    editor.compose("遊好嗎", 10, 3)
    assert editor.composition == "今天晚上我們一起玩桌遊好嗎"
    editor.compose("ni", 2, 0)
    assert editor.composition == "ni"


def test_a_composition_that_windows_has_cut_says_so_and_is_typed_whole():
    editor = Editor()
    editor.compose("今天晚上我們一起玩桌", 13, 0)
    assert editor.composition == "今天晚上我們一起玩桌…"
    editor.insert("今天晚上我們一起玩桌遊好嗎")
    assert (editor.text, editor.composition) == ("今天晚上我們一起玩桌遊好嗎", "")


def test_enter_during_composition_does_not_submit(open_window):
    driver = open_window(name="Mei")
    driver.click("address")
    driver.send(pygame.TEXTEDITING, text="wang", start=4, length=0)
    assert driver.shows("wang")
    driver.key(pygame.K_RETURN)
    driver.type("王")
    assert len(driver.app.screens) == 1
    assert driver.shows("王") and not driver.shows("wang")


def test_a_long_line_scrolls_to_keep_the_caret_in_sight(open_window):
    driver = open_window()
    driver.click("address")
    driver.type("x" * 150 + "END")
    assert driver.shows("xEND") and driver.faults() == []
    driver.key(pygame.K_HOME)
    assert not driver.shows("xEND")
