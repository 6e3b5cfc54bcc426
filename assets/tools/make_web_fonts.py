"""Make the page's small fonts from the bundled ones. A phone's own draw hanzi and emoji.

python assets/tools/make_web_fonts.py
"""

from pathlib import Path

from fontTools import subset  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

ASSETS = Path(__file__).parent.parent / "lantable_assets"
SOURCES = {"regular": "latin-regular.ttf", "bold": "latin-bold.ttf", "display": "display.ttf"}
CHARACTERS = [*range(0x20, 0x180), *range(0x2010, 0x2028), 0x2212]
SCRIPTS = ("arabic", "devanagari", "hebrew", "thai")


def main() -> None:
    for weight, source in SOURCES.items():
        font = TTFont(ASSETS / "fonts" / source, recalcTimestamp=False)
        subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False))
        subsetter.populate(unicodes=CHARACTERS)
        subsetter.subset(font)
        save(font, weight)
    for script in SCRIPTS:
        save(TTFont(ASSETS / "fonts" / f"{script}-regular.ttf", recalcTimestamp=False), script)


def save(font: TTFont, name: str) -> None:
    font.flavor = "woff"
    font.save(ASSETS / "web" / f"{name}.woff")


if __name__ == "__main__":
    main()
