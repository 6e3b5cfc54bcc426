"""The debug panel: the seats' controls, and the data behind the picture."""

from collections.abc import Callable, Iterator
from functools import partial

from lantable_client.screens.offline.debug.dump import brief, dump
from lantable_client.screens.offline.debug.session import Session
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.choices import value_after
from lantable_client.ui.widgets.controls import Style, button, choice, icon_button, switch
from lantable_client.ui.widgets.feed import Entry, feed
from lantable_client.ui.widgets.scroll import Scroll
from lantable_net.protocol.messages import Update
from lantable_net.protocol.projection import position_from
from lantable_net.record.position_file import is_edited
from lantable_rules.editing import typed_seed_of
from lantable_rules.game import LEVELS
from lantable_rules.match import Match

TABS = ("seats", "state", "view", "legal", "wire")
_PLAYERS = (None, *LEVELS)
_LAGS = (0.0, 0.2, 1.0, 2.0)


class Inspector:
    def __init__(self, sit: Callable[[int], object]) -> None:
        self._sit = sit
        self._contents = False
        self._open("seats")

    def _open(self, tab: str) -> None:
        self._tab, self._scroll = tab, Scroll()

    def draw(self, canvas: Canvas, rect: Rect, session: Session, seat: int) -> None:
        words = canvas.words
        place, rect = rect.cut_top(32, 8)
        tabs = {tab: words(f"debug.tab.{tab}") for tab in TABS}
        choice(canvas, "tab", place, tabs, self._tab, self._open, theme.TINY)
        if self._tab == "seats":
            self._draw_seats(canvas, rect, session, seat)
            return
        if self._tab != "state":
            place, rect = rect.cut_top(20, 4)
            canvas.text(place, session.names[seat], theme.SMALL, theme.GOLD, "bold", may_cut=True)
        if self._tab == "wire":
            place, rect = rect.cut_bottom(32, 4)
            flip = partial(setattr, self, "_contents", not self._contents)
            switch(canvas, "contents", place, words("debug.contents"), self._contents, flip)
        feed(canvas, "data", rect, self._entries(session, seat), self._scroll, theme.TINY)

    def _entries(self, session: Session, seat: int) -> Iterator[Entry]:
        position = session.local.screens[seat].link.position
        if self._tab == "state":
            yield from map(Entry, dump(session.match.state))
        elif self._tab == "wire":
            for traffic in reversed(session.local.table.traffic(seat)):
                arrow, colour = ("←", theme.TEAL) if traffic.to_guest else ("→", theme.GOLD)
                kind = type(traffic.message).__name__
                yield Entry(f"{arrow} {kind} · {len(traffic.data or b'')} B", colour, "bold")
                if self._contents:
                    typed: object = traffic.message
                    if isinstance(typed, Update):
                        typed = position_from(session.match.game, typed)
                    yield from (Entry(line, theme.MUTED) for line in dump(typed))
        elif position and self._tab == "view":
            yield from map(Entry, dump(position.view))
        elif position:
            yield Entry(brief(position.decision), theme.TEAL)
            yield from (Entry(brief(action)) for action in position.options)

    def _draw_seats(self, canvas: Canvas, rect: Rect, session: Session, watched: int) -> None:
        words, asked = canvas.words, session.local.asked
        place, rect = rect.cut_bottom(50, 6)
        _draw_seed(canvas, place, session.match)
        place, rect = rect.cut_top(30, 8)
        for level, half in zip((None, "normal"), place.columns(2, 6), strict=True):
            label = words("debug.all_bots" if level else "debug.all_people")
            press = partial(session.set_every_level, level)
            button(canvas, ("all", level), half, label, press, size=theme.SMALL)
        for seat, row in enumerate(
            rect._replace(h=min(rect.h, 380)).rows(9, 5)[: len(session.names)]
        ):
            link, row = row.cut_right(30, 4)
            lag, row = row.cut_right(48, 4)
            player, name = row.cut_right(66, 4)
            style: Style = "chosen" if seat == watched else "quiet"
            sit, icon = partial(self._sit, seat), "right" if seat in asked else None
            label = session.names[seat][:9]
            button(canvas, ("sit", seat), name, label, sit, style, icon=icon, size=theme.SMALL)

            level = session.levels[seat]
            label = words(f"party.level.{level}") if level else words("party.person")
            press = partial(session.set_level, seat, value_after(level, _PLAYERS))
            button(canvas, ("player", seat), player, label, press, size=theme.TINY)

            seconds = session.lags[seat]
            press = partial(session.set_lag, seat, value_after(seconds, _LAGS))
            tip = words("debug.lag")
            button(canvas, ("lag", seat), lag, f"{seconds:g} s", press, tip=tip, size=theme.TINY)

            gone = seat in session.dropped
            tip = words("debug.restore" if gone else "debug.drop")
            press = partial(session.toggle_link, seat)
            icon_button(
                canvas, ("drop", seat), link, "unplug", tip, press, "chosen" if gone else "plain"
            )


def _draw_seed(canvas: Canvas, rect: Rect, match: Match) -> None:
    """As it was typed. A record knows only the bytes."""
    words, (label, rect) = canvas.words, rect.cut_top(18)
    title = words("debug.edited_seed" if is_edited(match) else "debug.seed")
    canvas.text(label, title, theme.TINY, theme.MUTED)
    if typed := typed_seed_of(match):
        canvas.text(rect, typed, weight="bold", may_cut=True)
    else:
        seed = match.seed.hex()
        canvas.text(rect, f"{seed[:32]}\n{seed[32:]}", theme.TINY, theme.MUTED)
