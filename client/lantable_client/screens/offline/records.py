"""Keeping and opening a game's record, and telling the player when that goes wrong."""

import time
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from lantable_client.app.app import App
from lantable_net.storage.files import write_private
from lantable_net.storage.library import SUFFIX, keep_replay
from lantable_net.storage.paths import home
from lantable_rules.match import Match
from lantable_rules.reason import Reason, Refused


def save_record(app: App, record: bytes, game: str) -> Path | None:
    """Where it now lies among the replays, or `None` after saying that it could not be saved."""
    try:
        return keep_replay(record, game)
    except (OSError, Refused):
        app.flash(Reason("replay.unsaved"))
        return None


def positions_folder() -> Path:
    return home() / "positions"


def save_position(app: App, match: Match, names: Sequence[str]) -> Path | None:
    """Like `save_record`, but an edited position, which only debug mode opens, is kept apart."""
    from lantable_net.record.position_file import is_edited, write_position  # Not for the menu.

    data, game = write_position(match, names), match.game.id
    if not is_edited(match):
        return save_record(app, data, game)
    name = f"{time.strftime('%Y-%m-%d-%H%M')}-{game}-{sha256(data).hexdigest()[:8]}{SUFFIX}"
    try:
        write_private(positions_folder() / name, data)
    except OSError:
        app.flash(Reason("replay.unsaved"))
        return None
    return positions_folder() / name
