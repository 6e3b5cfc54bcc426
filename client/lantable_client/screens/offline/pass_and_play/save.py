"""Keeps a game on a shared laptop among the saves, move by move."""

import logging

from lantable_net.record.game_record import RecordFile, RecordWriter
from lantable_net.record.pass_and_play import PassAndPlay, write_pass_and_play
from lantable_net.storage.files import HeldFile
from lantable_rules.match import Match

log = logging.getLogger(__name__)


class Save:
    def __init__(self, file: HeldFile, record: RecordFile) -> None:
        self.failing = False
        self._file = file
        self._record = RecordWriter(record)
        self._table: PassAndPlay | None = None

    def follow(self, table: PassAndPlay, match: Match) -> None:
        """Writes whatever is new. Moves are not synced, since the window would wait for that."""
        record, written = self._record, len(self._record.moves)
        if table == self._table and match.step == written:
            return
        for position in match.history()[written + 1 :]:
            record.add(position, ())
        try:
            if table == self._table and self._file.appendable:
                self._file.append(b"".join(record.moves[written:]), sync=False)
            else:
                self._file.rewrite(write_pass_and_play(table, record))
        except OSError as error:
            if not self.failing:
                log.warning("The game cannot be saved: %s", error.strerror)
            self.failing = True
        else:
            self.failing = False
        self._table = table

    def close(self) -> None:
        """An unfinished game stays, to be resumed."""
        self._file.release(delete=self._record.match.outcome is not None)
