"""Choosing a file. SDL has no dialog for it."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

from lantable_client.app.app import App, Screen
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.editor import Editor
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.controls import icon_button, sheet
from lantable_client.ui.widgets.field import field
from lantable_client.ui.widgets.rows import rows
from lantable_client.ui.widgets.scroll import Scroll
from lantable_rules.reason import Reason

_MOST_ENTRIES = 5000


class FileScreen(Screen):
    floats = True

    def __init__(
        self,
        app: App,
        title_key: str,
        suffix: str,
        chosen: Callable[[Path], object],
        folder: Path | None = None,
    ) -> None:
        super().__init__(app)
        self._title_key = title_key
        self._suffix = suffix
        self._chosen = chosen
        self._typed = Editor("", 1000, lambda: self.drop_file(self._typed.text.strip("\"' ")))
        self._folder = Path()
        self._entries: list[tuple[bool, Path]] = []
        self._scroll = Scroll()
        self.drop_file(str(folder or "~"))

    def drop_file(self, path: str) -> None:
        try:
            found = (self._folder / Path(path).expanduser()).resolve()
            if found.is_dir():
                self._list(found)
                return
        except (OSError, ValueError, RuntimeError):
            self.app.flash(Reason("ui.folder_unreadable"))
            return
        self.dismiss()
        self._chosen(found)

    def _list(self, folder: Path) -> None:
        shown = (p for p in islice(folder.iterdir(), _MOST_ENTRIES) if not p.name.startswith("."))
        entries = ((p.suffix.lower() == self._suffix, p) for p in shown)
        wanted = [(is_file, path) for is_file, path in entries if is_file or _is_folder(path)]
        self._entries = sorted(wanted, key=lambda entry: (not entry[0], entry[1].name.casefold()))
        self._folder, self._scroll = folder, Scroll()
        self._typed.set(str(folder))

    def draw(self, canvas: Canvas) -> None:
        words = canvas.words
        rect = sheet(canvas, 700, 560, words(self._title_key), self.dismiss)
        top, rect = rect.cut_top(canvas.target_size(38), 10)
        place, top = top.cut_left(top.h, 8)
        up = partial(self.drop_file, str(self._folder.parent))
        icon_button(canvas, "up", place, "up", words("ui.folder_up"), up)
        field(canvas, "path", top, self._typed, size=theme.SMALL)
        foot, rect = rect.cut_bottom(40 if canvas.portrait else 22, 6)
        canvas.text(foot, words("ui.file_help", suffix=self._suffix), theme.SMALL, theme.MUTED)
        if not self._entries:
            canvas.text(rect, words("ui.no_files"), colour=theme.MUTED, align="centre")
        for (is_file, path), row in rows(canvas, "files", rect, self._entries, 33, self._scroll):
            id = "file", path.name
            canvas.box(row, theme.RAISED if canvas.over(id) else theme.NIGHT, 8)
            mark, name = row.inset(10, 0).cut_left(20, 10)
            colour = theme.GOLD if is_file else theme.CREAM
            canvas.icon(mark, "cards" if is_file else "folder", colour)
            canvas.text(name, path.name, colour=colour, may_cut=True)
            canvas.spot(Spot(id, row, partial(self.drop_file, str(path))))


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False
