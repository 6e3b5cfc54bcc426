"""A game in progress. A move returns a new match that remembers the old one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from lantable_rules.game import AnyGame, Decision, Outcome, Seat, Told, heard
from lantable_rules.reason import Reason, Refused, because


@dataclass(frozen=True, slots=True)
class Record:
    game: str
    rules_version: int
    options: Any
    seed: bytes
    answers: tuple[Mapping[Seat, Any], ...]
    """For each step, the action of each seat that was asked."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Match:
    game: AnyGame
    options: Any
    seed: bytes
    state: Any
    events: tuple[Told[Any], ...]
    """What the latest step told."""
    answers: Mapping[Seat, Any]
    """What led here from `previous`."""
    previous: Match | None
    step: int

    @classmethod
    def start(cls, game: AnyGame, options: Any, seed: bytes) -> Match:
        state, events = game.start(options, seed)
        return cls(game, options, seed, state, events, {}, None, 0)

    def __repr__(self) -> str:
        # No state or seed: a match that reaches a log must not take its secrets along.
        return f"<Match of {self.game.id} at step {self.step}>"

    def play(self, answers: Mapping[Seat, Any]) -> Match:
        """The match after these answers, or `Refused`."""
        in_order = dict(sorted(answers.items()))
        state, events = self.game.apply(self.state, in_order)
        return Match(
            self.game, self.options, self.seed, state, events, in_order, self, self.step + 1
        )

    @property
    def seats(self) -> int:
        return self.game.seats(self.options)

    @property
    def pending(self) -> Decision | None:
        return self.game.pending(self.state)

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.state)

    def view(self, seat: Seat | None) -> Any:
        return self.game.view(self.state, seat)

    def legal(self, seat: Seat) -> Sequence[Any]:
        return self.game.legal(self.view(seat))

    def history(self) -> list[Match]:
        """Every position from the deal to this one; the index is the step."""
        positions = [self]
        while (previous := positions[-1].previous) is not None:
            positions.append(previous)
        return positions[::-1]

    def log(self, seat: Seat | None) -> tuple[Any, ...]:
        """Every event that the seat has heard since the deal."""
        return heard((event for match in self.history() for event in match.events), seat)

    def record(self) -> Record:
        answers = tuple(match.answers for match in self.history()[1:])
        return Record(self.game.id, self.game.rules_version, self.options, self.seed, answers)


class Replayed(NamedTuple):
    match: Match
    """The last position that the record validly reaches."""
    error: Reason | None
    """Why the step after it was refused, if the record goes further."""


def replay(game: AnyGame, record: Record) -> Replayed:
    """Plays as much of a record as is valid, by the version of the rules that it names.

    Raises `Refused` if it cannot even be dealt.
    """
    if record.game != game.id:
        raise Refused(because("rules.other_version", version=record.rules_version))
    match = Match.start(game.at_version(record.rules_version), record.options, record.seed)
    for answers in record.answers:
        try:
            match = match.play(answers)
        except Refused as refused:
            return Replayed(match, refused.reason)
    return Replayed(match, None)
