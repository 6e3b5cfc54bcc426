"""Thai, Arabic, Hebrew, Devanagari and emoji: shaped, in order and never split."""

import subprocess
import sys

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lantable_client.i18n import Words
from lantable_client.render.paint import Painter
from lantable_client.ui import emoji, fonts, shaping
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.direction import LRI, MARKS, PDI, RLI
from lantable_client.ui.editor import Editor
from lantable_client.ui.fonts import Face, drawable
from lantable_client.ui.geometry import Rect
from lantable_client.ui.typeset import fit, wrap

FACE = Face("en", "regular")
FAMILY, SCOTLAND = (
    "👨\u200d👩\u200d👧",
    "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
)
CLUSTERS = [
    "น้ำ",
    "ที่",
    "क्षि",
    "श्री",
    "مُ",
    "שָׁ",
    "👍🏽",
    "🇹🇼",
    "❤\ufe0f",
    "1\ufe0f\u20e3",
    FAMILY,
    SCOTLAND,
]
NAMES = ["สมชาย", "น้ำผึ้ง", "محمد", "علی\u200cرضا", "אבי", "דנה", "अर्जुन", "लक्ष्मी", "Mei🍻", FAMILY]
MIXED = st.lists(st.sampled_from([*CLUSTERS, *NAMES, *MARKS, *" (:1王\u200d\u0e48", ": "])).map(
    "".join
)


def unmarked(text):
    return "".join(character for character in text if character not in MARKS)


def left_to_right(text):
    return "|".join(run.text for run in shaping.runs(drawable(text), FACE) if run.text != " ")


def painted(text, weight="regular"):
    canvas, surface = Canvas((160, 40), Words("en")), pygame.Surface((320, 80))
    canvas.text(Rect(5, 5, 150, 30), text, 20, (255, 255, 255, 255), weight, may_cut=True)
    Painter().paint(surface, canvas.scene.at(0), 2)
    return surface


def width(text):
    return shaping.width(drawable(text), 100, FACE)


@pytest.mark.parametrize("weight", ["regular", "bold", "display"])
def test_every_name_has_its_own_look(weight):
    assert [unmarked(drawable(name)) for name in NAMES] == NAMES
    looks = {pygame.image.tobytes(painted(name, weight), "RGB") for name in ("", *NAMES)}
    assert len(looks) == len(NAMES) + 1


def test_letters_join_and_marks_take_no_room():
    assert width("ببب") < 0.7 * width("ب\u200cب\u200cب")
    assert width("क्ष") < 0.7 * width("क्\u200cष")
    assert width("ที่") == pytest.approx(width("ท"), abs=3)


def test_a_thai_tone_mark_stands_on_the_vowel():
    def top(text):
        ink = pygame.mask.from_threshold(painted(text), "white", (90, 90, 90))
        return min(rect.top for rect in ink.get_bounding_rects())

    assert top("ที่") < min(top("ที"), top("ท่")) - 4


def test_hebrew_is_painted_from_the_right():
    ink = pygame.mask.from_threshold(painted("יש"), "white", (90, 90, 90))
    shin, yod = sorted(ink.get_bounding_rects())
    assert shin.w > 2 * yod.w


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("אבי gives דנה 3 cards", "אבי| gives |דנה| 3 cards"),
        ("אבי, דנה and Mei", "אבי|, |דנה| and Mei"),
        ("To אבי. דנה is next", "To |אבי|. |דנה| is next"),
        ("1. אבי", "1. |אבי"),
        ("אבי +2", "אבי| +2"),
        ("אבי: +2", "אבי|: +2"),
        ("אבי → דנה", "אבי|→|דנה"),
        ("Turn 2: אבי asks דנה", "Turn 2: |אבי| asks |דנה"),
        ("عبد الله wins", "الله|عبد| wins"),
        ("محمد 找 אבי", "محمد|找|אבי"),
        ("אבי: שלום, דנה!", "אבי|: |!|דנה|,|שלום"),
        ("Mei: אני אוהב Cheers מאוד", "Mei: |מאוד|Cheers|אוהב|אני"),
        ("שולחן (12)", "(|12|)|שולחן"),
    ],
)
def test_right_to_left_words_leave_the_sentence_in_order(text, order):
    assert left_to_right(text) == order


def test_a_wrapped_message_starts_on_the_first_line_and_keeps_its_direction():
    lines = wrap("Mei: אחת שתיים שלוש ארבע!", 130, 15, FACE)
    assert lines == (f"Mei: {RLI}אחת שתיים{PDI}", f"{RLI}שלוש ארבע!{PDI}")


@pytest.mark.parametrize(
    ("cluster", "picture"),
    [
        ("👍🏽", "1f44d-1f3fd"),
        ("🇹🇼", "1f1f9-1f1fc"),
        ("♥\ufe0f", "2665"),
        ("1\ufe0f\u20e3", "31-20e3"),
        (FAMILY, "1f468-200d-1f469-200d-1f467"),
        (SCOTLAND, "1f3f4-e0067-e0062-e0073-e0063-e0074-e007f"),
        ("👩🏽\u200d🚀", "1f469-200d-1f680"),
        ("🍻\u200d🐱", "1f37b"),
    ],
)
def test_an_emoji_is_one_picture_or_the_nearest(cluster, picture):
    assert shaping.runs(drawable(cluster), FACE) == [(emoji.FILE, cluster, False)]
    assert emoji.name_for(cluster) == f"{picture}.png"


def test_emoji_are_in_colour_and_symbols_are_not():
    def red(text):
        return pygame.mask.from_threshold(painted(text), (244, 67, 54), (40, 40, 40)).count()

    assert red("❤\ufe0f") > 500 and red("♥ 1 #") == 0


@pytest.mark.parametrize("cluster", CLUSTERS)
@pytest.mark.parametrize("room", [25, 47, 70])
def test_wrapping_and_shortening_keep_clusters_whole(cluster, room):
    lines = wrap(cluster * 20, room, 15, FACE)
    assert len(lines) > 1 and unmarked("".join(lines)) == cluster * 20
    assert not any(unmarked(line).replace(cluster, "") for line in lines)
    (line,), _, cut = fit(cluster * 20, room, 15, 15, 15, FACE)
    assert cut and unmarked(line).replace(cluster, "") == "…"


def test_a_thai_vowel_stays_on_its_consonants_line():
    for room in range(30, 90, 7):
        assert not any(x[-1] in "เไ" or x[0] == "า" for x in wrap("เราไปมา" * 4, room, 15, FACE))


@given(MIXED)
def test_any_mixture_is_painted_inside_its_box(text):
    canvas, box = Canvas((200, 60), Words("zh-Hant")), Rect(20, 10, 120, 40)
    canvas.text(box, text, may_cut=True)
    nodes = canvas.scene.at(0)
    assert all(box.x <= node.rect.x and node.rect.right <= box.right + 0.1 for node in nodes)
    Painter().paint(pygame.Surface((200, 60)), nodes, 1)


@pytest.mark.parametrize("cluster", CLUSTERS)
def test_the_caret_takes_a_cluster_at_a_time(cluster):
    editor = Editor(f"a{cluster * 3}")
    editor.key(pygame.K_BACKSPACE, 0)
    editor.key(pygame.K_LEFT, 0)
    assert editor.caret == 1 + len(cluster)
    editor.key(pygame.K_DELETE, 0)
    assert editor.text == f"a{cluster}"
    assert Editor(cluster * 2, 2 * len(cluster) - 1).text == cluster


def test_a_joiner_can_be_typed_before_what_it_joins():
    editor = Editor()
    for character in f"علی\u200cرضا\u202e{LRI} {FAMILY}":
        editor.insert(character)
    assert editor.text == f"علی\u200cرضا {FAMILY}"


def test_in_right_to_left_text_the_caret_goes_where_it_is_sent(open_window):
    driver = open_window()
    driver.click("address")
    driver.type("سلام עולם")
    editor = driver.scene.spot("address").editor
    assert list(editor.edges.values()) == sorted(set(editor.edges.values()), reverse=True)
    driver.key(pygame.K_RIGHT)
    assert editor.caret == 8
    editor.click(editor.edges[2] + 1)
    assert editor.caret == 2


@pytest.mark.parametrize("word", ["مرحبا", "שלום abc 12 ", "สวัสดี", "नमस्ते", FAMILY])
def test_a_long_line_scrolls_in_any_script(open_window, word):
    driver = open_window()
    driver.click("address")
    driver.type(word * 50)
    editor = driver.scene.spot("address").editor
    for key in (pygame.K_HOME, pygame.K_END):
        driver.key(key)
        assert editor.caret in editor.edges and not {0, len(editor.text)} <= editor.edges.keys()
        assert driver.faults() == [] and not driver.shows(f"…{PDI}")


def test_the_fonts_keep_to_their_budget():
    added = ("arabic", "devanagari", "hebrew", "thai", "emoji")
    files = [file for file in fonts.FONTS.iterdir() if file.name.startswith(added)]
    assert len(files) == 9 and sum(file.stat().st_size for file in files) < 5_000_000


def test_english_and_chinese_load_none_of_it():
    program = """
import sys
import lantable_client.screens.menu.main_menu
from lantable_client.ui import editor, emoji, fonts, shaping, typeset
from lantable_net.protocol.text import clean_text
text, face = editor.Editor(clean_text("王堃：“José” · 乾杯…", 40)).text, fonts.Face("en", "bold")
shaping.runs(typeset.fit(text, 40, 15, 15, 15, face).lines[0], face)
assert not {"regex", "bidi"} & sys.modules.keys() and not emoji._archive.cache_info().misses
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=120)


@pytest.mark.parametrize("name", ["שרה 🙂", "🌙ليلى", "علي2"])
def test_a_name_keeps_its_emoji_and_digits_in_a_sentence(name):
    assert drawable(f"{name} draws 2 cards.") == f"{drawable(name)} draws 2 cards."


@pytest.mark.parametrize("name", ["美玲", "欧阳小小明"])
def test_a_possessive_stays_with_a_chinese_name(name):
    for room in range(60, 260, 4):
        assert not any(line[0] in "'s" for line in wrap(f"A fizz in {name}'s row.", room, 15, FACE))
