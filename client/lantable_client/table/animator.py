"""Runs a table's animations: starts one for each step and drops what a newer step outdates."""

from collections.abc import Callable, Sequence
from typing import Any

from lantable_client.table.look import Anchors, Look
from lantable_client.table.stage import Stage
from lantable_client.ui import animation
from lantable_client.ui.animation import Cue, Moment, Part
from lantable_client.ui.canvas import Canvas


class Animator:
    def __init__(self, sound: Callable[[str, float], None]) -> None:
        self._sound = sound
        self._unplayed: Sequence[Any] = ()
        self._stepped_at = 0.0
        self._anchors: Anchors = {}
        self._size: tuple[float, float] | None = None
        self._running: list[tuple[float, list[Part]]] = []

    @property
    def until(self) -> float:
        return max((start + animation.length(parts) for start, parts in self._running), default=0)

    def snap(self) -> None:
        """Drops every animation, so that the next frame is the plain layout."""
        self._unplayed, self._running, self._anchors = (), [], {}

    def step(self, events: Sequence[Any], now: float, *, hurry: bool) -> None:
        """Cards in flight land at once. Moments finish, unless the new step is in a `hurry`."""
        self._unplayed, self._stepped_at = events, now
        self._running = [
            (start, [part for part in parts if isinstance(part, Moment)])
            for start, parts in self._running[-1:]
            if not hurry and now < start + animation.length(parts)
        ]

    def draw(self, canvas: Canvas, look: Look, stage: Stage, now: float, *, calm: bool) -> None:
        """Call it after the layout, whose anchors say where things end up."""
        stale = self._unplayed and now > self._stepped_at + animation.MOMENT
        if stale or self._size not in (None, canvas.size):
            self.snap()
        before, self._anchors, self._size = self._anchors, dict(canvas.anchors), canvas.size
        if self._unplayed:
            parts = look.motion(self._unplayed, before, self._anchors, stage)
            self._unplayed = ()
            self._running.append((now, parts))
            for part in parts:
                if isinstance(part, Cue):
                    self._sound(part.sound, part.start)
        for start, parts in self._running:
            canvas.animate(parts, start, calm=calm)
