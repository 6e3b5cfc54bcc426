"""Walks through a game twice: once for the curve, and once for the verdicts."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from lantable_rules.game import Seat, Told
from lantable_rules.match import Match
from lantable_rules.review.defaults import Analyst
from lantable_rules.review.results import BestMove, Moment, Move, Progress, Review, TurningPoint
from lantable_rules.review.verdict import Verdict, judge
from lantable_rules.rng import Rng, seed_from

MOST_TURNING_POINTS = 3
AS_GOOD_AS_WON = 0.95
CURVE_SHARE = 0.25
"""Roughly how much of the work the curve is."""


class Choice(NamedTuple):
    """A move that still stands, and what its player knew."""

    step: int
    seat: Seat
    view: Any
    events: Sequence[Any]
    action: Any


def review(match: Match, stood_in: Sequence[Collection[int]] = ()) -> Review:
    *_, (_, whole) = reviewing(match, stood_in)
    assert whole is not None
    return whole


def reviewing(match: Match, stood_in: Sequence[Collection[int]] = ()) -> Iterator[Progress]:
    """The review in small pieces of work. The same game always gives the same result.

    `stood_in` has, for each step, the seats whose move the clock or a stand-in made.
    """
    analyst, history = Analyst(match.game, match.seats), match.history()
    chances: list[tuple[float, ...]] = []
    evidence: list[Mapping[Seat, float]] = []
    for position in history:
        told = _told(position)
        chances.append(_chances(analyst, position, told))
        if analyst.evidence:
            evidence.append(analyst.evidence(position.state, told))
        yield Progress(CURVE_SHARE * len(chances) / len(history), None)

    def was_stood_in(move: Choice | Moment) -> bool:
        return move.step < len(stood_in) and move.seat in stood_in[move.step]

    made = list(choices(match))
    if deciding := _deciding(analyst, history, made, chances):
        deciding = deciding._replace(stood_in=was_stood_in(deciding))
    curve = Review(tuple(analyst.parties(match.state)), tuple(chances), tuple(evidence), deciding)
    verdicts = []
    for done, choice in enumerate(made):
        yield Progress(CURVE_SHARE + (1 - CURVE_SHARE) * done / len(made), curve)
        if was_stood_in(choice):
            continue
        if verdict := judge(analyst, choice.view, choice.events, choice.action):
            verdicts.append((choice, verdict))
    points = _turning_points(analyst, verdicts, deciding)
    best = _best_move(analyst, history, chances, verdicts, deciding)
    yield Progress(1, curve._replace(turning_points=points, best_move=best))


def choices(match: Match) -> Iterator[Choice]:
    """Without take-backs and the moves that they undid. A step's are in the order of asking."""
    for position in match.line()[1:]:
        before = position.previous
        assert before is not None and before.pending is not None
        for seat in before.pending.seats:
            action = position.answers[seat]
            yield Choice(before.step, seat, before.view(seat), before.log(seat), action)


def _told(match: Match) -> list[Told[Any]]:
    return [told for position in match.line() for told in position.events]


def _chances(analyst: Analyst, position: Match, told: Sequence[Told[Any]]) -> tuple[float, ...]:
    if outcome := position.outcome:
        return tuple(float(seat in outcome.winners) for seat in analyst.seats)
    # The same luck at every step, so that the curve moves only when the position does.
    return tuple(analyst.chances(position.state, told, Rng(seed_from("curve"))))


def _move(analyst: Analyst, choice: Choice, action: Any) -> Move:
    return Move(action, analyst.describe(choice.view, action))


def _acted(history: Sequence[Match], choice: Choice) -> bool:
    """Whether silence would have led elsewhere. An objection behind another's does nothing."""
    before, after = history[choice.step : choice.step + 2]
    silent = {**after.answers, choice.seat: before.game.fallback(choice.view)}
    return bool(before.game.apply(before.state, silent).state != after.state)


def _deciding(
    analyst: Analyst,
    history: Sequence[Match],
    made: Sequence[Choice],
    chances: Sequence[Sequence[float]],
) -> Moment | None:
    outcome = history[-1].outcome
    if not (made and outcome and (winners := outcome.winners)):
        return None
    curve = [min(row[seat] for seat in winners) for row in chances]

    def weight(choice: Choice) -> tuple[float, bool]:
        # A gain counts only as far as it lasted, and goes to whoever acted at that step.
        before = curve[choice.step]
        if history[choice.step].answers.keys() == {choice.seat}:
            # Nor is it a gain to climb out of a dip that one's own last move made.
            before = max(before, curve[choice.step - 1])
        return min(curve[choice.step + 1 :]) - before, _acted(history, choice)

    choice = max(made, key=weight)
    move = _move(analyst, choice, choice.action)
    before, after = curve[choice.step : choice.step + 2]
    backfired = choice.seat not in winners and _acted(history, choice)
    return Moment(choice.step, choice.seat, move, before, after, backfired=backfired)


def _turning_points(
    analyst: Analyst, verdicts: Sequence[tuple[Choice, Verdict]], deciding: Moment | None
) -> tuple[TurningPoint, ...]:
    # Where several made a mistake at once, the first asked stands for them all.
    by_step = {each[0].step: each for each in reversed(verdicts) if each[1].is_mistake}
    # The mistake that decided the game is the one that people ask about, whatever it cost.
    decisive = deciding and deciding.step
    mistakes = sorted(by_step.values(), key=lambda it: (it[0].step != decisive, -it[1].cost.mean))
    points = [
        TurningPoint(
            choice.step,
            choice.seat,
            _move(analyst, choice, choice.action),
            _move(analyst, choice, verdict.best),
            analyst.criticise(choice.view, choice.events, verdict.best, choice.action),
            verdict.cost.mean,
        )
        for choice, verdict in mistakes[:MOST_TURNING_POINTS]
    ]
    return tuple(sorted(points, key=lambda point: point.step))


def _best_move(
    analyst: Analyst,
    history: Sequence[Match],
    chances: Sequence[Sequence[float]],
    verdicts: Sequence[tuple[Choice, Verdict]],
    deciding: Moment | None,
) -> BestMove | None:
    def merit(judged: tuple[Choice, Verdict]) -> tuple[bool, float]:
        # Anyone can finish a won game, so that is praised only if nothing else is.
        choice, verdict = judged
        ends = history[choice.step + 1].outcome is not None
        finishes = ends or chances[choice.step][choice.seat] >= AS_GOOD_AS_WON
        return not finishes, verdict.gain.mean

    # However sound it was, nobody wants praise for the move that lost them the game.
    fatal = (deciding.step, deciding.seat) if deciding and deciding.backfired else None
    sound = (it for it in verdicts if it[1].is_good and (it[0].step, it[0].seat) != fatal)
    good = [each for each in sound if _acted(history, each[0])]
    if not good:
        return None
    choice, verdict = max(good, key=merit)
    reason = analyst.explain(choice.view, choice.events, choice.action, verdict.plausible)
    move = _move(analyst, choice, choice.action)
    return BestMove(choice.step, choice.seat, move, reason, verdict.gain.mean)
