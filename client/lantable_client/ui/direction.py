"""Right-to-left text among ours, which all runs left to right.

Each right-to-left stretch is put between Unicode's isolate marks, so that it cannot pull the
numbers and punctuation around it out of place. A phone's browser obeys the same marks.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

LRI, RLI, PDI = MARKS = "\u2066", "\u2067", "\u2069"

_RTL = "\u0590-\u07ff\ufb1d-\ufdff\ufe70-\ufefc"
# The words of one name or title. A comma or a full stop more likely belongs to our sentence.
_PHRASE = f"[{_RTL}](?:[ 0-9'\"&\u200c\u200d-]*[{_RTL}])*[\u200c\u200d]?"
# Our own sentences have no emoji, and no digit that touches a word, so these are the name's.
_EMOJI = "[\u2600-\u27bf\U0001f000-\U0001faff][\ufe0f\u200d]*"
_NAME = f"(?:{_EMOJI} ?)*{_PHRASE}[0-9]*(?: ?{_EMOJI})*"
_OTHER_WORD = f"[^\\W\\d_{_RTL}]+"
_ISOLATE = f"([{LRI}{RLI}])([^{LRI}{RLI}{PDI}]*){PDI}?"


class Placed(NamedTuple):
    """A cluster's place in the order of reading, and whether it is read right to left."""

    number: int
    backwards: bool


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and re.search(f"[{_RTL}]", text) is not None


def starts_right_to_left(text: str) -> bool:
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def isolated(text: str, right_to_left: bool) -> str:
    """For text that is known to be one person's words from end to end."""
    return (RLI if right_to_left else LRI) + text + PDI if has_right_to_left(text) else text


def marked(paragraph: str) -> str:
    """With its right-to-left stretches isolated, unless that has been done."""
    if not has_right_to_left(paragraph) or PDI in paragraph:
        return paragraph
    label, colon, said = (*re.split("(: |：)", paragraph, maxsplit=1), "", "")[:3]
    return _marked(label, said=False) + colon + _marked(said, said=True)


def _marked(clause: str, said: bool) -> str:
    theirs, ours = len(re.findall(f"[{_RTL}]+", clause)), len(re.findall(_OTHER_WORD, clause))
    # What somebody said may quote a word of English. Elsewhere one such word makes it our sentence.
    wholly_theirs = theirs > 2 * ours if said else not ours
    ranks_or_scores = re.search(r"[→·+]|^\d+\. ", clause)
    if wholly_theirs and not ranks_or_scores:
        return isolated(clause, True)
    return re.sub(_NAME, f"{RLI}\\g<0>{PDI}", clause)


def self_contained(lines: Iterable[str]) -> Iterator[str]:
    """An isolate that a line leaves open is closed there, and opened again on the next."""
    carried = ""
    for line in lines:
        line = carried + line
        last = max(map(line.rfind, MARKS))
        carried = line[last] if last >= 0 and line[last] != PDI else ""
        yield line + PDI if carried else line


def stretches(line: str) -> Iterator[tuple[str, bool]]:
    """From left to right, without the marks, and whether each is read right to left."""
    first, *rest = re.split(_ISOLATE, line)
    yield first.replace(PDI, ""), False
    for mark, inside, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        yield inside, mark == RLI
        yield after.replace(PDI, ""), False


def arranged(clusters: Sequence[str], right_to_left: bool) -> list[Placed]:
    """The clusters from left to right, by Unicode's bidirectional algorithm."""
    if not right_to_left and not has_right_to_left("".join(clusters)):
        return [Placed(number, False) for number in range(len(clusters))]
    # The library's steps are called one by one because its `get_display` hides the levels.
    from bidi import algorithm  # type: ignore[import-untyped]

    state = algorithm.get_empty_storage()
    state.update(base_level=int(right_to_left), base_dir="R" if right_to_left else "L")
    algorithm.get_embedding_levels("".join(map(_representative, clusters)), state)
    for number, character in enumerate(state["chars"]):
        character["number"] = number
    for step in (
        algorithm.explicit_embed_and_overrides,
        algorithm.resolve_weak_types,
        algorithm.resolve_neutral_types,
        algorithm.resolve_implicit_levels,
        algorithm.reorder_resolved_levels,
    ):
        step(state, False)
    return [Placed(each["number"], each["level"] % 2 == 1) for each in state["chars"]]


def _representative(cluster: str) -> str:
    """A neutral stands in for what the library would drop, or Python is too old to know."""
    known = cluster and unicodedata.bidirectional(cluster[0]) not in ("", "BN", "B")
    return cluster[0] if known else "*"


def mirrored(cluster: str) -> str:
    """Read from the right, an opening bracket faces the other way."""
    from bidi.mirror import MIRRORED  # type: ignore[import-untyped]

    return str(MIRRORED.get(cluster, cluster))
