"""Lists of kept games: the replays, and the tables that can be resumed."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lantable_client.app.app import App, Screen
from lantable_client.screens.dialogs.files import FileScreen
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.controls import button, sheet, slider
from lantable_client.ui.widgets.rows import rows
from lantable_client.ui.widgets.scroll import Scroll
from lantable_net.storage.files import read_file
from lantable_rules.reason import Reason, Refused

_LONG_LIST = 30


class _Summary(NamedTuple):
    game: str
    table: str
    names: tuple[str, ...]
    winners: tuple[int, ...]
    steps: int
    pass_and_play: bool = False


class SavedGamesScreen(Screen):
    """Only the files in sight are read, away from the window's thread."""

    floats = True

    def __init__(
        self, app: App, title_key: str, paths: Sequence[Path], chosen: Callable[[Path], object]
    ) -> None:
        super().__init__(app)
        self._title_key = title_key
        self._paths = paths
        self._chosen = chosen
        self._scroll = Scroll()
        self._summaries: dict[Path, _Summary | Reason] = {}
        self._reading: Future[dict[Path, _Summary | Reason]] | None = None

    def update(self) -> bool:
        if not (self._reading and self._reading.done()):
            return False
        reading, self._reading = self._reading, None
        self._summaries |= reading.result()
        return True

    def drop_file(self, path: str) -> None:
        self._chosen(Path(path))

    def draw(self, canvas: Canvas) -> None:
        words = canvas.words
        tall = 760 if canvas.portrait else 616
        rect = sheet(canvas, 820, tall, words(self._title_key), self.dismiss)
        foot, rect = rect.cut_bottom(canvas.target_size(40), 10)
        if not self._paths:
            room = rect.middle(min(rect.w - 24, 460), rect.h)
            canvas.text(room, words("replay.none"), colour=theme.MUTED, align="centre")
        height = 96 if canvas.portrait else 72
        shown = rows(canvas, "saved-games", rect, self._paths, height, self._scroll)
        for path, row in shown:
            self._draw_row(canvas, row, path)
        unread = [path for path, _ in shown if path not in self._summaries]
        if unread and not self._reading:
            self._reading = self.app.think(lambda: {path: _summary(path) for path in unread})
        place = foot.middle(220, foot.h)
        if len(self._paths) > _LONG_LIST:
            place, track = foot.cut_right(150 if canvas.portrait else 220, 12)
            most = len(self._paths) - len(shown)
            slider(canvas, "place", track, self._scroll.offset, most, self._scroll.to)
        button(canvas, "open", place, words("ui.open_file"), self._browse, icon="folder")

    def _browse(self) -> None:
        self.app.push(FileScreen(self.app, "ui.open_file", ".lantable", self._chosen))

    def _draw_row(self, canvas: Canvas, row: Rect, path: Path) -> None:
        words, summary, id = canvas.words, self._summaries.get(path), ("kept", path.name)
        canvas.box(row, theme.RAISED if canvas.over(id) else theme.NIGHT, 10)
        canvas.spot(Spot(id, row, partial(self._chosen, path), wanted=True))
        text = row.inset(10, 5)
        if not canvas.portrait:
            picture, text = text.cut_left(100, 12)
            if isinstance(summary, _Summary):
                canvas.image(picture, f"{summary.game}/cover")
            elif summary:
                canvas.icon(picture.inset(14), "warning", theme.ROSE)
        title, text = text.cut_top(23)
        date, title = title.cut_right(124, 8)
        canvas.text(date, _date(path), theme.SMALL, theme.MUTED, align="right")
        if isinstance(summary, Reason):
            canvas.text(title, path.name, weight="bold", may_cut=True)
            canvas.text(text, words.reason(summary), theme.SMALL, theme.ROSE, may_cut=True)
        elif summary:
            table = words("menu.pass_and_play") if summary.pass_and_play else summary.table
            name = " · ".join(filter(None, (words(f"{summary.game}.name"), table)))
            canvas.text(title, name, weight="bold", may_cut=True)
            ending, text = text.cut_top(20)
            _draw_ending(canvas, ending, summary)
            canvas.text(text, words.listed(summary.names), theme.SMALL, theme.MUTED, may_cut=True)
        else:
            canvas.text(title, words("replay.reading"), colour=theme.MUTED)


def _draw_ending(canvas: Canvas, rect: Rect, summary: _Summary) -> None:
    if summary.winners:
        mark, rect = rect.cut_left(15, 6)
        canvas.icon(mark, "trophy", theme.GOLD)
        names = canvas.words.listed(summary.names[seat] for seat in summary.winners)
        text = canvas.words("menu.won_by", names=names)
    else:
        text = canvas.words("replay.steps", n=summary.steps)
    canvas.text(rect, text, theme.SMALL, theme.GOLD, may_cut=True)


def _date(path: Path) -> str:
    try:
        return f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"
    except (OSError, ValueError, OverflowError):
        return ""


def _summary(path: Path) -> _Summary | Reason:
    # Slow to import, and the menu does not need them.
    from lantable_net.host.save_format import describe_save
    from lantable_net.record.game_record import read_record

    try:
        data = read_file(path)
        try:
            save = describe_save(data)
        except Refused:
            record = read_record(data)
            match = record.match
            winners = tuple(match.outcome.winners) if match.outcome else ()
            return _Summary(match.game.id, "", record.names, winners, match.step)
    except Refused as refused:
        return refused.reason
    return _Summary(save.game, save.name, save.names, (), save.step, save.pass_and_play)
