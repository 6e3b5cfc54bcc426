"""A review with every part filled in, in a game's own words, without the seconds of work."""

from math import sin

from lantable_net.record.game_record import read_record
from lantable_rules.review.defaults import Analyst
from lantable_rules.review.results import BestMove, Moment, Move, Progress, Review, TurningPoint
from lantable_rules.review.reviewer import choices


def made_up(match):
    """Its five moments crowd the end of the game, where they are hardest to lay out."""
    analyst = Analyst(match.game, match.seats)
    *_, first, second, third, best, deciding = (
        choice for choice in choices(match) if len(match.game.legal(choice.view)) > 1
    )

    def move(choice, action):
        return Move(action, analyst.describe(choice.view, action))

    def other(choice):
        return next(it for it in reversed(match.game.legal(choice.view)) if it != choice.action)

    def found(choice):
        return choice.step, choice.seat, move(choice, choice.action)

    def point(choice):
        why = analyst.criticise(choice.view, choice.events, other(choice), choice.action)
        return TurningPoint(*found(choice), move(choice, other(choice)), why, 0.25)

    rows = [
        tuple(0.5 + sin(step / 5 + seat) / 2 for seat in analyst.seats)
        for step in range(match.step + 1)
    ]
    suspects = analyst.evidence(match.history()[0].state, ()) if analyst.evidence else {}
    praise = analyst.explain(best.view, best.events, best.action, other(best))
    return Review(
        tuple(analyst.parties(match.state)),
        tuple(rows),
        tuple({seat: row[seat] for seat in suspects} for row in rows if suspects),
        Moment(*found(deciding), 0.38, 1),
        (point(first), point(second), point(third)),
        BestMove(*found(best), praise, 0.3),
    )


def deliver(job, share=1):
    """Ends a job from the `reviews` fixture, or brings it as far as the curve."""
    review = made_up(read_record(job.record).match)
    if share < 1:
        review = review._replace(turning_points=(), best_move=None)
    job.progress = Progress(share, review)
    return review
