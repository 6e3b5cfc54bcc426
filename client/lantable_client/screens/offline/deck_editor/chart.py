"""A deck's balance, worked out a game at a time while the window stays responsive."""

from concurrent.futures import Future
from functools import partial
from typing import Any

from lantable_client.app.app import App
from lantable_client.decks import balance
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_rules.editing import editing_for
from lantable_rules.game import AnyGame

GAMES_PLAYED = 200
_SETTLE_SECONDS = 0.4
"""Someone who is pressing + again and again should not start a game each time."""


class Chart:
    def __init__(self, app: App, game: AnyGame, options: Any, level: str) -> None:
        self._app, self._game = app, game
        levels = (level,) * game.seats(options)
        self._play = balance.Series(game.id, options, balance.USUAL_SEED, levels).play
        self.balance = balance.Balance()
        self._begins = app.now + _SETTLE_SECONDS
        self._playing: Future[balance.Result] | None = None

    def update(self) -> bool:
        ended = self._playing is not None and self._playing.done()
        if self._playing and ended:
            self.balance.add(self._playing.result())
            self._playing = None
        wanted = self.balance.games < GAMES_PLAYED and self._app.now >= self._begins
        if wanted and self._playing is None:
            self._playing = self._app.think(partial(self._play, self.balance.games))
        return ended

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        words, found = canvas.words, self.balance
        line, rect = rect.cut_top(20, 2)
        parts = [words("deck.editor.played", games=found.games, of=GAMES_PLAYED)]
        if found.median_rounds:
            parts.append(words("deck.editor.rounds", rounds=f"{found.median_rounds:g}"))
        if found.unfinished:
            parts.append(words("deck.editor.unfinished", games=found.unfinished))
        canvas.text(line, " · ".join(parts), theme.SMALL, theme.MUTED)
        progress, rect = rect.cut_top(4, 8)
        _bar(canvas, progress, found.games / GAMES_PLAYED, theme.TEAL)
        note, rect = rect.cut_bottom(34, 2)
        canvas.text(note, words("deck.editor.chart_help"), theme.TINY, theme.MUTED)
        traits = editing_for(self._game.id).traits
        rates = [(key, rate) for trait, key in traits.items() if (rate := found.rate(trait))]
        places = rect._replace(h=min(rect.h, 36 * len(rates))).rows(len(rates))
        for (key, (share, margin)), row in zip(rates, places, strict=True):
            name, row = row.cut_left(120, 6)
            figure, track = row.cut_right(44, 6)
            canvas.text(name, words(key), theme.SMALL)
            canvas.text(figure, f"{share:.0%}", theme.SMALL, theme.BRIGHT_GOLD, "bold", "right")
            _bar(canvas, track.middle(track.w, 14), share, theme.GOLD)
            low, high = max(0, share - margin), min(1, share + margin)
            whisker = Rect(track.x + low * track.w, track.centre[1] - 1, (high - low) * track.w, 2)
            canvas.box(whisker, theme.WHITE)


def _bar(canvas: Canvas, track: Rect, share: float, colour: theme.Colour) -> None:
    canvas.box(track, theme.RAISED, 2)
    if share:
        canvas.box(track._replace(w=max(2, track.w * share)), colour, 2)
