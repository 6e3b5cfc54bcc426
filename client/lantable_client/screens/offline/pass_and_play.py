"""People share one laptop, with a cover between seats."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from lantable_client.app.app import App, Screen
from lantable_client.screens.dialogs.dialog import Dialog, DialogButton
from lantable_client.screens.dialogs.game_menu import GameMenu
from lantable_client.screens.offline.local_game import LocalGame
from lantable_client.screens.offline.records import save_record
from lantable_client.table.result import Next, Result
from lantable_client.table.table_view import TableScreen
from lantable_client.ui import theme
from lantable_client.ui.editor import Editor
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas
from lantable_client.ui.widgets.choices import labelled, table_settings
from lantable_client.ui.widgets.controls import button, choice, panel, sheet
from lantable_client.ui.widgets.field import field
from lantable_net.protocol.limits import NAME_LENGTH
from lantable_net.record.game_record import write_record
from lantable_rules.catalog import GAMES
from lantable_rules.game import LEVELS, AnyGame
from lantable_rules.match import Match
from lantable_rules.reason import Reason, Refused
from lantable_rules.rng import SEED_BYTES
from lantable_rules.setup import Setup

_LINGER_SECONDS = 1.3


class PassAndPlaySetup(Screen):
    """Who plays, and with which settings."""

    floats = True

    def __init__(self, app: App, game: str, open_record: Callable[[bytes], object]) -> None:
        super().__init__(app)
        self._open_record = open_record
        self._game = GAMES[game]
        self._count = self._game.players[0]
        most = self._game.players[-1]
        self._names = [
            Editor("" if seat else app.settings.name, NAME_LENGTH) for seat in range(most)
        ]
        self._levels: list[str | None] = [None] * most
        self._choices: dict[str, str] = {}

    @property
    def _setup(self) -> Setup:
        return Setup(({},) * self._count, dict(self._choices))

    def draw(self, canvas: Canvas) -> None:
        words, game = canvas.words, self._game
        rect = sheet(canvas, 960, 540, words("menu.pass_and_play"), self.dismiss)
        side, seats = rect.cut_right(380, 20)
        for seat, row in enumerate(seats.rows(9, 6)[: self._count]):
            name, kind = row.cut_left(200, 6)
            field(canvas, ("name", seat), name, self._names[seat], self._default_name(seat))
            kinds: dict[str | None, str] = {None: words("party.person")}
            kinds |= {level: words(f"party.level.{level}") for level in LEVELS}
            choose = partial(self._levels.__setitem__, seat)
            choice(canvas, ("level", seat), kind, kinds, self._levels[seat], choose)
        place, side = labelled(canvas, side, words("party.people"))
        counts = {count: str(count) for count in game.players}
        choice(canvas, "count", place, counts, self._count, partial(setattr, self, "_count"))
        side = table_settings(canvas, side, game, self._choices, self._choices.__setitem__)
        place, side = side.cut_bottom(46, 8)
        obstacle = self._obstacle()
        about = words.reason(obstacle or Reason("party.pass_help"))
        canvas.text(side, about, colour=theme.BRIGHT_GOLD if obstacle else theme.MUTED)
        start = None if obstacle else self._start
        button(canvas, "start", place, words("party.start"), start, "primary", icon="play")

    def _default_name(self, seat: int) -> str:
        return self.app.words("party.player_number", number=seat + 1)

    def _obstacle(self) -> Reason | None:
        try:
            self._game.configure(self._setup)
        except Refused as refused:
            return refused.reason
        return None

    def _start(self) -> None:
        names: list[str] = []
        for seat in range(self._count):
            name = self._names[seat].text.strip() or self._default_name(seat)
            names.append(f"{name[: NAME_LENGTH - 2]} {seat + 1}" if name in names else name)
        self.dismiss()
        levels = self._levels[: self._count]
        self.app.push(
            PassAndPlayScreen(self.app, self._game, self._setup, names, levels, self._open_record)
        )


class PassAndPlayScreen(Screen):
    def __init__(
        self,
        app: App,
        game: AnyGame,
        setup: Setup,
        names: Sequence[str],
        levels: list[str | None],
        open_record: Callable[[bytes], object],
    ) -> None:
        super().__init__(app)
        self._open_record = open_record
        self._game, self._setup, self._names, self._levels = game, setup, names, levels
        self._people = [seat for seat, level in enumerate(levels) if level is None]
        self._deal()

    def _deal(self) -> None:
        options = self._game.configure(self._setup)
        match = Match.start(self._game, options, secrets.token_bytes(SEED_BYTES))
        self.local = LocalGame(self.app, match, self._names, self._open_menu)
        self.local.table.use_bots(self._levels, self.app.pace)
        self._result = Result(self.local.screens[None])
        self._record: bytes | None = None
        self.awaited: int | None = None
        self._hand_to(self._people[0] if len(self._people) == 1 else None)

    @property
    def table(self) -> TableScreen:
        return self.local.screens[self.holder]

    def _hand_to(self, seat: int | None) -> None:
        """With `None` the screen shows only what is public."""
        self.holder, self.awaited = seat, None
        self.table.animator.snap()
        self.local.mute_all_but(self.table)

    @property
    def game(self) -> str | None:
        return self._game.id

    def update(self) -> bool:
        before = self.holder, self.awaited
        changed = self.local.update() | self._result.update()
        match = self.local.table.match
        if match.outcome and self._record is None:
            self._finish(match)
        asked = [seat for seat in self.local.asked if seat in self._people]
        waited = self.local.seconds_since_step >= _LINGER_SECONDS or (
            match.pending and match.pending.sealed
        )
        if self.holder not in asked and waited and len(self._people) > 1:
            if self.holder is not None:
                self._hand_to(None)
            self.awaited = asked[0] if asked else None
        return changed or before != (self.holder, self.awaited)

    def _finish(self, match: Match) -> None:
        self._record = write_record(match, self._names)
        self._hand_to(None)
        save_record(self.app, self._record, match.game.id)

    def draw(self, canvas: Canvas) -> None:
        words = canvas.words
        rect = self._result.draw_button(canvas, self.table.draw_frame(canvas))
        self.table.draw_log(canvas, rect)
        if self.awaited is not None:
            self._draw_cover(canvas, self.awaited)
        replay = partial(self._open_record, self._record) if self._record else None
        choices = (
            Next("leave", words("party.leave"), "home", self.dismiss),
            Next("replay", words("party.replay"), "replay", replay),
            Next("rematch", words("party.rematch"), "play", self._rematch, primary=True),
        )
        self._result.draw(canvas, choices)

    def _draw_cover(self, canvas: Canvas, seat: int) -> None:
        words, name = canvas.words, self._names[seat]
        canvas.veil(120)
        frame = canvas.rect.middle(460, 300)
        panel(canvas, frame, solid=True)
        face, room = frame.inset(24).cut_top(96, 6)
        self.table.stage(canvas).avatar(canvas, Rect.around(face.centre, 96, 96), seat)
        place, room = room.cut_bottom(48, 8)
        canvas.text(
            room, words("party.pass_to", name=name), theme.TITLE, weight="bold", align="centre"
        )
        show = partial(self._hand_to, seat)
        button(canvas, "uncover", place, words("party.show_mine"), show, "primary", icon="eye")

    def _rematch(self) -> None:
        self._setup = replace(self._setup, previous=self.local.table.match.view(None))
        self._deal()

    def back(self) -> None:
        self.table.back()

    def _open_menu(self) -> None:
        self.app.push(GameMenu(self, self._ask_to_leave))

    def _ask_to_leave(self) -> None:
        if self._record:
            self.dismiss()
        else:
            buttons = DialogButton("party.leave", self.dismiss), DialogButton("party.stay")
            self.app.push(Dialog(self.app, "party.leave", Reason("party.abandon_help"), buttons))
