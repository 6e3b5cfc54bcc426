"""House decks: the files in which someone who owns the box enters its cards."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from lantable_assets import ROOT
from lantable_client.decks.toml_reader import Entry, Key, read_entries
from lantable_client.i18n import LANGUAGES, Words
from lantable_net.protocol.text import clean_text
from lantable_net.storage.files import read_file
from lantable_rules.catalog import GAMES
from lantable_rules.game import AnyGame
from lantable_rules.reason import Reason, Refused, because
from lantable_rules.setup import MOST_COPIES, Deck

FORMAT = 1
LARGEST_FILE = 64 * 1024


def export_deck(game: AnyGame) -> str:
    """The game's default deck as a commented file to start from."""
    return (ROOT / "decks" / f"{game.id}.toml").read_text(encoding="utf-8")


def deck_text(game: AnyGame, deck: Deck) -> str:
    """A deck as a file, with a line for every row."""
    lines = [f"format = {FORMAT}", f'game = "{game.id}"', "", "[cards]"]
    width = max(map(len, game.deck.rows))
    for row, counts in zip(game.deck.rows, deck, strict=True):
        pairs = (f"{name} = {n}" for name, n in zip(game.deck.columns, counts, strict=True))
        lines.append(f"{row:{width}} = {{ {', '.join(pairs)} }}")
    return "\n".join(lines) + "\n"


def load_deck(game: AnyGame, path: Path) -> Deck:
    """The deck in a file for that game, or `Refused` with the cause and the line."""
    return read_deck(path, game)[1]


def read_deck(path: Path, wanted: AnyGame | None = None) -> tuple[AnyGame, Deck]:
    """The game that a file is for, and a deck that at least one size of table can play."""
    data = read_file(path)
    if len(data) > LARGEST_FILE:
        raise Refused(because("deck.too_large"))
    entries = read_entries(data)
    game = _game(entries)
    if wanted is not None and game is not wanted:
        terms = {"term_found": f"{game.id}.name", "term_wanted": f"{wanted.id}.name"}
        raise Refused(because("deck.other_game", **terms))
    deck = _counts(game, [e for e in entries if _fold(e.keys[0].text) not in ("format", "game")])
    refused = obstacles(game, deck)
    if len(refused) == len(game.players):
        raise Refused(refused[game.players[0]])
    return game, deck


def obstacles(game: AnyGame, deck: Deck) -> dict[int, Reason]:
    """For each number of players that cannot play with the deck, why not."""
    found = {}
    for players in game.players:
        try:
            game.check_deck(deck, players)
        except Refused as refused:
            found[players] = refused.reason
    return found


def _game(entries: Sequence[Entry]) -> AnyGame:
    # The format comes first: a newer one may spell all the rest differently.
    version = _header(entries, "format")
    if version and _number(version.value) != FORMAT:
        found = _shown(version.value)
        raise Refused(because("deck.format", line=version.keys[0].line, found=found))
    entry = _header(entries, "game")
    if entry is None:
        raise Refused(because("deck.not_a_deck"))
    names = _Names({game: f"{game}.name" for game in GAMES})
    return GAMES[names.find(Key(entry.value, entry.keys[0].line))]


def _header(entries: Sequence[Entry], name: str) -> Entry | None:
    found = [entry for entry in entries if _fold(entry.keys[0].text) == name]
    if len(found) > 1:
        first, again = (entry.keys[0].line for entry in found[:2])
        raise Refused(because("deck.twice", line=again, name=name, first=first))
    return found[0] if found else None


def _counts(game: AnyGame, entries: Sequence[Entry]) -> Deck:
    shape = game.deck
    rows = _Names({name: f"{game.id}.deck.{name}" for name in shape.rows})
    columns = _Names({name: f"{game.id}.deck.{name}" for name in shape.columns})
    counts: dict[tuple[str, str], int] = {}
    lines: dict[tuple[str, str], int] = {}
    for keys, value in entries:
        line = keys[-1].line
        if len(keys) != 3 or _fold(keys[0].text) != "cards":
            pairs = ", ".join(f"{column} = 2" for column in shape.columns[:2])
            example = f"{shape.rows[0]} = {{ {pairs} }}"
            raise Refused(because("deck.layout", line=line, example=example))
        place = rows.find(keys[1]), columns.find(keys[2])
        name = f"{_shown(keys[1].text)} / {_shown(keys[2].text)}"
        if place in counts:
            raise Refused(because("deck.twice", line=line, name=name, first=lines[place]))
        count = _number(value)
        if count is None or count > MOST_COPIES:
            found = _shown(value)
            raise Refused(
                because("deck.count", line=line, name=name, found=found, most=MOST_COPIES)
            )
        counts[place], lines[place] = count, line
    if not counts:
        raise Refused(because("deck.empty"))
    return tuple(tuple(counts.get((r, c), 0) for c in shape.columns) for r in shape.rows)


class _Names:
    """Finds an id by itself or by its name in any of our languages."""

    def __init__(self, catalog_keys: dict[str, str]) -> None:
        languages = [Words(language) for language in LANGUAGES]
        self._ids = ", ".join(catalog_keys)
        self._spellings = {
            _fold(spelling): (name, spelling)
            for name, key in catalog_keys.items()
            for spelling in (*(words(key) for words in languages), name)
        }

    def find(self, key: Key) -> str:
        folded, name = _fold(key.text), _shown(key.text)
        if folded in self._spellings:
            return self._spellings[folded][0]
        if close := get_close_matches(folded, self._spellings, n=1):
            guess = self._spellings[close[0]][1]
            raise Refused(because("deck.misspelt", line=key.line, name=name, guess=guess))
        raise Refused(because("deck.unknown", line=key.line, name=name, known=self._ids))


def _fold(name: str) -> str:
    """Without case, spaces and punctuation, so that `Break-up` is `break_up`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"\+?\d{1,9}", text) else None


def _shown(text: str) -> str:
    return clean_text(text, 30)
