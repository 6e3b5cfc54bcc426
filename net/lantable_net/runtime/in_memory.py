"""A whole table in memory: the real host, guests and codec, with no threads and no clock."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from math import inf
from typing import NamedTuple

from lantable_net.guest.guest import Guest
from lantable_net.guest.seat_state import SeatState
from lantable_net.host.host import Host
from lantable_net.protocol.codec import HEADER_BYTES, decode_to_guest, decode_to_host
from lantable_net.protocol.events import (
    Closed,
    GuestInput,
    HangUp,
    HostInput,
    Opened,
    Received,
    Save,
    Send,
    Think,
    Thought,
)
from lantable_net.protocol.link import Link, Notice
from lantable_net.protocol.messages import Message, Request
from lantable_rules.match import Match
from lantable_rules.rng import Rng, seed_from

_TRAFFIC_KEPT = 200
_SPECTATOR_NAME = "TV"


class Traffic(NamedTuple):
    time: float
    to_guest: bool
    size: int
    message: Message


@dataclass(slots=True, eq=False)
class _Place:
    """One guest and its wire, which is also that guest's `Link`."""

    table: "LocalTable"
    guest: Guest
    connection: int | None = None
    lag: float = 0.0
    notices: list[Notice] = field(default_factory=list)
    in_flight: deque[tuple[float, bool, bytes | None]] = field(default_factory=deque)
    """When it was sent, whether to the guest, and the data; `None` is a hang-up."""
    traffic: deque[tuple[float, bool, bytes]] = field(
        default_factory=lambda: deque(maxlen=_TRAFFIC_KEPT)
    )

    def send(self, request: Request) -> None:
        self.table._to_guest(self, request)

    def poll(self, timeout: float = 0) -> list[Notice]:
        notices, self.notices = self.notices, []
        return notices

    def close(self) -> None:
        self.table._cut(self)

    def due(self) -> float:
        return self.in_flight[0][0] + self.lag if self.in_flight else inf


class LocalTable:
    """Every seat is an ordinary guest, and `None` is a spectator. No question ever expires."""

    def __init__(self, match: Match, names: Sequence[str]) -> None:
        # Nothing here is secret from whoever holds the match, so it may as well repeat.
        self._rng = Rng(seed_from("local table"))
        self._host, tokens = Host.at(match, names, entropy=self._entropy)
        self._start = match
        self._now = 0.0
        self._connections = count(1)
        games = {match.game.id: match.game}
        self._places: dict[int | None, _Place] = {}
        for seat, token in enumerate(tokens):
            seat_state = SeatState(token).written()
            guest = Guest(names[seat], entropy=self._entropy, seat_state=seat_state, games=games)
            self._places[seat] = _Place(self, guest)
        watcher = Guest(_SPECTATOR_NAME, entropy=self._entropy, spectator=True, games=games)
        self._places[None] = _Place(self, watcher)
        for place in self._places.values():
            self._connect(place)
        self.advance(self._now)

    @property
    def match(self) -> Match:
        return self._host.match or self._start

    def link(self, seat: int | None) -> Link:
        return self._places[seat]

    def advance(self, now: float) -> None:
        """Delivers what is due. With no lag, that settles everything."""
        self._now = max(self._now, now)
        while (place := min(self._places.values(), key=_Place.due)).due() <= self._now:
            _, to_guest, data = place.in_flight.popleft()
            if data is None or place.connection is None:
                self._cut(place)
                continue
            place.traffic.append((self._now, to_guest, data))
            if to_guest:
                self._to_guest(place, Received(place.connection, data))
            else:
                self._to_host(Received(place.connection, data))

    def set_lag(self, seat: int, seconds: float) -> None:
        """The delay in each direction."""
        self._places[seat].lag = max(0.0, seconds)

    def drop(self, seat: int) -> None:
        self._cut(self._places[seat])

    def restore(self, seat: int) -> None:
        if self._places[seat].connection is None:
            self._connect(self._places[seat])

    def traffic(self, seat: int | None) -> Sequence[Traffic]:
        """The latest messages to and from that seat, oldest first."""
        return [
            Traffic(time, to_guest, len(data), _decoded(data, to_guest))
            for time, to_guest, data in self._places[seat].traffic
        ]

    def _entropy(self, size: int) -> bytes:
        return self._rng.new_seed()[:size]

    def _connect(self, place: _Place) -> None:
        place.connection = connection = next(self._connections)
        self._to_host(Opened(connection))
        self._to_guest(place, Opened(connection))

    def _cut(self, place: _Place) -> None:
        connection, place.connection = place.connection, None
        place.in_flight.clear()
        if connection is not None:
            self._to_guest(place, Closed(connection))
            self._to_host(Closed(connection))

    def _to_guest(self, place: _Place, signal: GuestInput) -> None:
        for output in place.guest.handle(signal, self._now):
            if isinstance(output, Send | HangUp):
                self._post(place, output, to_guest=False)
            elif not isinstance(output, Save):
                place.notices.append(output)

    def _to_host(self, signal: HostInput) -> None:
        signals = deque([signal])
        while signals:
            places = {place.connection: place for place in self._places.values()}
            for output in self._host.handle(signals.popleft(), self._now):
                if isinstance(output, Send | HangUp) and output.connection in places:
                    self._post(places[output.connection], output, to_guest=True)
                elif isinstance(output, Think):
                    # A bot takes over from a guest who has left.
                    signals.append(Thought(output.ticket, output.work()))

    def _post(self, place: _Place, output: Send | HangUp, *, to_guest: bool) -> None:
        data = output.data if isinstance(output, Send) else None
        place.in_flight.append((self._now, to_guest, data))


def _decoded(data: bytes, to_guest: bool) -> Message:
    return (decode_to_guest if to_guest else decode_to_host)(data[HEADER_BYTES:])
