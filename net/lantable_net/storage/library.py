"""This machine's saved tables, replays and edited positions."""

from __future__ import annotations

import hashlib
import os
import secrets
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from lantable_net.storage.files import (
    HeldFile,
    in_use,
    newest_first,
    read_file,
    remove,
    remove_unless_held,
    write_private,
)
from lantable_net.storage.paths import home, saves_folder
from lantable_rules.reason import Reason, Refused, because

if TYPE_CHECKING:
    from lantable_net.host.save_format import SaveInfo

SUFFIX = ".lantable"
MOST_SAVES = 20
_ABANDONED_WRITE_SECONDS = 3600


@dataclass(frozen=True, slots=True)
class SavedTable:
    path: Path
    modified: float
    """Seconds since the epoch."""
    info: SaveInfo | None
    damage: Reason | None

    @property
    def between_games(self) -> bool:
        """A save of pass and play whose game has ended, or has yet to begin."""
        info = self.info
        return bool(info and info.pass_and_play and (info.phase == "over" or not info.step))


def new_save_path() -> Path:
    return saves_folder() / _file_name("table", secrets.token_hex(4))


def hold_save(path: Path, undo: ExitStack) -> HeldFile:
    """Raises `Refused` if another program has it. `undo` lets go of it again."""
    file = HeldFile(path.resolve())
    # The list of saves holds each for an instant, to see whether it is in use.
    if not file.claim(patience=0.25):
        raise Refused(because("link.save_in_use"))
    undo.callback(file.release)
    return file


def is_own_save(path: Path) -> bool:
    """It lies among this machine's saves, and not where the player has put it."""
    return path.resolve().parent == saves_folder().resolve()


def tidy_saves() -> None:
    """Keeps the latest saves, however old. A damaged one is never deleted, nor is any replay."""
    tables = saved_tables() if len(save_files()) > MOST_SAVES else []  # Reading them is slow.
    for between_games in (False, True):  # Counted apart, so that they push out no game.
        whole = [it for it in tables if it.damage is None and it.between_games == between_games]
        for table in whole[MOST_SAVES:]:
            remove_unless_held(table.path)
    for path, modified in newest_first(home().glob("*/.*.part")):
        if time.time() - modified > _ABANDONED_WRITE_SECONDS:
            remove(path)


def replay_files() -> list[Path]:
    return [path for path, _ in newest_first((home() / "replays").glob(f"*{SUFFIX}"))]


def keep_replay(data: bytes, game: str) -> Path:
    """Keeps each record once, however often it arrives. Raises `OSError`."""
    digest = hashlib.sha256(data).hexdigest()[:12]
    folder = home() / "replays"
    # One name at a time: listing them all after each game makes a host's memory grow with them.
    with suppress(OSError), os.scandir(folder) as kept:
        for each in kept:
            if each.name.endswith(f"{digest}{SUFFIX}"):
                return folder / each.name
    path = folder / _file_name(game, digest)
    write_private(path, data)
    return path


def positions_folder() -> Path:
    return home() / "positions"


def keep_position(data: bytes, game: str) -> Path:
    """An edited position, which is no replay. Raises `OSError`."""
    path = positions_folder() / _file_name(game, hashlib.sha256(data).hexdigest()[:8])
    write_private(path, data)
    return path


def _file_name(word: str, mark: str) -> str:
    word = "".join(letter for letter in word if letter.isascii() and letter.isalnum())[:32]
    return f"{time.strftime('%Y-%m-%d-%H%M')}-{word}-{mark}{SUFFIX}"


def save_files() -> list[Path]:
    """The files of `saved_tables`, without reading them."""
    return [path for path, _ in _unused_saves()]


def saved_tables() -> list[SavedTable]:
    """The tables that can be resumed and the damaged ones, newest first."""
    from lantable_net.host.save_format import describe_save  # The menu opens without the host.

    tables = []
    for path, modified in _unused_saves():
        try:
            tables.append(SavedTable(path, modified, describe_save(read_file(path)), None))
        except Refused as refused:
            tables.append(SavedTable(path, modified, None, refused.reason))
    return tables


def _unused_saves() -> list[tuple[Path, float]]:
    saves = newest_first(saves_folder().glob(f"*{SUFFIX}"))
    return [(path, modified) for path, modified in saves if not in_use(path)]


def saves_in_use() -> int:
    return sum(map(in_use, saves_folder().glob(f"*{SUFFIX}")))
