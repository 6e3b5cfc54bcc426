"""A room's settings, checked and turned into a game's options. Host and guests both do this."""

from collections.abc import Sequence
from typing import Any

from lantable_net.protocol.game_codec import game_codec
from lantable_net.protocol.serialization import Malformed, loads
from lantable_rules.game import AnyGame
from lantable_rules.reason import Refused, because
from lantable_rules.setup import Deck, Setting, Setup, completed


def configured(
    game: AnyGame,
    picks: Sequence[dict[str, str]],
    choices: dict[str, str],
    deck: Deck | None,
    previous: bytes | None,
) -> Any:
    """The options for a room. Guests work them out too, so they deal for the game they see."""
    try:
        view = None if previous is None else game_codec(game).view.unpack(loads(previous))
    except Malformed:
        view = None
    return game.configure(Setup(tuple(picks), choices, deck, view))


def check_choices(
    game: AnyGame, picks: Sequence[dict[str, str]], choices: dict[str, str], deck: Deck | None
) -> None:
    """Refuses a setting or a deck that the game does not offer at any table."""
    completed(choices, game.table_settings)
    for chosen in filter(None, picks):
        completed(chosen, game.seat_settings)
    if deck is not None:
        game.deck.check(deck)


def on_offer(chosen: dict[str, str], settings: Sequence[Setting]) -> dict[str, str]:
    return {s.key: chosen[s.key] for s in settings if chosen.get(s.key) in s.values}


def check_level(game: AnyGame, level: str) -> None:
    if level not in game.bots:
        raise Refused(because("net.unknown_level", known=", ".join(game.bots)))


def usual_level(game: AnyGame) -> str:
    return "normal" if "normal" in game.bots else next(iter(game.bots))
