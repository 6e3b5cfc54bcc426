"""Real processes with their output in files, stopped by id when a test ends."""

import os
import re
import subprocess
import sys
import time

LANTABLE = (sys.executable, "-m", "lantable_client")
# Without cached bytecode, every process would compile the whole program before it starts.
_PYTHON = {"PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": ""}
PATIENCE = 90
"""Seconds. Generous, for a loaded machine: a passing test never waits it out."""


def eventually(check, seconds=PATIENCE, explain=lambda: "", pause=0.02):
    """The first true result of `check`."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s\n{explain()}"
        time.sleep(pause)
    return result


class Process:
    def __init__(self, command, log, env):
        self.command = [str(word) for word in command]
        self._log = log
        with log.open("wb") as output:
            self._popen = subprocess.Popen(
                self.command,
                env={**os.environ, **_PYTHON, **env},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        self.pid = self._popen.pid

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def running(self):
        return self._popen.poll() is None

    def expect(self, pattern, seconds=PATIENCE):
        """The match, once the output has one."""

        def found():
            running = self.running
            match = re.search(pattern, self.output)
            assert match or running, f"it ended without {pattern!r}\n{self}"
            return match

        return eventually(found, seconds, self.__str__)

    def finish(self, seconds=PATIENCE, code=0):
        """The output, once the process has ended with that code."""
        eventually(lambda: not self.running, seconds, self.__str__)
        assert self._popen.returncode == code, str(self)
        assert "Traceback" not in self.output, str(self)
        return self.output

    def kill(self):
        self._popen.kill()
        self._popen.wait()

    def __str__(self):
        return f"$ {' '.join(self.command)}\n{self.output}"


class Computer:
    """A home folder of its own, and the processes that were started with it."""

    def __init__(self, folder, prefix=()):
        self.home = folder / "home"
        self._folder = folder
        self._prefix = prefix
        self._processes = []
        folder.mkdir(parents=True, exist_ok=True)

    def start(self, *command, env=None):
        log = self._folder / f"output-{len(self._processes)}.txt"
        env = {"LANTABLE_HOME": str(self.home), **(env or {})}
        self._processes.append(Process([*self._prefix, *command], log, env))
        return self._processes[-1]

    def lantable(self, *arguments, env=None):
        return self.start(*LANTABLE, *arguments, env=env)

    def close(self):
        for process in reversed(self._processes):
            process.kill()
