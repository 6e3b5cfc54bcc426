"""Keeping and opening a game's record, and telling the player when that goes wrong."""

from pathlib import Path

from lantable_client.app import App
from lantable_client.screens.dialog import Dialog
from lantable_net.recordfile import RecordFile
from lantable_net.saves import keep_replay
from lantable_rules.reason import Reason, Refused


def keep(app: App, record: bytes, game: str) -> Path | None:
    """Where it now lies among the replays, or `None` after saying that it could not be saved."""
    try:
        return keep_replay(record, game)
    except (OSError, Refused):
        app.flash(Reason("replay.unsaved"))
        return None


def report_damage(app: App, record: RecordFile) -> None:
    if record.damage:
        app.push(Dialog(app, "replay.damaged", record.damage, names=record.names))
