"""Where this machine keeps its saved tables and replays, and how many of them."""

import hashlib
import os
import secrets
import stat
import time
from dataclasses import dataclass
from pathlib import Path

from platformdirs import PlatformDirs

from lantable_net.disk import (
    disk_trouble,
    in_use,
    newest_first,
    remove,
    remove_unless_held,
    write_private,
)
from lantable_net.recordfile import SaveInfo, describe_save
from lantable_rules.reason import Reason, Refused, because

__all__ = [
    "SavedTable",
    "config_folder",
    "disk_trouble",
    "home",
    "keep_replay",
    "log_folder",
    "read_file",
    "replay_files",
    "saved_tables",
    "write_private",
]

SUFFIX = ".lantable"
LARGEST_FILE = 32 * 2**20
MOST_SAVES = 20
MOST_REPLAYS = 500
IDLE_SAVE_SECONDS = 3600
"""How long a table that crashed between games can be resumed, for the guests still waiting."""

_FOLDERS = PlatformDirs("Lantable", appauthor=False)


@dataclass(frozen=True, slots=True)
class SavedTable:
    path: Path
    modified: float
    """Seconds since the epoch."""
    info: SaveInfo | None
    damage: Reason | None


def _override() -> Path | None:
    folder = os.environ.get("LANTABLE_HOME")
    return Path(folder).expanduser().absolute() if folder else None


def home() -> Path:
    return _override() or _FOLDERS.user_data_path


def config_folder() -> Path:
    return _override() or _FOLDERS.user_config_path


def log_folder() -> Path:
    return home() / "logs" if _override() else _FOLDERS.user_log_path


def saves_folder() -> Path:
    return home() / "saves"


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


def new_save_path() -> Path:
    return saves_folder() / _file_name("table", secrets.token_hex(4))


def saved_tables() -> list[SavedTable]:
    """The tables that can be resumed and the damaged ones, newest first."""
    return [table for table in _unused_saves() if not _is_stale(table)]


def tidy_saves() -> None:
    """Deletes saves that nobody will resume. A damaged one is never deleted."""
    readable = [table for table in _unused_saves() if table.damage is None]
    fresh = [table for table in readable if not _is_stale(table)]
    for table in readable:
        if table not in fresh[:MOST_SAVES]:
            remove_unless_held(table.path)
    for path, modified in newest_first(home().glob("*/.*.part")):
        if time.time() - modified > IDLE_SAVE_SECONDS:
            remove(path)


def replay_files() -> list[Path]:
    return [path for path, _ in newest_first((home() / "replays").glob(f"*{SUFFIX}"))]


def keep_replay(data: bytes, game: str) -> Path:
    """Keeps each record once, however often it arrives. Raises `OSError`."""
    digest = hashlib.sha256(data).hexdigest()[:12]
    kept = replay_files()
    for path in kept:
        if path.stem.endswith(digest):
            return path
    path = home() / "replays" / _file_name(game, digest)
    write_private(path, data)
    for old in kept[MOST_REPLAYS - 1 :]:
        remove(old)
    return path


def _file_name(word: str, mark: str) -> str:
    word = "".join(letter for letter in word if letter.isascii() and letter.isalnum())[:32]
    return f"{time.strftime('%Y-%m-%d-%H%M')}-{word}-{mark}{SUFFIX}"


def _unused_saves() -> list[SavedTable]:
    tables = []
    for path, modified in newest_first(saves_folder().glob(f"*{SUFFIX}")):
        if not in_use(path):
            try:
                tables.append(SavedTable(path, modified, describe_save(read_file(path)), None))
            except Refused as refused:
                tables.append(SavedTable(path, modified, None, refused.reason))
    return tables


def _is_stale(table: SavedTable) -> bool:
    between_games = table.info is not None and table.info.phase in ("lobby", "over")
    return between_games and time.time() - table.modified > IDLE_SAVE_SECONDS
