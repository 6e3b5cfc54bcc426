"""The illustrated rule book."""

from collections.abc import Iterator
from functools import partial

from lantable_client.app.app import App, Screen
from lantable_client.table.look import Page, look_for
from lantable_client.ui import theme
from lantable_client.ui.scene import Canvas
from lantable_client.ui.widgets.controls import button, icon_button, panel
from lantable_client.ui.widgets.feed import Entry, Scroll, feed

_COLOURS = {
    "published": theme.CREAM,
    "ruling": theme.rgb(0x9FE0D5),
    "house": theme.rgb(0xF5B3BF),
    "note": theme.MUTED,
}


class BookScreen(Screen):
    floats = True

    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self._game = game
        self._pages = look_for(game).book
        self._turn_to(0)

    def _turn_to(self, number: int) -> None:
        self._number, self._scroll = number, Scroll()

    def draw(self, canvas: Canvas) -> None:
        words, page = canvas.words, self._pages[self._number]
        frame = canvas.rect.middle(930, min(canvas.size[1] - 28, 680))
        panel(canvas, frame, solid=True)
        contents, sheet = frame.inset(20).cut_left(210, 22)

        title, contents = contents.cut_top(40, 8)
        canvas.text(title, words(f"{self._game}.name"), theme.TITLE, theme.GOLD, "display")
        key, contents = contents.cut_bottom(100, 6)
        canvas.text(key, words("table.book_key"), theme.TINY, theme.MUTED, vertical="bottom")
        rows = contents._replace(h=min(contents.h, 40 * len(self._pages))).rows(len(self._pages), 3)
        for number, (listed, row) in enumerate(zip(self._pages, rows, strict=True)):
            current = number == self._number
            button(
                canvas,
                ("page", number),
                row,
                words(listed.title_key),
                partial(self._turn_to, number),
                "chosen" if current else "quiet",
                size=theme.SMALL,
                wanted=current,
            )

        title, sheet = sheet.cut_top(40, 8)
        close, title = title.cut_right(40, 8)
        canvas.text(title, words(page.title_key), theme.TITLE, theme.CREAM, "display")
        icon_button(canvas, "close", close, "close", words("ui.close"), self.dismiss)
        picture, sheet = sheet.cut_top(page.picture_height, 12)
        canvas.box(picture, theme.NIGHT, 12)
        page.illustrate(canvas, picture.middle(640, picture.h))
        feed(canvas, "text", sheet, self._entries(canvas, page), self._scroll, theme.BODY)

    @staticmethod
    def _entries(canvas: Canvas, page: Page) -> Iterator[Entry]:
        for key, source in page.paragraphs:
            text = canvas.words(key)
            if source != "published":
                text = canvas.words(f"table.source.{source}", text=text)
            yield Entry(text, _COLOURS[source])
