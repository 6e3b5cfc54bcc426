"""The menu's live list of tables on this network."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from lantable_client.app.app import App
from lantable_client.app.nearby import Nearby
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.controls import button, heading
from lantable_client.ui.widgets.feed import Entry, feed
from lantable_client.ui.widgets.rows import rows
from lantable_client.ui.widgets.scroll import Scroll
from lantable_rules.catalog import GAMES
from lantable_rules.reason import Reason

if TYPE_CHECKING:
    from lantable_net.discovery.browser import FoundTable

_SECONDS_BEFORE_ADVICE = 3
_ADVICE = (
    ("wifi", "menu.try_wifi"),
    ("shield", "menu.try_firewall"),
    ("people", "menu.try_isolation"),
    ("keyboard", "menu.try_address"),
)


class TableList:
    def __init__(self, app: App, join: Callable[[FoundTable, bool], object]) -> None:
        self._app = app
        self._join = join
        self._nearby = Nearby(app)
        self._scroll, self._advice_scroll = Scroll(), Scroll()
        self.tables: tuple[FoundTable, ...] = ()
        self._trouble: Reason | None = None
        self._waited = False

    def update(self) -> bool:
        before = self.tables, self._trouble, self._waited
        if browser := self._nearby.look():
            self.tables, self._trouble = browser.tables(), browser.trouble
        self._waited = self._app.now - self._nearby.since >= _SECONDS_BEFORE_ADVICE
        return before != (self.tables, self._trouble, self._waited)

    def stop(self) -> None:
        self._nearby.stop()
        self.tables = ()

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        title, rect = rect.cut_top(30, 2 if canvas.portrait else 10)
        heading(canvas, title, canvas.words("menu.tables"))
        for table, row in rows(canvas, "tables", rect, self.tables, 78, self._scroll):
            self._draw_table(canvas, row, table)
        if not self.tables:
            self._draw_empty(canvas, rect)

    def _draw_empty(self, canvas: Canvas, rect: Rect) -> None:
        words = canvas.words
        if not (self._waited or self._trouble):
            canvas.icon(rect.middle(56, 56).moved(0, -44), "wifi", theme.DIM)
            canvas.text(rect, words("menu.looking"), theme.LEAD, theme.MUTED, align="centre")
            return
        text = words.reason(self._trouble or Reason("menu.nothing_yet"))
        if canvas.portrait:
            advice = (Entry(words(key), theme.MUTED) for _, key in _ADVICE)
            feed(canvas, "advice", rect, (Entry(text, weight="bold"), *advice), self._advice_scroll)
            return
        top, rect = rect.middle(rect.w - 24, min(rect.h, 330)).cut_top(64, 8)
        canvas.text(top, text, theme.LEAD, weight="bold")
        for (icon, key), row in zip(_ADVICE, rect.rows(len(_ADVICE), 6), strict=True):
            mark, row = row.cut_left(26, 14)
            canvas.icon(mark, icon, theme.GOLD)
            canvas.text(row, words(key), colour=theme.MUTED)

    def _draw_table(self, canvas: Canvas, row: Rect, table: FoundTable) -> None:
        words, listing = canvas.words, table.listing
        open_seat = listing.phase in ("lobby", "over") and listing.players < listing.capacity
        watch = not (open_seat or table.returning)
        join = partial(self._join, table, watch)
        canvas.box(row, theme.RAISED if canvas.over(("row", table.id)) else theme.NIGHT, 12)
        canvas.spot(Spot(("row", table.id), row, join, focusable=False, meaning=watch))
        row, known = row.inset(10), listing.game in GAMES
        if not canvas.portrait:
            picture, row = row.cut_left(103, 12)
            canvas.image(picture, f"{listing.game}/cover" if known else "common/icon")
        place, row = row.cut_right(104, 10)
        label = "menu.rejoin" if table.returning else "party.watch" if watch else "menu.join"
        button(
            canvas,
            ("join", table.id),
            place.middle(place.w, 44),
            words(label),
            join,
            "plain" if watch else "primary",
            icon="lock" if listing.locked else None,
        )
        name, detail = row.cut_top(24, 0)
        canvas.text(name, listing.name, theme.LEAD, weight="bold", may_cut=True)
        if table.compatible and known:
            seats = words("party.players", count=listing.players, most=listing.capacity)
            playing = words("menu.playing") if listing.phase in ("dealing", "playing") else ""
            facts = words(f"{listing.game}.name"), seats, playing, table.code
            canvas.text(detail, " · ".join(filter(None, facts)), theme.SMALL, theme.MUTED)
        else:
            canvas.text(detail, words("menu.other_version"), theme.SMALL, theme.ROSE)
