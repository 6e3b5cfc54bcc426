"""Keeps a game on a shared laptop among the saves, move by move."""

import logging
from pathlib import Path

from lantable_net.record.game_record import RecordFile, RecordWriter
from lantable_net.record.pass_and_play import Sitting, write_pass_and_play
from lantable_net.storage.files import HeldFile
from lantable_rules.match import Match

log = logging.getLogger(__name__)


class Save:
    def __init__(self, file: HeldFile, record: RecordFile) -> None:
        self.failing = False
        self._file = file
        self._record = RecordWriter(record)
        self._sitting: Sitting | None = None

    @property
    def path(self) -> Path:
        return self._file.path

    def follow(self, sitting: Sitting, match: Match, *, retry: bool) -> None:
        """Writes whatever is new. Moves are not synced, since the window would wait for that."""
        record, written = self._record, len(self._record.moves)
        if sitting == self._sitting and match.step == written and not (retry and self.failing):
            return
        for position in match.history()[written + 1 :]:
            record.add(position, ())
        try:
            if sitting == self._sitting and self._file.appendable:
                self._file.append(b"".join(record.moves[written:]), sync=False)
            else:
                self._file.rewrite(write_pass_and_play(sitting, record))
        except OSError as error:
            if not self.failing:
                log.warning("The game cannot be saved: %s", error.strerror)
            self.failing = True
        else:
            self.failing = False
        self._sitting = sitting

    def close(self) -> None:
        self._file.release()
