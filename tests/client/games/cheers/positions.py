"""Hand-built positions, and a window seated at one."""

from dataclasses import replace

from lantable_client.games.cheers.notation import card_list, goal
from lantable_rules.bots import play_out
from lantable_rules.games.cheers import GAME
from lantable_rules.games.cheers.seating import seat_players
from lantable_rules.match import Match
from lantable_rules.rng import seed_from
from tests.client.driver import NAMES, Driver


def position(*rows, hand="Gr Yp Bb", players=4, goals=("GRBYY", "GGBPP"), **table):
    """Seat 0 is to play, with this hand. Even seats are Team Sun, whose goal is the first."""
    match = Match.start(GAME, GAME.options(players, **table), bytes(32))
    state = match.state
    rows += ("",) * (len(state.rows) - len(rows))
    state = state._replace(
        seating=seat_players(match.options, 0),
        teams=tuple(row % 2 if row < players else 1 for row in range(len(rows))),
        goals=tuple(map(goal, goals)),
        rows=tuple(map(card_list, rows)),
        hands=(card_list(hand), *state.hands[1:]),
    )
    return replace(match, state=state)


def after(match, *actions):
    for action in actions:
        match = match.play({match.pending.seats[0]: action})
    return match


def random_game(players, steps, **table):
    match = Match.start(GAME, GAME.options(players, **table), seed_from("table", players))
    return play_out(match, [GAME.bots["random"]] * players, steps)


class Seated(Driver):
    def __init__(self, match, seat=0, language="en", names=NAMES, **settings):
        super().__init__(language, **settings)
        self.table = self.seat(match, seat, names)
        self.link = self.table.link.raw
        self.settle()

    @property
    def sent(self):
        return [answer.action for answer in self.link.sent]

    @property
    def glowing(self):
        return {spot.id for spot in self.scene.spots if spot.wanted}

    def says(self, key, **args):
        return self.shows(self.app.words(key, **args))

    def drawn_in(self, id):
        """The nodes that lie within a spot."""
        rect = self.scene.spot(id).rect
        return [node for node in self.app.frame() if rect.contains(node.rect.centre)]
