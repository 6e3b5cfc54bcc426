"""Text from other people, made safe to draw, log and print."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import count

from lantable_net.protocol.limits import NAME_LENGTH

_DROPPED_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Co"})
# Letters, marks and symbols that draw nothing: fillers, joiners and variation selectors.
_INVISIBLE = frozenset(
    map(
        chr,
        (
            *(0x034F, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x2800, 0x3164, 0xFFA0, 0xFFFE, 0xFFFF),
            *range(0x180B, 0x1810),
            *range(0xFE00, 0xFE10),
            *range(0xE0100, 0xE01F0),
        ),
    )
)
_MARKS_PER_LETTER = 3


def clean_text(text: str, longest: int) -> str:
    """One trimmed line with no control, direction, zero-width or surrogate characters."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())[:longest].rstrip()
    kept: list[str] = []
    marks = _MARKS_PER_LETTER
    for character in text:
        category = unicodedata.category(character)
        if character.isspace():
            kept.append(" ")
            marks = _MARKS_PER_LETTER
        elif category not in _DROPPED_CATEGORIES and character not in _INVISIBLE:
            # A tower of combining marks would draw over its neighbours.
            marks = marks + 1 if category[0] == "M" else 0
            if marks <= _MARKS_PER_LETTER:
                kept.append(character)
    line = " ".join("".join(kept).split())
    return unicodedata.normalize("NFC", line)[:longest].rstrip()


def sendable(text: str) -> str:
    """Without lone surrogates, which a command line can hold and UTF-8 cannot."""
    return text.encode("utf-8", "replace").decode("utf-8")


def unique_name(wanted: str, taken: Iterable[str], spare: Sequence[str]) -> str:
    """The wanted name, numbered if somebody has it. A blank one becomes a spare name."""
    used = {folded(name) for name in taken}
    name = clean_text(wanted, NAME_LENGTH)
    if not name:
        name = next((free for free in spare if folded(free) not in used), spare[0])
    if folded(name) not in used:
        return name
    numbered = (f"{name[: NAME_LENGTH - len(str(n)) - 1].rstrip()} {n}" for n in count(2))
    return next(other for other in numbered if folded(other) not in used)


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
