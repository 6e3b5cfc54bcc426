"""Cut the bundled fonts out of the Noto families and list what each one can draw.

    python assets/tools/make_fonts.py /usr/share/fonts

The folder is searched for the files of Debian's fonts-noto-core, fonts-noto-cjk and
fonts-noto-color-emoji.
"""

import argparse
import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import regex
from fontTools import subset  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
from PIL import Image

FONTS = Path(__file__).parent.parent / "lantable_assets" / "fonts"

# Positions of the regional faces in the Noto Sans CJK collections.
SIMPLIFIED = 2
TRADITIONAL = 3

EMOJI_SOURCE = "NotoColorEmoji.ttf"
EMOJI_PIXELS = 68, 64
EMOJI_COLOURS = 96


@dataclass(frozen=True)
class Cut:
    name: str
    source: str
    characters: set[int]
    face: int = -1
    features: tuple[str, ...] = ("kern", "mark", "mkmk", "ccmp")


def blocks(*bounds: tuple[int, int]) -> set[int]:
    return {point for first, last in bounds for point in range(first, last + 1)}


def charset(encoding: str, first: int, last: int) -> set[int]:
    """The characters of a double-byte encoding between two of its codes."""
    decoded = (code.to_bytes(2).decode(encoding, "replace") for code in range(first, last + 1))
    return {ord(text) for text in decoded if len(text) == 1 and text != "\ufffd"}


def cuts() -> list[Cut]:
    punctuation = blocks((0x2010, 0x2027), (0x2030, 0x205E), (0x20A0, 0x20BF), (0x2100, 0x215F))
    latin = blocks((0x20, 0x7E), (0xA0, 0x36F), (0x1E00, 0x1EFF), (0x2C60, 0x2C7F)) | punctuation
    european = latin | blocks((0x370, 0x52F), (0x1F00, 0x1FFF), (0x2070, 0x209F), (0xA720, 0xA7FF))

    cjk_punctuation = blocks((0x3000, 0x303F), (0xFE30, 0xFE6F), (0xFF01, 0xFF60), (0xFFE0, 0xFFE6))
    cjk_punctuation |= set(map(ord, "·—‘’“”…‧"))
    hant = charset("big5", 0xA440, 0xC67E) | cjk_punctuation
    hans = charset("gb2312", 0xB0A1, 0xF7FE) | cjk_punctuation

    hanzi = blocks((0x2E80, 0x2FDF), (0x3400, 0x9FFF), (0xF900, 0xFAFF), (0x20000, 0x3FFFF))
    kana_and_bopomofo = blocks((0x3040, 0x312F), (0x31A0, 0x31FF), (0xFF61, 0xFF9F))
    hangul = charset("euc_kr", 0xB0A1, 0xC8FE) | blocks((0x3131, 0x3163))
    symbols = blocks((0x2100, 0x2BFF), (0x3200, 0x32FF))
    rare = (hanzi | kana_and_bopomofo | hangul | symbols) - hant - hans

    shaped = {
        "Arabic": blocks((0x600, 0x6FF), (0x750, 0x77F), (0xFDF2, 0xFDFC), (0xFE70, 0xFEFC)),
        "Devanagari": blocks((0x900, 0x97F)),
        "Hebrew": blocks((0x590, 0x5FF), (0xFB1D, 0xFB4F)),
        "Thai": blocks((0xE00, 0xE7F)),
    }
    # The shaper reads the joiners, and sets a mark that has no letter on a dotted circle.
    aids = {0x200C, 0x200D, 0x25CC}

    return [
        *(
            Cut(
                f"{script}-{weight}.ttf".lower(),
                f"NotoSans{script}-{weight}.ttf",
                letters | aids,
                features=("*",),
            )
            for script, letters in shaped.items()
            for weight in ("Regular", "Bold")
        ),
        Cut("latin-regular.ttf", "NotoSans-Regular.ttf", european),
        Cut("latin-bold.ttf", "NotoSans-Bold.ttf", european),
        Cut("display.ttf", "NotoSerif-Bold.ttf", latin),
        Cut("hant-regular.otf", "NotoSansCJK-Regular.ttc", hant, TRADITIONAL),
        Cut("hant-bold.otf", "NotoSansCJK-Bold.ttc", hant, TRADITIONAL),
        Cut("hans-regular.otf", "NotoSansCJK-Regular.ttc", hans, SIMPLIFIED),
        Cut("hans-bold.otf", "NotoSansCJK-Bold.ttc", hans, SIMPLIFIED),
        Cut("cjk-rare.otf", "NotoSansCJK-Regular.ttc", rare, TRADITIONAL),
    ]


def write_font(cut: Cut, source: Path, target: Path) -> list[int]:
    """Write one subset and return the code points that it holds."""
    options = subset.Options(
        layout_features=list(cut.features) if cut.face < 0 else ["kern"],
        hinting=False,
        notdef_outline=True,
        name_IDs=["*"],  # The copyright and licence notices must travel with the font.
    )
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=cut.characters)
    with TTFont(source, fontNumber=cut.face, recalcTimestamp=False, recalcBBoxes=False) as font:
        subsetter.subset(font)
        font.save(target)
        return list(font.getBestCmap())


def emoji_pictures(source: Path) -> Iterator[tuple[str, bytes]]:
    """Each character or sequence that the emoji font has a picture for, with its PNG."""
    with TTFont(source) as font:
        characters = {glyph: chr(point) for point, glyph in font.getBestCmap().items()}
        glyphs = {character: glyph for glyph, character in characters.items()}
        for lookup in font["GSUB"].table.LookupList.Lookup:
            for table in lookup.SubTable:
                for first, ligatures in getattr(table, "ligatures", {}).items():
                    for ligature in ligatures:
                        parts = first, *ligature.Component
                        if all(part in characters for part in parts):
                            glyphs["".join(characters[part] for part in parts)] = ligature.LigGlyph
        pictures = font["CBDT"].strikeData[0]
        for text, glyph in sorted(glyphs.items()):
            if glyph in pictures and regex.match(r"\p{Emoji}", text) and not text.isascii():
                yield text, pictures[glyph].imageData


def write_emoji(source: Path, target: Path, in_fonts: set[int]) -> list[int]:
    """Write the emoji as small pictures, and return the code points that are emoji unasked.

    They are not left in a font because FreeType reads a font's PNGs only where it was built to.
    """
    unasked = []
    with ZipFile(target, "w") as archive:
        for text, png in emoji_pictures(source):
            # Skin tones on professions and couples would double the size.
            if len(text) > 2 and regex.search(r"\p{Emoji_Modifier}", text):
                continue
            picture = Image.open(io.BytesIO(png)).convert("RGBA")
            small = picture.resize(EMOJI_PIXELS, Image.Resampling.HAMMING).quantize(EMOJI_COLOURS)
            small.save(data := io.BytesIO(), "PNG", optimize=True)
            name = "-".join(f"{ord(character):x}" for character in text)
            archive.writestr(ZipInfo(f"{name}.png"), data.getvalue())
            if len(text) == 1 and (
                ord(text) not in in_fonts or regex.match(r"\p{Emoji_Presentation}", text)
            ):
                unasked.append(ord(text))
    return unasked


def ranges(points: Iterable[int]) -> list[int]:
    """Flatten to [first, last + 1, ...]: a point is covered when `bisect` gives an odd index."""
    edges: list[int] = []
    for point in sorted(points):
        if edges and edges[-1] == point:
            edges[-1] += 1
        else:
            edges += [point, point + 1]
    return edges


def main() -> None:
    parser = argparse.ArgumentParser(description="Cut the bundled fonts out of the Noto families.")
    parser.add_argument("sources", type=Path, help="a folder with the Noto fonts somewhere in it")
    parser.add_argument("--out", type=Path, default=FONTS, help="where to write the subsets")
    arguments = parser.parse_args()

    wanted = cuts()
    found = {path.name: path for path in arguments.sources.rglob("Noto*")}
    if missing := sorted({EMOJI_SOURCE, *(cut.source for cut in wanted)} - found.keys()):
        parser.error(f"{arguments.sources} lacks {', '.join(missing)}")

    arguments.out.mkdir(parents=True, exist_ok=True)
    held = {
        cut.name: write_font(cut, found[cut.source], arguments.out / cut.name) for cut in wanted
    }
    in_fonts = {point for points in held.values() for point in points}
    held["emoji.zip"] = write_emoji(found[EMOJI_SOURCE], arguments.out / "emoji.zip", in_fonts)
    coverage = {name: ranges(points) for name, points in held.items()}
    listing = json.dumps(coverage, separators=(",", ":"))
    (arguments.out / "coverage.json").write_text(listing + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
