import pytest

from lantable_rules.games.cheers import GAME
from lantable_rules.games.cheers.actions import Give, Play, Push, Trim
from lantable_rules.games.cheers.events import Drew, Won
from lantable_rules.games.cheers.goals import gap, meets
from lantable_rules.games.cheers.preview import would_win
from tests.rules.games.cheers.positions import asked, card, cards, deal, do, goal, position
from tests.rules.subject import subject

G, Y, P = cards("G Y P")
YP, GP = cards("Y/p G/p")


@pytest.mark.parametrize(
    ("wanted", "row", "missing", "unwanted"),
    [
        ("G R B Y Y", "G R B Y Y", "", ""),
        ("G R B Y Y", "G R B B Y Y", "", ""),
        ("G R B Y Y", "G R B Y Y P", "", "P"),
        ("G R B Y Y", "G G R B Y", "Y", ""),
        ("R R B B G", "R R B B G Y", "", "Y"),
        ("R R B B G", "", "R R B B G", ""),
    ],
)
def test_c13_a_row_must_cover_the_goal_and_hold_no_other_kind(wanted, row, missing, unwanted):
    assert gap(cards(row), goal(wanted)) == (goal(missing), cards(unwanted))
    assert meets(cards(row), goal(wanted)) == (not missing and not unwanted)


def test_c13_a_row_wins_on_an_opponents_turn_and_nobody_draws():
    match = do(position({1: "R R B B"}, {0: "G/p"}), Play(GP, 1))
    assert match.outcome.winners == (1, 3)
    assert match.outcome.reason.args == {"seat": 1, "term_team": "cheers.team.b"}
    assert match.log(None)[1:] == (Won(1, 1, goal("R R B B G")),)


def test_c13_meeting_another_teams_goal_does_nothing():
    assert do(position({0: "R R B B"}, {0: "G/p"}), Play(GP, 0)).outcome is None


@pytest.mark.parametrize(
    "actions", [[Push(P, 1)], [Play(GP, 0)], [Play(card("P/p"), 0)]], ids=["push", "toast", "same"]
)
def test_c13_a_row_wins_once_the_stray_card_leaves(actions):
    match = position({0: "G R B Y Y P"}, {0: "G/p P/p"})
    assert would_win(match.view(0), actions[0])
    assert do(match, *actions).outcome.winners == (0, 2)


def test_c14_a_row_is_judged_only_after_its_trim():
    match = position({0: "G", 2: "G R B Y Y P"})
    assert would_win(match.view(0), Push(G, 2))
    match = do(match, Push(G, 2))
    assert do(match, Trim(P)).outcome.winners == (0, 2)
    assert do(match, Trim(G)).outcome is None
    covering = do(position({0: "Y", 2: "G G R B B Y"}), Push(Y, 2))
    assert asked(covering) == ("trim", 2)
    assert do(covering, Trim(Y)).outcome is None


def test_c14_a_completing_card_that_toasts_does_not_win():
    match = position({0: "G R B Y"}, {0: "Y/g Y/p"})
    assert [would_win(match.view(0), Play(c, 0)) for c in cards("Y/g Y/p")] == [False, True]
    assert asked(do(match, Play(card("Y/g"), 0))) == ("give", 0)


def test_c14_a_push_checks_the_giver_first():
    rows = {0: "G R B Y Y P", 1: "R R B B"}
    match = do(position(rows, goals={1: "R R B B P"}), Push(P, 1))
    assert match.outcome.winners == (0, 2)
    assert match.state.rows[1] == cards("R R B B P")


@pytest.mark.parametrize(
    ("gift", "winners"), [(Give(card("Y/g"), 2), (0, 2)), (Give(G, 1), (1, 3))]
)
def test_c14_the_first_gift_to_complete_a_row_ends_the_game(gift, winners):
    match = position({0: "G", 1: "R R B B", 2: "G R B Y"}, {0: "Y/g"})
    assert do(match, Play(card("Y/g"), 0), gift).outcome.winners == winners


def test_c5_the_virtual_row_wins_for_its_team():
    match = do(position({3: "R R B B"}, {0: "G/p"}, players=3), Play(GP, 3))
    assert (match.outcome.winners, match.outcome.reason.key) == ((1,), "cheers.won_virtual")


def test_c15_an_apprentices_row_wins_without_their_knowing():
    match = position({2: "G R B Y"}, {2: "Y/p"}, variant="master", changes={"turn": 2})
    assert not would_win(match.view(2), Play(YP, 2))
    assert do(match, Play(YP, 2)).outcome.winners == (0, 2)


def test_c16_a_secret_team_wins_together():
    match = position({3: "G R B Y"}, {0: "Y/p"}, variant="masquerade", lineup=(0, 1, 1, 0))
    assert not would_win(match.view(0), Play(YP, 3))
    assert do(match, Play(YP, 3)).outcome.winners == (0, 3)


def test_a_move_called_winning_does_win():
    wins = 0
    for match in subject("cheers").everywhere[::3]:
        view = match.view(match.pending.seats[0]) if match.pending else None
        if view is None or max(map(len, view.rows)) < 4:
            continue
        for action in GAME.legal(view):
            if would_win(view, action):
                ends = [do(match, action)]
                if ends[0].pending:
                    ends = [do(ends[0], then) for then in ends[0].legal(*ends[0].pending.seats)]
                assert any(end.outcome and view.seat in end.outcome.winners for end in ends)
                wins += 1
    assert wins > 20


@pytest.mark.parametrize(
    ("variant", "goals_known", "teams_known"),
    [("classic", [1, 1, 1, 1, 0], 4), ("master", [1, 1, 0, 0, 0], 4), ("masquerade", [1] * 4, 1)],
)
def test_c2_c15_c16_who_knows_what(variant, goals_known, teams_known):
    match = deal(variant=variant)
    for seat, count in zip((0, 1, 2, 3, None), goals_known, strict=False):
        view = match.view(seat)
        assert sum(known is not None for known in view.goals) == count
        assert sum(team is not None for team in view.teams) == teams_known
        assert view.goal == (match.state.goals[match.state.teams[seat]] if count else None)


def test_the_deal_tells_each_seat_only_its_own_hand():
    match = deal()
    for seat in (0, 1, 2, 3, None):
        *draws, began = match.log(seat)
        hands = enumerate(match.state.hands)
        assert draws == [Drew(s, 3, hand if s == seat else ()) for s, hand in hands]
        assert (began.seat,) == match.pending.seats


def test_the_end_shows_goals_and_teams_and_the_open_view_shows_everything():
    match = position({0: "G R B Y Y P"}, variant="masquerade")
    state, end, opened = match.state, do(match, Push(P, 1)).view(None), GAME.open_view(match.state)
    assert (end.goals, end.teams, end.secrets) == (state.goals, state.teams, None)
    assert (opened.goals, opened.teams) == (state.goals, state.teams)
    assert opened.secrets == (state.hands, state.deck, state.face_down)


def test_the_summary_says_what_each_seat_was_dealt():
    match = do(position({0: "G R B Y Y P"}, players=3, variant="master"), Push(P, 1))
    rounds, traits = GAME.summary(match.state)
    assert rounds == 1
    assert [list(dealt.values()) for dealt in traits] == [
        ["a", "full", "first", "2-1-1-1", "master"],
        ["b", "short", "later", "2-2-1", "master"],
        ["a", "full", "first", "2-1-1-1", "apprentice"],
    ]


def masked(row, lineup, version=2, added="B/b", **table):
    """Seat 0, whose goal is G R B Y Y, adds a glass to its row."""
    table |= {"variant": "masquerade", "players": len(lineup), "changes": {"version": version}}
    return do(position({0: row}, {0: added}, lineup=lineup, **table), Play(card(added), 0))


@pytest.mark.parametrize(
    ("lineup", "teams", "enough", "key"),
    [
        ((0, 1, 1), "two", "G R", "cheers.won_alone"),
        ((0, 1, 1, 2, 2), "three", "Y Y", "cheers.won_alone"),
        ((0, 0, 1, 1, 1), "two", "G R Y", "cheers.won_short"),
        ((0, 0, 1), "two", "G R Y Y", "cheers.won"),
        ((0, 0, 1, 1), "two", "G R Y Y", "cheers.won"),
        ((0, 0, 0, 1, 1), "two", "G R Y Y", "cheers.won"),
        ((0, 0, 1, 1, 2), "three", "G R Y Y", "cheers.won"),
    ],
)
def test_c17_a_short_masked_team_needs_fewer_glasses(lineup, teams, enough, key):
    assert masked(enough, lineup, teams=teams).outcome.reason.key == key
    for row in (enough[2:], f"{enough} P", f"{enough[2:]} B"):
        assert masked(row, lineup, teams=teams).outcome is None


@pytest.mark.parametrize(
    ("lineup", "teams", "row", "key"),
    [
        ((0, 1, 1), "two", "Y", "cheers.won_pair"),
        ((0, 1, 1), "two", "Y G", "cheers.won_alone"),
        ((0, 1, 1), "two", "Y P", None),
        ((0, 0, 1), "two", "Y", None),
        ((0, 1, 1, 2, 2), "three", "Y", None),
    ],
)
def test_c17_a_pair_from_the_goal_is_enough_for_one_against_two(lineup, teams, row, key):
    outcome = masked(row, lineup, added="Y/b", teams=teams).outcome
    assert (outcome and outcome.reason.key) == key


def test_c17_is_not_in_the_first_rules_nor_for_open_teams():
    assert masked("G R Y", (0, 1, 1), version=1).outcome is None
    assert do(position({1: "R R B"}, {0: "G/p"}, players=3), Play(card("G/p"), 1)).outcome is None
