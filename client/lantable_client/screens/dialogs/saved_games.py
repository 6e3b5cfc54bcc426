"""Lists of kept games: the replays, and the tables that can be resumed."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from lantable_client.app.app import App, Screen
from lantable_client.screens.dialogs.files import FileScreen
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas, Spot
from lantable_client.ui.widgets.controls import button, sheet
from lantable_client.ui.widgets.feed import Scroll
from lantable_client.ui.widgets.rows import rows
from lantable_net.host.save_format import SaveInfo, describe_save
from lantable_net.record.game_record import read_record
from lantable_net.storage.files import read_file
from lantable_rules.reason import Reason, Refused


class SavedGamesScreen(Screen):
    floats = True

    def __init__(
        self, app: App, title_key: str, paths: Sequence[Path], chosen: Callable[[Path], object]
    ) -> None:
        super().__init__(app)
        self._title_key = title_key
        self._paths = paths
        self._chosen = chosen
        self._scroll = Scroll()
        self._about: dict[Path, tuple[str, SaveInfo | Reason]] = {}

    def drop_file(self, path: str) -> None:
        self._chosen(Path(path))

    def draw(self, canvas: Canvas) -> None:
        words = canvas.words
        rect = sheet(canvas, 760, 560, words(self._title_key), self.dismiss)
        foot, rect = rect.cut_bottom(40, 10)
        button(
            canvas, "open", foot.middle(220, 40), words("ui.open_file"), self._browse, icon="folder"
        )
        if not self._paths:
            canvas.text(
                rect.inset(120, 0), words("replay.none"), colour=theme.MUTED, align="centre"
            )
        for path, row in rows(canvas, "saved-games", rect, self._paths, 62, self._scroll):
            self._draw_row(canvas, row, path)

    def _browse(self) -> None:
        self.app.push(FileScreen(self.app, "ui.open_file", ".lantable", self._chosen))

    def _draw_row(self, canvas: Canvas, row: Rect, path: Path) -> None:
        if path not in self._about:
            self._about[path] = _about(path)
        words, (when, info), id = canvas.words, self._about[path], ("kept", path.name)
        canvas.box(row, theme.RAISED if canvas.over(id) else theme.NIGHT, 10)
        canvas.spot(Spot(id, row, partial(self._chosen, path), wanted=True))
        picture, text = row.inset(8, 7).cut_left(86, 12)
        title, detail = text.cut_top(25)
        date, title = title.cut_right(140, 8)
        canvas.text(date, when, theme.SMALL, theme.MUTED, align="right")
        if isinstance(info, Reason):
            canvas.icon(picture.inset(8), "warning", theme.ROSE)
            heading, more = path.name, words.reason(info)
        else:
            canvas.image(picture, f"{info.game}/cover")
            parts = words(f"{info.game}.name"), info.name, words("replay.steps", n=info.step)
            heading, more = " · ".join(filter(None, parts)), words.listed(info.names)
        canvas.text(title, heading, weight="bold", may_cut=True)
        canvas.text(detail, more, theme.SMALL, theme.MUTED, may_cut=True)


def _about(path: Path) -> tuple[str, SaveInfo | Reason]:
    try:
        when = f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"
    except (OSError, ValueError, OverflowError):
        when = ""
    try:
        data = read_file(path)
        try:
            return when, describe_save(data)
        except Refused:
            record = read_record(data)
            match = record.match
            return when, SaveInfo("", match.game.id, "over", record.names, match.step, False)
    except Refused as refused:
        return when, refused.reason
