from collections import Counter
from math import log

import pytest

from lantable_rules import Match, Rng, seed_from
from lantable_rules.games.cheers import GAME
from lantable_rules.games.cheers.actions import Discard, Give, Play, Push, Trim
from lantable_rules.games.cheers.bots.belief import Belief, World
from lantable_rules.games.cheers.bots.normal import PATIENT_TURNS
from lantable_rules.games.cheers.bots.race import Race
from lantable_rules.games.cheers.bots.shapes import promise, shape_of
from lantable_rules.games.cheers.goals import GOALS, meets, odds
from lantable_rules.games.cheers.preview import can_meet
from lantable_rules.games.cheers.sample import unseen
from tests.benchmarks.strength import play, won
from tests.rules.games.cheers.positions import card, cards, configure, deal, do, goal, position
from tests.rules.subject import spread, subject

P = card("P")
LEVELS = pytest.mark.parametrize("level", ["normal", "hard"])


def choice(level, match, seed=0):
    (seat,) = match.pending.seats
    return GAME.bots[level](match.view(seat), match.log(seat), Rng(seed_from(seed)))


def belief(match, seat):
    return Belief(match.view(seat), match.log(seat))


def built(match, seat, text):
    """The seat plays these cards onto its own row, while nobody else moves."""
    for played in cards(text):
        hands = tuple((played,) if s == seat else hand for s, hand in enumerate(match.state.hands))
        state = match.state._replace(hands=hands, turn=seat)
        match = Match(GAME, match.options, match.seed, state, (), {}, match, match.step)
        match = do(match, Play(played, seat))
    return match


def midgame(seed, steps, **table):
    match = deal(seed=seed, **table)
    while match.step < steps and (after := do(match, choice("normal", match, seed))).pending:
        match = after
    return match


@LEVELS
@pytest.mark.parametrize(
    ("rows", "hand"),
    [({2: "G R B Y"}, "Y/g Y/p P/p"), ({0: "Y", 2: "G R B Y"}, "P"), ({2: "G R B Y Y P"}, "G/p")],
)
def test_a_win_is_taken(level, rows, hand):
    match = position(rows, {0: hand})
    assert do(match, choice(level, match)).outcome.winners == (0, 2)


@LEVELS
def test_a_trim_keeps_what_the_goal_needs(level):
    match = do(position({0: "B", 2: "G G R Y Y P"}), Push(card("B"), 2))
    assert choice(level, match) == Trim(P)


def test_normal_steps_toward_its_goal_or_takes_a_new_hand():
    assert choice("normal", position({2: "G R"}, {0: "B/p P/p"})) == Play(card("B/p"), 2)
    assert choice("normal", position({2: "G R"}, {0: "P/p B/g"})) == Play(card("B/g"), 0)
    assert choice("normal", position({2: "G R"}, {0: "P/p"})) == Discard()


def test_normal_blocks_a_rival_who_is_plainly_one_glass_from_winning():
    def waiting(row, hand, **rows):
        match = built(position({2: rows.get("mate", "")}, {0: hand}), 1, row)
        return do(match, Discard(), Discard())

    assert choice("normal", waiting("R/p R/p B/p B/p", "G/r G/g")) == Play(card("G/r"), 1)
    assert choice("normal", waiting("R/p R/p B/p", "G/r G/g")).row != 1
    assert choice("normal", waiting("R/p R/p B/p B/p", "Y/p P/r", mate="G R B Y")).row == 2


@pytest.mark.parametrize("seed", range(8))
def test_normal_does_not_hand_a_rival_the_last_glass(seed):
    pushing = position({0: "G R B P", 1: "P R B B"}, {0: ""})
    assert choice("normal", pushing, seed) == Push(P, 3)
    giving = position({0: "B", 1: "R R B B", 2: "R"}, {0: "P/r"})
    giving = do(giving, Play(card("P/r"), 2), Give(card("R"), 0))
    assert choice("normal", giving, seed) == Give(card("P/r"), 3)


def test_normal_beats_random():
    bots = [GAME.bots["normal"], GAME.bots["random"]] * 2
    ends = [play(GAME, GAME.options(4), seed_from("beats", n), bots) for n in range(20)]
    assert sum(won(end, 0) for end in ends) >= 19


@pytest.mark.parametrize("variant", ["classic", "master", "masquerade"])
def test_normal_bots_finish_when_each_row_holds_what_another_needs(variant):
    scarce = ((4, 0, 0, 0, 0), *((2, 0, 0, 0, 0),) * 4)
    options = configure(*"----", deck=scarce, variant=variant)
    ends = [play(GAME, options, seed_from(n), [GAME.bots["normal"]] * 4) for n in range(2)]
    assert all(end.outcome for end in ends)
    assert max(end.state.turn for end in ends) >= PATIENT_TURNS


@LEVELS
def test_a_bot_stirs_a_long_game_but_still_takes_a_win(level):
    def moves(turn, row):
        match = position({0: row}, {0: ""}, changes={"turn": turn})
        return {getattr(choice(level, match, seed), "card", None) for seed in range(16)}

    assert card("Y") not in moves(0, "Y Y P")
    assert card("Y") in moves(PATIENT_TURNS, "Y Y P")
    assert moves(PATIENT_TURNS, "G R B Y Y P") == {P}


def test_a_hint_says_when_it_only_stirs():
    view = position({0: "Y"}, {0: ""}, changes={"turn": PATIENT_TURNS}).view(0)
    keys = {GAME.hint(view, (), Rng(seed_from(seed))).reason.key for seed in range(8)}
    assert keys > {"cheers.hint.stir"}


@LEVELS
def test_an_apprentice_brings_what_the_master_has_been_collecting(level):
    match = built(position(hands={2: "Y/p P/p"}, variant="master"), 0, "Y/p R/p G/p B/p")
    assert choice(level, do(match, Discard())).card == card("Y/p")


def test_hard_blocks_a_rival_who_is_one_card_from_winning():
    match = built(position(hands={0: "G/r Y/y"}), 1, "R/p R/p B/p B/p")
    assert choice("hard", do(match, Discard(), Discard())) == Play(card("G/r"), 1)


def test_hard_toasts_on_purpose_to_hand_over_a_card_that_could_not_be_played():
    match = position({0: "G", 2: "G R B Y"}, {0: "Y/g R/p B/p"})
    match = do(match, choice("hard", match))
    assert do(match, choice("hard", match)).outcome.winners == (0, 2)


def test_with_nothing_seen_the_belief_is_the_odds_of_the_draw():
    assert belief(deal(), 0).goal_chances(1) == pytest.approx({g: odds(g) for g in GOALS})


def test_a_goal_that_a_row_has_met_without_winning_is_ruled_out():
    match = do(position({1: "G R B Y Y"}), Discard(), Push(card("G"), 0))
    chances = belief(match, 0).goal_chances(3)
    assert [g for g in GOALS if chances[g] == 0] == [goal("G R B Y Y")]


@pytest.mark.parametrize(("variant", "seat", "row"), [("classic", 0, 1), ("master", 2, 0)])
def test_the_belief_closes_in_on_the_real_goal(variant, seat, row):
    gain = 0
    for seed in range(10):
        match = midgame(seed, 14, variant=variant)
        real = match.state.goals[match.state.teams[row]]
        gain += log(belief(match, seat).goal_chances(row)[real] / odds(real)) / 10
    assert gain > log(2)


def test_masked_teammates_are_told_by_what_they_collect():
    match = position(variant="masquerade", lineup=(0, 1, 1, 0))
    match = built(built(match, 3, "Y/p Y/p G/p"), 1, "R/p R/p B/p")
    believed = belief(match, 0)
    assert believed.together(0, 3) > 0.8 > 0.05 > believed.together(0, 1)
    worlds = believed.worlds(100, Rng(seed_from(0)))
    mates = Counter(world.teams.index(0, 1) for world in worlds)
    assert mates[3] == pytest.approx(100 * believed.together(0, 3), abs=1)
    assert {world.goals[0] for world in worlds} == {goal("G R B Y Y")}


def test_the_quick_model_agrees_with_the_rules():
    compared = 0
    for match in subject("cheers").positions:
        state, view = match.state, match.view(*match.pending.seats)
        race = Race(view, World(state.teams, state.goals), unseen(view), luck=0)
        for action in spread(GAME.legal(view), 3):
            race.result(action, turns=0)
            after = do(match, action).state
            if after.phase == "turn":
                assert (race.rows, race.winner) == (list(map(shape_of, after.rows)), None)
                compared += 1
        for row, team in zip(state.rows, state.teams, strict=True):
            wanted = state.goals[team]
            assert (promise(wanted)[shape_of(row)] == 1) == can_meet(row, wanted)
    assert compared > 200


def test_a_sampled_world_has_no_row_that_should_have_won():
    view, rng = position({1: "G R B Y Y", 3: "P P B Y R"}).view(0), Rng(seed_from(0))
    goals = {GAME.sample(view, rng).goals[1] for _ in range(400)}
    assert len(goals) > 40
    assert not any(meets(row, wanted) for row in view.rows for wanted in goals)
