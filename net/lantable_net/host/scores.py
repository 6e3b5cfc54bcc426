"""The evening's scores. A score belongs to its person, who may leave and come back."""

from collections.abc import Iterable

from lantable_net.host.person import Person
from lantable_net.protocol.messages import Score
from lantable_net.protocol.text import folded


def reclaim(person: Person, departed: Iterable[Person], *, seated: bool) -> None:
    """Gives a member what was scored with their token, which a phone keeps, or their name.

    The face comes back with it, unless the table already knows them by another.
    """
    for other in departed:
        same_kind = (other.level is None) == (person.level is None)
        same_token = bool(person.token) and person.token in (other.token, other.left_with)
        if same_token or (same_kind and folded(other.name) == folded(person.name)):
            person.wins, other.wins = person.wins + other.wins, 0
            person.played, other.played = person.played + other.played, 0
            if not seated:
                person.avatar = other.avatar


def scoreboard(people: Iterable[Person]) -> tuple[Score, ...]:
    # A save from Lantable 1.0 has wins but no count of games.
    scores = (
        Score(p.name, p.avatar, max(p.played, p.wins), p.wins, bot=p.level is not None)
        for p in people
        if p.has_score
    )
    return tuple(sorted(scores, key=lambda score: (-score.wins, score.played)))
