"""The bundled art, fonts and sounds, as pygame will load them."""

import array
import itertools
import json
import re
import wave
from bisect import bisect
from xml.etree import ElementTree

import pygame
import pytest
from fontTools.ttLib import TTFont

from lantable_assets import ROOT

ART, FONTS = ROOT / "art", ROOT / "fonts"
PICTURES = sorted(path.relative_to(ART).with_suffix("").as_posix() for path in ART.rglob("*.svg"))
SOUNDS = sorted((ROOT / "sounds").glob("*.wav"))
COVERAGE = json.loads((FONTS / "coverage.json").read_text(encoding="utf-8"))

# The renderer skips anything else without a word.
DRAWN_ELEMENTS = {
    "svg", "defs", "g", "path", "circle", "ellipse", "rect", "line", "polygon", "polyline",
    "linearGradient", "radialGradient", "stop",
}  # fmt: skip
DROPPED_ATTRIBUTES = {"clip-path", "mask", "filter", "class", "style"}


def named(prefix):
    return [name for name in PICTURES if name.startswith(prefix)]


def document(name):
    return ElementTree.parse(ART / f"{name}.svg").getroot()


def draw(name, height):
    _, _, box_width, box_height = map(int, document(name).attrib["viewBox"].split())
    size = (round(height * box_width / box_height), height)
    return pygame.image.load_sized_svg(ART / f"{name}.svg", size)


def pixels(surface):
    data = pygame.image.tobytes(surface, "RGBA")
    return [tuple(data[i : i + 4]) for i in range(0, len(data), 4)]


def greys(name, height):
    grey = pygame.transform.grayscale(draw(name, height))
    return [level * alpha / 255 for level, _, _, alpha in pixels(grey)]


def share_that_differs(first, second):
    return sum(abs(a - b) > 40 for a, b in zip(first, second, strict=True)) / len(first)


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_uses_only_what_the_renderer_draws(name):
    elements = list(document(name).iter())
    gradients = {f"url(#{element.get('id')})" for element in elements if element.get("id")}
    for element in elements:
        assert element.tag.rpartition("}")[2] in DRAWN_ELEMENTS
        assert not DROPPED_ATTRIBUTES & element.attrib.keys()
        for attribute in ("fill", "stroke", "stop-color"):
            paint = element.get(attribute, "none")
            assert paint in gradients or re.fullmatch(r"none|#([0-9a-f]{3}){1,2}", paint)


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_is_not_blank(name):
    drawn = pixels(draw(name, 48))
    assert sum(alpha > 127 for *_, alpha in drawn) > len(drawn) / 25
    assert len(set(drawn)) > 2


def test_icons_are_pure_white_so_that_they_can_be_tinted():
    colours = {
        pixel[:3]
        for name in named("common/icons/")
        for pixel in pixels(draw(name, 24))
        if pixel[3] > 127
    }
    assert min(map(min, colours)) >= 250


def test_scenes_and_tables_fill_their_whole_box():
    scenes = set(named("daters/card-")) - {"daters/card-back"}
    for name in [*scenes, "common/backdrop", "cheers/table", "daters/table"]:
        picture = draw(name, 75)
        inside = picture.subsurface(picture.get_rect().inflate(-2, -2))
        assert min(alpha for *_, alpha in pixels(inside)) >= 250, name


def test_the_five_glasses_have_different_silhouettes():
    shapes = {name: pygame.mask.from_surface(draw(name, 36)) for name in named("cheers/glass-")}
    assert len(shapes) == 5
    for (first, a), (second, b) in itertools.combinations(shapes.items(), 2):
        shared = a.overlap_area(b, (0, 0))
        assert shared / (a.count() + b.count() - shared) < 0.7, (first, second)


@pytest.mark.parametrize(
    ("family", "count", "height"),
    [
        ("cheers/badge-", 5, 16),
        ("cheers/team-", 4, 16),
        ("common/avatar-", 13, 32),
        ("daters/role-", 6, 28),
        ("daters/side-", 2, 16),
        ("daters/class-", 3, 16),
        ("daters/sign-", 12, 32),
    ],
)
def test_small_pictures_differ_without_colour(family, count, height):
    pictures = {name: greys(name, height) for name in named(family)}
    assert len(pictures) == count
    for first, second in itertools.combinations(pictures, 2):
        assert share_that_differs(pictures[first], pictures[second]) > 0.08, (first, second)


def test_leads_are_far_brighter_than_suitors():
    def brightness(role):
        return [sum(greys(f"daters/role-{side}_{role}", 28)) for side in ("male", "female")]

    assert min(brightness("lead")) > 1.4 * max(brightness("suitor"))


def covers(font, character):
    return bisect(COVERAGE[font], ord(character)) % 2 == 1


def test_coverage_lists_every_font():
    assert COVERAGE.keys() == {"emoji.zip", *(path.name for path in FONTS.glob("*.?tf"))}


@pytest.mark.parametrize("font", sorted(COVERAGE.keys() - {"emoji.zip"}))
def test_coverage_matches_the_font(font):
    edges = COVERAGE[font]
    assert edges == sorted(set(edges))
    spans = zip(edges[::2], edges[1::2], strict=True)
    listed = {point for first, end in spans for point in range(first, end)}
    with TTFont(FONTS / font, lazy=True) as file:
        # Stand-in glyph names spare fontTools the slow reading of every outline's name.
        file.setGlyphOrder([f"glyph{i}" for i in range(file["maxp"].numGlyphs)])
        assert listed == file.getBestCmap().keys()


@pytest.mark.parametrize(
    "text",
    ["王堃", "陳喆", "阿嘅", "José", "Łukasz", "Erdős Šimon Çağla", "Nguyễn", "Ζωή", "Юля",
     "さくらサクラ", "ㄅㄆㄇ", "민준", "乾杯，干杯！", "→✓♥●□"],
)  # fmt: skip
def test_names_and_symbols_have_glyphs(text):
    pygame.font.init()
    regular = [font for font in COVERAGE if "regular" in font or "rare" in font]
    for character in text.replace(" ", ""):
        holders = [font for font in regular if covers(font, character)]
        assert holders, character
        font = pygame.font.Font(FONTS / holders[0], 24)
        glyph, missing = (font.render(each, True, "white") for each in (character, "\ue000"))
        assert glyph.get_bounding_rect().width > 0
        assert pixels(glyph) != pixels(missing), character


@pytest.mark.parametrize(
    "family", ["latin", "hant", "hans", "arabic", "devanagari", "hebrew", "thai"]
)
def test_bold_covers_what_regular_does(family):
    bold, regular = (COVERAGE[font] for font in sorted(COVERAGE) if font.startswith(family))
    assert bold == regular


@pytest.fixture
def mixer():
    was_open = pygame.mixer.get_init()
    pygame.mixer.init()
    yield pygame.mixer
    if not was_open:
        pygame.mixer.quit()


def test_sounds_load_and_are_short(mixer):
    lengths = [mixer.Sound(path).get_length() for path in SOUNDS]
    assert 0.02 < min(lengths) <= max(lengths) < 2.5


@pytest.mark.parametrize("path", SOUNDS, ids=lambda path: path.stem)
def test_a_sound_is_audible_and_neither_clips_nor_clicks(path):
    with wave.open(str(path)) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, 44100)
        samples = array.array("h", file.readframes(file.getnframes()))
    assert 0.05 < max(map(abs, samples)) / 32768 < 0.7
    assert max(map(abs, samples[:2] + samples[-20:])) < 200
    assert abs(sum(samples) / len(samples)) < 100
