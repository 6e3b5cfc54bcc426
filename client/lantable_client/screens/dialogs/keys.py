"""The list of keys."""

from lantable_client.app.app import App, Screen
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.widgets.controls import sheet
from lantable_client.ui.widgets.rows import rows
from lantable_client.ui.widgets.scroll import Scroll

_EVERYWHERE = (
    ("Tab  ← ↑ ↓ →", "keys.move"),
    ("Enter  Space", "keys.press"),
    ("Esc", "keys.back"),
    ("PgUp  PgDn", "keys.scroll"),
    ("F1", "keys.title"),
    ("F2", "menu.settings"),
    ("F3", "keys.call"),
    ("F11", "settings.fullscreen"),
)
_OF_PLAY = (
    ("H", "table.hint"),
    ("U", "keys.take_back"),
    ("B", "party.rules"),
    ("W", "keys.wait"),
    ("V", "keys.peek"),
)


class KeysScreen(Screen):
    floats = True

    def __init__(self, app: App) -> None:
        from lantable_client.table.look import look_for  # Not before the menu is up.

        super().__init__(app)
        screen = next((screen for screen in reversed(app.screens) if screen.game), self)
        look = look_for(screen.game) if screen.game else None
        chart = (("G", "table.chart"),) if look and look.chart else ()
        self._keys = _EVERYWHERE + screen.listed_keys(
            _OF_PLAY + chart + (look.keys if look else ())
        )
        self._scroll = Scroll()

    def draw(self, canvas: Canvas) -> None:
        down = (len(self._keys) + 1) // 2
        tall = 80 + 50 * len(self._keys) if canvas.portrait else 96 + 44 * down
        rect = sheet(canvas, 860, tall, canvas.words("keys.title"), self.dismiss)
        if canvas.portrait:
            listed = rows(canvas, "key-list", rect, self._keys, 44, self._scroll)
        else:
            places = [row for column in rect.columns(2, 24) for row in column.rows(down, 8)]
            listed = list(zip(self._keys, places, strict=False))
        for (cap, key), place in listed:
            left, place = place.cut_left(110 if canvas.portrait else 130, 12)
            canvas.box(left, theme.RAISED, 8, border=theme.LIT)
            canvas.text(left.inset(6, 2), cap, theme.SMALL, weight="bold", align="centre")
            canvas.text(place, canvas.words(key))
