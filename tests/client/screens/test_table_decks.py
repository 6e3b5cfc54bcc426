"""The deck and settings that a host has chosen are not lost."""

import pygame
import pytest

from lantable_client.decks.deck_file import export_deck, load_deck
from lantable_client.screens.dialogs.deck_files import decks_folder
from lantable_net.protocol.messages import Choose, UseDeck
from lantable_net.storage.files import write_private
from lantable_rules.catalog import GAMES
from tests.client.screens.at_a_table import party, room


def test_each_game_keeps_its_settings_and_deck_while_the_other_is_chosen(host):
    link, deck = party(host).link, GAMES["cheers"].deck.default
    deck = ((deck[0][0] + 1, *deck[0][1:]), *deck[1:])
    setting = GAMES["cheers"].table_settings[0]
    link.send(UseDeck(deck))
    link.send(Choose(setting.key, setting.values[1]))
    host.until(lambda: room(host).choices)
    host.click(("game", "daters"))
    host.until(lambda: room(host).game == "daters" and not room(host).deck)
    host.click(("game", "cheers"))
    host.until(lambda: room(host).deck == deck)
    assert room(host).choices == {setting.key: setting.values[1]}


def test_a_deck_that_is_used_without_saving_is_in_a_file(host):
    host.click("table-settings", ("deck", "edit"), ("plus", 0, 0), "use")
    deck = host.until(lambda: room(host).deck)
    assert load_deck(GAMES["cheers"], decks_folder() / "cheers-last-used.toml") == deck


@pytest.mark.parametrize("by_closing_again", [False, True])
def test_closing_the_window_asks_about_the_table_under_an_edited_deck(
    host, knock, by_closing_again
):
    knock("Noor")
    host.until(lambda: len(room(host).seats) == 2)
    host.click("table-settings", ("deck", "edit"), ("plus", 0, 0))
    host.send(pygame.QUIT)
    host.look()
    host.tick(1)
    host.send(pygame.QUIT) if by_closing_again else host.click("bench.discard")
    assert host.shows("the table closes for everyone")


def test_the_lobby_looks_for_a_deck_where_the_editor_saved_it(host):
    write_private(decks_folder() / "ours.toml", export_deck(GAMES["cheers"]).encode())
    host.click("table-settings", ("deck", True))
    assert host.scene.spot(("file", "ours.toml"))
