"""Hand-built positions, and a window seated at one."""

from dataclasses import replace

from lantable_client.games.cheers import LOOK
from lantable_client.games.cheers.teaching.notation import card_list, goal
from lantable_client.i18n import Words
from lantable_client.table.picker import Picker
from lantable_client.table.stage import Stage
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.nodes import Line
from lantable_client.ui.scene import Pointer
from lantable_net.protocol.messages import Member
from lantable_rules.bots import play_out
from lantable_rules.games.cheers import GAME
from lantable_rules.games.cheers.seating import seat_players
from lantable_rules.match import Match
from lantable_rules.rng import seed_from
from tests.client.driver import NAMES, Driver


def position(*rows, hand="Gr Yp Bb", players=4, goals=("GRBYY", "GGBPP"), game=GAME, **table):
    """Seat 0 is to play, with this hand. Even seats are Team Sun, whose goal is the first."""
    match = Match.start(game, game.options(players, **table), bytes(32))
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


def random_game(players, steps, game=GAME, **table):
    match = Match.start(game, game.options(players, **table), seed_from("table", players))
    return play_out(match, [GAME.bots["random"]] * players, steps)


def stage_at(match, seat, *selection, language="en", **fields):
    """What the look is given at this position, after these clicks."""
    view, asked = match.view(seat), match.pending and seat in match.pending.seats
    options = match.legal(seat) if asked else ()
    picker = Picker({path: a for a in options for path in LOOK.paths(view, a)}, selection)
    players = [Member(number, name, number) for number, name in enumerate(NAMES)]
    known = {"outcome": match.outcome, "picker": picker, "log": match.log(seat)}
    return Stage(Words(language), view, seat, players, **known, **fields)


def drawing(stage, draw=LOOK.layout, size=(792, 640), over=None):
    """A canvas with one part of the look on it, and no window."""
    canvas = Canvas(size, stage.words, Pointer(over), portrait=size[0] < size[1])
    draw(canvas, canvas.rect, stage)
    return canvas


def written(canvas):
    return " ".join(node.text for node in canvas.scene.nodes if isinstance(node, Line))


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
