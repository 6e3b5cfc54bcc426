"""The illustrated rule book."""

from collections.abc import Iterator
from functools import partial

from lantable_client.app.app import App, Screen
from lantable_client.table.look import Page, look_for
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import button, close_button, icon_button, panel, sheet
from lantable_client.ui.widgets.feed import Entry, feed
from lantable_client.ui.widgets.figure import small_figure
from lantable_client.ui.widgets.rows import rows
from lantable_client.ui.widgets.scroll import Scroll

_PICTURE_WIDTH = 640
_UPRIGHT = (560, 960)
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
        self._contents_scroll = Scroll()
        self._turn_to(0)

    def _turn_to(self, number: int) -> None:
        self._number, self._scroll = number, Scroll()
        self._listing = False

    def _list_pages(self) -> None:
        self._listing = True

    def back(self) -> None:
        if self._listing:
            self._listing = False
        else:
            self.dismiss()

    def draw(self, canvas: Canvas) -> None:
        if not canvas.portrait:
            self._draw_spread(canvas)
        elif self._listing:
            self._draw_contents(canvas)
        else:
            self._draw_page(canvas)

    def _draw_spread(self, canvas: Canvas) -> None:
        words, page = canvas.words, self._pages[self._number]
        frame = canvas.rect.middle(930, min(canvas.size[1] - 28, 680))
        panel(canvas, frame, solid=True)
        contents, room = frame.inset(20).cut_left(210, 22)

        title, contents = contents.cut_top(40, 8)
        canvas.text(title, words(f"{self._game}.name"), theme.TITLE, theme.GOLD, "display")
        key, contents = contents.cut_bottom(100, 6)
        canvas.text(key, words("table.book_key"), theme.TINY, theme.MUTED, vertical="bottom")
        listed = contents._replace(h=min(contents.h, 40 * len(self._pages)))
        for number, row in enumerate(listed.rows(len(self._pages), 3)):
            self._draw_page_button(canvas, row, number)

        title, room = room.cut_top(40, 8)
        close, title = title.cut_right(40, 8)
        canvas.text(title, words(page.title_key), theme.TITLE, theme.CREAM, "display")
        close_button(canvas, "close", close, self.dismiss)
        picture, room = room.cut_top(page.picture_height, 12)
        canvas.box(picture, theme.NIGHT, 12)
        page.illustrate(canvas, picture.middle(_PICTURE_WIDTH, picture.h))
        feed(canvas, "text", room, self._entries(canvas, page), self._scroll, theme.BODY)

    def _draw_contents(self, canvas: Canvas) -> None:
        words = canvas.words
        room = sheet(canvas, *_UPRIGHT, words(f"{self._game}.name"), self.dismiss)
        key, room = room.cut_bottom(56, 4)
        canvas.text(key.inset(6, 0), words("table.book_key"), theme.TINY, theme.MUTED)
        numbers = range(len(self._pages))
        for number, row in rows(canvas, "contents", room, numbers, 44, self._contents_scroll):
            self._draw_page_button(canvas, row, number)

    def _draw_page_button(self, canvas: Canvas, rect: Rect, number: int) -> None:
        current = number == self._number
        button(
            canvas,
            ("page", number),
            rect,
            canvas.words(self._pages[number].title_key),
            partial(self._turn_to, number),
            "chosen" if current else "plain" if canvas.portrait else "quiet",
            size=theme.BODY if canvas.portrait else theme.SMALL,
            wanted=current,
        )

    def _draw_page(self, canvas: Canvas) -> None:
        words, number, page = canvas.words, self._number, self._pages[self._number]
        room = sheet(canvas, *_UPRIGHT, words(page.title_key), self.dismiss)
        bar, room = room.cut_bottom(theme.PHONE_TARGET, 8)
        before, bar = bar.cut_left(64, 8)
        after, bar = bar.cut_right(64, 8)
        for id, place, icon, to in (
            ("ui.page_before", before, "left", number - 1),
            ("ui.page_after", after, "right", number + 1),
        ):
            turn = partial(self._turn_to, to) if 0 <= to < len(self._pages) else None
            icon_button(canvas, id, place, icon, words(id), turn)
        label = f"{words('ui.contents')}  {number + 1} / {len(self._pages)}"
        button(canvas, "contents", bar, label, self._list_pages, icon="menu")

        picture, room = room.cut_top(page.picture_height * room.w / _PICTURE_WIDTH, 10)
        canvas.box(picture, theme.NIGHT, 12)
        size = _PICTURE_WIDTH, page.picture_height
        captions = small_figure(canvas, picture, size, page.illustrate)
        entries = *(Entry(text, theme.GOLD) for text in captions), *self._entries(canvas, page)
        feed(canvas, "text", room.inset(4, 0), entries, self._scroll, theme.BODY)

    @staticmethod
    def _entries(canvas: Canvas, page: Page) -> Iterator[Entry]:
        for key, source in page.paragraphs:
            text = canvas.words(key)
            if source != "published":
                text = canvas.words(f"table.source.{source}", text=text)
            yield Entry(text, _COLOURS[source])
