"""Who plays, on which side, and with which settings and deck."""

from functools import partial
from pathlib import Path

from lantable_client.app.app import App, Screen
from lantable_client.screens.dialogs.deck_files import choose_deck_file, open_deck
from lantable_client.screens.offline.deck_editor.screen import DeckEditor
from lantable_client.screens.offline.pass_and_play.evening import SPEEDS, Evening
from lantable_client.screens.offline.pass_and_play.screen import Dealt, Lineup, PassAndPlayScreen
from lantable_client.screens.offline.widgets import landscape
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.editor import Editor
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.choices import labelled, table_settings, value_after
from lantable_client.ui.widgets.controls import Style, button, choice, icon_button, sheet
from lantable_client.ui.widgets.field import field
from lantable_net.protocol.limits import NAME_LENGTH
from lantable_net.protocol.text import unique_name
from lantable_net.record.game_record import RecordFile
from lantable_net.record.pass_and_play import Sitting
from lantable_net.storage.files import HeldFile
from lantable_rules.catalog import GAMES
from lantable_rules.game import LEVELS
from lantable_rules.reason import Reason, Refused
from lantable_rules.setup import Deck, Setting, Setup, completed

_MOST_SEATS = 9


class PassAndPlaySetup(Screen):
    floats = True

    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self.evening = Evening()
        self._names = [
            Editor("" if seat else app.settings.name, NAME_LENGTH) for seat in range(_MOST_SEATS)
        ]
        self._levels: list[str | None] = [None] * _MOST_SEATS
        self._count = 0
        self._set_aside: dict[str, tuple[dict[str, str], Deck | None]] = {}
        """The settings and the deck of each game that was chosen before."""
        self._reset_for(game)

    def _reset_for(self, game: str) -> None:
        self._game = GAMES[game]
        self._count = min(max(self._count, self._game.players[0]), self._game.players[-1])
        self._picks: list[dict[str, str]] = [{} for _ in range(_MOST_SEATS)]
        self._choices, self._deck = self._set_aside.get(game, ({}, None))

    def choose_game(self, game: str) -> None:
        if game != self._game.id:
            self._set_aside[self._game.id] = self._choices, self._deck
            self._reset_for(game)

    @property
    def _seat_settings(self) -> list[Setting]:
        table = completed(self._choices, self._game.table_settings)
        return [setting for setting in self._game.seat_settings if setting.matters(table)]

    @property
    def _setup(self) -> Setup:
        keys = [setting.key for setting in self._seat_settings]
        seats = ({key: picks[key] for key in keys if key in picks} for picks in self._picks)
        return Setup(tuple(seats)[: self._count], dict(self._choices), self._deck)

    def draw(self, canvas: Canvas) -> None:
        canvas = landscape(canvas)
        rect = sheet(canvas, 1010, 624, canvas.words("menu.pass_and_play"), self.dismiss)
        side, seats = rect.cut_right(370, 14)
        self._draw_seats(canvas, seats)
        self._draw_table(canvas, side)

    def _draw_seats(self, canvas: Canvas, rect: Rect) -> None:
        words, settings = canvas.words, self._seat_settings

        def columns(row: Rect) -> list[Rect]:
            picks, row = row.cut_right(min(164, 120 * len(settings)), 6)
            kind, name = row.cut_right(250, 6)
            return [name, kind, *picks.columns(len(settings), 4)]

        head, rect = rect.cut_top(20, 4)
        titles = (words(f"{self._game.id}.setting.{setting.key}") for setting in settings)
        for title, place in zip(
            (words("local.name"), words("local.played_by"), *titles), columns(head), strict=True
        ):
            canvas.text(place, title, theme.SMALL, theme.MUTED, align="centre")
        kinds: dict[str | None, str] = {None: words("party.person")}
        kinds |= {level: words(f"party.level.{level}") for level in LEVELS}
        for seat, row in enumerate(rect.rows(_MOST_SEATS, 8)[: self._count]):
            name, kind, *places = columns(row)
            field(canvas, ("name", seat), name, self._names[seat], self._default_name(seat))
            choose = partial(self._levels.__setitem__, seat)
            choice(canvas, ("level", seat), kind, kinds, self._levels[seat], choose)
            for setting, place in zip(settings, places, strict=True):
                self._draw_pick(canvas, place, seat, setting)

    def _draw_pick(self, canvas: Canvas, rect: Rect, seat: int, setting: Setting) -> None:
        game, key, values = self._game.id, setting.key, setting.values
        value = self._picks[seat].get(key, values[0])
        then = value_after(value, values)
        style: Style = "plain" if value == values[0] else "chosen"
        button(
            canvas,
            ("pick", seat, key),
            rect,
            canvas.words(f"{game}.setting.{key}.{value}"),
            partial(self._picks[seat].__setitem__, key, then),
            style,
            tip=canvas.words(f"{game}.setting_help.{key}"),
            size=theme.SMALL,
        )

    def _draw_table(self, canvas: Canvas, rect: Rect) -> None:
        words, game = canvas.words, self._game
        place, rect = rect.cut_top(38, 8)
        games = {id: words(f"{id}.name") for id in GAMES}
        choice(canvas, "game", place, games, game.id, self.choose_game, theme.BODY)
        place, rect = labelled(canvas, rect, words("local.players"))
        counts = {count: str(count) for count in game.players}
        choice(canvas, "count", place, counts, self._count, partial(setattr, self, "_count"))
        rect = table_settings(canvas, rect, game, self._choices, self._choices.__setitem__)
        rect = self._draw_deck(canvas, rect)
        if any(self._levels[: self._count]):
            place, rect = labelled(canvas, rect, words("party.pace"))
            speeds = {speed: words(f"party.pace_{speed}") for speed in SPEEDS}
            choose = partial(setattr, self.evening, "speed")
            choice(canvas, "speed", place, speeds, self.evening.speed, choose)
        place, rect = rect.cut_bottom(46, 8)
        obstacle = self._obstacle()
        about = words.reason(obstacle or Reason("party.pass_help"), self._seated_names())
        canvas.text(rect, about, colour=theme.BRIGHT_GOLD if obstacle else theme.MUTED)
        start = None if obstacle else self._start
        button(canvas, "start", place, words("party.start"), start, "primary", icon="play")

    def _draw_deck(self, canvas: Canvas, rect: Rect) -> Rect:
        words, cards = canvas.words, sum(map(sum, self._deck or ()))
        place, rect = labelled(canvas, rect, words("party.deck"), words("party.deck_help"))
        pencil, place = place.cut_right(place.h, 4)
        icon_button(canvas, "edit-deck", pencil, "pencil", words("local.edit_deck"), self._edit)
        decks = {
            False: words("party.deck_usual"),
            True: words("party.deck_house", n=cards) if self._deck else words("party.deck_load"),
        }
        choice(canvas, "deck", place, decks, bool(self._deck), self._pick_deck)
        return rect

    def _use_deck(self, deck: Deck) -> None:
        self._deck = None if deck == self._game.deck.default else deck

    def _edit(self) -> None:
        self.app.push(
            DeckEditor(
                self.app, self._game.id, self._deck, self._use_deck, self._count, self._choices
            )
        )

    def _pick_deck(self, house: bool) -> None:
        if house:
            choose_deck_file(self.app, self._open_deck)
        else:
            self._deck = None

    def _open_deck(self, path: Path) -> None:
        open_deck(self.app, self._game, path, partial(setattr, self, "_deck"))

    def drop_file(self, path: str) -> None:
        self._open_deck(Path(path))

    def _default_name(self, seat: int) -> str:
        return self.app.words("party.player_number", number=seat + 1)

    def _seated_names(self) -> list[str]:
        names: list[str] = []
        for seat in range(self._count):
            usual = self._default_name(seat)
            names.append(unique_name(self._names[seat].text.strip() or usual, names, [usual]))
        return names

    def _obstacle(self) -> Reason | None:
        try:
            self._game.configure(self._setup)
        except Refused as refused:
            return refused.reason
        return None

    def _start(self) -> None:
        self.dismiss()
        self._play()

    def resume(self, sitting: Sitting, record: RecordFile, file: HeldFile) -> None:
        """Takes on a save's players, settings and scores, and carries on with its game."""
        self.choose_game(record.match.game.id)
        self._count, self._choices, self._deck = record.match.seats, sitting.choices, sitting.deck
        for seat, name in enumerate(record.names):
            self._names[seat].set(name)
            self._levels[seat], self._picks[seat] = sitting.levels[seat], sitting.picks[seat]
        self.evening.id = sitting.evening
        self.evening.results |= sitting.results
        self.evening.written.update(sitting.results)
        if sitting.speed in SPEEDS:
            self.evening.speed = sitting.speed
        self._play(Dealt(sitting.deal, record.match, file, sitting.guesses))

    def _play(self, resumed: Dealt | None = None) -> None:
        lineup = Lineup(self._game, self._setup, self._seated_names(), self._levels[: self._count])
        come_back = partial(self.app.push, self)
        self.app.push(PassAndPlayScreen(self.app, lineup, self.evening, come_back, resumed))
