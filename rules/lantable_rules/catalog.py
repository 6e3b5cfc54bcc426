"""Every game there is, by id."""

from lantable_rules import cheers, daters
from lantable_rules.game import AnyGame

GAMES: dict[str, AnyGame] = {
    cheers.GAME.id: cheers.GAME,
    daters.GAME.id: daters.GAME,
}
