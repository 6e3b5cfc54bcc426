"""Text in the reader's language, from gettext catalogs."""

import json
import locale
import logging
import os
import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from string import Formatter

from lantable_assets import ROOT
from lantable_rules.reason import Reason

LANGUAGES = {"en": "English", "zh-Hant": "繁體中文", "zh-Hans": "简体中文"}
LOCALES = ROOT / "locales"

_TRADITIONAL_MARKS = ("hant", "tw", "hk", "mo", "traditional", "taiwan", "hong", "macao")

log = logging.getLogger(__name__)


@cache
def _domains() -> frozenset[str]:
    return frozenset(path.stem for path in (LOCALES / "en").glob("*.po"))


@cache
def catalog(language: str, domain: str) -> dict[str, tuple[str, ...]]:
    """Each key's plural forms. The `.po` file itself is read, so an edit needs no compiling."""
    path = LOCALES / language.replace("-", "_") / f"{domain}.po"
    return read_po(path.read_text("utf-8-sig"))


def read_po(text: str) -> dict[str, tuple[str, ...]]:
    """Babel reads these too, but importing it would be an eighth of the time to launch."""
    unwrapped = re.sub(r'"\s*\n\s*"', "", text)
    forms: dict[str, tuple[str, ...]] = {}
    key = ""
    for keyword, quoted in re.findall(r'(?m)^(msgid|msgstr)(?:\[\d\])?\s+(".*")', unwrapped):
        string = json.loads(quoted, strict=False) if "\\" in quoted else quoted[1:-1]
        if keyword == "msgid":
            key = string
        elif key:
            forms[key] = (*forms.get(key, ()), string)
    return forms


def _filled(template: str, args: dict[str, object], language: str) -> str:
    if language == "en" or not args:
        return template.format_map(args)
    values = ("" if name is None else str(args[name]) for _, name in _parts(template))
    return _spaced(template, *values)


@cache
def _parts(template: str) -> tuple[tuple[str, str | None], ...]:
    """Each stretch of fixed text, and the name of the placeholder after it."""
    return tuple((literal, name) for literal, name, _, _ in Formatter().parse(template))


@lru_cache(maxsize=4096)
def _spaced(template: str, *values: str) -> str:
    """Chinese has a space beside a Latin name and none beside a Chinese one, and a translator
    cannot know which a placeholder will hold."""
    text = ""
    for (literal, _), value in zip(_parts(template), values, strict=True):
        for piece in (literal, value):
            seam = text.rstrip(" ")[-1:] + piece.lstrip(" ")[:1]
            hanzi = sum("\u3400" <= character <= "\u9fff" for character in seam)
            if hanzi and len(seam) == 2 and seam.isalnum():
                text, piece = text.rstrip(" ") + " " * (2 - hanzi), piece.lstrip(" ")
            text += piece
    return text


def language_for(locale_name: str) -> str:
    """Our closest language to a system's name for one, such as `zh_TW.UTF-8`."""
    name = locale_name.lower().partition(".")[0]
    if not name.startswith(("zh", "chinese", "yue")):
        return "en"
    simplified = "hans" in name or "simplified" in name
    traditional = not simplified and any(mark in name for mark in _TRADITIONAL_MARKS)
    return "zh-Hant" if traditional else "zh-Hans"


def system_language(preferred: Iterable[str] = ()) -> str:
    """A first guess, from the environment and then from the desktop's `preferred` locales."""
    variables = (os.environ.get(name, "") for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    for name in (*variables, *preferred):
        if name and name.partition(".")[0] not in ("C", "POSIX"):
            return language_for(name.partition(":")[0])
    try:
        return language_for(locale.getlocale()[0] or "")
    except ValueError:
        return "en"


class Words:
    def __init__(self, language: str) -> None:
        self.language = language

    def __call__(self, key: str, /, **args: object) -> str:
        """The sentence for a key. The argument `n` picks the plural form."""
        # A key may come from another machine, so it chooses among our files and is never a path.
        domain = key.partition(".")[0]
        forms = catalog(self.language, domain).get(key) if domain in _domains() else None
        if forms is None:
            return self.lacking(key)
        try:
            return _filled(forms[0 if args.get("n") == 1 else -1], args, self.language)
        except (KeyError, ValueError, IndexError):
            return self.lacking(key)

    def lacking(self, key: str) -> str:
        log.warning("no %s text for %r", self.language, key[:80])
        return key

    def reason(self, reason: Reason, names: Sequence[str] = ()) -> str:
        args: dict[str, object] = dict(reason.args)
        for name, value in reason.args.items():
            if name.startswith("seat") and isinstance(value, int):
                args[name] = names[value] if 0 <= value < len(names) else f"#{value + 1}"
            elif name.startswith("term") and isinstance(value, str):
                args[name] = self(value)
        return self(reason.key, **args)

    def listed(self, items: Iterable[str]) -> str:
        """`A, B and C`."""
        *most, last = list(items) or [""]
        if not most:
            return last
        return self("rules.list_end", most=self("rules.list_comma").join(most), last=last)
