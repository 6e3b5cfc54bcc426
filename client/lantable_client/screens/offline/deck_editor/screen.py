"""The deck editor: the counts on the left, and their balance on the right."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from lantable_client.app.app import App
from lantable_client.decks.deck_file import deck_text, obstacles
from lantable_client.screens.dialogs.deck_files import (
    SUFFIX,
    choose_deck_file,
    decks_folder,
    open_deck,
)
from lantable_client.screens.dialogs.dialog import CANCEL, Dialog, DialogButton
from lantable_client.screens.dialogs.leaving import EditingScreen
from lantable_client.screens.offline.deck_editor.chart import Chart
from lantable_client.screens.offline.widgets import landscape
from lantable_client.table.look import look_for
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.editor import Editor
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.choices import labelled, table_settings
from lantable_client.ui.widgets.controls import button, choice, heading, icon_button, panel
from lantable_client.ui.widgets.pictures import lead_with
from lantable_net.storage.files import write_private
from lantable_rules.catalog import GAMES
from lantable_rules.reason import Reason, Refused, because
from lantable_rules.setup import MOST_COPIES, Deck, Setup

_LEVELS = ("normal", "hard")


class DeckEditor(EditingScreen):
    def __init__(
        self,
        app: App,
        game: str,
        deck: Deck | None = None,
        use: Callable[[Deck], object] | None = None,
        players: int = 0,
        choices: Mapping[str, str] = {},
    ) -> None:
        """With `use`, it offers to hand the deck back to whoever opened it.

        The chart starts at their table's `choices`, and its `players` if they are enough to play.
        """
        super().__init__(app)
        self._game, self._use = GAMES[game], use
        self.deck = self._kept = deck or self._game.deck.default
        self._file_name = f"{game}{SUFFIX}"
        self._path: Path | None = None
        self._players = players if players in self._game.players else self._game.usual_players
        self._level, self._choices = "hard", dict(choices)
        self._measure()

    @property
    def game(self) -> str | None:
        return self._game.id

    @property
    def unsaved(self) -> bool:
        return self.deck != self._kept

    def _measure(self) -> None:
        self.chart: Chart | Reason
        try:
            options = self._game.configure(Setup(({},) * self._players, self._choices, self.deck))
        except Refused as refused:
            self.chart = refused.reason
        else:
            self.chart = Chart(self.app, self._game, options, self._level)

    def _change(self, name: str, value: object) -> None:
        if getattr(self, name) != value:
            setattr(self, name, value)
            self._measure()

    def _count(self, row: int, column: int, count: int) -> None:
        counts = [list(each) for each in self.deck]
        counts[row][column] = count
        self._change("deck", tuple(map(tuple, counts)))

    def _choose(self, key: str, value: str) -> None:
        self._change("_choices", self._choices | {key: value})

    def update(self) -> bool:
        return isinstance(self.chart, Chart) and self.chart.update()

    def draw(self, canvas: Canvas) -> None:
        canvas.image(canvas.rect, "common/backdrop", fit="cover")
        canvas = landscape(canvas)
        page = canvas.rect.middle(min(canvas.size[0] - 24, 1180), min(canvas.size[1] - 20, 760))
        head, page = page.cut_top(60, 8)
        side, counts = page.cut_right(440, 8)
        for part in (head, counts, side):
            panel(canvas, part)
        self._draw_head(canvas, head.inset(12, 10))
        self._draw_counts(canvas, counts.inset(14, 10))
        self._draw_balance(canvas, side.inset(14, 10))

    def _draw_head(self, canvas: Canvas, rect: Rect) -> None:
        words, default = canvas.words, self._game.deck.default
        place, rect = rect.cut_left(40, 12)
        icon_button(canvas, "close", place, "back", words("ui.close"), self.back)
        playable = len(obstacles(self._game, self.deck)) < len(self._game.players)
        if self._use:
            place, rect = rect.cut_right(140, 6)
            use = self._hand_back if playable else None
            button(canvas, "use", place, words("deck.editor.use"), use, "primary")
        reset = partial(self.after_asking, partial(self._start_from, default))
        for id, icon, press in (
            ("save", "save", self._ask_for_name if playable else None),
            ("open", "folder", partial(choose_deck_file, self.app, self._open)),
            ("reset", "replay", None if self.deck == default else reset),
        ):
            place, rect = rect.cut_right(124, 6)
            label = words(f"deck.editor.{id}")
            button(canvas, id, place, label, press, icon=icon, size=theme.SMALL)
        title = words("deck.editor.title", game=words(f"{self._game.id}.name"))
        canvas.text(rect, title, theme.TITLE, theme.GOLD, "display")

    def _draw_counts(self, canvas: Canvas, rect: Rect) -> None:
        words, game, shape = canvas.words, self._game.id, self._game.deck
        foot, rect = rect.cut_bottom(36, 4)
        total, note = foot.cut_left(110, 8)
        heading(canvas, total, words("deck.editor.cards", n=sum(map(sum, self.deck))))
        canvas.text(note, words(f"deck.editor.about.{game}"), theme.TINY, theme.MUTED)
        lines = len(shape.rows) + 1
        head, *body = rect._replace(h=min(rect.h, 58 * lines)).rows(lines, 3)
        label_width, pictures = 160 if len(shape.columns) < 4 else 80, look_for(game).pictures()

        def cells(row: Rect) -> list[Rect]:
            label, row = row.inset(6, 0).cut_left(label_width)
            total, row = row.cut_right(40)
            return [label, *row.columns(len(shape.columns), 8), total]

        _, *places, total = cells(head)
        canvas.text(total, words("deck.total"), theme.SMALL, theme.MUTED, align="centre")
        for name, place in zip(shape.columns, places, strict=True):
            title = words(f"{game}.deck.{name}")
            wide = min(place.w, canvas.text_width(title, theme.SMALL) + 30)
            place = lead_with(canvas, place.middle(wide, 24), pictures.get(f"/{name}"), 4)
            canvas.text(place, title, theme.SMALL, theme.MUTED)
        for row, (name, line) in enumerate(zip(shape.rows, body, strict=True)):
            canvas.box(line, theme.faded(theme.NIGHT, 200), 8)
            label, *places, total = cells(line)
            label = lead_with(
                canvas, label.middle(label.w, min(label.h - 4, 40)), pictures.get(name)
            )
            canvas.text(label, words(f"{game}.deck.{name}"), theme.SMALL, weight="bold")
            canvas.text(total, str(sum(self.deck[row])), colour=theme.MUTED, align="centre")
            for column, place in enumerate(places):
                room = place.middle(min(place.w, 110), min(place.h - 4, 34))
                self._draw_count(canvas, room, row, column)

    def _draw_count(self, canvas: Canvas, rect: Rect, row: int, column: int) -> None:
        count = self.deck[row][column]
        canvas.box(rect, theme.RAISED, 10)
        less, number, more = rect.columns(3)
        changed = count != self._game.deck.default[row][column]
        colour = theme.BRIGHT_GOLD if changed else theme.CREAM
        canvas.text(number, str(count), colour=colour, weight="bold", align="centre")
        for icon, place, to in (("minus", less, count - 1), ("plus", more, count + 1)):
            press = partial(self._count, row, column, to) if 0 <= to <= MOST_COPIES else None
            button(canvas, (icon, row, column), place, "", press, "quiet", icon=icon)

    def _draw_balance(self, canvas: Canvas, rect: Rect) -> None:
        words = canvas.words
        title, rect = rect.cut_top(26, 4)
        heading(canvas, title, words("deck.editor.balance"))
        place, rect = labelled(canvas, rect, words("local.players"))
        counts = {count: str(count) for count in self._game.players}
        choice(canvas, "count", place, counts, self._players, partial(self._change, "_players"))
        rect = table_settings(canvas, rect, self._game, self._choices, self._choose)
        place, rect = labelled(canvas, rect, words("deck.editor.bots"))
        levels = {level: words(f"party.level.{level}") for level in _LEVELS}
        choice(canvas, "level", place, levels, self._level, partial(self._change, "_level"))
        if isinstance(self.chart, Chart):
            self.chart.draw(canvas, rect)
        else:
            canvas.text(rect, words.reason(self.chart), colour=theme.BRIGHT_GOLD, align="centre")

    def _hand_back(self) -> None:
        assert self._use is not None
        self.dismiss()
        self._use(self.deck)
        if self.unsaved:
            # Whatever becomes of the table, the counts need not be entered again.
            self._write(decks_folder() / f"{self._game.id}-last-used{SUFFIX}")

    def _start_from(self, deck: Deck, path: Path | None = None) -> None:
        self._kept, self._path = deck, path
        self._change("deck", deck)

    def _open(self, path: Path) -> None:
        def start_from(deck: Deck) -> None:
            self.after_asking(partial(self._start_from, deck, path))

        open_deck(self.app, self._game, path, start_from)

    def drop_file(self, path: str) -> None:
        self._open(Path(path))

    def _ask_for_name(self) -> None:
        name = Editor(self._path.name if self._path else self._file_name, 300)
        name.anchor = 0  # Selected, so that typing replaces it.
        about = because("deck.editor.save_help", folder=str(self._folder))
        buttons = DialogButton("deck.editor.save", lambda: self._save_as(name.text)), CANCEL
        self.app.push(Dialog(self.app, "deck.editor.save", about, buttons, name))

    @property
    def _folder(self) -> Path:
        return self._path.parent if self._path else decks_folder()

    def _save_as(self, typed: str) -> None:
        name = typed.strip("\"' ") or self._file_name
        try:
            name += "" if name.lower().endswith(SUFFIX) else SUFFIX
            path = self._folder / Path(name).expanduser()
            taken = path.exists()
        except (OSError, ValueError, RuntimeError):
            self.app.push(Dialog(self.app, "deck.editor.unsaved", Reason("deck.editor.bad_name")))
            return
        if taken:
            about = because("deck.editor.exists_help", path=str(path))
            overwrite = DialogButton("deck.editor.replace", partial(self._write, path))
            self.app.push(Dialog(self.app, "deck.editor.exists", about, (overwrite, CANCEL)))
        else:
            self._write(path)

    def _write(self, path: Path) -> None:
        try:
            write_private(path, deck_text(self._game, self.deck).encode())
        except OSError as error:
            why = because("deck.editor.unsaved_help", path=str(path), why=error.strerror or "")
            self.app.push(Dialog(self.app, "deck.editor.unsaved", why))
        else:
            self._kept, self._path = self.deck, path
            self.app.flash(because("debug.saved", path=str(path)))

    def back(self) -> None:
        self.leave()
