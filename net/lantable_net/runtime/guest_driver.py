"""Runs a guest on the network thread."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from msgspec import structs

from lantable_net.guest.guest import Guest
from lantable_net.protocol.events import (
    Closed,
    GuestInput,
    HangUp,
    Opened,
    Received,
    Save,
    Send,
    Tick,
)
from lantable_net.protocol.link import Finished, Notice, Standing, Status
from lantable_net.protocol.messages import MoveMessage, Request, Room, Transfer
from lantable_net.protocol.messages.news import trouble_in
from lantable_net.storage.library import keep_replay
from lantable_net.storage.seats import SeatFile
from lantable_net.transport.loop import Alarm, network_loop
from lantable_rules.reason import because

log = logging.getLogger(__name__)


class Pipe(Protocol):
    """A connection, over TLS or within this process."""

    def send(self, data: bytes) -> None: ...

    def close(self) -> None: ...


class GuestDriver:
    """Carries out what a `Guest` asks for. It belongs to the network thread."""

    def __init__(
        self, guest: Guest, seat: SeatFile, code: str, tell: Callable[[Notice], None]
    ) -> None:
        self.status = Status(Standing.CONNECTING)
        self.seat = seat
        self._guest = guest
        self._code = code
        self._tell = tell
        self._loop = network_loop()
        self._alarm = Alarm(guest.next_deadline, lambda: self._feed(Tick()))
        self._connection = 0
        self._pipe: Pipe | None = None
        self._room: Room | None = None
        self.stopped = False
        self.on_transfer: Callable[[Transfer], None] = lambda transfer: None

    def opened(self, pipe: Pipe) -> None:
        self._connection += 1
        self._pipe = pipe
        self._feed(Opened(self._connection))

    def received(self, data: bytes) -> None:
        if self._pipe:
            self._feed(Received(self._connection, data))

    def closed(self) -> None:
        if self._pipe:
            self._pipe = None
            self._feed(Closed(self._connection))

    def request(self, request: Request | MoveMessage) -> None:
        self._feed(request)

    def stop(self) -> None:
        self.stopped = True
        self._alarm.cancel()
        self._hang_up()

    def _feed(self, event: GuestInput) -> None:
        if self.stopped:
            return
        try:
            outputs = self._guest.handle(event, self._loop.time())
        except Exception:
            log.exception("The guest failed on %s", type(event).__name__)
            outputs = [Status(Standing.ENDED, reason=because("link.fault"))]
        for output in outputs:
            if isinstance(output, Send):
                if self._pipe:
                    self._pipe.send(output.data)
            elif isinstance(output, Save):
                self._remember(output)
            elif isinstance(output, HangUp):
                self._hang_up()
            elif isinstance(output, Transfer):
                self.on_transfer(output)
            else:
                self._tell(self._completed(output))
        if self.status.standing is Standing.ENDED:
            self.stop()
        else:
            self._alarm.set()

    def _remember(self, save: Save) -> None:
        failing = self.seat.failing
        self.seat.remember(save)
        if self.seat.failing != failing and self._room:
            self._tell(self._completed(self._room))

    def _hang_up(self) -> None:
        pipe, self._pipe = self._pipe, None
        if pipe:
            pipe.close()

    def _completed(self, notice: Notice) -> Notice:
        if isinstance(notice, Room):
            self._room = notice
            self.seat.set_watching(all(it.id != self.status.member for it in notice.seats))
            if self.seat.failing and not trouble_in(notice):
                return structs.replace(notice, warning=because("link.seat_unsaved"))
        elif isinstance(notice, Status):
            log.info(
                "Link %s %s", notice.standing.value, notice.reason.key if notice.reason else ""
            )
            self.status = replace(notice, code=self._code)
            return self.status
        elif isinstance(notice, Finished):
            try:
                return replace(notice, path=keep_replay(notice.file, notice.game))
            except OSError as error:
                log.warning("The replay cannot be kept: %s", error.strerror)
        return notice
