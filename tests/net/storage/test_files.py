"""Windows refuses to replace a file that another program has open."""

import sys
from pathlib import Path

import pytest

from lantable_net.storage import files


@pytest.fixture
def held_for(monkeypatch):
    """Makes a replacement fail as on Windows, until that many seconds have been slept."""
    slept, replace = [], Path.replace
    monkeypatch.setattr(files.time, "sleep", slept.append)

    def hold(seconds):
        def refusing(new, old):
            if sum(slept) >= seconds:
                return replace(new, old)
            error = PermissionError(13, "Access is denied", str(new), None, str(old))
            error.winerror = 5
            raise error

        monkeypatch.setattr(Path, "replace", refusing)

    return hold


def test_a_write_waits_for_a_program_that_has_the_file_open_briefly(tmp_path, held_for):
    held_for(1)
    files.write_private(tmp_path / "save", b"new")
    assert (tmp_path / "save").read_bytes() == b"new"


def test_a_file_that_stays_open_is_kept_and_the_cause_is_named(tmp_path, held_for):
    (tmp_path / "save").write_bytes(b"old")
    held_for(60)
    with pytest.raises(PermissionError) as failed:
        files.write_private(tmp_path / "save", b"new")
    assert files.disk_trouble(failed.value).key == "link.disk_in_use"
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"save": b"old"}


def test_a_write_succeeds_once_a_real_reader_lets_go(tmp_path, monkeypatch):
    (tmp_path / "save").write_bytes(b"old")
    with (tmp_path / "save").open("rb") as reader:
        monkeypatch.setattr(files.time, "sleep", lambda seconds: reader.close())
        files.write_private(tmp_path / "save", b"new")
        assert reader.closed == (sys.platform == "win32")
    assert (tmp_path / "save").read_bytes() == b"new"
