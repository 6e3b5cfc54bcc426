"""The connection between a host and a guest in the same process."""

from collections.abc import Callable
from functools import partial

from lantable_net.protocol import events
from lantable_net.runtime.guest_driver import GuestDriver
from lantable_net.runtime.host_driver import HostDriver
from lantable_net.transport.loop import network_loop


class OwnConnection:
    """Joins a guest in this process to its host, in memory and through the codec.

    If a fault ends the connection, it comes back like any other guest's.
    """

    def __init__(
        self, host: HostDriver, guest: GuestDriver, origin: events.Origin, peer: str = ""
    ) -> None:
        self._host = host
        self._guest = guest
        self._origin = origin
        self._peer = peer
        self._suspended = False
        self._asleep = False
        self._number: int | None = None
        self._attempt = 0
        """Tells the present connection's traffic from what is left of an earlier one's."""

    def connect(self) -> None:
        self._suspended = False
        if self._number is None and not (self._guest.stopped or self._host.stopped):
            drop = partial(self._drop, self._attempt)
            to_guest = _End(partial(self._to_guest, self._attempt), drop)
            self._number = self._host.open(to_guest, self._origin, self._peer)
            self._guest.opened(_End(partial(self._host.received, self._number), drop))
            self.set_asleep(self._asleep)

    def suspend(self) -> None:
        """Hangs up until the next `connect`."""
        self._suspended = True
        self._drop(self._attempt)

    def set_asleep(self, asleep: bool) -> None:
        self._asleep = asleep
        if self._number is not None:
            self._host.feed(events.Asleep(self._number, asleep))

    def _to_guest(self, attempt: int, data: bytes) -> None:
        if attempt == self._attempt:
            self._guest.received(data)

    def _drop(self, attempt: int) -> None:
        if attempt == self._attempt and self._number is not None:
            number, self._number, self._attempt = self._number, None, attempt + 1
            self._host.closed(number)
            self._guest.closed()
            network_loop().call_later(0.1, self._return)

    def _return(self) -> None:
        if not self._suspended:
            self.connect()


class _End:
    """Acts on the loop's next turn, so that neither side is entered while it is running."""

    def __init__(self, send: Callable[[bytes], None], close: Callable[[], None]) -> None:
        self._send = send
        self._close = close
        self._loop = network_loop()

    def send(self, data: bytes) -> None:
        self._loop.call_soon(self._send, data)

    def close(self) -> None:
        self._loop.call_soon(self._close)
