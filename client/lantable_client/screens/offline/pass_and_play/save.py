"""Keeps a game on a shared laptop among the saves, move by move."""

from pathlib import Path

from lantable_net.record.game_record import RecordFile, RecordWriter
from lantable_net.record.pass_and_play import Sitting, write_pass_and_play
from lantable_net.storage.files import BestEffortFile, HeldFile
from lantable_rules.match import Match


class Save:
    def __init__(self, file: HeldFile, record: RecordFile) -> None:
        self._file = BestEffortFile(file, "game")
        self._record = RecordWriter(record)
        self._sitting: Sitting | None = None

    @property
    def path(self) -> Path:
        return self._file.held.path

    @property
    def failing(self) -> bool:
        return self._file.failing

    def follow(self, sitting: Sitting, match: Match, *, retry: bool) -> None:
        """Writes whatever is new. Moves are not synced, since the window would wait for that."""
        record, written = self._record, len(self._record.moves)
        if sitting == self._sitting and match.step == written and not (retry and self.failing):
            return
        for position in match.history()[written + 1 :]:
            record.add(position, ())
        added = b"".join(record.moves[written:]) if sitting == self._sitting else None
        self._file.write(lambda: write_pass_and_play(sitting, record), added)
        self._sitting = sitting

    def close(self) -> None:
        self._file.held.release()
