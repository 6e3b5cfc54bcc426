"""`lantable review`: who had the better of a recorded game, and which moves made the difference."""

import json
from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from lantable_client.cli.terminal import columns, complain, progress_line, say, terminal_words
from lantable_client.i18n import Words
from lantable_net.record.game_record import read_record
from lantable_net.storage.files import read_file
from lantable_rules import Match, Reason
from lantable_rules.review.results import Move, Review
from lantable_rules.review.reviewer import reviewing

CURVE_ROWS = 12


def review(args: Namespace) -> int:
    record, words = read_record(read_file(args.file)), terminal_words(args.lang or "en")
    if record.damage:
        complain(words.reason(record.damage, record.names))
    found = None
    with progress_line() as show:
        for progress in reviewing(record.match, record.stood_in):
            found = progress.review
            show(words("review.print.working", percent=int(100 * progress.share)))
    assert found is not None
    report = Report(found, record.match, record.names, words)
    say(*(json.dumps(report.as_data(), indent=2).splitlines() if args.json else report.as_text()))
    return 0


class Report:
    def __init__(self, found: Review, match: Match, names: Sequence[str], words: Words) -> None:
        self.found, self.match, self.names, self.words = found, match, names, words

    def as_data(self) -> dict[str, Any]:
        """A move's `step` is the row of `chances` in which it was chosen."""
        found = self.found
        return {
            "game": self.match.game.id,
            "names": list(self.names),
            "parties": [self._plain(party) for party in found.parties],
            "chances": [[round(chance, 4) for chance in row] for row in found.chances],
            "evidence": [{seat: round(p, 4) for seat, p in row.items()} for row in found.evidence],
            "deciding": self._plain(found.deciding),
            "turning_points": [self._plain(point) for point in found.turning_points],
            "best_move": self._plain(found.best_move),
        }

    def _plain(self, value: Any) -> Any:
        if isinstance(value, Reason):
            return self._said(value)
        if isinstance(value, Move):
            action = {"type": type(value.action).__name__, **asdict(value.action)}
            return {"text": self._said(value.words), "action": action}
        if hasattr(value, "_asdict"):
            return {name: self._plain(part) for name, part in value._asdict().items()}
        return round(value, 4) if isinstance(value, float) else value

    def as_text(self) -> Iterator[str]:
        found, words = self.found, self.words
        outcome = self.match.outcome
        yield self._said(outcome.reason) if outcome else words("review.print.unfinished")
        for party in found.parties:
            if "seat" not in party.name.args:
                members = words.listed(self.names[seat] for seat in party.seats)
                yield words("review.print.party", name=self._said(party.name), members=members)
        yield from ("", words("review.print.chances"), *self._curve())
        if moment := found.deciding:
            before, after = _points(moment.before), _points(moment.after)
            yield from ("", words("review.print.deciding"), self._move(*moment[:3]))
            if moment.stood_in:
                yield "  " + words("review.print.stood_in")
            key = "analysis.backfired" if moment.backfired else "review.print.swing"
            yield "  " + words(key, before=before, after=after)
        yield from ("", words("review.print.turning_points"))
        for point in found.turning_points:
            better = self._said(point.better.words)
            yield self._move(*point[:3])
            yield "  " + words("review.print.better", move=better, points=_points(point.cost))
            yield "  " + self._why(point.seat, point.reason)
        if not found.turning_points:
            yield words("review.print.no_mistakes")
        if best := found.best_move:
            yield from ("", words("review.print.best_move"), self._move(*best[:3]))
            yield "  " + self._why(best.seat, best.reason)

    def _curve(self) -> list[str]:
        """A few evenly spaced steps, then the evidence about secret roles if there is any."""
        found, last = self.found, self.match.step
        rows = [[self.words("review.print.step"), *(self._said(p.name) for p in found.parties)]]
        steps = sorted({last * n // CURVE_ROWS for n in range(CURVE_ROWS + 1)})
        for step in steps:
            chances = (found.chances[step][party.seats[0]] for party in found.parties)
            rows.append([str(step), *(f"{chance:.0%}" for chance in chances)])
        lines = columns(rows, left=0)
        if any(found.evidence):
            lines += ["", self.words("review.print.evidence"), *self._suspects(steps)]
        return lines

    def _suspects(self, steps: Sequence[int]) -> list[str]:
        evidence = self.found.evidence
        seats = sorted({seat for row in evidence for seat in row})
        head = [self.words("review.print.step"), *(self.names[seat] for seat in seats)]
        rows = ([step, *(f"{evidence[step].get(seat, 0):.0%}" for seat in seats)] for step in steps)
        return columns([head, *rows], left=0)

    def _move(self, step: int, seat: int, move: Move) -> str:
        said = self._said(move.words)
        return self.words("review.print.move", step=step + 1, name=self.names[seat], move=said)

    def _why(self, seat: int, reason: Reason) -> str:
        return self.words("review.from_seat", name=self.names[seat], reason=self._said(reason))

    def _said(self, reason: Reason) -> str:
        return self.words.reason(reason, self.names)


def _points(chance: float) -> int:
    return round(100 * chance)
