"""`python -m tests.benchmarks.pace [GAMES]` prints JSON. It needs git and the release's commit."""

import io
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean

from tests.release.apps import PROGRAMS
from tests.release.conftest import RELEASE, ROOT

TABLES = ("varied", "distracted", "brisk")
"""The models of people in play.py."""


def play(version, release, table, script):
    """One version's games. A `script` with no moves is filled in by its normal bot."""
    root = release if version == "release" else ROOT
    paths = [root / part for part in ("", "rules", "net", "client", "assets")]
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {
            "PYTHONPATH": os.pathsep.join(map(str, paths)),
            "LANTABLE_HOME": home,
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
            "PYGAME_HIDE_SUPPORT_PROMPT": "1",
        }
        launch = sys.executable, "-P", PROGRAMS / "launch.py", version, release
        command = *launch, Path(__file__).with_name("play.py"), table
        text = json.dumps(script)
        return json.loads(subprocess.check_output(command, env=env, input=text, text=True))


def compare(release, table, games):
    then = play("release", release, table, [{}] * games)
    now = play("ours", release, table, [game["moves"] for game in then])
    for old, new in zip(then, now, strict=True):
        assert old["played"] == new["played"], "the two versions played different games"
    figures = {"steps": mean(len(game["played"]) for game in then)}
    for name in ("presses", "seconds"):
        before, after = ([game[name] for game in run] for run in (then, now))
        changes = [round(100 * (new / old - 1)) for old, new in zip(before, after, strict=True)]
        figures[name] = {
            "release": round(mean(before), 1),
            "now": round(mean(after), 1),
            "change_percent": round(100 * (sum(after) / sum(before) - 1), 1),
            "range_percent": [min(changes), max(changes)],
        }
    return figures


def main(games="4"):
    archive = subprocess.check_output(["git", "archive", "--format=zip", "-0", RELEASE], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
        # The clock is supplied, so running them side by side changes no figure.
        with ThreadPoolExecutor() as pool:
            figures = pool.map(lambda table: compare(Path(folder), table, int(games)), TABLES)
            print(json.dumps(dict(zip(TABLES, figures, strict=True)), indent=2))


if __name__ == "__main__":
    main(*sys.argv[1:])
