"""Choosing which game."""

from collections.abc import Callable
from functools import partial

from lantable_client.app.app import App, Screen
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.editor import Editor
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.choices import labelled
from lantable_client.ui.widgets.controls import button, sheet
from lantable_client.ui.widgets.field import field
from lantable_rules.catalog import GAMES


class ChooserScreen(Screen):
    floats = True

    def __init__(
        self,
        app: App,
        title_key: str,
        go_key: str,
        chosen: Callable[[str], object],
        table_name: Editor | None = None,
    ) -> None:
        super().__init__(app)
        self._title_key = title_key
        self._go_key = go_key
        self._chosen = chosen
        self._table_name = table_name

    def _choose(self, game: str) -> None:
        self.dismiss()
        self._chosen(game)

    def draw(self, canvas: Canvas) -> None:
        tall = (620 if canvas.portrait else 486) + (44 if self._table_name else 0)
        rect = sheet(canvas, 820, tall, canvas.words(self._title_key), self.dismiss)
        if self._table_name:
            place, rect = labelled(canvas, rect, canvas.words("menu.table_name"))
            field(canvas, "table-name", place, self._table_name)
            rect = rect.cut_top(7)[1]
        places = rect.rows(len(GAMES), 8) if canvas.portrait else rect.columns(len(GAMES), 16)
        for game, place in zip(GAMES, places, strict=True):
            self._draw_game(canvas, place, game)

    def _draw_game(self, canvas: Canvas, rect: Rect, game: str) -> None:
        words, players, choose = canvas.words, GAMES[game].players, partial(self._choose, game)
        lit = canvas.over(("cover", game)) or canvas.over(("game", game))
        canvas.box(rect, theme.NIGHT, 14, border=theme.GOLD if lit else theme.LIT, line=1 + lit)
        canvas.spot(Spot(("cover", game), rect, choose, focusable=False))
        room = rect.inset(12)
        if canvas.portrait:
            top, room = room.cut_top(84, 4)
            cover, top = top.cut_left(top.h * 16 / 9, 12)
            title, count = top.inset(0, 10).cut_top(38)
        else:
            cover, room = room.cut_top(room.w * 9 / 16, 8)
            title, room = room.cut_top(38)
            count, title = title.cut_right(120)
        canvas.image(cover, f"{game}/cover")
        canvas.text(title, words(f"{game}.name"), theme.TITLE, weight="display")
        seats = words("menu.for_players", fewest=players[0], most=players[-1])
        canvas.text(
            count, seats, theme.SMALL, theme.GOLD, "bold", "left" if canvas.portrait else "right"
        )
        buttons, room = room.cut_bottom(44, 8)
        canvas.text(room, words(f"{game}.tagline"), colour=theme.MUTED)
        rules, go = buttons.cut_left(120, 8)
        button(canvas, ("game", game), go, words(self._go_key), choose, "primary")
        read = partial(self._read_rules, game)
        button(canvas, ("book", game), rules, words("party.rules"), read, icon="book")

    def _read_rules(self, game: str) -> None:
        from lantable_client.table.sheets.book import BookScreen  # Not before the menu is up.

        self.app.push(BookScreen(self.app, game))
