"""Text from other people, made safe to draw, log and print."""

import re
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
# Joiners, the emoji selector and the tags of regional flags: invisible, but part of spelling.
_JOINER = "[\u200c\u200d\ufe0f\U000e0061-\U000e007a\U000e007f]"
_NEEDED_JOINER = (
    r"(?<=[\p{Arabic}\u064b-\u065f\u0900-\u0dff])[\u200c\u200d]"
    r"|(?<=\p{ExtPict}[\ufe0f\p{Emoji_Modifier}]?)\u200d(?=\p{ExtPict})"
    r"|(?<=\p{ExtPict})\ufe0f|(?<=[0-9#*])\ufe0f(?=\u20e3)"
    r"|(?<=🏴)[\U000e0061-\U000e007a]{5}\U000e007f"
)


def clean_text(text: str, longest: int) -> str:
    """One trimmed line with no control, direction or surrogate characters, and no idle joiners."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())[:longest].rstrip()
    line = shortened(" ".join(_legible(text).split()), longest).rstrip()
    # Dropping a character gives others new neighbours, which may make more to drop.
    return line if line == text else clean_text(line, longest)


def _legible(text: str) -> str:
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
        elif is_joiner(character):
            kept.append(character)
    line = unicodedata.normalize("NFC", "".join(kept))
    if not re.search(_JOINER, line):
        return line
    import regex

    return regex.sub(f"({_NEEDED_JOINER})|{_JOINER}", r"\1", line)


def is_joiner(character: str) -> bool:
    return re.match(_JOINER, character) is not None


def clusters(text: str) -> list[str]:
    """What a reader takes for characters: a letter with its marks, a conjunct, an emoji, a flag."""
    if text.isascii() or all(map(_stands_alone, text)):
        return list(text)
    import regex  # Slow to import, and most evenings never need it.

    return regex.findall(r"\X", text)


def _stands_alone(character: str) -> bool:
    may_combine = "\u0590" <= character <= "\u11ff" or "\U0001f000" <= character <= "\U0001ffff"
    return not may_combine and unicodedata.category(character)[0] not in "MC"


def shortened(text: str, longest: int) -> str:
    """At most so many code points, ending between clusters."""
    if len(text) <= longest:
        return text
    return "".join(clusters(text[: max(0, longest) + 1])[:-1])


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
    numbered = (_numbered(name, str(n)) for n in count(2))
    return next(other for other in numbered if folded(other) not in used)


def is_namesake(name: str, taken: str) -> bool:
    """Whether `unique_name` gives this to someone who wants the name that is taken."""
    number = name.rpartition(" ")[2]
    return number.isdecimal() and folded(name) == folded(_numbered(taken, number))


def _numbered(name: str, number: str) -> str:
    return f"{clean_text(name, NAME_LENGTH - len(number) - 1)} {number}"


def folded(name: str) -> str:
    """The same for names that are hard to tell apart, as by a joiner or an emoji's skin tone."""
    return unicodedata.normalize("NFKC", re.sub(f"{_JOINER}|[🏻-🏿]", "", name)).casefold()
