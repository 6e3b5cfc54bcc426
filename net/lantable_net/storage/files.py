"""Files that survive a power cut, that only their owner can read, and that one process holds."""

import errno
import logging
import os
import stat
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from lantable_rules.reason import Reason, Refused, because

log = logging.getLogger(__name__)

LARGEST_FILE = 32 * 2**20
_WINDOWS_DISK_FULL = (39, 112)
_WINDOWS_IN_USE = (5, 32)
_PAUSES_WHILE_IN_USE = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)


def disk_trouble(error: OSError) -> Reason:
    windows_code = getattr(error, "winerror", None)
    if error.errno in (errno.ENOSPC, errno.EDQUOT) or windows_code in _WINDOWS_DISK_FULL:
        return because("link.disk_full")
    if _open_elsewhere(error):
        return because("link.disk_in_use")
    if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        return because("link.disk_read_only")
    return because("link.disk_failed", detail=error.strerror or type(error).__name__)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        if folder.parent != folder:
            make_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
        _sync_folder(folder.parent)


def write_private(path: Path, data: bytes) -> None:
    """Replaces the file whole or not at all. Raises `OSError`."""
    make_folder(path.parent)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            _sync(descriptor)
        _replace(Path(name), path)
    except OSError:
        remove(Path(name))
        raise
    _sync_folder(path.parent)


def _replace(new: Path, old: Path) -> None:
    """Windows refuses while the old file is open, as a virus scanner has it after each write."""
    for pause in _PAUSES_WHILE_IN_USE:
        try:
            new.replace(old)
            return
        except OSError as error:
            if not _open_elsewhere(error):
                raise
        time.sleep(pause)
    new.replace(old)


def _open_elsewhere(error: OSError) -> bool:
    # Only a replacement names two files. Elsewhere the same code means a lack of rights.
    return getattr(error, "winerror", None) in _WINDOWS_IN_USE and error.filename2 is not None


def remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def newest_first(paths: Iterable[Path]) -> list[tuple[Path, float]]:
    """Each file that is still there, with the time it was last written."""
    dated = []
    with suppress(OSError):
        for path in paths:
            with suppress(OSError):
                dated.append((path, path.stat().st_mtime))
    return sorted(dated, key=lambda each: (each[1], each[0]), reverse=True)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # Plain fsync there stops at the drive's own cache.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    getattr(os, "fdatasync", os.fsync)(descriptor)


def _sync_folder(folder: Path) -> None:
    # Windows and some file systems cannot, and do not need to.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


class HeldFile:
    """A file that grows by appending, locked against other processes until it is released.

    The system lets go of the lock when its process dies. Every write raises `OSError`.
    """

    def __init__(self, path: Path) -> None:
        from filelock import FileLock  # It imports asyncio, which launching should not wait for.

        self.path = path
        self._lock = FileLock(_lock_path(path), mode=0o600, thread_local=False)
        self._descriptor: int | None = None

    def claim(self, patience: float = 0) -> bool:
        """False if someone else holds it. A lock that cannot be made is tried at each rewrite."""
        try:
            self._acquire(patience)
        except TimeoutError:
            return False
        except OSError:
            pass
        return True

    def rewrite(self, data: bytes) -> None:
        self._close()
        self._acquire(0)
        write_private(self.path, data)
        self._descriptor = os.open(
            self.path, os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)
        )

    @property
    def appendable(self) -> bool:
        """Only after a rewrite, and until a write fails and may have left a torn end."""
        return self._descriptor is not None

    def append(self, data: bytes, *, sync: bool) -> None:
        if self._descriptor is None:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        try:
            while data:
                data = data[os.write(self._descriptor, data) :]
            if sync:
                _sync(self._descriptor)
        except OSError:
            self._close()
            raise

    def release(self, *, delete: bool = False) -> None:
        self._close()
        if delete and self._lock.is_locked:
            remove(self.path)
        with suppress(OSError):
            self._lock.release()
        if not os.path.lexists(self.path):
            remove(_lock_path(self.path))

    def _acquire(self, patience: float) -> None:
        if not self._lock.is_locked:
            make_folder(self.path.parent)
            self._lock.acquire(timeout=patience)

    def _close(self) -> None:
        descriptor, self._descriptor = self._descriptor, None
        if descriptor is not None:
            with suppress(OSError):
                os.close(descriptor)


class BestEffortFile:
    """A held file whose disk may fail without stopping play. What is appended is not synced."""

    def __init__(self, held: HeldFile, what: str) -> None:
        self.held = held
        self.failing = False
        self._what = what

    def write(self, whole: Callable[[], bytes], added: bytes | None = None) -> None:
        """Appends what was `added` if it can, and otherwise writes the `whole` again."""
        try:
            if added is not None and self.held.appendable:
                self.held.append(added, sync=False)
            else:
                self.held.rewrite(whole())
        except OSError as error:
            if not self.failing:
                log.warning("The %s cannot be saved: %s", self._what, error.strerror)
            self.failing = True
        else:
            self.failing = False


def _lock_path(path: Path) -> Path:
    return path.with_name(f".{path.name}.lock")


def in_use(path: Path) -> bool:
    if not os.path.lexists(_lock_path(path)):
        return False
    file = HeldFile(path)
    free = file.claim()
    file.release()
    return not free


def remove_unless_held(path: Path) -> None:
    file = HeldFile(path)
    if file.claim():
        file.release(delete=True)


def read_file(path: Path) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise Refused(because("link.not_a_file", path=str(path)))
        with path.open("rb") as file:
            data = file.read(min(path.stat().st_size, LARGEST_FILE) + 1)
    except (FileNotFoundError, ValueError):
        raise Refused(because("link.no_file", path=str(path))) from None
    except OSError as error:
        raise Refused(
            because("link.cannot_read", path=str(path), detail=error.strerror or "")
        ) from None
    if len(data) > LARGEST_FILE:
        raise Refused(because("link.file_too_large", path=str(path)))
    return data
