"""One window that plays every seat."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame

from lantable_client.app.app import App, Keys
from lantable_client.screens.dialogs.dialog import CANCEL, Dialog, DialogButton, with_error_dialog
from lantable_client.screens.dialogs.files import FileScreen
from lantable_client.screens.dialogs.game_menu import GameMenu
from lantable_client.screens.dialogs.leaving import EditingScreen
from lantable_client.screens.dialogs.saved_games import SavedGamesScreen
from lantable_client.screens.offline.debug.all_seats import draw_screens, draw_summaries
from lantable_client.screens.offline.debug.inspector import Inspector
from lantable_client.screens.offline.debug.position_editor import PositionEditor
from lantable_client.screens.offline.debug.session import Session
from lantable_client.screens.offline.deck_editor.screen import DeckEditor
from lantable_client.screens.offline.records import save_game
from lantable_client.screens.offline.widgets import landscape
from lantable_client.screens.review.screen import report_damage
from lantable_client.table.table_view import TableScreen
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import Style, button, choice, icon_button
from lantable_client.ui.widgets.playback import PLAYBACK_KEYS, playback_bar
from lantable_net.record.game_record import RecordFile
from lantable_net.record.position_file import read_position
from lantable_net.storage.files import read_file
from lantable_net.storage.library import SUFFIX, positions_folder, replay_files
from lantable_rules.match import Match
from lantable_rules.reason import because

MODES = ("follow", "seat", "tiled", "everything")
_BAR = 46
_INSPECTOR = 300
_MOST_SMALL_SCREENS = 4


class DebugScreen(EditingScreen):
    def __init__(self, app: App, match: Match, names: Sequence[str]) -> None:
        super().__init__(app)
        self.mode = "follow"
        self._inspector = Inspector(self._sit)
        self._inspecting = True
        self._load(match, names)

    def _load(self, match: Match, names: Sequence[str]) -> None:
        self.session = Session(self.app, match, names, self._open_menu)
        self.seat = 0
        self._unsaved_edit = False
        self._summaries = match.seats > _MOST_SMALL_SCREENS
        self.update()

    @property
    def table(self) -> TableScreen:
        session = self.session
        return session.everything if self.mode == "everything" else session.local.screens[self.seat]

    def _sit(self, seat: int) -> None:
        self.seat = seat
        if self.mode != "tiled":
            self.mode = "seat"

    def _open_seat(self, seat: int) -> None:
        self.seat, self.mode = seat, "seat"

    @property
    def game(self) -> str | None:
        return self.session.match.game.id

    @property
    def unsaved(self) -> bool:
        return self._unsaved_edit

    def update(self) -> bool:
        session, seat = self.session, self.seat
        changed, asked = session.update(covered=self.covered), session.local.asked
        if self.mode == "follow" and asked and seat not in asked:
            self.seat = min(asked, key=lambda other: session.levels[other] is not None)
        session.local.mute_all_but(self.table)
        session.everything.silent = self.mode != "everything"
        return changed or seat != self.seat

    def listed_keys(self, of_play: Keys) -> Keys:
        return (*PLAYBACK_KEYS, ("N", "debug.step"), *of_play)

    def draw(self, canvas: Canvas) -> None:
        canvas.box(canvas.rect, theme.PANEL)
        canvas = landscape(canvas)
        top, rect = canvas.rect.cut_top(_BAR)
        bottom, rect = rect.cut_bottom(_BAR)
        self._draw_modes(canvas, top.inset(8, 6))
        self._draw_playback(canvas, bottom.inset(8, 6))
        if self._inspecting:
            side, rect = rect.cut_right(_INSPECTOR)
            self._inspector.draw(canvas, side.inset(8, 0), self.session, self.seat)
        if self.mode == "tiled":
            self._draw_tiles(canvas, rect)
        else:
            self.table.draw(canvas.inset(rect, "table"))

    def _draw_tiles(self, canvas: Canvas, rect: Rect) -> None:
        canvas.box(rect, theme.NIGHT)
        place, rect = rect.cut_top(34)
        kinds = {True: canvas.words("debug.summaries"), False: canvas.words("debug.screens")}
        choose = partial(setattr, self, "_summaries")
        choice(canvas, "summaries", place.middle(260, 30), kinds, self._summaries, choose)
        if self._summaries:
            draw_summaries(canvas, rect, self.session, self._open_seat)
        else:
            draw_screens(canvas, rect, self.session)

    def _draw_modes(self, canvas: Canvas, rect: Rect) -> None:
        words = canvas.words
        place, rect = rect.cut_left(440, 12)
        modes = {mode: words(f"debug.mode.{mode}") for mode in MODES}
        choice(canvas, "mode", place, modes, self.mode, partial(setattr, self, "mode"))
        place, rect = rect.cut_right(38, 6)
        style: Style = "chosen" if self._inspecting else "plain"
        flip = partial(setattr, self, "_inspecting", not self._inspecting)
        icon_button(canvas, "inspect", place, "bug", words("debug.inspect"), flip, style)
        for id, icon, press in (
            ("open", "folder", self._browse),
            ("save", "save", self._save),
            ("deck", "cards", self._edit_deck),
            ("edit", "pencil", self._edit),
        ):
            place, rect = rect.cut_right(112, 6)
            button(canvas, id, place, words(f"debug.{id}"), press, icon=icon, size=theme.SMALL)

    def _draw_playback(self, canvas: Canvas, rect: Rect) -> None:
        session, words = self.session, canvas.words
        buttons, rect = rect.cut_left(210, 8)
        place, track = rect.cut_left(130, 12)
        step = None if session.match.outcome else session.step
        label, tip = words("debug.step"), words("debug.step_help")
        button(
            canvas,
            "step",
            place,
            label,
            step,
            icon="bot",
            tip=tip,
            keys=(pygame.K_n,),
            size=theme.SMALL,
        )
        at, last = session.match.step, len(session.history) - 1
        playback_bar(canvas, buttons, track, at, last, session.running, session.go, session.toggle)

    def _edit(self) -> None:
        match, names = self.session.match, self.session.names
        self.app.push(PositionEditor(self.app, match, names, self._play_from))

    def _play_from(self, match: Match) -> None:
        levels = self.session.levels
        self._load(match, self.session.names)
        self.session.levels, self._unsaved_edit = levels, True

    def _edit_deck(self) -> None:
        match = self.session.match
        deck = getattr(match.options, "deck", None)
        self.app.push(DeckEditor(self.app, match.game.id, deck, players=match.seats))

    def _save(self) -> None:
        if path := save_game(self.app, self.session.match, self.session.names):
            self._unsaved_edit = False
            self.app.flash(because("debug.saved", path=str(path)))

    def _browse(self) -> None:
        if not positions_folder().is_dir():
            self._browse_records()
            return
        positions = DialogButton("debug.positions", self._browse_positions)
        records = DialogButton("debug.records", self._browse_records)
        self.app.push(Dialog(self.app, "debug.open_title", None, (positions, records, CANCEL)))

    def _browse_records(self) -> None:
        self.app.push(SavedGamesScreen(self.app, "debug.open_title", replay_files(), self._open))

    def _browse_positions(self) -> None:
        folder = positions_folder()
        self.app.push(FileScreen(self.app, "debug.open_title", SUFFIX, self._open, folder))

    def _open(self, path: Path) -> None:
        def attempt() -> None:
            record = read_position(read_file(path))
            self.after_asking(partial(self._show, record))

        with_error_dialog(self.app, attempt, "replay.unreadable")

    def _show(self, record: RecordFile) -> None:
        while self.app.screens[-1] is not self:
            self.app.screens[-1].dismiss()
        self._load(record.match, record.names)
        report_damage(self.app, record)

    def drop_file(self, path: str) -> None:
        self._open(Path(path))

    def back(self) -> None:
        self.table.back()

    def _open_menu(self) -> None:
        self.app.push(GameMenu(self, self.leave))
