"""A whole table in memory: the real host, guests and codec, with no threads and no clock."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import count
from math import inf
from typing import Any, NamedTuple, TypeAlias

from lantable_net.guest.guest import Guest
from lantable_net.guest.seat_state import SeatState
from lantable_net.host.config import HostConfig
from lantable_net.host.host import Host
from lantable_net.protocol import events
from lantable_net.protocol.codec import HEADER_BYTES, decode_to_guest, decode_to_host
from lantable_net.protocol.link import Link, Notice
from lantable_net.protocol.messages import Message, Request, Transfer
from lantable_rules.match import Match
from lantable_rules.rng import seed_from

_TRAFFIC_KEPT = 200


Thinker: TypeAlias = Callable[[Callable[[], Any]], Future[Any]]


def _at_once(work: Callable[[], Any]) -> Future[Any]:
    done: Future[Any] = Future()
    done.set_result(work())
    return done


class Traffic(NamedTuple):
    time: float
    to_guest: bool
    data: bytes | None
    """`None` is a hang-up."""

    @property
    def message(self) -> Message:
        decode = decode_to_guest if self.to_guest else decode_to_host
        return decode((self.data or b"")[HEADER_BYTES:])


@dataclass(slots=True, eq=False)
class _LocalLink:
    table: "LocalTable"
    guest: Guest
    origin: events.Origin
    connection: int | None = None
    lag: float = 0.0
    notices: list[Notice] = field(default_factory=list)
    in_flight: deque[Traffic] = field(default_factory=deque)
    traffic: deque[Traffic] = field(default_factory=lambda: deque(maxlen=_TRAFFIC_KEPT))

    def send(self, request: Request) -> None:
        self.table._to_guest(self, request)

    def poll(self, timeout: float = 0) -> list[Notice]:
        notices, self.notices = self.notices, []
        return notices

    def close(self) -> None:
        self.table._disconnect(self)

    def due(self) -> float:
        return self.in_flight[0].time + self.lag if self.in_flight else inf


class LocalTable:
    """Every seat is an ordinary guest, and `None` only watches. No question ever expires."""

    def __init__(self, match: Match, names: Sequence[str], think: Thinker = _at_once) -> None:
        """`think` runs a bot, on a thread of the caller's choosing."""
        self.match = match
        self._think = think
        self._thoughts: dict[int, Future[Any]] = {}
        self._now = 0.0
        self._connections = count(1)
        self._draws = count()
        games = {match.game.id: match.game}
        tokens = [seed_from("token", seat) for seat in range(match.seats)]
        config = HostConfig(games, self._entropy, 0.0, networked=False)
        self._host = Host.at(match, names, tokens, config)
        self._links: dict[int | None, _LocalLink] = {}
        for seat, token in (*enumerate(tokens), (None, bytes(32))):
            # No deal is made here, so a guest needs no randomness: `bytes` gives it zeros.
            guest = Guest("", entropy=bytes, seat_state=SeatState(token).written(), games=games)
            origin = events.Origin.ONLOOKER if seat is None else events.Origin.LOCAL
            self._links[seat] = _LocalLink(self, guest, origin)
            self.restore(seat)
        self.advance(self._now)

    def link(self, seat: int | None) -> Link:
        return self._links[seat]

    def use_bots(self, levels: Sequence[str | None], pace: float) -> None:
        self._to_host(events.UseBots(levels, pace))

    def advance(self, now: float) -> None:
        """Delivers what is due. With no lag and no bots, that settles everything."""
        self._now = max(self._now, now)
        for ticket in [ticket for ticket, thought in self._thoughts.items() if thought.done()]:
            self._to_host(events.Thought(ticket, self._thoughts.pop(ticket).result()))
        if (self._host.next_deadline() or 0) <= self._now:
            self._to_host(events.Tick())
        while (link := min(self._links.values(), key=_LocalLink.due)).due() <= self._now:
            sent = link.in_flight.popleft()
            if sent.data is None or link.connection is None:
                self._disconnect(link)
                continue
            link.traffic.append(sent._replace(time=self._now))
            if sent.to_guest:
                self._to_guest(link, events.Received(link.connection, sent.data))
            else:
                self._to_host(events.Received(link.connection, sent.data))

    def set_lag(self, seat: int, seconds: float) -> None:
        """The delay in each direction."""
        self._links[seat].lag = max(0.0, seconds)

    def drop(self, seat: int) -> None:
        self._disconnect(self._links[seat])

    def restore(self, seat: int | None) -> None:
        if (link := self._links[seat]).connection is None:
            link.connection = next(self._connections)
            self._to_host(events.Opened(link.connection, origin=link.origin))
            self._to_guest(link, events.Opened(link.connection))

    def traffic(self, seat: int | None) -> Sequence[Traffic]:
        """The latest messages to and from that seat, oldest first."""
        return list(self._links[seat].traffic)

    def _entropy(self, size: int) -> bytes:
        # Nothing is secret from whoever holds the match, so after a rewind the bots may repeat.
        step = (self._host.match or self.match).step
        return seed_from(self.match.seed.hex(), step, next(self._draws))[:size]

    def _disconnect(self, link: _LocalLink) -> None:
        connection, link.connection = link.connection, None
        link.in_flight.clear()
        if connection is not None:
            self._to_guest(link, events.Closed(connection))
            self._to_host(events.Closed(connection))

    def _to_guest(self, link: _LocalLink, event: events.GuestInput) -> None:
        for output in link.guest.handle(event, self._now):
            if isinstance(output, events.Send | events.HangUp):
                self._post(link, output, to_guest=False)
            elif not isinstance(output, events.Save | Transfer):
                link.notices.append(output)

    def _to_host(self, event: events.HostInput) -> None:
        links, self._draws = {link.connection: link for link in self._links.values()}, count()
        for output in self._host.handle(event, self._now):
            if isinstance(output, events.Send | events.HangUp) and output.connection in links:
                self._post(links[output.connection], output, to_guest=True)
            elif isinstance(output, events.Think):
                self._thoughts[output.ticket] = self._think(output.work)
        self.match = self._host.match or self.match

    def _post(self, link: _LocalLink, sent: events.Send | events.HangUp, *, to_guest: bool) -> None:
        data = sent.data if isinstance(sent, events.Send) else None
        link.in_flight.append(Traffic(self._now, to_guest, data))
