"""Offers a guest on the network thread to any other thread, as a `Link`."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from lantable_net.protocol.link import Notice, SeatLink, condensed
from lantable_net.protocol.messages import Request
from lantable_net.transport.loop import network_loop

MOST_NOTICES = 5000


class Mailbox:
    """Notices on their way to a thread that may be stalled for as long as it likes."""

    def __init__(self) -> None:
        self._notices: list[Notice] = []
        self._arrival = threading.Condition(threading.Lock())

    def put(self, notice: Notice) -> None:
        with self._arrival:
            if len(self._notices) >= MOST_NOTICES:
                self._notices = condensed(self._notices)
            self._notices.append(notice)
            self._arrival.notify()

    def take(self, timeout: float) -> list[Notice]:
        with self._arrival:
            if timeout > 0 and not self._notices:
                self._arrival.wait(timeout)
            notices, self._notices = self._notices, []
        return notices


class ThreadLink(SeatLink):
    """The `Link` that a window or a bot holds."""

    def __init__(
        self, mailbox: Mailbox, request: Callable[[Request], None], close: Callable[[], None]
    ) -> None:
        super().__init__(_AcrossThreads(mailbox, request, close))


@dataclass(frozen=True, slots=True)
class _AcrossThreads:
    mailbox: Mailbox
    request: Callable[[Request], None]
    hang_up: Callable[[], None]

    def send(self, request: Request) -> None:
        network_loop().call_soon_threadsafe(self.request, request)

    def poll(self, timeout: float = 0) -> list[Notice]:
        return self.mailbox.take(timeout)

    def close(self) -> None:
        self.hang_up()
