"""The first screen: the tables nearby, and everything else there is to do."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lantable_client.app.app import App
from lantable_client.screens import navigation
from lantable_client.screens.dialogs.dialog import CANCEL, Dialog, DialogButton, with_error_dialog
from lantable_client.screens.dialogs.leaving import AskingScreen
from lantable_client.screens.dialogs.preferences import PreferencesScreen, language_choice
from lantable_client.screens.dialogs.saved_games import SavedGamesScreen
from lantable_client.screens.menu.game_chooser import ChooserScreen
from lantable_client.screens.menu.table_list import TableList
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.editor import Editor
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import Style, button, heading, panel
from lantable_client.ui.widgets.field import field
from lantable_net.protocol.limits import NAME_LENGTH, TABLE_NAME_LENGTH
from lantable_net.storage.files import read_file
from lantable_net.storage.library import replay_files, save_files
from lantable_rules.reason import Reason

if TYPE_CHECKING:
    from lantable_client.screens.offline.pass_and_play.setup import PassAndPlaySetup
    from lantable_net.discovery.browser import FoundTable

_Action = tuple[str, str, Callable[[], object]]


class MenuScreen(AskingScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._shared_evening: PassAndPlaySetup | None = None
        self._name = Editor(app.settings.name, NAME_LENGTH, self._keep_name, submit_on_leaving=True)
        self._address = Editor(app.settings.last_address, 260, self._join_address)
        self.list = TableList(app, self._join)
        self._saves: list[Path] = []
        self._in_sight = False

    def update(self) -> bool:
        was, self._in_sight = self._in_sight, self in self.app.visible()
        if self._in_sight and not was:
            self._saves = save_files()
            self._name.set(self.app.settings.name)
            return True
        if was and not self._in_sight:
            self.list.stop()
        return self._in_sight and self.list.update()

    def question_before(self, leave: Callable[[], object]) -> Dialog | None:
        if not (self._shared_evening and self._shared_evening.evening.unsaved):
            return None
        buttons = DialogButton("menu.close", leave), DialogButton("party.stay")
        return Dialog(self.app, "menu.close", Reason("menu.close_help"), buttons)

    def close(self) -> None:
        self._keep_name()
        self.list.stop()

    def back(self) -> None:
        pass

    def drop_file(self, path: str) -> None:
        navigation.open_record(self.app, Path(path))

    def draw(self, canvas: Canvas) -> None:
        words = canvas.words
        canvas.image(canvas.rect, "common/backdrop", fit="cover")
        if canvas.portrait:
            self._draw_portrait(canvas)
            return
        page = canvas.rect.middle(min(canvas.size[0] - 56, 1080), 592)
        top, page = page.cut_top(92, 12)
        place, top = top.cut_right(290)
        language_choice(canvas, place.middle(290, 38), self.app)
        icon, top = top.cut_left(84, 14)
        # The backdrop's lanterns hang where the title goes.
        canvas.glow(Rect(top.x - 30, top.y + 6, 390, 104), theme.NIGHT, 30, 18)
        canvas.image(icon, "common/icon")
        title, tagline = top.cut_top(56, 6)
        canvas.text(title, "Lantable", theme.HERO, theme.BRIGHT_GOLD, "display", vertical="bottom")
        canvas.text(tagline, words("menu.tagline"))

        left, right = page.cut_left(330, 14)
        panel(canvas, left)
        panel(canvas, right)
        self._draw_actions(canvas, left.inset(20, 16))
        self._draw_tables(canvas, right.inset(20, 16))

    def _draw_portrait(self, canvas: Canvas) -> None:
        """The language is under Settings here."""
        page = canvas.rect.middle(min(canvas.size[0] - 12, 520), min(canvas.size[1] - 12, 860))
        top, page = page.cut_top(48, 6)
        canvas.glow(top.middle(200, 40), theme.NIGHT, 20, 6)
        icon, title = top.middle(196, 48).cut_left(48, 10)
        canvas.image(icon, "common/icon")
        canvas.text(title, "Lantable", 30, theme.BRIGHT_GOLD, "display")
        actions, tables = page.cut_top(264, 6)
        panel(canvas, actions)
        panel(canvas, tables)
        self._draw_actions(canvas, actions.inset(10))
        self._draw_tables(canvas, tables.inset(10))

    def _draw_tables(self, canvas: Canvas, rect: Rect) -> None:
        words = canvas.words
        foot, tables = rect.cut_bottom(canvas.target_size(42), 8 if canvas.portrait else 12)
        self.list.draw(canvas, tables)
        place, foot = foot.cut_right(64 if canvas.portrait else 120, 8)
        field(canvas, "address", foot, self._address, words("menu.address"))
        join = self._join_address if self._address.text.strip() else None
        button(canvas, "join-address", place, words("menu.join"), join)

    def _draw_actions(self, canvas: Canvas, rect: Rect) -> None:
        words, app = canvas.words, self.app
        if canvas.portrait:
            row, rect = rect.cut_top(44, 6)
            label, place = row.cut_left(100, 6)
        else:
            label, rect = rect.cut_top(30, 4)
            place, rect = rect.cut_top(42, 18)
        heading(canvas, label, words("menu.name"))
        field(canvas, "name", place, self._name, words("menu.name_hint"))
        actions: list[_Action] = [
            ("menu.host", "wifi", lambda: self._with_name(self._host)),
            self._per_game("menu.bots", "bot", "menu.play", navigation.play_with_bots),
            self._per_game("menu.pass_and_play", "laptop", "menu.play", self._pass_and_play),
            self._per_game("menu.learn", "learn", "menu.tutorial", navigation.learn),
            ("menu.replays", "replay", self._replays),
            self._per_game("deck.editor.name", "cards", "deck.editor.edit", navigation.edit_deck),
            ("menu.settings", "gear", lambda: app.push(PreferencesScreen(app))),
        ]
        if self._saves:
            actions.insert(1, ("menu.resume", "play", self._choose_save))
        places, size = rect.rows(len(actions), 9), theme.LEAD
        if canvas.portrait:
            lines, alone = rect.rows((len(actions) + 1) // 2, 6), len(actions) % 2
            places = lines[:alone] + [half for line in lines[alone:] for half in line.columns(2, 6)]
            size = theme.BODY
        for (key, icon, press), place in zip(actions, places, strict=True):
            style: Style = "primary" if key == "menu.host" else "plain"
            button(canvas, key, place, words(key), press, style, icon=icon, size=size)

    def _keep_name(self) -> None:
        if self._in_sight and self._name.text.strip() != self.app.settings.name:
            self.app.change(name=self._name.text.strip())

    def _with_name(self, then: Callable[[], object]) -> None:
        """Asks for a name first if there is none, since others will have to read it."""
        self._keep_name()
        if self.app.settings.name:
            then()
            return

        def go_on() -> None:
            self._name.set(typed.text)
            self._keep_name()
            then()

        typed = Editor("", NAME_LENGTH)
        buttons = DialogButton("ui.ok", go_on), CANCEL
        self.app.push(Dialog(self.app, "menu.name", Reason("menu.name_why"), buttons, typed))

    def _join(self, where: str | FoundTable, watch: bool = False) -> None:
        join = partial(navigation.join, self.app, where, spectator=watch)
        self._with_name(partial(with_error_dialog, self.app, join))

    def _join_address(self) -> None:
        if address := self._address.text.strip():
            self.app.change(last_address=address)
            self._join(address)

    def _host(self) -> None:
        app = self.app
        table = Editor(navigation.usual_table_name(app), TABLE_NAME_LENGTH)

        def host(game: str) -> None:
            with_error_dialog(app, partial(navigation.host, app, game, table.text))

        app.push(ChooserScreen(app, "menu.host", "menu.host_go", host, table))

    def _per_game(
        self, key: str, icon: str, go_key: str, start: Callable[[App, str], object]
    ) -> _Action:
        """An entry that first asks which game."""
        chosen = partial(start, self.app)
        return key, icon, lambda: self.app.push(ChooserScreen(self.app, key, go_key, chosen))

    def _pass_and_play(self, app: App, game: str) -> None:
        self._shared_evening = navigation.pass_and_play(app, game, self._shared_evening)

    def _replays(self) -> None:
        watch = partial(navigation.open_record, self.app)
        self.app.push(SavedGamesScreen(self.app, "menu.replays", replay_files(), watch))

    def resume(self, path: Path) -> None:
        """Raises `Refused`."""
        # Slow to import, and the menu opens without them.
        from lantable_net.record.journal import read_journal
        from lantable_net.record.pass_and_play import is_pass_and_play

        if is_pass_and_play(read_journal(read_file(path))):
            before = self._shared_evening
            self._shared_evening = navigation.resume_pass_and_play(self.app, path, before)
        else:
            navigation.resume(self.app, path)

    def _choose_save(self) -> None:
        def resume(path: Path) -> None:
            saves.dismiss()
            with_error_dialog(self.app, partial(self.resume, path))

        saves = SavedGamesScreen(self.app, "menu.resume", self._saves, resume)
        self.app.push(saves)
