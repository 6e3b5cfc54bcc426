"""The review of any game, tried on the tiny one, which brings no analysis of its own."""

from lantable_rules.bots import play_out
from lantable_rules.match import Match
from lantable_rules.review.reviewer import review, reviewing
from lantable_rules.rng import seed_from
from tests.rules.tiny import GAME


def played(seed):
    match = Match.start(GAME, GAME.options(GAME.usual_players), seed_from(seed))
    return play_out(match, [GAME.bots["random"]] * match.seats, 200)


def test_the_curve_has_a_row_for_each_step_and_ends_in_the_result():
    match = played(1)
    chances = review(match).chances
    assert len(chances) == match.step + 1
    assert all(len(row) == match.seats and min(row) >= 0 and max(row) <= 1 for row in chances)
    assert chances[-1] == tuple(seat in match.outcome.winners for seat in range(match.seats))


def test_progress_rises_to_the_same_review_every_time():
    match = played(2)
    shares, reviews = zip(*reviewing(match), strict=True)
    assert list(shares) == sorted(shares)
    assert shares.index(1) == len(shares) - 1
    assert reviews[-1] == review(match)
