"""Token buckets and a bot's pace, on a supplied clock."""

from math import ceil

_MOST_KEYS = 1024


def paced(asked: float, ready: float, pace: float) -> float:
    """When to answer: after whole paces, so the delay says next to nothing of the thinking."""
    return asked + (max(1, ceil((ready - asked) / pace)) * pace if pace else 0)


class Bucket:
    __slots__ = ("_at", "_burst", "_level", "_refill")

    def __init__(self, rate: tuple[int, float]) -> None:
        self._burst, self._refill = rate
        self._level = float(self._burst)
        self._at: float | None = None

    def allows(self, now: float) -> bool:
        if self._at is not None and now > self._at:
            self._level = min(self._burst, self._level + (now - self._at) * self._refill)
        self._at = now
        return self._level >= 1

    def take(self, now: float) -> bool:
        if not self.allows(now):
            return False
        self._level -= 1
        return True

    def refund(self) -> None:
        self._level = min(self._burst, self._level + 1)


class Buckets:
    """A bucket for each of the most recently seen keys."""

    def __init__(self, rate: tuple[int, float]) -> None:
        self._rate = rate
        self._buckets: dict[str | int, Bucket] = {}

    def __getitem__(self, key: str | int) -> Bucket:
        bucket = self._buckets.pop(key) if key in self._buckets else Bucket(self._rate)
        self._buckets[key] = bucket
        if len(self._buckets) > _MOST_KEYS:
            del self._buckets[next(iter(self._buckets))]
        return bucket
