"""Lets the window's frames go ahead of the drawing that other threads do: art, and phones.

Python runs one thread at a time, and pygame lets another one run at every blit. A frame that
shared its time with eight phones would wait for them again and again.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")

_LONGEST_WAIT = 0.05
"""A window that is stuck, as it is while dragged on some systems, must not stop the phones."""


class WindowPriority:
    def __init__(self) -> None:
        self._between_frames = threading.Event()
        self._between_frames.set()

    @contextmanager
    def frame(self) -> Iterator[None]:
        self._between_frames.clear()
        try:
            yield
        finally:
            self._between_frames.set()

    def wait_for_frame(self) -> None:
        """Waits until the window has finished the frame that it is on."""
        if not self._between_frames.wait(_LONGEST_WAIT):
            self._between_frames.set()


WINDOW_PRIORITY = WindowPriority()


class BetweenFrames(ThreadPoolExecutor):
    """Threads that begin no job in the middle of a frame."""

    def submit(self, work: Callable[..., T], /, *args: Any, **named: Any) -> Future[T]:
        def after_frame() -> T:
            WINDOW_PRIORITY.wait_for_frame()
            return work(*args, **named)

        return super().submit(after_frame)
