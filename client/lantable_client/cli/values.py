"""Turns the text of one argument into its value, or says what was expected."""

import os
import re
import unicodedata
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable, Collection
from pathlib import Path

from lantable_net.storage.paths import home
from lantable_rules.game import LEVELS

LARGEST_WINDOW = (7680, 4320)
LONGEST_PACE = 60
_HEADLESS_PACE = 1.0


def whole(least: int, most: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not re.fullmatch(r"\d{1,9}", text.strip()) or not least <= int(text) <= most:
            raise _expected(f"a whole number from {least} to {most}", text)
        return int(text)

    return convert


def one_of(names: Collection[str]) -> Callable[[str], str]:
    """In any letter case, and with `_` for `-`."""

    def convert(text: str) -> str:
        for name in names:
            if _plain(name) == _plain(text):
                return name
        raise _expected(f"one of {', '.join(names)}", text)

    return convert


def levels(text: str) -> tuple[str, ...]:
    return tuple(map(one_of(LEVELS), _plain(text).split(",")))


def pace(text: str) -> float:
    if not re.fullmatch(r"\d+\.?\d*|\.\d+", _plain(text)) or float(_plain(text)) > LONGEST_PACE:
        raise _expected(f"seconds from 0 to {LONGEST_PACE}", text)
    return float(_plain(text))


def chosen_pace(args: Namespace) -> float:
    return _HEADLESS_PACE if args.pace is None else float(args.pace)


def size(text: str) -> tuple[int, int]:
    from lantable_client.ui.theme import SMALLEST_WINDOW

    (narrowest, lowest), (widest, highest) = SMALLEST_WINDOW, LARGEST_WINDOW
    if found := re.fullmatch(r"(\d{1,5}) ?[x×*] ?(\d{1,5})", _plain(text)):
        width, height = int(found[1]), int(found[2])
        if narrowest <= width <= widest and lowest <= height <= highest:
            return width, height
    raise _expected(f"a size from {narrowest}x{lowest} to {widest}x{highest}", text)


def setting(text: str) -> tuple[str, str]:
    key, equals, value = unicodedata.normalize("NFKC", text).lower().partition("=")
    if not equals:
        raise _expected("KEY=VALUE", text)
    return key.strip(), value.strip()


def file(text: str) -> Path:
    if not text or "\0" in text:
        raise _expected("a file name", text)
    try:
        # Windows shells leave `~` to the program.
        return Path(text).expanduser()
    except RuntimeError:
        return Path(text)


def kept_file(text: str) -> Path:
    """A save or a record. One that is not here may be named from the data folder."""
    path = file(text)
    return home() / path if not os.path.lexists(path) and os.path.lexists(home() / path) else path


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower().replace("_", "-")


def _expected(what: str, text: str) -> ArgumentTypeError:
    return ArgumentTypeError(f"expected {what}, not {text[:40]!r}")
