"""Tells a press that was meant from one that landed on something the player had not seen."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Scene, Spot

DOUBLE_PRESS_SECONDS = 0.5
"""The usual double-click interval on Windows and macOS."""
REACTION_SECONDS = 0.25
"""Nobody sees a change and stops their finger sooner than this."""

Where: TypeAlias = Rect | int
"""The patch of the window that was pressed, or the key."""
Aim: TypeAlias = Callable[[Scene, Hashable], Spot | None]
"""What a press would land on, given a scene and its focus."""


class _Press(NamedTuple):
    time: float
    where: Where
    spot: Spot | None
    scene: Scene
    made_at: float | None


def same(a: Spot, b: Spot) -> bool:
    """Whether a player would take them for one control that does one thing."""
    return (a.id, a.label, a.meaning) == (b.id, b.label, b.meaning)


class Guard:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._last: _Press | None = None
        self._showing: tuple[Scene, Hashable] | None = None
        self._replaced: list[tuple[float, Scene, Hashable]] = []
        """What was showing until a moment ago, when something other than the player changed it."""
        self._made_at: float | None = None
        self.queued_since: float | None = None
        """When a window last read its events. They carry no time, and may have waited since."""

    @contextmanager
    def made_at(self, time: float | None) -> Iterator[None]:
        """For a press timed by a phone's own clock, since Wi-Fi may spread or bunch its taps."""
        self._made_at = time
        try:
            yield
        finally:
            self._made_at = None

    def see(self, scene: Scene, focus: Hashable) -> None:
        now = self._clock()
        self._replaced = [each for each in self._replaced if now - each[0] < REACTION_SECONDS]
        if self._showing:
            self._replaced.append((now, *self._showing))
        self._showing = scene, focus

    def allows(self, spot: Spot | None, where: Where, aim: Aim | None = None) -> bool:
        return not (self._doubled(spot, where) or (spot and aim and self.surprises(spot, aim)))

    def surprises(self, spot: Spot, aim: Aim) -> bool:
        """Whether the spot has only just taken the place of another."""
        since = self._clock() - REACTION_SECONDS
        earlier = (aim(scene, focus) for time, scene, focus in self._replaced if time > since)
        return any(
            other and (other.press or other.editor) and not same(other, spot) for other in earlier
        )

    def record(self, spot: Spot | None, where: Where, scene: Scene) -> None:
        """A press was let through, so the player expects whatever changes next."""
        self.forget()
        self._last = _Press(self._clock(), where, spot, scene, self._made_at)

    def forget(self) -> None:
        """The player has done something else, which shows that they are keeping up."""
        self._last, self._showing, self._replaced = None, None, []

    def _since(self, press: _Press) -> float:
        if self._made_at is None or press.made_at is None:
            earliest = self._clock() if self.queued_since is None else self.queued_since
            return earliest - press.time
        return abs(self._made_at - press.made_at)

    def _doubled(self, spot: Spot | None, where: Where) -> bool:
        last = self._last
        if last is None or self._since(last) > DOUBLE_PRESS_SECONDS:
            return False
        if not _near(where, last.where):
            return False
        if spot is None or last.spot is None:
            return True
        if spot.id == last.spot.id:
            return not (spot.repeats and same(last.spot, spot))
        # Between two neighbours that have not moved, as in a fanned hand, it is a new choice.
        neighbours = (
            _is_in(last.scene, spot) and self._showing and _is_in(self._showing[0], last.spot)
        )
        return not (isinstance(where, Rect) and neighbours)


def _near(a: Where, b: Where) -> bool:
    return a.overlap(b) > 0 if isinstance(a, Rect) and isinstance(b, Rect) else a == b


def _is_in(scene: Scene, spot: Spot) -> bool:
    """In the same place, but for the little that a chosen card is lifted."""
    found = scene.spot(spot.id)
    return bool(found and same(found, spot) and found.rect.contains(spot.rect.centre))
