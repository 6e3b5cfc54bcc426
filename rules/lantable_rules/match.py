"""A game in progress. A move returns a new match that remembers the old one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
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
    take_backs: Mapping[int, tuple[Seat, int]] = field(default_factory=dict)
    """By the index of an empty entry in `answers`: who took back, and to which step."""


class TakeBack(NamedTuple):
    seat: Seat
    to: Match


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
    took_back: TakeBack | None = None
    """Set if this step returned to an earlier state. It has no events and no answers."""

    @classmethod
    def start(cls, game: AnyGame, options: Any, seed: bytes) -> Match:
        state, events = game.start(options, seed)
        return cls(game, options, seed, state, events, {}, None, 0)

    def __repr__(self) -> str:
        # No state or seed: a match that reaches a log must not take its secrets along.
        return f"<Match of {self.game.id} at step {self.step}>"

    def play(self, answers: Mapping[Seat, Any]) -> Match:
        """The match after these answers, or `Refused`."""
        in_order = dict(sorted(answers.items()) if len(answers) > 1 else answers)
        state, events = self.game.apply(self.state, in_order)
        return Match(
            self.game, self.options, self.seed, state, events, in_order, self, self.step + 1
        )

    def take_back(self, seat: Seat, step: int) -> Match:
        """A step forward whose state is that of `step`, where this seat was to move."""
        undone = (after for after in self.line_backwards() if seat in after.answers)
        to = next((each.previous for each in undone if each.step == step + 1), None)
        if to is None or self.pending is None:
            raise Refused(because("rules.cannot_take_back"))
        step, took_back = self.step + 1, TakeBack(seat, to)
        return replace(to, events=(), answers={}, previous=self, step=step, took_back=took_back)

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

    def line_backwards(self) -> Iterator[Match]:
        """The steps that count, latest first: no take-back, and no move that one undid."""
        position: Match | None = self
        while position is not None:
            if position.took_back:
                position = position.took_back.to
            else:
                yield position
                position = position.previous

    def line(self) -> list[Match]:
        return list(self.line_backwards())[::-1]

    def log(self, seat: Seat | None) -> tuple[Any, ...]:
        """Every event that the seat has heard since the deal, but for those taken back."""
        return heard((event for match in self.line() for event in match.events), seat)

    def record(self) -> Record:
        steps, game = self.history()[1:], self.game
        answers = tuple(match.answers for match in steps)
        undos = {i: (it.seat, it.to.step) for i, each in enumerate(steps) if (it := each.took_back)}
        return Record(game.id, game.rules_version, self.options, self.seed, answers, undos)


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
    for index, answers in enumerate(record.answers):
        try:
            undo = record.take_backs.get(index)
            match = match.take_back(*undo) if undo else match.play(answers)
        except Refused as refused:
            return Replayed(match, refused.reason)
    return Replayed(match, None)
