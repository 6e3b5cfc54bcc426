"""Keeps a game among the replays, and tells the player if that fails."""

from collections.abc import Sequence
from pathlib import Path

from lantable_client.app.app import App
from lantable_net.record.position_file import is_edited, write_position
from lantable_net.storage.library import keep_position, keep_replay
from lantable_rules.match import Match
from lantable_rules.reason import Reason, Refused


def save_game(app: App, match: Match, names: Sequence[str]) -> Path | None:
    """Returns where it is. An edited position, which only debug mode opens, is kept apart."""
    keep = keep_position if is_edited(match) else keep_replay
    try:
        return keep(write_position(match, names), match.game.id)
    except (OSError, Refused):
        app.flash(Reason("replay.unsaved"))
        return None
