"""What lasts from one game to the next on a shared laptop."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from lantable_net.protocol.messages import Member, Score

SPEEDS = {"slow": 2.0, "usual": 1.0, "fast": 0.5}
"""How long a bot takes, as a multiple of the app's pace."""


@dataclass
class Evening:
    speed: str = "usual"
    _scores: dict[str, Score] = field(default_factory=dict)

    @property
    def scores(self) -> list[Score]:
        """Best first."""
        return sorted(self._scores.values(), key=lambda score: (-score.wins, score.played))

    def count(self, players: Sequence[Member], winners: Sequence[int]) -> None:
        """A score belongs to a name, wherever its owner sits and whatever they play."""
        for seat, player in enumerate(players):
            score = self._scores.get(player.name, Score(player.name, player.avatar))
            wins, bot = score.wins + (seat in winners), player.level is not None
            self._scores[player.name] = replace(score, played=score.played + 1, wins=wins, bot=bot)
