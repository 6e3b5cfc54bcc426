"""How much a table puts up with. Every limit is well above real use."""

from math import ceil

NAME_LENGTH = 16
TABLE_NAME_LENGTH = 24
CHAT_LENGTH = 200
PASSWORD_LENGTH = 64
RECENT_CHAT = 30
TIMER_SECONDS = range(5, 3601)

GUEST_FRAME_BYTES = 16 * 1024
HOST_FRAME_BYTES = 8 * 1024 * 1024
"""A whole log or a record is one frame."""
NESTING = 16

CONNECTIONS = 256
CONNECTIONS_PER_PEER = 160
SPECTATORS = 128
MEMBERS = 160
CROWD = 16
"""With more spectators than this, changes among them are told once a heartbeat."""
FORMER_MEMBERS = 64
DISCLOSURES = 8

HANDSHAKE_SECONDS = 5.0
HEARTBEAT_SECONDS = 0.75
MISSED_HEARTBEATS = 6
"""Silence is counted in our own heartbeats, so that a stall of ours is not blamed on the peer."""
DEAL_SECONDS = 10.0
"""For each of the deal's two rounds."""
ABSENCE_SECONDS = 60.0
RESUME_GRACE_SECONDS = 20.0
"""Added to a running deadline after a resume, while the guests find their way back."""
THINKING_SECONDS = 20.0
DISK_RETRY_SECONDS = 5.0
TAKEOVER_SECONDS = 15.0
CALL_SECONDS = 2.0
"""How long an offer to take over waits for every holder's copy."""
PROMISE_SECONDS = 6.0
"""How long agreeing to an offer binds a guest after it last heard that offer."""
QUICK_SECONDS = 3.0
INTRO_SECONDS = 12.0
VOTE_SECONDS = 20.0
SLOW_PACE = 2.5
SECONDS_TO_READ_AN_EVENT = 0.35

# As (burst, refill per second).
MESSAGE_RATE = (200, 50.0)
ROOM_CHANGE_RATE = (40, 4.0)
"""For each seated guest, and for all spectators together."""
CHAT_RATE = (10, 1.0)
CONNECT_RATE = (400, 50.0)
GUESS_RATE = (5, 1 / 12)
TABLE_GUESS_RATE = (30, 1 / 2)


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
