"""The graphs under a replay. Each is also its timeline: a press goes to that step."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from lantable_client.screens.review import traces
from lantable_client.screens.review.moments import (
    KeyMoment,
    colour_of,
    draw_badge,
    moment_at,
    title,
)
from lantable_client.screens.review.playback import Playback
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_rules.review.results import Review

_BADGE = 20
_FIGURE = 40


class Series(NamedTuple):
    name: str
    values: tuple[float, ...]
    """By step, from 0 to 1."""
    icon: str | None = None
    """Singles it out: the winners, or those who did hold the secret role."""
    members: str = ""


def chances(canvas: Canvas, review: Review, playback: Playback) -> list[Series]:
    """In the game's order, so that a side keeps its pen, win or lose. Lanes put winners first."""
    words, names, outcome = canvas.words, playback.names, playback.history[-1].outcome
    found = []
    for party in review.parties:
        name = words.reason(party.name, names)
        members = words.listed(names[seat] for seat in party.seats)
        values = tuple(row[party.seats[0]] for row in review.chances)
        icon = "trophy" if outcome and party.seats[0] in outcome.winners else None
        found.append(Series(name, values, icon, members))
    if len(found) <= len(traces.PENS):
        return found
    found.sort(key=lambda series: series.icon is None)
    # A lane has room for little, and a player's name says more than their role.
    alone = {names[party.seats[0]] for party in review.parties if len(party.seats) == 1}
    return [it._replace(name=it.members) if it.members in alone else it for it in found]


def evidence(review: Review, names: Sequence[str]) -> list[Series]:
    """The secret role is the one that the first party is named after."""
    return [
        Series(
            names[seat],
            tuple(row.get(seat, 0) for row in review.evidence),
            "check" if seat in review.parties[0].seats else None,
        )
        for seat in sorted({seat for row in review.evidence for seat in row})
    ]


@dataclass(frozen=True)
class Graph:
    id: Hashable
    playback: Playback
    series: Sequence[Series]
    moments: Sequence[KeyMoment] = ()

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        """With the names and the figures at this step on the left, and the moments on top."""
        key, plot = rect.cut_left(min(190, max(124, rect.w * 0.3)), 8)
        pins, plot = plot.inset(traces.MARGIN, 0).cut_top(_BADGE, 4)
        key = key.cut_top(_BADGE + 4)[1]
        if len(self.series) <= len(traces.PENS):
            self._draw_key(canvas, key)
            self.draw_lines(canvas, plot)
        else:
            self._draw_lanes(canvas, key, plot)
        self._draw_pins(canvas, pins, plot)

    def draw_lanes(self, canvas: Canvas, rect: Rect) -> None:
        key, plot = rect.cut_left(min(170, max(124, rect.w * 0.3)), 8)
        self._draw_lanes(canvas, key, plot.inset(traces.MARGIN, 0))

    def draw_lines(self, canvas: Canvas, plot: Rect) -> None:
        shown = self.series[: len(traces.PENS)]
        canvas.box(plot, theme.PANEL, 3)
        if shown:
            picture = traces.lines(tuple(series.values for series in shown), plot[2:])
            canvas.sprite(plot.inset(-traces.MARGIN), picture)
        x = self._draw_cursor(canvas, plot)
        for series, pen in reversed(list(zip(shown, traces.PENS, strict=False))):
            pen.mark(canvas, (x, plot.bottom - plot.h * series.values[self.playback.step]), 11)

    def _draw_key(self, canvas: Canvas, rect: Rect) -> None:
        rows = rect.rows(len(self.series), 2)
        for series, pen, row in zip(self.series, traces.PENS, rows, strict=False):
            row = row.middle(row.w, min(row.h, 58))
            canvas.spot(Spot(("party", series.name), row, tip=series.members, focusable=False))
            line, below = row.cut_top(20, 1) if row.h >= 36 else (row, None)
            sample, line = line.cut_left(16, 4)
            canvas.box(sample.middle(16, pen.line), pen.colour)
            pen.mark(canvas, sample.centre, 9)
            if below and (canvas.portrait or rect.w < 170):
                # Too narrow for a name and a figure side by side.
                self._draw_name(canvas, line, series, pen.colour, theme.SMALL)
                place = below.cut_left(20)[1].cut_top(min(below.h, 26))[0]
                percent = f"{series.values[self.playback.step]:.0%}"
                canvas.text(place, percent, min(22, place.h / 1.3), pen.colour, "bold")
                continue
            self._draw_label(canvas, line, series, pen.colour, theme.SMALL)
            if below:
                place = below.cut_left(20)[1]
                canvas.text(place, series.members, 12, theme.MUTED, vertical="top", may_cut=True)

    def _draw_lanes(self, canvas: Canvas, key: Rect, plot: Rect) -> None:
        count = len(self.series)
        labels, lanes = key.rows(count, 2), plot.rows(count, 2)
        for series, label, lane in zip(self.series, labels, lanes, strict=True):
            colour = theme.BRIGHT_GOLD if series.icon else theme.DIM
            canvas.box(lane, theme.PANEL, 2)
            canvas.sprite(lane, traces.filled(series.values, lane[2:], colour))
            self._draw_label(canvas, label, series, colour if series.icon else theme.CREAM, 12)
        self._draw_cursor(canvas, plot)

    def _draw_label(
        self, canvas: Canvas, rect: Rect, series: Series, colour: theme.Colour, size: float
    ) -> None:
        figure, rect = rect.middle(rect.w, min(max(rect.h, 15), 20)).cut_right(_FIGURE, 2)
        percent = f"{series.values[self.playback.step]:.0%}"
        self._draw_name(canvas, rect, series, colour, size)
        canvas.text(figure, percent, size, colour, "bold", "right")

    def _draw_name(
        self, canvas: Canvas, rect: Rect, series: Series, colour: theme.Colour, size: float
    ) -> None:
        room = rect.cut_right(15 if series.icon else 0)[1]
        name = canvas.text(room, series.name, size, colour, "bold", may_cut=True)
        if series.icon:
            canvas.icon(Rect(name.right + 3, rect.centre[1] - 6, 12, 12), series.icon, colour)

    def _x(self, plot: Rect, step: int) -> float:
        return plot.x + plot.w * step / max(1, self.playback.last)

    def _draw_cursor(self, canvas: Canvas, plot: Rect) -> float:
        playback, x = self.playback, self._x(plot, self.playback.step)
        colour = theme.WHITE if canvas.over(self.id) else theme.CREAM
        canvas.box(Rect(x - 2, plot.y - 2, 4, plot.h + 4), theme.NIGHT, 2)
        canvas.box(Rect(x - 1, plot.y - 2, 2, plot.h + 4), colour, 1)
        canvas.spot(
            Spot(
                self.id,
                plot,
                repeats=True,
                slide=lambda share: playback.go(round(share * playback.last)),
                scroll=lambda steps: playback.go(playback.step + steps),
                label=canvas.words("analysis.timeline"),
            )
        )
        return x

    def _draw_pins(self, canvas: Canvas, row: Rect, plot: Rect) -> None:
        moments = sorted(self.moments, key=lambda moment: moment.step)
        current = moment_at(moments, self.playback.step)
        xs = [self._x(plot, moment.step) for moment in moments]
        for moment, x, shifted in zip(moments, xs, _spread(xs, row), strict=True):
            colour = theme.faded(colour_of(moment.findings[0]), 170)
            place = Rect.around((shifted, row.centre[1]), _BADGE, _BADGE)
            canvas.curve((shifted, place.bottom), (x, place.bottom), (x, plot.y), colour, 1)
            canvas.box(Rect(x - 0.5, plot.y, 1, plot.h), colour)
            draw_badge(canvas, place, moment, current=moment is current)
            if not canvas.portrait:
                go = partial(self.playback.go, moment.step)
                tip = title(canvas.words, moment.findings[0])
                canvas.spot(Spot(("pin", moment.step), place, go, tip, focusable=False))


def _spread(xs: Sequence[float], row: Rect) -> list[float]:
    """Rising places, moved apart so that badges neither overlap nor leave the row."""
    spread, gap = list(xs), _BADGE + 2
    for n in range(len(spread)):
        spread[n] = max(spread[n], spread[n - 1] + gap if n else row.x + _BADGE / 2)
    limit = row.right - _BADGE / 2 + traces.MARGIN
    for n in reversed(range(len(spread))):
        spread[n] = min(spread[n], limit)
        limit = spread[n] - gap
    return spread
