"""Keeping and opening a game's record, and telling the player when that goes wrong."""

from pathlib import Path

from lantable_client.app.app import App
from lantable_client.screens.dialogs.dialog import Dialog
from lantable_net.record.game_record import RecordFile
from lantable_net.storage.library import keep_replay
from lantable_rules.reason import Reason, Refused


def save_record(app: App, record: bytes, game: str) -> Path | None:
    """Where it now lies among the replays, or `None` after saying that it could not be saved."""
    try:
        return keep_replay(record, game)
    except (OSError, Refused):
        app.flash(Reason("replay.unsaved"))
        return None


def report_damage(app: App, record: RecordFile) -> None:
    if record.damage:
        app.push(Dialog(app, "replay.damaged", record.damage, names=record.names))
