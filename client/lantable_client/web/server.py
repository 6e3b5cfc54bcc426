"""A table's web server, on a thread of its own so that drawing phones never holds up the table."""

import asyncio
import logging
import socket
import threading
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass

from aiohttp import web
from aiohttp.http import HttpProcessingError

from lantable_client.web import limits
from lantable_client.web.address import (
    PhoneAddress,
    save_address,
    saved_address,
    secret_of,
    tidy_addresses,
    usual_port,
)
from lantable_client.web.pages import Pages
from lantable_client.web.routes import Routes
from lantable_client.web.sockets import Sockets
from lantable_net.runtime.hosted_table import HostedTable
from lantable_net.transport.addresses import parse_address
from lantable_net.transport.listener import open_port
from lantable_net.transport.loop import CLOSING_SECONDS, cancel_task

log = logging.getLogger(__name__)

# The library reports each malformed request with a traceback, which anyone could fill the log with.
_http_log = logging.getLogger(f"{__name__}.http")
_http_log.addFilter(
    lambda it: not (it.exc_info and isinstance(it.exc_info[1], HttpProcessingError))
)


@dataclass(frozen=True)
class _Running:
    loop: asyncio.AbstractEventLoop
    stop: asyncio.Event
    pages: Pages


class PhoneServer:
    """Used from the thread that opened the table."""

    def __init__(self, table: HostedTable) -> None:
        self.https = False
        self._table = table
        self._secret = secret_of(table.identity)
        self._port = 0
        self._why_stopped = ""
        self._thread: threading.Thread | None = None
        self._running: _Running | None = None

    @property
    def url(self) -> str:
        """Follows the machine's best address. Empty while there is none, or before `start`."""
        if not (self._running and self._table.addresses):
            return ""
        host = parse_address(self._table.addresses[0]).url_host
        return f"{'https' if self.https else 'http'}://{host}:{self._port}/#{self._secret}"

    @property
    def in_use(self) -> bool:
        return self._running is not None and self._running.pages.in_use

    @property
    def has_sleepers(self) -> bool:
        return self._running is not None and self._running.pages.has_sleepers

    def start(self, *, https: bool) -> None:
        """Starts afresh if it is running. Raises `Refused`."""
        self._stop()
        table, before = self._table, saved_address(self._table.path)
        assert table.listening is not None
        port = before.port if before else usual_port(table.identity)
        listeners = open_port(table.listening.bind, port, or_any=True)
        self._port, self.https = listeners[0].getsockname()[1], https
        save_address(table.path, PhoneAddress(1, self._port, https))
        ready: Future[_Running] = Future()
        self._thread = threading.Thread(
            target=self._run, args=(listeners, ready), name="lantable-phones", daemon=True
        )
        self._thread.start()
        self._running = ready.result()
        log.info("Phones are served on port %d", self._port)

    def close(self) -> None:
        """Call it once the table has closed. Its pages wait for it if it can be resumed."""
        table = self._table
        self._why_stopped = "closed" if table.ended else "moved" if table.moved else "host_left"
        self._stop()
        tidy_addresses(self._table.path.parent)

    def _stop(self) -> None:
        running, self._running = self._running, None
        if running and self._thread:
            running.loop.call_soon_threadsafe(running.stop.set)
            self._thread.join(CLOSING_SECONDS)

    def _run(self, listeners: list[socket.socket], ready: Future[_Running]) -> None:
        with ExitStack() as stack:
            for listener in listeners:
                stack.enter_context(listener)
            runner = stack.enter_context(asyncio.Runner(loop_factory=asyncio.SelectorEventLoop))
            try:
                runner.run(self._serve(listeners, ready))
            except Exception as error:
                log.exception("The phones' server failed")
                if not ready.done():
                    ready.set_exception(error)

    async def _serve(self, listeners: list[socket.socket], ready: Future[_Running]) -> None:
        table, stop = self._table, asyncio.Event()
        pages = Pages(table)
        context = table.listening.context if self.https and table.listening else None
        sockets = Sockets(lambda: http(), context)
        http: web.Server = web.Server(
            Routes(pages, sockets, self._secret).answer,
            handler_cancellation=True,
            access_log=None,
            logger=_http_log,
            auto_decompress=False,
            lingering_time=1,
            max_line_size=limits.HEADER_BYTES,
            max_field_size=2 * limits.HEADER_BYTES,
        )

        async def sweep() -> None:
            while True:
                await asyncio.sleep(1)
                sockets.drop_idle()

        work = pages.run(), sweep(), *map(sockets.accept_from, listeners)
        tasks = [asyncio.create_task(each) for each in work]
        ready.set_result(_Running(asyncio.get_running_loop(), stop, pages))
        await stop.wait()
        for task in tasks:
            await cancel_task(task)
        pages.close(self._why_stopped)
        http.pre_shutdown()
        await http.shutdown(0.5)
        sockets.drop_idle(0)
        await asyncio.sleep(0.01)  # The transports see their sockets end.
