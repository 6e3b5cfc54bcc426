import io
import os
import shutil
import subprocess
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from filelock import FileLock

from .apps import PATIENCE, App

RELEASE = "f69cbbc84928c2a0fe5a6aabbd1e6feb1736e728"
"""Lantable 1.0.0."""
ROOT = Path(__file__).parents[2]


def _git(*arguments):
    return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, timeout=PATIENCE)


def _need_history():
    if not shutil.which("git"):
        reason = "needs git"
    elif _git("cat-file", "-e", f"{RELEASE}^{{commit}}").returncode:
        reason = f"needs a clone with commit {RELEASE[:7]} (git fetch --unshallow)"
    else:
        return
    if os.environ.get("LANTABLE_NO_SKIPS") == "1":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def release_folder(tmp_path_factory):
    _need_history()
    run = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        # Each worker's folder is inside the run's.
        run = run.parent
    folder = run / "release"
    with FileLock(run / "release.lock"):
        if not folder.exists():
            parts = ("rules", "net", "client", "assets", "examples")
            archive = _git("archive", "--format=zip", "-0", RELEASE, *parts)
            assert archive.returncode == 0, archive.stderr
            zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(run / "release.part")
            (run / "release.part").rename(folder)
    return folder


@pytest.fixture
def release(release_folder, tmp_path):
    with closing(App("release", release_folder, tmp_path)) as app:
        yield app


@pytest.fixture
def ours(release_folder, tmp_path):
    with closing(App("ours", release_folder, tmp_path)) as app:
        yield app
