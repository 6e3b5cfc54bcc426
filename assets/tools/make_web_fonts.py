"""Cut the page's small Latin fonts out of the bundled ones. A phone's own fonts draw the rest.

python assets/tools/make_web_fonts.py
"""

from pathlib import Path

from fontTools import subset  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

ASSETS = Path(__file__).parent.parent / "lantable_assets"
SOURCES = {"regular": "latin-regular.ttf", "bold": "latin-bold.ttf", "display": "display.ttf"}
CHARACTERS = [*range(0x20, 0x180), *range(0x2010, 0x2028), 0x2212]


def main() -> None:
    for weight, source in SOURCES.items():
        font = TTFont(ASSETS / "fonts" / source, recalcTimestamp=False)
        subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False))
        subsetter.populate(unicodes=CHARACTERS)
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(ASSETS / "web" / f"{weight}.woff")


if __name__ == "__main__":
    main()
