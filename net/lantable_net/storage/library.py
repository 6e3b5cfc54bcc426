"""This machine's saved tables and replays: naming, listing and deleting old ones."""

import hashlib
import secrets
import time
from dataclasses import dataclass
from pathlib import Path

from lantable_net.host.save_format import SaveInfo, describe_save
from lantable_net.storage.files import (
    in_use,
    newest_first,
    read_file,
    remove,
    remove_unless_held,
    write_private,
)
from lantable_net.storage.paths import home, saves_folder
from lantable_rules.reason import Reason, Refused

SUFFIX = ".lantable"
MOST_SAVES = 20
MOST_REPLAYS = 500
IDLE_SAVE_SECONDS = 3600
"""How long a table that crashed between games can be resumed, for the guests still waiting."""


@dataclass(frozen=True, slots=True)
class SavedTable:
    path: Path
    modified: float
    """Seconds since the epoch."""
    info: SaveInfo | None
    damage: Reason | None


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
