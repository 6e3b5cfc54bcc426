"""Every speed and memory figure as one JSON object: `python -m tests.benchmarks [PART ...]`."""

import json
import os
import platform
import subprocess
import sys

PARTS = ("engine", "network", "moving", "window", "phones")


def run(part):
    """In a process of its own, so that no part warms or bloats another."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    env["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    command = sys.executable, "-m", f"tests.benchmarks.{part}"
    return json.loads(subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True).stdout)


if __name__ == "__main__":
    if set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}")
    figures = {"python": platform.python_version(), "cores": os.cpu_count()}
    print(json.dumps(figures | {part: run(part) for part in sys.argv[1:] or PARTS}, indent=2))
