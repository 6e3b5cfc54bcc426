"""The end of a game: who won and why, every secret, and what to do next."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from lantable_client.table import deal_check
from lantable_client.table.look import look_for
from lantable_client.table.sheets.scoreboard import scoreboard
from lantable_client.table.stage import Stage
from lantable_client.table.table_view import TableScreen
from lantable_client.ui import theme
from lantable_client.ui.canvas import Align, Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.controls import (
    Press,
    Style,
    button,
    centred,
    heading,
    icon_button,
    panel,
)
from lantable_client.ui.widgets.scroll import Scroll
from lantable_net.protocol.link import Finished
from lantable_net.protocol.messages import Score

_PAUSE_SECONDS = 0.7
_Page: TypeAlias = Literal["secrets", "scores", "check"]


class Next(NamedTuple):
    """A button along the bottom."""

    id: str
    label: str
    icon: str
    press: Press
    primary: bool = False


class Teaser(NamedTuple):
    """The button that opens the review. It shows before the review is ready, so nothing moves."""

    title: str
    text: str
    press: Press


class Result:
    """Comes up over a table once its last move has been seen."""

    def __init__(self, table: TableScreen) -> None:
        self._table = table
        self._due: float | None = None
        """When to come up by itself. Infinite once it has, or once the player has toggled it."""
        self._page: _Page = "secrets"
        self._scroll = Scroll()
        self.showing = False

    def update(self) -> bool:
        position, now, showing = self._table.link.position, self._table.app.now, self.showing
        if position is None or position.outcome is None:
            self._due, self._page, self.showing = None, "secrets", False
        elif self._due is None:
            self._due = now + _PAUSE_SECONDS
        elif now >= max(self._due, self._table.animator.until) and not self._table.drawer_open:
            self._due, self.showing = float("inf"), True
        return self.showing != showing

    def toggle(self) -> None:
        self._due, self.showing = float("inf"), not self.showing
        self._table.drawer_open = False

    def draw_button(self, canvas: Canvas, room: Rect) -> Rect:
        """Once the game is over, takes the top of the table's panel for a way back here."""
        if self._due is None or not room.h:
            return room
        place, room = room.cut_top(canvas.target_size(40), 10)
        label = canvas.words("table.show_result")
        button(canvas, "result", place, label, self.toggle, "primary", icon="trophy")
        return room

    def draw(
        self,
        canvas: Canvas,
        choices: Sequence[Next],
        footnote: str = "",
        checked: Finished | None = None,
        scores: Sequence[Score] = (),
        *,
        spare: float = 0,
        teaser: Teaser | None = None,
    ) -> Rect | None:
        """In a wide window the scores stand at the side, above `spare` room, which is returned."""
        position = self._table.link.position
        if not (self.showing and position and position.outcome):
            return None
        canvas.veil(190)
        stage, left = self._table.stage(canvas), None
        card = centred(canvas, 430, 720) if canvas.portrait else canvas.rect.middle(820, 632)
        if (scores or spare) and not canvas.portrait:
            card, side = centred(canvas, 1080, 632).cut_left(788, 6)
            panel(canvas, side, solid=True)
            left, side = side.inset(10).cut_bottom(spare, 8)
            title, side = side.cut_top(32, 6)
            heading(canvas, title.inset(4, 0), canvas.words("table.scores"))
            self._draw_scores(canvas, side, stage, scores)
        panel(canvas, card, solid=True)
        room = card.inset(8) if canvas.portrait else card.inset(14, 10)
        top, room = room.cut_top(52 if canvas.portrait else 84, 2)
        self._draw_top(canvas, top, stage, checked, bool(scores))
        room = self._draw_winners(canvas, room, stage, large=not (choices or canvas.portrait))
        room = _draw_choices(canvas, room, choices)
        if teaser:
            place, room = room.cut_bottom(54 if canvas.portrait else 44, 3)
            _draw_teaser(canvas, place.middle(min(place.w, 760), place.h), teaser)
        w, h = (room.w, max(280, room.h - 36)) if canvas.portrait else (760, 300)
        page, room = room.middle(w, room.h).cut_top(h, 2)
        canvas.text(
            room, footnote, theme.SMALL, theme.MUTED, align="centre", may_cut=canvas.portrait
        )
        if self._page == "check" and checked:
            deal_check.draw_page(
                canvas, page, checked, stage.names, partial(self._turn_to, "check")
            )
        elif self._page == "scores" and canvas.portrait:
            self._draw_scores(canvas, page, stage, scores)
        else:
            look_for(position.game.id).reveal(canvas, page, stage)
        return left

    def _turn_to(self, page: _Page) -> None:
        self._page = "secrets" if page == self._page else page

    def _draw_top(
        self, canvas: Canvas, rect: Rect, stage: Stage, checked: Finished | None, scored: bool
    ) -> None:
        assert stage.outcome is not None
        words, won = canvas.words, stage.seat in stage.outcome.winners
        verdict = "over" if stage.seat is None else "won" if won else "lost"
        row = rect._replace(h=canvas.target_size(40))
        place, row = row.cut_right(row.h, 4)
        icon_button(canvas, "see-table", place, "eye", words("table.see_table"), self.toggle)
        if scored and canvas.portrait:
            place, row = row.cut_right(row.h, 4)
            style: Style = "chosen" if self._page == "scores" else "plain"
            turn = partial(self._turn_to, "scores")
            icon_button(canvas, "scores", place, "trophy", words("table.scores"), turn, style)
        if checked:
            place, row = row.cut_left(row.h if canvas.portrait else 170, 4)
            turn = partial(self._turn_to, "check")
            deal_check.draw_badge(canvas, place, checked, turn, chosen=self._page == "check")
        if not canvas.portrait:
            tint = theme.LIT if verdict == "lost" else None
            canvas.image(rect.middle(300, 100), "common/laurel", tint)
        place = row.inset(6, 0) if canvas.portrait else rect.middle(124, 64)
        title = words(f"table.verdict.{verdict}")
        align: Align = "left" if canvas.portrait else "centre"
        canvas.text(place, title, theme.TITLE, theme.BRIGHT_GOLD, "display", align)

    def _draw_winners(self, canvas: Canvas, room: Rect, stage: Stage, *, large: bool) -> Rect:
        """A display with no buttons gives their room to the winners' names."""
        assert stage.outcome is not None
        words, (winners, reason) = canvas.words, stage.outcome
        text = words("table.winners", names=words.listed(map(stage.name, winners)), n=len(winners))
        line, room = room.cut_top(96 if large else 50 if canvas.portrait else 44, 4)
        size = theme.BODY if canvas.portrait else theme.LEAD
        canvas.text(line, text, 32 if large else size, theme.CREAM, "bold", "centre")
        line, room = room.cut_top(46 if canvas.portrait else 38, 4)
        why = words.reason(reason, stage.names)
        canvas.text(line, why, size - 2, theme.MUTED, align="centre")
        return room

    def _draw_scores(
        self, canvas: Canvas, rect: Rect, stage: Stage, scores: Sequence[Score]
    ) -> None:
        me = None if stage.seat is None else stage.name(stage.seat)
        scoreboard(canvas, rect, scores, self._scroll, me)


def _draw_teaser(canvas: Canvas, rect: Rect, teaser: Teaser) -> None:
    fill = theme.RAISED if teaser.press and canvas.over("review") else theme.NIGHT
    canvas.box(rect, fill, 10, border=theme.faded(theme.GOLD, 150))
    mark, room = rect.inset(8, 3).cut_left(22, 8)
    arrow, room = room.cut_right(16, 4)
    canvas.icon(mark, "curve", theme.GOLD)
    canvas.icon(arrow, "right", theme.GOLD if teaser.press else theme.DIM)
    if canvas.portrait:
        if len(canvas.wrap(teaser.text, room.w, theme.PHONE_TEXT)) == 1:
            title, room = room.inset(0, 4).rows(2)
        else:
            title, room = room.cut_top(14, 2)
    else:
        title, room = room.cut_left(canvas.text_width(teaser.title, weight="bold") + 2, 12)
    size = theme.PHONE_TEXT if canvas.portrait else theme.BODY
    canvas.text(title, teaser.title, size, theme.GOLD, "bold")
    canvas.text(room, teaser.text, size, may_cut=True)
    canvas.spot(Spot("review", rect, teaser.press))


def _draw_choices(canvas: Canvas, room: Rect, choices: Sequence[Next]) -> Rect:
    """Along the bottom. On a phone all but the last two are icons. Returns the room above."""
    if not choices:
        return room
    row, room = room.cut_bottom(44, 5)
    icons = choices[:-2] if canvas.portrait else ()
    for id, label, icon, press, _ in icons:
        place, row = row.cut_left(44, 4)
        icon_button(canvas, id, place, icon, label, press)
    rest = choices[len(icons) :]
    places = row.middle(min(row.w, 200 * len(rest)), 44).columns(len(rest), 4 if icons else 6)
    for (id, label, icon, press, primary), place in zip(rest, places, strict=True):
        style: Style = "primary" if primary else "plain"
        button(canvas, id, place, label, press, style, icon=None if icons else icon)
    return room
