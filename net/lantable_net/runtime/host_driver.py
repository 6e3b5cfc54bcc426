"""Runs a host on the network thread, with its bots on another."""

import itertools
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from lantable_net.host.host import Host
from lantable_net.protocol import events
from lantable_net.runtime.guest_driver import Pipe
from lantable_net.storage.files import HeldFile, disk_trouble
from lantable_net.transport.loop import Alarm, network_loop
from lantable_net.transport.tls_connection import TlsConnection
from lantable_rules.reason import Reason

log = logging.getLogger(__name__)

_FAULT_PAUSE_SECONDS = 1.0
_SLEEP_SECONDS = 3.0
"""A host that is awake is fed at every heartbeat."""


class HostDriver:
    """Carries out what a `Host` asks for, in order."""

    def __init__(
        self, host: Host, file: HeldFile, listed: Callable[[events.Listing], None]
    ) -> None:
        self._host = host
        self._file = file
        self._listed = listed
        self._loop = network_loop()
        self._alarm = Alarm(host.next_deadline, lambda: self.feed(events.Tick()))
        self._pipes: dict[int, Pipe] = {}
        self._numbers = itertools.count(1)
        self._bots = ThreadPoolExecutor(1, "lantable-bots")
        self._disk_trouble: Reason | None = None
        self.stopped = False
        self._fed_at = time.time()

    def arrive(self, tls: TlsConnection) -> None:
        if self.stopped:
            tls.abort()
            return
        log.info("Connection from %s", tls.peer)
        connection = self.open(tls, events.Origin.REMOTE, tls.peer)
        tls.closed.add_done_callback(lambda _: self.closed(connection))
        tls.listen(partial(self.received, connection))

    def open(self, pipe: Pipe, origin: events.Origin, peer: str = "") -> int:
        connection = next(self._numbers)
        self._pipes[connection] = pipe
        self.feed(events.Opened(connection, peer, origin))
        return connection

    def received(self, connection: int, data: bytes) -> None:
        if connection in self._pipes:
            self.feed(events.Received(connection, data))

    def closed(self, connection: int) -> None:
        if pipe := self._pipes.pop(connection, None):
            pipe.close()
            self.feed(events.Closed(connection))

    def stop(self) -> None:
        if self._disk_trouble:
            self.feed(events.DiskState(None))  # A last try.
        self.feed(events.Shutdown())
        self.stopped = True
        self._alarm.cancel()
        self._bots.shutdown(wait=False, cancel_futures=True)

    def feed(self, event: events.HostInput) -> None:
        if self.stopped:
            return
        # By the wall clock, because on some systems the loop's own stops during a sleep.
        before, self._fed_at = self._fed_at, time.time()
        if self._fed_at - before > _SLEEP_SECONDS:
            self.feed(events.Woke())
        try:
            outputs = self._host.handle(event, self._loop.time())
        except Exception:
            self._survive(event)
            return
        trouble = self._disk_trouble
        for output in outputs:
            if isinstance(output, events.Send):
                if pipe := self._pipes.get(output.connection):
                    pipe.send(output.data)
            elif isinstance(output, events.Save):
                trouble = self._write(output)
            elif isinstance(output, events.HangUp):
                if pipe := self._pipes.pop(output.connection, None):
                    pipe.close()
            elif isinstance(output, events.Think):
                self._bots.submit(self._think, output)
            else:
                self._listed(output)
        self._alarm.set()
        if trouble != self._disk_trouble:
            log.warning("Saving the table: %s", trouble.key if trouble else "works again")
            self._disk_trouble = trouble
            self.feed(events.DiskState(trouble))

    def _write(self, save: events.Save) -> Reason | None:
        """Once told of a failure, the host sends whole files until one is written."""
        try:
            if save.replace_file:
                self._file.rewrite(save.data)
            else:
                self._file.append(save.data, sync=True)
        except OSError as error:
            return disk_trouble(error)
        return None

    def _survive(self, event: events.HostInput) -> None:
        """A fault costs the connection that met it, which comes back by itself."""
        log.exception("The host failed on %s", type(event).__name__)
        if isinstance(event, events.Opened | events.Received):
            self.closed(event.connection)
        self._alarm.set(not_before=self._loop.time() + _FAULT_PAUSE_SECONDS)

    def _think(self, think: events.Think) -> None:
        try:
            action = think.work()
        except Exception:
            log.exception("A bot failed")
            action = None
        self._loop.call_soon_threadsafe(self.feed, events.Thought(think.ticket, action))
