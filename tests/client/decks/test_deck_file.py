import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lantable_client.decks.deck_file import export_deck, load_deck, read_deck
from lantable_client.i18n import LANGUAGES, Words
from lantable_rules import Refused
from lantable_rules.catalog import GAMES

DATERS = GAMES["daters"]
FIXTURE = Path(__file__).parents[1] / "cli" / "fixtures" / "deck-v1.toml"
TEXT = FIXTURE.read_text("utf-8")
COUNTS = {
    "invite": (12, 16),
    "busy": (7, 6),
    "break_up": (5, 0),
    "roses": (0, 4),
    "heart_to_heart": (0, 1),
}
DECK = tuple(COUNTS.get(row, (0, 0)) for row in DATERS.deck.rows)
BUSY = "busy = { yin = 7, yang = 6 }"


def test_a_version_1_file_still_reads():
    assert load_deck(DATERS, FIXTURE) == DECK


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_names_may_be_in_any_of_our_languages(game, language, saved):
    words, shape = Words(language), game.deck
    deck = tuple(
        tuple(2 + row + 2 * column for column in range(len(shape.columns)))
        for row in range(len(shape.rows))
    )
    lines = [f"game = {words(f'{game.id}.name')}", "[cards]"]
    for row, counts in zip(shape.rows, deck, strict=True):
        for column, count in zip(shape.columns, counts, strict=True):
            names = (words(f"{game.id}.deck.{name}") for name in (row, column))
            lines.append(f"{'.'.join(names)} = {count}")
    assert read_deck(saved("\n".join(lines))) == (game, deck)


SAVED_OTHERWISE = {
    "a UTF-8 mark": TEXT.encode("utf-8-sig"),
    **{
        f"{encoding}, {len(mark)} marks": (mark + TEXT.replace("busy", "忙")).encode(encoding)
        for encoding in ("utf-16-le", "utf-16-be")
        for mark in ("", "\ufeff")
    },
    "UTF-32": TEXT.encode("utf-32"),
    "CRLF": TEXT.replace("\n", "\r\n"),
    "CR": TEXT.replace("\n", "\r"),
    "no last newline": TEXT.rstrip(),
    "capitals": TEXT.upper(),
    "tabs and hard spaces": TEXT.replace(" = ", "\t=\u00a0"),
    "Big5 in a comment only": f"# 許多約會\n{TEXT}".encode("big5"),
    "as printed on the cards": TEXT.replace("break_up", "Break-up").replace("_", " "),
    "quoted": TEXT.replace(BUSY, '"忙" = { \'yin\' = "7", yang = 06 }'),
    "an IME": TEXT.replace(BUSY, "忙＝｛陰＝７，阳＝６｝　＃註").replace("[cards]", "【cards】"),
    "curly quotes": TEXT.replace('"daters"', "“daters”"),
    "a table for a card": TEXT.replace(BUSY, "") + "[cards.busy]\nyin = 7\nyang = 6\n",
    "commas after lines": TEXT.replace("}", "}, # more"),
    "copied with its fence": f"```toml\n{TEXT}```\n",
    "no format line": TEXT.replace("format = 1", ""),
}


@pytest.mark.parametrize("way", SAVED_OTHERWISE)
def test_files_as_people_save_them_give_the_same_deck(way, saved):
    assert load_deck(DATERS, saved(SAVED_OTHERWISE[way])) == DECK


def busy(line):
    return TEXT.replace(BUSY, line)


FAULTS = {
    "misspelt": (busy("bussy = { yin = 7 }"), '^Line 7: "bussy".*mean "busy"'),
    "unknown card": (busy("dragon = { yin = 7 }"), '^Line 7: "dragon".*invite, busy'),
    "unknown column": (busy("busy = { red = 7 }"), '^Line 7: "red".*yin, yang'),
    "negative": (busy("busy = { yin = -1 }"), '^Line 7: .*busy / yin.*0 to 99, not "-1"'),
    "a typeset minus": (busy("busy = { yin = −1 }"), '^Line 7: .*not "-1"'),
    "one too many": (busy("busy = { yin = 100 }"), '^Line 7: .*not "100"'),
    "huge": (busy(f"busy = {{ yin = {'9' * 9000} }}"), '^Line 7: .*not "9{30}"'),
    "a fraction": (busy("busy = { yin = 1.5 }"), '^Line 7: .*not "1.5"'),
    "thousands": (busy("busy = { yin = 1,000 }"), "^Line 7 cannot be read"),
    "two numbers": (busy("busy = { yin = 1 2 }"), "^Line 7 cannot be read"),
    "a word": (busy("busy = { yin = true }"), '^Line 7: .*not "true"'),
    "one count": (busy("busy = 13"), "^Line 7: .*yin = 2, yang = 2"),
    "a list": (busy("busy = [7, 6]"), "^Line 7: .*yin = 2, yang = 2"),
    "twice": (busy(f"{BUSY}\n忙 = {{ 阴 = 1 }}"), "^Line 8: 忙 / 阴 .* line 7"),
    "no bracket": (busy("busy = { yin = 7"), "^Line 7 cannot be read"),
    "cut short": (TEXT[:-4], "^Line 10 cannot be read"),
    "no [cards]": (TEXT.replace("[cards]", ""), r"^Line 6: .*\[cards\]"),
    "Big5": (busy("忙 = { 陰 = 7 }").encode("big5"), "^Line 7: .*encoding.*UTF-8"),
    "GBK that starts as valid UTF-8": (
        TEXT.replace("invite", "约").replace("busy", "棒打鸳鸯").encode("gbk"),
        "^Line 7: .*encoding",
    ),
    "newer": (TEXT.replace("format = 1", "format = 2"), '^Line 2: .*"2".*newer'),
    "the other game": (export_deck(GAMES["cheers"]), "for Cheers, not Daters"),
    "an unknown game": (TEXT.replace("daters", "chess"), '^Line 3: "chess"'),
    "two games": ('game = "cheers"\n' + TEXT, "^Line 4: game .* line 1"),
    "empty": ("", "not a deck"),
    "no cards": (TEXT.partition("[cards]")[0], "no cards"),
    "binary": (b"PK\3\4\0\0" + bytes(range(256)), "plain text"),
    "deeply nested": ("a = " + "[" * 20_000, "not a deck"),
    "a long path": ("game = daters\n" + "a." * 20_000 + "a = 1", "^Line 2 cannot be read"),
    "too large": (TEXT + "#" * 100_000, "too large"),
    "cannot start": (TEXT.partition("invite")[0] + "invite.yin = 3", r"\b3\b"),
    "cannot finish": (TEXT.replace("invite", "gossip"), "Invite"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_with_its_place(fault, saved):
    content, sentence = FAULTS[fault]
    with pytest.raises(Refused) as refused:
        load_deck(DATERS, saved(content))
    reason = refused.value.reason
    assert re.search(sentence, Words("en").reason(reason))
    assert all(Words(language).reason(reason) != reason.key for language in LANGUAGES)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(85, len(TEXT)), st.integers(0, 3), st.text("[]{}=.,\"'#\n\\ 09a忙-", max_size=6))
def test_any_slip_of_the_hand_gives_a_deck_or_a_refusal(saved, place, cut, typed):
    try:
        deck = load_deck(DATERS, saved(TEXT[:place] + typed + TEXT[place + cut :]))
    except Refused as refused:
        assert refused.reason.key.startswith(("deck.", "daters."))
    else:
        DATERS.deck.check(deck)


def test_the_manuals_examples_are_decks(saved):
    manual = (Path(__file__).parents[3] / "docs" / "decks.md").read_text("utf-8")
    decks = [read_deck(saved(text))[1] for text in re.findall(r"```toml(.*?)```", manual, re.S)]
    assert [sum(map(sum, deck)) for deck in decks] == [50, 48]
