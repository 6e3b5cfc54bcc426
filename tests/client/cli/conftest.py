import logging
import os
import signal
import subprocess
import sys
import threading
from typing import NamedTuple

import pytest

from lantable_client.cli import main

LOOPBACK = ("--bind", "127.0.0.1")
PATIENCE = 120


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def mistake(self):
        """The one line that a failed command printed."""
        assert self.code in (1, 2), self
        (line,) = self.err.splitlines()
        return line


@pytest.fixture(autouse=True)
def english_and_logging_put_back(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    monkeypatch.setattr(sys, "unraisablehook", sys.unraisablehook)
    root = logging.getLogger()
    handlers, level = list(root.handlers), root.level
    yield
    for handler in root.handlers[:]:
        if handler not in handlers and not type(handler).__module__.startswith("_pytest"):
            root.removeHandler(handler)
            handler.close()
    root.setLevel(level)


@pytest.fixture
def lantable(capsys):
    """Runs a command in this process."""

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return Ran(code, *capsys.readouterr())

    return run


@pytest.fixture
def spawn():
    """Starts a command, or with `python=` any program, in a process of its own."""
    started = []
    # A suite run in the background ignores SIGINT, and its children would inherit that.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)

    def start(*arguments, python=("-m", "lantable_client"), env=None, **options):
        process = subprocess.Popen(
            [sys.executable, *python, *map(str, arguments)],
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
            encoding="utf-8",
        )
        # A test that waits for a line which never comes must fail, not hang.
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.start()
        started.append((process, watchdog))
        return process

    yield start
    signal.signal(signal.SIGINT, handler)
    for process, watchdog in started:
        watchdog.cancel()
        with process:
            process.kill()


def finish(process):
    """What a process prints from here on. Unlike `communicate`, it loses nothing read ahead."""
    out = process.stdout.read() if process.stdout and not process.stdout.closed else ""
    err = process.stderr.read() if process.stderr else ""
    return Ran(process.wait(), out, err)


def read_until(process, start):
    """The rest of the next line that starts so."""
    for line in process.stdout:
        if line.startswith(start):
            return line.removeprefix(start).strip()
    raise AssertionError(f"no line starts with {start!r}: {finish(process)}")
