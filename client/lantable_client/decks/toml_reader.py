"""Reads a deck file's TOML as people save and type it, keeping the line of every value."""

import codecs
import re
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from lantable_rules.reason import Refused, because


class Key(NamedTuple):
    text: str
    line: int


class Entry(NamedTuple):
    keys: tuple[Key, ...]
    value: str
    """As it was typed; empty for a list."""


_MARKS = (
    # UTF-32's little-endian mark begins with UTF-16's, so it comes first.
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_AS_ASCII = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | str.maketrans("【】「」『』“”‘’、。−–—\u3000\u00a0", '[]""""""\'\',.---  ')
    | dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))
)
_TOKEN = re.compile(
    r"""
      (?P<comment> \#.* | ^```.* )  # A fence comes along when a deck is copied from a chat.
    | "(?P<double> [^"]* )" | '(?P<single> [^']* )'
    | (?P<bare> [-+]?\d [^\s=,\[\]{}\#]* | [^\s=.,\[\]{}\#"'] [^=.,\[\]{}\#"]* )
    """,
    re.VERBOSE,
)
_DEEPEST = 4
# The time that `tomllib` takes grows with the square of a dotted key's length.
_MOST_WORDS_ON_A_LINE = 100


def read_entries(data: bytes) -> list[Entry]:
    """Every value in the file with the keys that lead to it, or `Refused`."""
    lines = re.split(r"\r*\n|\r", _decoded(data).translate(_AS_ASCII))
    words: list[Key] = []
    strict = "\n".join(_numbered(line, number, words) for number, line in enumerate(lines, 1))
    try:
        return list(_flattened(tomllib.loads(strict), (), words))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else strict.rstrip().count("\n") + 1
        raise Refused(because("deck.syntax", line=line)) from None
    except RecursionError:
        raise Refused(because("deck.not_a_deck")) from None


def _decoded(data: bytes) -> str:
    """The text, with U+FFFD for what is not Unicode. That does no harm inside a comment."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and data.count(0) > len(data) // 8:
        # UTF-16 with no mark shows by which half of each ASCII character is zero.
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    text = data.decode(encoding, "replace")
    if "\0" in text or text.startswith("{\\rtf"):
        raise Refused(because("deck.not_text"))
    return text


def _numbered(line: str, number: int, words: list[Key]) -> str:
    """The line with each word, however it was written, replaced by its index in `words`.

    That leaves TOML's structure for `tomllib`, which itself reports no places for values.
    """

    def index(token: re.Match[str]) -> str:
        if token["comment"]:
            return ""
        text = token["bare"] or token["double"] or token["single"] or ""
        if "\ufffd" in text:
            raise Refused(because("deck.encoding", line=number))
        words.append(Key(text.strip(), number))
        # Spaces keep two words that touch from reading as one index.
        return f" {len(words) - 1} "

    numbered, count = _TOKEN.subn(index, line)
    # Only newer Pythons let a brace stay open, and a file must read the same on all.
    if count > _MOST_WORDS_ON_A_LINE or numbered.count("{") != numbered.count("}"):
        raise Refused(because("deck.syntax", line=number))
    # A comma is how most other formats end a line.
    return numbered.rstrip().removesuffix(",")


def _flattened(table: dict[str, Any], path: tuple[Key, ...], words: list[Key]) -> Iterator[Entry]:
    for index, value in table.items():
        keys = (*path, words[int(index)])
        if isinstance(value, dict) and len(keys) < _DEEPEST:
            yield from _flattened(value, keys, words)
        else:
            yield Entry(keys, words[value].text if type(value) is int else "")
