"""Breaking text into lines, and fitting it to a box."""

import re
from functools import lru_cache
from typing import NamedTuple

from lantable_client.ui.direction import LRI, PDI, RLI, self_contained
from lantable_client.ui.fonts import Face, drawable
from lantable_client.ui.shaping import width
from lantable_net.protocol.text import clusters

LEADING = 1.32
SMALLEST_SIZE = 10
_SMALLEST_SHARE = 0.72

_NEVER_FIRST = re.escape("，。、；：？！）」』】》〉”’…—～·％,.;:?!)]%\ufe0f" + PDI)
_NEVER_LAST = re.escape("（「『【《〈“‘([" + LRI + RLI)
_HAN = "\u2e80-\ua4cf\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
# A few hanzi standing alone are most likely a name.
_NAME = f"(?<![{_HAN}])[\u3400-\u9fff]{{2,4}}(?![{_HAN}])"
_POSSESSIVE = f"(?:{PDI}?['’]s\\b)?"
# A piece is one hanzi, name or word, with the punctuation that must stay beside it.
_WORD = f"(?:{_NAME}|[{_HAN}]|[^ {_HAN}{_NEVER_LAST}]+|.){_POSSESSIVE}"
_PIECE = f"[{_NEVER_LAST}]*{_WORD}[{_NEVER_FIRST}]* *"
# Thai writes some vowels before or after their consonant, as letters of their own.
_LEADS = (*"เแโใไ", LRI, RLI)
_FOLLOWS = (*"ะาๅๆ", PDI)


class Fitted(NamedTuple):
    lines: tuple[str, ...]
    size: float
    cut: bool
    """Even the smallest size did not fit, so the text ends in an ellipsis."""


@lru_cache(maxsize=4096)
def wrap(text: str, room: float, size: float, face: Face) -> tuple[str, ...]:
    lines = []
    for paragraph in drawable(text).split("\n"):
        line, used = "", 0.0
        fits = width(paragraph, size, face) <= room
        for whole in [paragraph] if fits else re.findall(_PIECE, paragraph):
            too_long = width(whole.rstrip(), size, face) > room
            for piece in _syllables(whole) if too_long else (whole,):
                if line and used + width(piece.rstrip(), size, face) > room:
                    lines.append(line.rstrip())
                    line, used = "", 0.0
                line += piece
                # Joined letters are not as wide as they are apart.
                used = width(line, size, face) if too_long else used + width(piece, size, face)
        lines.append(line.rstrip())
    return tuple(self_contained(lines))


def _syllables(text: str) -> list[str]:
    """The least pieces that a word may be broken into."""
    pieces: list[str] = []
    for cluster in clusters(text):
        if pieces and (pieces[-1].endswith(_LEADS) or cluster.startswith(_FOLLOWS)):
            pieces[-1] += cluster
        else:
            pieces.append(cluster)
    return pieces


@lru_cache(maxsize=4096)
def fit(text: str, w: float, h: float, size: float, smallest: float, face: Face) -> Fitted:
    """The text at the largest size, down to `smallest`, at which it fits the box."""
    size = _keeping_words_whole(text, w, size, smallest, face)
    while True:
        # A hair of slack: a box cut to a measured width must hold what was measured.
        lines = wrap(text, w + 0.01, size, face)
        most = max(1, int((h + size * (LEADING - 1)) / (size * LEADING) + 0.01))
        if len(lines) <= most and (size <= h or size <= smallest):
            return Fitted(lines, size, False)
        if size <= smallest:
            break
        size = max(smallest, size - 0.5)
    last = " ".join(lines[most - 1 : most + 1]) if most > 1 else drawable(text).replace("\n", " ")
    # An isolate that was only closed for the line's end goes on.
    kept = _syllables(last.replace(f"{PDI} {RLI}", " "))
    while kept and width(_trailing_off(kept), size, face) > w:
        kept.pop()
    return Fitted((*lines[: most - 1], _trailing_off(kept)), size, True)


def _keeping_words_whole(text: str, w: float, size: float, smallest: float, face: Face) -> float:
    """Smaller type is better than a broken word, if that is enough to save it."""
    too_wide = (each for each in drawable(text).split("\n") if width(each, size, face) > w)
    words = (word for paragraph in too_wide for word in re.findall(_PIECE, paragraph))
    widest = max((width(word.rstrip(), 1, face) for word in words), default=0)
    if widest * smallest > w:
        return size
    while size > smallest and widest * size > w + 0.01:
        size = max(smallest, size - 0.5)
    return size


def _trailing_off(pieces: list[str]) -> str:
    return next(self_contained(["".join(pieces).rstrip() + "…"]))


def smallest_for(size: float) -> float:
    return min(size, max(SMALLEST_SIZE, size * _SMALLEST_SHARE))
