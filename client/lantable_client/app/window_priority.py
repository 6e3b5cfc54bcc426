"""Lets the window's frames go ahead of the drawing that is done for phones.

Python runs one thread at a time, and pygame lets another one run at every blit. A frame that
shared its time with eight phones would wait for them again and again.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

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
