"""A guest inside the hosting process that is not the host: a phone, or the TV's view."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from lantable_net.guest.guest import Guest
from lantable_net.guest.seat_state import SeatState
from lantable_net.protocol.events import Origin, Save
from lantable_net.protocol.link import Finished, Notice
from lantable_net.runtime.guest_driver import GuestDriver
from lantable_net.runtime.host_driver import HostDriver
from lantable_net.runtime.own_connection import OwnConnection
from lantable_net.runtime.thread_link import Mailbox, ThreadLink
from lantable_net.storage.files import HeldFile
from lantable_net.storage.seats import SeatFile
from lantable_net.transport.loop import network_loop


class _UnsavedSeat(SeatFile):
    """Whoever holds the token keeps it, so nothing is written here."""

    def __init__(self) -> None:
        super().__init__(HeldFile(Path(os.devnull)), "", None)

    def remember(self, save: Save) -> None:
        pass


class InnerGuest:
    """Safe to use from any thread. `wake` is called on the network thread when there is news."""

    def __init__(
        self,
        host: HostDriver,
        code: str,
        origin: Origin,
        *,
        token: bytes,
        peer: str = "",
        name: str = "",
        password: str = "",
        spectator: bool = True,
        wake: Callable[[], object] = lambda: None,
    ) -> None:
        guest = Guest(
            name,
            entropy=os.urandom,
            spectator=spectator,
            password=password,
            seat_state=SeatState(token).written(),
        )
        self._wake = wake
        self._mailbox = Mailbox()
        self._driver = GuestDriver(guest, _UnsavedSeat(), code, self._tell)
        self._connection = OwnConnection(host, self._driver, origin, peer)
        self._later = network_loop().call_soon_threadsafe
        self.link = ThreadLink(self._mailbox, self._driver.request, self._close)
        self.set_away(False)

    def set_away(self, away: bool) -> None:
        """While away it has no connection, and the table sees that."""
        self._later(self._connection.suspend if away else self._connection.connect)

    def set_asleep(self, asleep: bool) -> None:
        """Only the host learns this."""
        self._later(self._connection.set_asleep, asleep)

    def _tell(self, notice: Notice) -> None:
        # Where the hosting machine keeps its replays is no business of this guest's.
        self._mailbox.put(replace(notice, path=None) if isinstance(notice, Finished) else notice)
        # Once every guest has been told, or the woken thread would hold up the rest.
        self._later(self._wake)

    def _close(self) -> None:
        self._later(self._driver.stop)
