"""Every game there is, by id."""

from lantable_rules import cheers
from lantable_rules.game import AnyGame

GAMES: dict[str, AnyGame] = {
    cheers.GAME.id: cheers.GAME,
}
