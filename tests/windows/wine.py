"""A Windows program on a machine of the LAN."""

import os

from tests.party.laptop import ROOT

WORK = ROOT / "build" / "windows"
# Python cannot start under Wine with its output in a Unix file, hence the pipe.
_SCRIPT = 'set -o pipefail; { wine "$@"; result=$?; wineserver --kill; exit $result; } 2>&1 | cat'
# With a process namespace of its own, a kill takes Wine's server too, as a power cut would.
_ALONE = "unshare", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"


def run_windows(machine, *arguments, program="lantable.exe", env=None):
    """One at a time: they share a Wine prefix, and its server belongs to one network."""
    assert os.environ.get("WINEPREFIX") == str(WORK / "prefix"), "run .ci/windows party"
    # A player's machine has no Python on its path, and may have a Chinese home folder.
    env = {"WINEPATH": "", "LANTABLE_HOME": f"Z:{machine.home}/王堃", **(env or {})}
    app = WORK / "dist" / "lantable" / program
    return machine.start(*_ALONE, "bash", "-c", _SCRIPT, "wine", app, *arguments, env=env)
