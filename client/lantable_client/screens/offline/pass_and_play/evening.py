"""What lasts from one game to the next on a shared laptop."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from msgspec.structs import replace

from lantable_client.screens.offline.pass_and_play.save import Save
from lantable_net.protocol.messages import Member, Score

SPEEDS = {"slow": 2.0, "usual": 1.0, "fast": 0.5}
"""How long a bot takes, as a multiple of the app's pace."""


@dataclass
class Evening:
    speed: str = "usual"
    results: dict[str, tuple[Score, ...]] = field(default_factory=dict)
    """By game, so that one which a resumed save brings back is not counted twice."""
    _save: Save | None = None
    """The latest game's. It has the scores too, so it is held until the next one is written."""
    _unsaved: bool = False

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
    def scores_would_end(self) -> bool:
        """With the app. A game that was left unfinished has them in its save."""
        return bool(self.results) and (self._save is not None or self._unsaved)

    def count(self, game: str, players: Sequence[Member], winners: Sequence[int]) -> None:
        self.results[game] = tuple(
            Score(player.name, player.avatar, 1, int(seat in winners), player.level is not None)
            for seat, player in enumerate(players)
        )

    def keep(self, save: Save | None) -> None:
        """Lets go of the save that it had."""
        if self._save:
            self._save.close()
            self._unsaved = self._save.failing
        self._save = save
