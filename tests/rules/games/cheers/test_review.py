from dataclasses import replace
from itertools import pairwise

import pytest

from lantable_rules import NEWEST_GAMES, Rng, seed_from
from lantable_rules.games.cheers.actions import Discard, Give, Play, Trim
from lantable_rules.review.defaults import Analyst
from lantable_rules.review.reviewer import _best_move, _deciding, choices, judge, review
from tests.rules.games.cheers import probe
from tests.rules.games.cheers.positions import card, do, position
from tests.rules.subject import play_randomly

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


def test_the_curve_does_not_count_on_a_gift_from_a_rivals_toast():
    hoped_for = position({1: "Y", 2: "G R B Y", 3: "R R B B"}, {0: "P/y", 1: "G/y"})
    assert review(hoped_for).chances[0][0] < 0.5


def test_a_toast_counts_for_the_play_and_not_for_its_gifts():
    start = position({0: "G", 2: "G R B"}, {0: "Y/g", 2: "Y/p"})
    match = do(start, Play(card("Y/g"), 0), Give(card("Y/g"), 2))
    chances = review(do(match, Give(card("G"), 1))).chances
    assert chances[1][0] == pytest.approx(chances[3][0], abs=0.05) == chances[2][0]


def test_finishing_a_won_game_is_praised_only_if_nothing_else_is():
    start = position({2: "G G R B B", 3: "R R B"}, {0: "Y/p", 1: "B/y P/r P/b", 2: "Y/p"})
    won = do(start, WIN, Play(card("B/y"), 3), WIN, Trim(card("G")))
    assert won.outcome and review(won).best_move.step < 2


def test_a_move_made_by_the_clock_is_not_judged():
    assert review(do(win_in_hand(), Discard()), stood_in=[(0,)]).turning_points == ()


def test_a_deciding_move_that_was_played_for_someone_says_so():
    won = do(win_in_hand(), WIN)
    assert review(won, stood_in=[(0,)]).deciding.stood_in and not review(won).deciding.stood_in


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


def test_climbing_out_of_a_dip_within_one_s_own_turn_decides_nothing():
    game = NEWEST_GAMES["cheers"]
    match = play_randomly(game, game.options(4), seed_from("dip"))
    history, made = match.history(), list(choices(match))
    dip = next(b.step for a, b in pairwise(made) if a.seat == b.seat and a.step > 0)
    curve = [0.5, *[0.7] * (len(history) - 1)]
    curve[dip] = 0.6
    curve[dip + 1 :] = [0.75] * len(curve[dip + 1 :])
    moment = _deciding(Analyst(game, 4), history, made, [[chance] * 4 for chance in curve])
    assert moment.step == 0


def test_the_move_that_lost_the_game_is_never_the_best():
    won = do(win_in_hand(), WIN)
    found, analyst, (choice,) = review(won), Analyst(won.game, won.seats), choices(won)
    verdicts = [(choice, judge(analyst, choice.view, choice.events, choice.action))]
    fatal = found.deciding._replace(backfired=True)
    assert _best_move(analyst, won.line(), found.chances, verdicts, found.deciding)
    assert not _best_move(analyst, won.line(), found.chances, verdicts, fatal)


def test_a_deciding_move_backfires_only_if_a_loser_made_it():
    gift = do(position({1: "R R B B"}, {0: "G/p"}), Play(card("G/p"), 1))
    assert review(gift).deciding.backfired
    assert not review(do(win_in_hand(), WIN)).deciding.backfired
