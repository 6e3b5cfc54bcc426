"""One seat's window on a written position."""

from dataclasses import replace

from lantable_client.games.daters import LOOK
from lantable_rules.games.daters import GAME
from lantable_rules.match import Match
from tests.client.driver import NAMES, Driver
from tests.rules.games.daters.positions import card


def match_of(scene):
    options = GAME.options(len(scene.state.roles))
    return Match(GAME, options, scene.state.seed, scene.state, tuple(scene.events), {}, None, 0)


class Seated(Driver):
    def __init__(self, scene, seat, language="en", names=NAMES, **settings):
        super().__init__(language, **settings)
        self.match = match_of(scene)
        self.table = self.seat(self.match, seat, names)
        self.settle()

    def held(self, text):
        """The pick for a card written as `invite+`."""
        return "hand", self.table.link.position.view.hand.index(card(text))

    @property
    def sent(self):
        return [answer.action for answer in self.table.link.raw.sent]

    def says(self, key, **args):
        return self.shows(self.app.words(key, **args))

    def entries(self):
        stage = self.table.stage(self.app._canvas())
        return list(filter(None, (LOOK.describe(event, stage) for event in self.table.link.log)))

    def log(self):
        return [entry.text for entry in self.entries()]

    def draw_only(self, part, size, **changes):
        """Fills the window with one part of the look, in a rectangle of this size."""

        def draw(canvas):
            part(canvas, canvas.rect.middle(*size), replace(self.table.stage(canvas), **changes))

        self.table.draw = draw
        self.app.touch()

    def step(self, answers):
        """Shows the next step part of the way through its animation."""
        self.app.sound_player.played.clear()
        self.match = self.match.play(answers)
        self.table.link.raw.show(self.match)
        self.tick()
        self.tick(0.3)
