"""From `--game`, `--players`, `--set` and `--deck` to what the rules take."""

from argparse import Namespace
from typing import Any, NamedTuple

from lantable_client.cli.terminal import Mistake, in_file, terminal_words
from lantable_rules.catalog import GAMES
from lantable_rules.game import AnyGame
from lantable_rules.reason import Refused
from lantable_rules.setup import Deck, Setup


class Table(NamedTuple):
    game: AnyGame
    players: int
    choices: dict[str, str]
    deck: Deck | None

    def options(self) -> Any:
        """Raises `Refused` if such a table could never start."""
        return self.game.configure(Setup(({},) * self.players, self.choices, self.deck))


def chosen_table(args: Namespace) -> Table:
    game = GAMES[args.game]
    players = game.usual_players if args.players is None else args.players
    if players not in game.players:
        fewest, most = game.players[0], game.players[-1]
        raise Mistake(f"{game.id.title()} is for {fewest} to {most} players, not {players}.")
    return Table(game, players, dict(args.set), _deck(game, args))


def _deck(game: AnyGame, args: Namespace) -> Deck | None:
    if args.deck is None:
        return None
    from lantable_client.decks.deck_file import load_deck

    try:
        return load_deck(game, args.deck)
    except Refused as refused:
        raise in_file(args.deck, refused.reason, terminal_words(args.lang)) from None
