"""The parts of a review on screen: its graphs, its list of moments, and the card for one."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from lantable_client.screens.review import graphs, moments
from lantable_client.screens.review.graphs import Graph
from lantable_client.screens.review.playback import Playback
from lantable_client.screens.review.work import ReviewRequest
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.controls import choice
from lantable_client.ui.widgets.feed import Entry, feed
from lantable_client.ui.widgets.scroll import Scroll, gutter

_ROW = 32
_HEADING = 20


def _draw_progress(canvas: Canvas, rect: Rect, share: float) -> None:
    canvas.box(rect, theme.LIT, rect.h / 2)
    if rect.w * share >= rect.h:
        canvas.box(rect._replace(w=rect.w * share), theme.GOLD, rect.h / 2)


class Report:
    def __init__(self, request: ReviewRequest, playback: Playback) -> None:
        self._request, self._playback = request, playback
        self._tab = "chances"
        self._scrolls: dict[int | None, Scroll] = {}

    @property
    def _moments(self) -> list[moments.KeyMoment]:
        return moments.key_moments(self._request.review)

    @property
    def _has_evidence(self) -> bool:
        """Known before the review is, so that nothing moves when it arrives."""
        analysis = self._playback.history[0].game.analysis
        return bool(analysis and analysis.evidence)

    def _chances(self, canvas: Canvas) -> Graph:
        review, playback = self._request.review, self._playback
        series = graphs.chances(canvas, review, playback) if review else []
        return Graph("timeline", playback, series, self._moments)

    def draw_graphs(self, canvas: Canvas, rect: Rect) -> None:
        """The chances and any evidence: side by side, or in portrait under two tabs."""
        canvas = _dense(canvas)
        if not self._has_evidence:
            self._draw_chances(canvas, rect)
        elif canvas.portrait:
            tabs, rect = rect.cut_top(theme.PHONE_TARGET, 4)
            labels = {tab: canvas.words(f"analysis.tab.{tab}") for tab in ("chances", "clues")}
            choice(canvas, "graph", tabs, labels, self._tab, partial(setattr, self, "_tab"))
            (self._draw_chances if self._tab == "chances" else self._draw_clues)(canvas, rect)
        else:
            left, right = rect.cut_left(rect.w * 0.56, 14)
            self._draw_chances(canvas, left)
            self._draw_clues(canvas, right)

    def draw_track(self, canvas: Canvas, rect: Rect) -> None:
        """The lines alone, where there is room for little more than a slider."""
        self._chances(canvas).draw_lines(canvas, rect)

    def _draw_chances(self, canvas: Canvas, rect: Rect) -> None:
        graph, words = self._chances(canvas), canvas.words
        graph.draw(canvas, rect)
        heading = Rect(rect.x, rect.y, 128, _HEADING)
        canvas.text(heading, words("analysis.chances"), theme.SMALL, theme.GOLD, "bold")
        canvas.spot(Spot("about-chances", heading, tip=words("analysis.chances_help")))

    def _draw_clues(self, canvas: Canvas, rect: Rect) -> None:
        review, playback, words = self._request.review, self._playback, canvas.words
        heading, rect = rect.cut_top(_HEADING, 4)
        game = playback.history[0].game.id
        canvas.text(heading, words(f"analysis.clues.{game}"), theme.SMALL, theme.GOLD, "bold")
        canvas.spot(Spot("about-clues", heading, tip=words(f"analysis.clues_help.{game}")))
        series = graphs.evidence(review, playback.names) if review else []
        Graph("clues", playback, series).draw_lanes(canvas, rect)

    def draw_list(self, canvas: Canvas, rect: Rect) -> Rect:
        """A row for each moment. Returns the room below."""
        canvas, words, found = _dense(canvas), canvas.words, self._moments
        current = moments.moment_at(found, self._playback.step)
        for moment in found:
            row, rect = rect.cut_top(_ROW, 3)
            first = moment.findings[0]
            self._draw_button(canvas, row, moment, moment is current)
            badge, room = row.inset(5, 0).cut_left(22, 6)
            moments.draw_badge(canvas, badge.middle(22, 22), moment, current=moment is current)
            figure = moments.figure(moment)
            place, room = room.cut_right(canvas.text_width(figure, 12, "bold") + 4, 4)
            canvas.text(place, figure, 12, moments.colour_of(first), "bold", "right")
            kind, name = room.inset(0, 1).rows(2)
            canvas.text(kind, moments.title(words, first), theme.TINY, theme.MUTED)
            canvas.text(name, self._playback.names[first.seat], 12, weight="bold", may_cut=True)
        return rect.cut_top(3)[1]

    def draw_chips(self, canvas: Canvas, rect: Rect) -> None:
        """The list as one row, in which each of the five has its own place from the start."""
        canvas, found = _dense(canvas), self._moments
        current = moments.moment_at(found, self._playback.step)
        for index, place in enumerate(rect.columns(5, 4)):
            if index >= len(found):
                canvas.box(place, radius=8, border=theme.PANEL)
                continue
            moment = found[index]
            self._draw_button(canvas, place, moment, moment is current)
            badge, name = place.inset(3).cut_top(21, 1)
            moments.draw_badge(canvas, badge.middle(21, 21), moment, current=moment is current)
            who = self._playback.names[moment.findings[0].seat]
            canvas.text(name, who, 12, weight="bold", align="centre", may_cut=True)

    def _draw_button(
        self, canvas: Canvas, rect: Rect, moment: moments.KeyMoment, current: bool
    ) -> None:
        id, first = ("moment", moment.step), moment.findings[0]
        fill = theme.LIT if canvas.over(id) else theme.RAISED if current else theme.PANEL
        canvas.box(rect, fill, 8, border=theme.CREAM if current else theme.CLEAR, line=1.5)
        label = f"{moments.title(canvas.words, first)}: {self._playback.names[first.seat]}"
        go = partial(self._playback.go, moment.step)
        canvas.spot(Spot(id, rect, go, selected=current, label=label))

    def draw_card(self, canvas: Canvas, rect: Rect, largest: int, *, invite: bool = True) -> Rect:
        """The moment at this step, or else how the review stands. Returns the room below.

        With `invite` it says what to press, which is no use to those who watch a TV.
        """
        moment = moments.moment_at(self._moments, self._playback.step)
        entries = list(
            moments.story(canvas.words, self._playback.names, moment)
            if moment
            else self._summary(canvas, invite)
        )
        if self._request.working:
            place, rect = rect.cut_top(26, 6)
            bar, line = place.inset(2, 0).cut_bottom(5, 3)
            percent = int(100 * self._request.progress.share)
            canvas.text(line, canvas.words("analysis.working", percent=percent), 12, theme.MUTED)
            _draw_progress(canvas, bar, self._request.progress.share)
        if not entries:
            return rect
        heights = {
            size: _height(canvas, entries, rect.w - 16, size) for size in range(12, largest + 1)
        }
        size = max((size for size, h in heights.items() if h <= rect.h - 16), default=12)
        card, rect = rect.cut_top(min(rect.h, heights[size] + 16), 8)
        edge = moments.colour_of(moment.findings[0]) if moment else theme.LIT
        canvas.box(card, theme.PANEL, 10, border=edge)
        scroll = self._scrolls.setdefault(moment.step if moment else None, Scroll())
        feed(canvas, "card", card.inset(8), entries, scroll, size)
        return rect

    def _summary(self, canvas: Canvas, invite: bool) -> Iterator[Entry]:
        request, words = self._request, canvas.words
        if request.failed:
            yield Entry(words("analysis.failed"), theme.ROSE)
        if request.review is None or request.working or request.failed:
            return
        if self._playback.history[-1].outcome is None:
            yield Entry(words("review.print.unfinished"))
        if not request.review.turning_points:
            yield Entry(words("review.print.no_mistakes"))
        if invite:
            yield Entry(words("analysis.how"), theme.MUTED)


def _dense(canvas: Canvas) -> Canvas:
    """Eight lanes, or five moments, leave no room for larger text."""
    return replace(canvas, text_scale=1)


def _height(canvas: Canvas, entries: list[Entry], w: float, size: float) -> float:
    w -= gutter(canvas)
    gaps = len(entries) * canvas.text_size(size) * 0.5
    return gaps + sum(canvas.text_height(it.text, w, size, it.weight) for it in entries)
