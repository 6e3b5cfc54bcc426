"""Runs a table's timelines: starts one for each step and drops what a newer step outdates."""

from collections.abc import Callable, Sequence
from typing import Any

from lantable_client import timeline
from lantable_client.games.look import Anchors, Look
from lantable_client.games.stage import Stage
from lantable_client.scene import Canvas
from lantable_client.timeline import Cue, Moment, Part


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
        return max((start + timeline.length(parts) for start, parts in self._running), default=0)

    def snap(self) -> None:
        self._unplayed, self._running, self._anchors = (), [], {}

    def step(self, events: Sequence[Any], now: float, *, hurry: bool) -> None:
        """Cards in flight land at once. Moments finish, unless a clock is running."""
        self._unplayed, self._stepped_at = events, now
        self._running = [
            (start, [part for part in parts if isinstance(part, Moment)])
            for start, parts in self._running[-1:]
            if not hurry and now < start + timeline.length(parts)
        ]

    def draw(self, canvas: Canvas, look: Look, stage: Stage, now: float, *, calm: bool) -> None:
        """Call it after the layout, whose anchors say where things end up."""
        out_of_sight = self._unplayed and now > self._stepped_at + timeline.MOMENT
        if out_of_sight or self._size not in (None, canvas.size):
            self.snap()
        before, self._anchors, self._size = self._anchors, dict(canvas.anchors), canvas.size
        if self._unplayed:
            parts = look.motion(self._unplayed, before, self._anchors, stage)
            self._unplayed = ()
            self._running.append((now, parts))
            for part in parts:
                if isinstance(part, Cue):
                    self._sound(part.sound, part.start)
        running = list(self._running)

        def animate(frame: Canvas, time: float) -> None:
            for start, parts in running:
                timeline.draw(frame, parts, time - start, calm=calm)

        canvas.live(animate, self.until)
