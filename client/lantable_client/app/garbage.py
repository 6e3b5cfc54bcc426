"""Keeps Python's full garbage collections out of animations. One takes two or three frames."""

import gc

_DUE = 50
_OVERDUE = 1000
"""Counted in partial collections. If the window is never still, Python's own turn comes here."""


def postpone_collections() -> None:
    gc.set_threshold(*gc.get_threshold()[:2], _OVERDUE)


def collect_if_due() -> None:
    if gc.get_count()[2] >= _DUE:
        gc.collect()
