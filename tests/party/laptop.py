"""A machine with a screen of its own, a real window on it, and a hand on its mouse."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from lantable_client.ui.guard import DOUBLE_PRESS_SECONDS
from tests.party.needs import needs
from tests.party.processes import eventually

ROOT = Path(__file__).parents[2]
SCREENSHOTS = ROOT / "screenshots"


@contextmanager
def display(size):
    needs("Xvfb")
    # Outside the namespace, where X servers can see each other's numbers. It has no TCP port.
    command = "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{size}x24"
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class Laptop:
    def __init__(self, computer, *arguments, size="1024x640"):
        needs("xdotool", "import")
        self._computer = computer
        self._size = size
        self._moved, self._retry_at = None, 0
        self._sight = computer.home.with_name("sight.json")
        self._cleanup = ExitStack()
        self._display = self._cleanup.enter_context(display(size))
        self.open(*arguments)

    def open(self, *arguments):
        self._sight.unlink(missing_ok=True)
        path = os.pathsep.join((os.environ.get("PYTHONPATH", ""), str(ROOT)))
        env = {"DISPLAY": self._display, "SDL_VIDEODRIVER": "x11", "PYTHONPATH": path}
        command = (sys.executable, "-m", "tests.party.watched", self._sight, *arguments)
        self.process = self._computer.start(*command, "--size", self._size, env=env)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self._cleanup.close()

    @property
    def sight(self):
        assert self.process.running, str(self.process)
        return json.loads(self._sight.read_bytes()) if self._sight.exists() else {}

    def until(self, check):
        return eventually(
            lambda: check(self.sight), explain=lambda: f"{self.sight}\n{self.process}"
        )

    def sees(self, text):
        self.until(lambda sight: text in sight.get("text", ""))

    def click(self, start):
        """Clicks the spot whose id, as Python writes it, starts like this."""

        def place(sight):
            return next(
                (at for id, at in sight.get("spots", {}).items() if id.startswith(start)), 0
            )

        # As a person would, it looks before it clicks: a hasty press is ignored.
        at = None
        while at != (at := self.until(place)):
            time.sleep(DOUBLE_PRESS_SECONDS + 0.1)
        self._x("xdotool", "mousemove", *at, "click", "1")

    def type(self, text):
        self._x("xdotool", "type", "--delay", "30", text)

    def paste(self, text):
        needs("xclip")
        note = self._sight.with_name("clipboard.txt")
        note.write_text(text, encoding="utf-8")
        command = "xclip", "-quiet", "-selection", "clipboard", note
        self._computer.start(*command, env={"DISPLAY": self._display}).expect("Waiting")
        self.key("ctrl+v")

    def resize(self, width, height):
        self._x(
            "xdotool",
            "search",
            "--all",
            "--pid",
            self.process.pid,
            "--class",
            "",
            "windowsize",
            width,
            height,
        )

    def key(self, name):
        self._x("xdotool", "key", name)

    def move_if_asked(self):
        """Tries again after a while, since the window may have ignored a hasty click."""
        sight = self.sight
        move = sight.get("progress"), sight.get("click")
        if move[1] and (move != self._moved or time.monotonic() > self._retry_at):
            self._x("xdotool", "mousemove", *sight["spots"][move[1]], "click", "1")
            self._moved, self._retry_at = move, time.monotonic() + DOUBLE_PRESS_SECONDS + 0.1

    def screenshot(self, name):
        SCREENSHOTS.mkdir(exist_ok=True)
        self._x("import", "-window", "root", SCREENSHOTS / f"{name}.png")
        return SCREENSHOTS / f"{name}.png"

    def _x(self, *command):
        env = {**os.environ, "DISPLAY": self._display}
        subprocess.run(list(map(str, command)), env=env, check=True, timeout=60)


def play(laptops, until):
    def moved():
        for laptop in laptops:
            laptop.move_if_asked()
        return all(until(laptop.sight) for laptop in laptops)

    eventually(moved, 300, lambda: "\n".join(str(laptop.sight) for laptop in laptops))
