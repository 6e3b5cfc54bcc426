"""What a test needs from the machine: skipped without it, unless `LANTABLE_NO_SKIPS=1`."""

import functools
import os
import shutil
import subprocess

import pytest

PROGRAMS = {"avahi": ("avahi-daemon", "avahi-browse", "dbus-daemon", "unshare")}


@functools.cache
def _may_make_namespaces():
    if not hasattr(os, "geteuid") or os.geteuid() != 0 or not shutil.which("unshare"):
        return False
    return subprocess.run(["unshare", "--net", "--mount", "true"], check=False).returncode == 0


def _have(thing):
    if thing == "root":
        return _may_make_namespaces()
    return all(shutil.which(program) for program in PROGRAMS.get(thing, (thing,)))


def needs(*things):
    """Call in a test or fixture with any of root, ip, avahi, and a program's name."""
    missing = [thing for thing in things if not _have(thing)]
    if missing:
        reason = f"needs {', '.join(missing)}".replace("root", "root with network namespaces")
        if os.environ.get("LANTABLE_NO_SKIPS") == "1":
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)
