import json
import re
import tomllib

import pytest

from lantable_client.decks.deck_file import export_deck, load_deck
from lantable_rules.catalog import GAMES
from tests.client.decks.test_deck_file import DATERS, FIXTURE, busy


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_exported_file_is_strict_toml_and_is_the_rules_default(game, lantable, saved):
    text = lantable("deck", "export", game.id).out
    # ASCII survives every shell's redirection.
    assert text.isascii()
    assert list(tomllib.loads(text)["cards"]) == list(game.deck.rows)
    assert load_deck(game, saved(text)) == game.deck.default


def test_check_prints_the_totals(lantable):
    ran = lantable("deck", "check", FIXTURE)
    assert ran.code == 0 and ran.out.startswith("Daters: 51 cards\n")
    assert re.search(r"Invite +12 +16 +28\n.*Total +24 +27 +51\n", ran.out, re.DOTALL)
    assert "51 張牌" in lantable("deck", "check", FIXTURE, "--lang", "zh-Hant").out


def test_check_says_which_tables_a_small_deck_suits(lantable, saved):
    ran = lantable("deck", "check", saved("game = daters\n[cards]\ninvite.yin = 17"))
    assert "suits: 4, 5\nNot for 6 players" in ran.out


def test_a_refusal_names_the_file(lantable, saved):
    path = saved(busy("busy = 13"))
    assert f"{path}: Line 7" in lantable("deck", "check", path).mistake
    assert f"{path}: Line 7" in lantable("simulate", "--game=daters", "--deck", path).mistake


def test_the_deck_reaches_the_game(lantable, saved):
    def digest(*flags):
        ran = lantable("simulate", "--game=daters", "--games=1", "--json", *flags)
        return json.loads(ran.out)["digest"]

    assert digest() == digest("--deck", saved(export_deck(DATERS))) != digest("--deck", FIXTURE)
