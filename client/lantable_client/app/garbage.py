"""Keeps Python's garbage collections out of animations. A full one takes two or three frames."""

import gc

_DUE = (700, 10, 50)
_OVERDUE = (50_000, 100, 1000)
"""For each generation. If the window is never still, Python's own turn comes here."""


def postpone_collections() -> None:
    gc.set_threshold(*_OVERDUE)


def collect_if_due() -> None:
    counts = gc.get_count()
    if due := [generation for generation, most in enumerate(_DUE) if counts[generation] >= most]:
        gc.collect(due[-1])
