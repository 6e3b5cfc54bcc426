"""What lasts from one game to the next on a shared laptop."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from uuid import uuid4

from msgspec.structs import replace

from lantable_net.protocol.messages import Member, Score
from lantable_net.storage.files import remove_unless_held
from lantable_net.storage.library import is_own_save

SPEEDS = {"slow": 2.0, "usual": 1.0, "fast": 0.5}
"""How long a bot takes, as a multiple of the app's pace."""


@dataclass
class Evening:
    id: str = field(default_factory=lambda: uuid4().hex)
    speed: str = "usual"
    results: dict[str, tuple[Score, ...]] = field(default_factory=dict)
    """By the id of each deal, so that a game which is resumed at its result counts once."""
    written: set[str] = field(default_factory=set)
    """Those of the results that some save on the disk has."""
    _finished_save: Path | None = None

    @property
    def scores(self) -> list[Score]:
        """Best first. A score belongs to a name, wherever its owner sits and whatever they play."""
        totals: dict[str, Score] = {}
        for score in chain.from_iterable(self.results.values()):
            total = totals.get(score.name, Score(score.name, score.avatar))
            played, wins = total.played + score.played, total.wins + score.wins
            totals[score.name] = replace(total, played=played, wins=wins, bot=score.bot)
        return sorted(totals.values(), key=lambda score: (-score.wins, score.played))

    @property
    def unsaved(self) -> bool:
        return not self.written.issuperset(self.results)

    def count(self, deal: str, players: Sequence[Member], winners: Sequence[int]) -> None:
        self.results[deal] = tuple(
            Score(player.name, player.avatar, 1, int(seat in winners), player.level is not None)
            for seat, player in enumerate(players)
        )

    def drop_earlier_save(self, latest: Path, *, finished: bool) -> None:
        """A finished game's save is kept only for its scores, which the latest now has."""
        if (earlier := self._finished_save) and earlier != latest and is_own_save(earlier):
            remove_unless_held(earlier)
        self._finished_save = latest if finished else None
