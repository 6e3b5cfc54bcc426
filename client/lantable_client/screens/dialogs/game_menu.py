"""The menu that Esc opens at any table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from lantable_client.app.app import Screen
from lantable_client.screens.dialogs.keys import KeysScreen
from lantable_client.screens.dialogs.preferences import PreferencesScreen
from lantable_client.table.sheets.book import BookScreen
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.widgets.controls import Style, button, centred, panel


class Item(NamedTuple):
    key: str
    icon: str
    then: Callable[[], object] | None


class GameMenu(Screen):
    floats = True

    def __init__(
        self,
        under: Screen,
        leave: Callable[[], object],
        extra: Sequence[Item] = (),
        labels: tuple[str, str] = ("party.carry_on", "party.leave"),
    ) -> None:
        """`labels` are for staying and leaving. A screen over a live table needs its own."""
        app, game = under.app, under.game
        super().__init__(app)
        book = (
            [Item("party.rules", "book", lambda: app.push(BookScreen(app, game)))] if game else []
        )
        keys = Item("keys.title", "keyboard", lambda: app.push(KeysScreen(app)))
        self._items = [
            Item(labels[0], "play", None),
            *book,
            Item("menu.settings", "gear", lambda: app.push(PreferencesScreen(app))),
            *([] if app.remote else [keys]),
            *extra,
            Item(labels[1], "home", leave),
        ]

    def _choose(self, item: Item) -> None:
        self.dismiss()
        if item.then:
            item.then()

    def draw(self, canvas: Canvas) -> None:
        count = len(self._items)
        frame = centred(canvas, 340, 54 * count + 40)
        panel(canvas, frame, solid=True)
        room = frame.inset(24, 12 if canvas.portrait else 24)
        for item, place in zip(self._items, room.rows(count, 8), strict=True):
            style: Style = "plain" if item.then else "primary"
            label, choose = canvas.words(item.key), partial(self._choose, item)
            button(canvas, item.key, place, label, choose, style, icon=item.icon)
