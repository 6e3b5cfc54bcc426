"""What keeps a file whole through a power cut, a failing disk and a second program."""

import errno
import os

import pytest

from lantable_net.storage import files
from lantable_net.storage.files import HeldFile, write_private


@pytest.fixture
def held(tmp_path):
    file = HeldFile(tmp_path / "save")
    file.rewrite(b"old")
    yield file
    file.release()


def test_new_contents_are_synced_before_they_replace_the_old_and_the_folder_after(
    tmp_path, monkeypatch
):
    path, synced = tmp_path / "save", []
    path.write_bytes(b"old")
    monkeypatch.setattr(
        files, "_sync", lambda file: synced.append((os.fstat(file).st_size, path.read_bytes()))
    )
    monkeypatch.setattr(
        files, "_sync_folder", lambda folder: synced.append((folder, path.read_bytes()))
    )
    write_private(path, b"newer")
    assert synced == [(len(b"newer"), b"old"), (tmp_path, b"newer")]


def test_an_append_that_the_system_takes_in_pieces_arrives_whole(held, monkeypatch):
    write = os.write
    with monkeypatch.context() as slow:
        slow.setattr(os, "write", lambda descriptor, data: write(descriptor, data[:2]))
        held.append(b" and new", sync=False)
    assert held.path.read_bytes() == b"old and new"


def test_nothing_is_appended_after_a_torn_write(held, monkeypatch):
    write = os.write

    def tear(descriptor, data):
        write(descriptor, data[:2])
        raise OSError(errno.ENOSPC, "full")

    with monkeypatch.context() as full, pytest.raises(OSError, match="full"):
        full.setattr(os, "write", tear)
        held.append(b" torn", sync=False)
    with pytest.raises(OSError):
        held.append(b" later", sync=False)
    assert (held.appendable, held.path.read_bytes()) == (False, b"old t")


def test_only_its_holder_deletes_a_file(held):
    other = HeldFile(held.path)
    assert not other.claim()
    other.release(delete=True)
    assert held.path.read_bytes() == b"old"
