"""A guest's seat state on disk, so that a restarted client gets the seat back."""

import secrets
import time
from pathlib import Path
from typing import NamedTuple

from lantable_net.protocol.events import Save
from lantable_net.protocol.text import sendable
from lantable_net.record.journal import entry, read_journal
from lantable_net.storage.files import (
    BestEffortFile,
    HeldFile,
    in_use,
    newest_first,
    read_file,
    remove_unless_held,
)
from lantable_net.storage.paths import home
from lantable_rules.reason import Refused

MOST_SEATS = 200
"""Kept however old, as saves are, since their tables may yet be resumed."""
_PROBE_SECONDS = 0.03
"""Another client may hold a seat for an instant, only to look at it."""


class _Stored(NamedTuple):
    name: str
    seat_state: bytes
    watching: bool

    def suits(self, name: str | None, watching: bool) -> bool:
        return (name is None or sendable(name) == self.name) and (self.watching or not watching)


class SeatFile:
    """Held by one client at a time, which keeps two on one machine distinct."""

    def __init__(
        self, file: HeldFile, name: str, seat_state: bytes | None, watching: bool = False
    ) -> None:
        self.seat_state = seat_state
        """What its guest starts from."""
        self.name = sendable(name)
        self._watching = watching
        self._file = BestEffortFile(file, "seat")
        self._written = bytearray()

    @classmethod
    def new(cls, table: str, name: str) -> "SeatFile":
        """`table` is a certificate's fingerprint, so a token goes back only where it came from."""
        for path in _seats("*")[MOST_SEATS:]:
            remove_unless_held(path)
        path = home() / "seats" / f"{table}.{secrets.token_hex(4)}.seat"
        return cls(HeldFile(path), name, None)

    @classmethod
    def unused(
        cls, table: str, name: str | None = None, *, watching: bool = False
    ) -> "SeatFile | None":
        """The latest seat at that table that no client holds, under that name if one is given.

        For `watching` it must be a spectator's, or a player's hand could end up on the TV.
        Otherwise a player's comes first, so that having watched since does not cost them it.
        """
        held = sorted(_seats(table), key=_only_watches)
        for pause in (0, _PROBE_SECONDS):
            paths, held = held, []
            if paths:
                time.sleep(pause)
            for path in paths:
                file = HeldFile(path)
                if not file.claim():
                    held.append(path)
                elif (found := _read(path)) and found.suits(name, watching):
                    return cls(file, *found)
                else:
                    file.release()
        return None

    def remember(self, save: Save) -> None:
        """A disk that fails costs only the way back after a restart, so play goes on.

        A whole file is synced, since it may hold a deal's secret. What is appended is not: a move
        should not wait for two disks, and the guest copes with entries lost in a power cut.
        """
        if not save.data:
            self._written.clear()
            self.release(forget=True)
            return
        if save.replace_file:
            self._written = bytearray(save.data + self._name_entry())
        else:
            self._written += save.data
        self._file.write(lambda: bytes(self._written), None if save.replace_file else save.data)

    @property
    def failing(self) -> bool:
        return self._file.failing

    def rename(self, name: str) -> None:
        self.name = sendable(name)
        self._append_name()

    def set_watching(self, watching: bool) -> None:
        if watching != self._watching:
            self._watching = watching
            self._append_name()

    @property
    def latest(self) -> bytes | None:
        """What the file holds now, or would if the disk worked."""
        return bytes(self._written) or self.seat_state

    def copy_to(self, table: str) -> bool:
        """Starting or stopping to host changes what a seat is filed under. True once copied."""
        if data := self.latest:
            copy = SeatFile.new(table, self.name)
            copy._watching = self._watching
            copy.remember(Save(data, replace_file=True))
            copy.release()
            return not copy.failing
        return False

    def release(self, *, forget: bool = False) -> None:
        self._file.held.release(delete=forget)

    def _append_name(self) -> None:
        if self._written:
            self.remember(Save(self._name_entry()))

    def _name_entry(self) -> bytes:
        return entry({"t": "name", "name": self.name, "watching": self._watching})


def hosting_key(table: str) -> str:
    """What the hosting player's own seat is filed under, so that no guest here takes it."""
    return f"hosting-{table}"


def refile_seat(old: str, new: str, name: str | None = None) -> None:
    """Files this machine's unused seat at a table under another key, if it has one."""
    if seat := SeatFile.unused(old, name):
        seat.release(forget=seat.copy_to(new))


def is_free_seat(table: str) -> bool:
    """Its lost host's seat counts too, for the table may have carried on elsewhere."""
    return any(not in_use(path) for key in (table, hosting_key(table)) for path in _seats(key))


def _seats(table: str) -> list[Path]:
    return [path for path, _ in newest_first((home() / "seats").glob(f"{table}.*.seat"))]


def _only_watches(path: Path) -> bool:
    found = _read(path)
    return found is not None and found.watching


def _read(path: Path) -> _Stored | None:
    try:
        data = read_file(path)
        *_, last = {}, *read_journal(data).tagged("name")
    except Refused:
        return None
    name = last.get("name")
    return _Stored(name, data, last.get("watching") is True) if isinstance(name, str) else None
