from dataclasses import replace

import pytest

from lantable_rules import Rng, seed_from
from lantable_rules.games.cheers.actions import Discard, Play
from lantable_rules.review.reviewer import review
from tests.rules.games.cheers import probe
from tests.rules.games.cheers.positions import card, do, position

WIN = Play(card("Y/p"), 2)


def win_in_hand(**table):
    return position({2: "G R B Y"}, {0: "Y/p P/r"}, **table)


def test_a_missed_win_is_a_turning_point_with_the_winning_move():
    found = review(do(win_in_hand(), Discard()))
    (point,) = found.turning_points
    assert (point.step, point.seat, point.move.action, point.better.action) == (
        0,
        0,
        Discard(),
        WIN,
    )
    assert point.reason.key == "cheers.why.win"
    assert found.chances[0][0] > 0.95 > found.chances[1][0]
    assert [party.seats for party in found.parties] == [(0, 2), (1, 3)]


def test_a_move_made_by_the_clock_is_not_judged():
    assert review(do(win_in_hand(), Discard()), stood_in=[(0,)]).turning_points == ()


def test_a_move_that_was_taken_back_is_not_judged():
    found = review(do(do(win_in_hand(), Discard()).take_back(0, 0), WIN))
    assert found.turning_points == ()
    assert (found.best_move.step, found.deciding.step, len(found.chances)) == (2, 2, 4)
    assert found.chances[2] == found.chances[0]


def test_bad_luck_is_not_a_mistake():
    """The rival held the card that wins, and nothing showed what the row was for."""
    match = position({0: "G R B", 3: "R R B B"}, {0: "Y/p", 1: "G/y"})
    lost = do(match, Play(card("Y/p"), 0), Play(card("G/y"), 3))
    assert lost.outcome.winners == (1, 3)
    found = review(lost)
    assert found.chances[1][0] < 0.05
    assert found.turning_points == ()


@pytest.mark.parametrize("variant", ["classic", "master", "masquerade"])
def test_a_verdict_stays_when_what_the_player_could_not_see_is_dealt_again(variant):
    match = position({0: "G R B Y", 1: "R R B"}, {0: "P/p G/r Y/p"}, variant=variant)
    twin = replace(match, state=probe.redeal(match.state, 0, Rng(seed_from(variant))))
    one, other = (review(do(each, Play(card("P/p"), 0))) for each in (match, twin))
    assert one.turning_points == other.turning_points != ()
    assert one.chances != other.chances
