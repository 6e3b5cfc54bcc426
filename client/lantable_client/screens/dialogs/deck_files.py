"""Choosing and opening a house deck's file."""

from collections.abc import Callable
from pathlib import Path

from lantable_client.app.app import App
from lantable_client.decks.deck_file import load_deck
from lantable_client.screens.dialogs.dialog import with_error_dialog
from lantable_client.screens.dialogs.files import FileScreen
from lantable_net.storage.paths import home
from lantable_rules.game import AnyGame
from lantable_rules.setup import Deck

SUFFIX = ".toml"


def decks_folder() -> Path:
    return home() / "decks"


def choose_deck_file(app: App, chosen: Callable[[Path], object]) -> None:
    """Starts among the decks that the editor has saved, if there are any."""
    folder = decks_folder() if any(decks_folder().rglob(f"*{SUFFIX}")) else None
    app.push(FileScreen(app, "party.deck_title", SUFFIX, chosen, folder))


def open_deck(app: App, game: AnyGame, path: Path, use: Callable[[Deck], object]) -> None:
    with_error_dialog(app, lambda: use(load_deck(game, path)), "party.deck_refused")
