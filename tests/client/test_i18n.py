"""The catalogs hold exactly the keys that the source uses, alike in every language."""

import ast
import io
import re
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from babel.messages import pofile

from lantable_client.i18n import (
    LANGUAGES,
    LOCALES,
    Words,
    catalog,
    language_for,
    read_po,
    system_language,
)
from lantable_client.ui.fonts import Face, file_for
from lantable_rules import Reason
from lantable_rules.catalog import GAMES

ROOT = Path(__file__).parents[2]
DOMAINS = sorted({path.stem for path in LOCALES.glob("*/*.po")})
KEY = re.compile(rf"({'|'.join(DOMAINS)})(\.[\w-]+)+")
FILE_NAME = re.compile(r"\w+\.(json|toml|po|log|lantable)")
LENIENT = Words.lacking


@cache
def texts(language):
    return {key: forms for domain in DOMAINS for key, forms in catalog(language, domain).items()}


def keys_in(source):
    """Whole keys, and patterns for those that an f-string builds."""
    whole, patterns, pieces = set(), set(), set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.JoinedStr):
            pieces |= set(map(id, node.values))
            parts = [v.value if isinstance(v, ast.Constant) else "\0" for v in node.values]
            shape = "".join(parts)
            if shape.startswith("\0.") and KEY.fullmatch(DOMAINS[0] + shape[1:].replace("\0", "x")):
                patterns |= {game + shape[1:] for game in GAMES}
            elif KEY.fullmatch(shape.replace("\0", "x")):
                patterns.add(shape)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            is_key = KEY.fullmatch(node.value) and not FILE_NAME.fullmatch(node.value)
            if is_key and id(node) not in pieces:
                whole.add(node.value)
    return whole, {re.escape(shape).replace("\0", r"[\w-]+") for shape in patterns}


@cache
def used():
    paths = [path for top in ("client", "net", "rules") for path in (ROOT / top).rglob("*.py")]
    found = [keys_in(path.read_text(encoding="utf-8")) for path in paths]
    return set().union(*(f[0] for f in found)), set().union(*(f[1] for f in found))


def placeholders(forms):
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


def test_the_scan_finds_whole_keys_and_built_ones():
    whole, patterns = keys_in('w("ui.ok"); w(f"party.level.{level}"); open("settings.json")')
    assert whole == {"ui.ok"}
    assert [re.fullmatch(pattern, "party.level.hard") is not None for pattern in patterns] == [True]


def test_catalogs_are_read_as_babel_reads_them_however_an_editor_saves_them():
    for path in LOCALES.glob("*/*.po"):
        text = path.read_text("utf-8")
        theirs = pofile.read_po(io.StringIO(text))
        theirs.add("a.b", '"x"\t\\n\n' * 9, user_comments=['msgid "c"'], flags=["fuzzy"])
        expected = {
            (m.id[0] if m.pluralizable else m.id): (m.string if m.pluralizable else (m.string,))
            for m in theirs
            if m.id
        }
        pofile.write_po(wrapped := io.BytesIO(), theirs, width=30)
        assert read_po(wrapped.getvalue().decode()) == expected
        assert read_po(text) | {"a.b": expected["a.b"]} == expected


def test_no_key_is_missing():
    whole, patterns = used()
    assert whole - set(texts("en")) == set()
    own = [pattern for pattern in patterns if not pattern.startswith(tuple(GAMES))]
    assert [p for p in own if not any(re.fullmatch(p, key) for key in texts("en"))] == []


def test_no_key_is_unused():
    whole, patterns = used()
    built = re.compile("|".join(patterns))
    assert [key for key in texts("en") if key not in whole and not built.fullmatch(key)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_key_with_the_same_placeholders(language):
    assert set(texts(language)) == set(texts("en"))
    for key, forms in texts(language).items():
        assert all(form.strip() for form in forms), key
        assert placeholders(forms) == placeholders(texts("en")[key]), key


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_fonts_have_every_glyph(language):
    characters = set("".join("".join(forms) for forms in texts(language).values())) - {"\n"}
    for weight in ("regular", "bold", "display"):
        assert [c for c in characters if not file_for(c, Face(language, weight))] == []


@pytest.mark.parametrize(("language", "encoding"), [("zh-Hant", "cp950"), ("zh-Hans", "gb2312")])
def test_neither_chinese_has_the_other_script_in_it(language, encoding):
    for key, forms in texts(language).items():
        hanzi = "".join(re.findall("[\u4e00-\u9fff]", "".join(forms)))
        assert hanzi.encode(encoding, "replace").decode(encoding) == hanzi, key
        # Both encodings have this one, but Simplified writes the particle as 着.
        assert language == "zh-Hant" or "著" not in hanzi, key


def test_seats_and_terms_in_a_reason_become_names_and_words():
    reason = Reason("party.said", {"name": "{n} %s", "text": "hi"})
    assert Words("en").reason(reason) == "{n} %s: hi"
    assert Words("en").listed(["A", "B", "C"]) == "A, B and C"
    assert Words("zh-Hans").listed(["甲", "乙", "丙"]) == "甲、乙和丙"
    assert Words("zh-Hans").listed(["Kun", "Mei"]) == "Kun 和 Mei"
    assert Words("zh-Hant")("party.score", n=2, score="王 1") == "已玩 2 局，勝場：王 1"
    assert [Words("en")("replay.steps", n=n) for n in (1, 2)] == ["1 step", "2 steps"]


@pytest.mark.parametrize("key", ["../../x.y", "ui.from_the_future", "party.said", ""])
def test_a_key_from_another_machine_never_raises(key, monkeypatch):
    monkeypatch.setattr(Words, "lacking", LENIENT)
    assert Words("en").reason(Reason(key, {"seat": 99})) == key


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("zh_TW.UTF-8", "zh-Hant"),
        ("zh_HK", "zh-Hant"),
        ("zh-Hant-CN", "zh-Hant"),
        ("zh-Hans-HK", "zh-Hans"),
        ("zh_CN.GB18030", "zh-Hans"),
        ("zh_SG", "zh-Hans"),
        ("Chinese (Traditional)_Taiwan", "zh-Hant"),
        ("Chinese (Simplified)_China", "zh-Hans"),
        ("Chinese (Simplified)_Hong Kong SAR", "zh-Hans"),
        ("yue-Hant_HK", "zh-Hant"),
        ("pl_PL", "en"),
    ],
)
def test_the_language_is_guessed_from_the_locale(name, language):
    assert language_for(name) == language


def test_the_desktop_is_asked_when_the_environment_says_nothing(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    assert system_language(["zh_TW"]) == "zh-Hant"
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    assert system_language(["zh_TW"]) == "zh-Hans"
