"""Real processes of either version, with their output in files."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

PROGRAMS = Path(__file__).with_name("programs")
LOCAL = ("--bind", "127.0.0.1")
PATIENCE = 90
"""Seconds. Generous, for a loaded machine: a passing test never waits it out."""
_ENV = {
    "PYTHONUNBUFFERED": "1",
    "PYTHONUTF8": "1",
    # Without cached bytecode, every process would compile the whole program.
    "PYTHONDONTWRITEBYTECODE": "",
    # Help is parsed, so it should be plain and unwrapped.
    "NO_COLOR": "1",
    "COLUMNS": "1000",
}


class Process:
    def __init__(self, command, log, env):
        self._command = [str(word) for word in command]
        self._log = log
        with log.open("wb") as output:
            self._popen = subprocess.Popen(
                self._command,
                env={**os.environ, **_ENV, **env},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
            )

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def expect(self, pattern):
        """The match, once the output has one."""
        deadline = time.monotonic() + PATIENCE
        while True:
            running = self._popen.poll() is None
            if match := re.search(pattern, self.output):
                return match
            assert running and time.monotonic() < deadline, f"no {pattern!r} from\n{self}"
            time.sleep(0.02)

    def finish(self):
        """The output, once the process has ended well."""
        try:
            code = self._popen.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            code = "still running"
        assert code == 0 and "Traceback" not in self.output, f"{code}\n{self}"
        return self.output

    def kill(self):
        self._popen.kill()
        self._popen.wait()

    def __str__(self):
        return f"$ {' '.join(self._command)}\n{self.output}"


class App:
    """One version. A `home` stands for a machine, and both versions share it, as in an upgrade."""

    def __init__(self, version, release, folder):
        self._version = version
        self._release = release
        self._folder = folder
        self._processes = []

    def python(self, *arguments, home="home"):
        paths = [os.environ.get("PYTHONPATH", "")]
        if self._version == "release":
            paths[:0] = [str(self._release / it) for it in ("rules", "net", "client", "assets")]
        env = {
            "PYTHONPATH": os.pathsep.join(filter(None, paths)),
            "LANTABLE_HOME": str(self._folder / home),
        }
        launch = (sys.executable, "-P", PROGRAMS / "launch.py", self._version, self._release)
        log = self._folder / f"{self._version}-{len(self._processes)}.txt"
        self._processes.append(Process([*launch, *arguments], log, env))
        return self._processes[-1]

    def lantable(self, *arguments, home="home"):
        return self.python("lantable", *arguments, home=home)

    def host(self, game, guests):
        """A headless table with bots in the other seats, and its address."""
        players = {"cheers": 4, "daters": 5}[game]
        table = ("--game", game, "--players", players, "--bots", players - guests, "--port", 0)
        return self._serve("host", *table)

    def resume(self):
        return self._serve("resume")

    def _serve(self, *arguments):
        host = self.lantable(*arguments, "--headless", "--pace", 0, *LOCAL, home="host")
        return host, host.expect(r"Address: (\S+)\n")[1]

    def bot(self, address, name):
        how = ("--name", name, "--bot", "normal", "--pace", 0)
        return self.lantable("join", address, *how, *LOCAL, home=name)

    def close(self):
        for process in self._processes:
            process.kill()


def agreed_winners(host, *witnesses):
    """The `Winners:` line of them all. A headless host has no part in the deal to verify."""
    for process in witnesses:
        assert "Deal verified" in process.finish(), str(process)
    host.finish()
    lines = {process.expect(r"Winners: .*")[0] for process in (host, *witnesses)}
    assert len(lines) == 1, lines
    return lines.pop()
