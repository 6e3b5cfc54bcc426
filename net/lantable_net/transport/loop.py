"""The one thread on which this process does its networking, whatever the window is doing."""

import asyncio
import logging
import threading
from collections.abc import Callable, Coroutine
from typing import Any

log = logging.getLogger(__name__)

CLOSING_SECONDS = 3.0

_starting = threading.Lock()
_loop: asyncio.AbstractEventLoop | None = None
_tasks: set[asyncio.Task[None]] = set()


def network_loop() -> asyncio.AbstractEventLoop:
    global _loop
    with _starting:
        if _loop is None:
            # Windows' default loop stops reading a UDP socket after one undeliverable packet.
            _loop = asyncio.SelectorEventLoop()
            threading.Thread(target=_loop.run_forever, name="lantable-net", daemon=True).start()
        return _loop


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Starts a task from the network thread, and keeps it alive until it ends."""
    task = asyncio.create_task(work)
    _tasks.add(task)
    task.add_done_callback(_ended)
    return task


def _ended(task: asyncio.Task[None]) -> None:
    _tasks.discard(task)
    if not task.cancelled() and (error := task.exception()):
        log.error("A background task failed", exc_info=error)


async def cancel_task(task: asyncio.Task[Any] | None) -> None:
    """Cancels a task and waits until it has cleaned up."""
    if task is not None:
        task.cancel()
        await asyncio.wait([task])


def run_cleanup(closing: Coroutine[Any, Any, None], patience: float = 0) -> None:
    """Runs a clean-up from another thread. Waits a short while for it, plus `patience`."""
    try:
        asyncio.run_coroutine_threadsafe(closing, network_loop()).result(CLOSING_SECONDS + patience)
    except TimeoutError:
        log.warning("Closing is slow and goes on in the background")


class Alarm:
    """Calls `ring` by the deadline, perhaps earlier. `set` it after every ring and every change."""

    def __init__(self, deadline: Callable[[], float | None], ring: Callable[[], None]) -> None:
        self._loop = network_loop()
        self._deadline = deadline
        self._ring = ring
        self._timer: asyncio.TimerHandle | None = None

    def set(self, not_before: float = 0) -> None:
        when = self._deadline()
        if when is not None and (self._timer is None or when < self._timer.when()):
            self.cancel()
            self._timer = self._loop.call_at(max(when, not_before), self._wake)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _wake(self) -> None:
        self._timer = None
        self._ring()
