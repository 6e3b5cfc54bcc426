import pytest

from lantable_rules import Refused
from lantable_rules.games.cheers import GAME
from lantable_rules.games.cheers.actions import Clink, Discard, Give, Play, Push, Trim
from lantable_rules.games.cheers.cards import FACES
from lantable_rules.games.cheers.events import (
    Discarded,
    Drew,
    Gave,
    Played,
    Pushed,
    Reshuffled,
    Toasted,
    Trimmed,
)
from lantable_rules.games.cheers.toast import toast_partners
from tests.rules.games.cheers.positions import asked, card, cards, do, position, refusal

GR, RB, RY = cards("G/r R/b R/y")
FULL = "B B Y Y P P"


def toast(row=1, rows=(), **table):
    """Seat 0 has just played G/r onto R/b."""
    return do(position({row: "R/b", **dict(rows)}, {0: "G/r"}, **table), Play(GR, row))


def targets(match):
    return sorted({action.row for action in match.legal(match.pending.seats[0])})


def test_a_turn_offers_each_distinct_play_and_push_and_the_discard():
    match = position({0: "R/b R/b", 2: "Y"}, {0: "G/r G/r"})
    plays, pushes = [Play(GR, row) for row in range(4)], [Push(RB, row) for row in (1, 2, 3)]
    assert match.legal(0) == [*plays, *pushes, Discard()]


@pytest.mark.parametrize("row", range(4))
def test_c6_play_onto_any_row_then_refill(row):
    match = do(position(hands={0: "G/r B Y"}, changes={"deck": cards("P R")}), Play(GR, row))
    assert match.state.rows[row] == (GR,)
    assert match.view(0).hand == cards("B Y P")
    assert match.log(0) == (Played(0, GR, row, False), Drew(0, 1, cards("P")))
    assert match.log(1) == (Played(0, GR, row, False), Drew(0, 1))
    assert asked(match) == ("turn", 1)


def test_c7_a_push_never_toasts():
    match = do(position({0: "G/r", 1: "R/b"}), Push(GR, 1))
    assert match.state.rows[:2] == ((), (RB, GR))
    assert match.log(None) == (Pushed(0, GR, 1),)
    assert asked(match) == ("turn", 1)


def test_c8_others_learn_only_the_count_of_a_discard():
    match = do(position(hands={0: "G R B"}, changes={"deck": cards("Y Y P P")}), Discard())
    assert match.log(0) == (Discarded(0, 3, cards("G R B")), Drew(0, 3, cards("Y Y P")))
    assert match.log(2) == (Discarded(0, 3), Drew(0, 3))
    assert match.view(0).own_discards == cards("G R B")
    mate = match.view(2)
    assert (mate.discard_count, mate.face_up, mate.own_discards) == (3, (), ())


def test_c4_a_short_handed_player_refills_to_four():
    assert do(position(players=3), Discard(), Discard()).view(1).hand_counts == (3, 4, 3)


def test_c9_all_discards_become_the_new_deck():
    piles = {"deck": cards("P"), "face_up": cards("Y Y")}
    match = do(position(hands={0: "G R B"}, changes=piles), Discard())
    assert match.log(1) == (Discarded(0, 3), Drew(0, 1), Reshuffled(5), Drew(0, 2))
    assert sorted(match.state.hands[0][1:] + match.state.deck) == sorted(cards("G R B Y Y"))
    assert match.view(0).discard_count == 0


def test_c9_another_players_face_down_discards_are_shuffled_in_too():
    piles = {"deck": (), "face_down": ((), cards("Y"), (), ())}
    assert do(position(hands={0: "G/r"}, changes=piles), Play(GR, 0)).view(0).hand == cards("Y")


def test_c9_every_shuffle_is_a_new_one():
    match = do(position(changes={"deck": (), "face_up": FACES[:20]}), Discard())
    again = do(position(changes={"deck": (), "face_up": FACES[:20]}), Discard())
    later = {"deck": (), "face_up": FACES[:20], "counter": match.state.counter}
    assert match.state.deck == again.state.deck != do(position(changes=later), Discard()).state.deck


def test_c9_a_hand_stays_short_until_its_owners_next_turn():
    match = position({1: "G", 2: FULL, 3: "R"}, {0: "G/r"}, changes={"deck": ()})
    match = do(match, Play(GR, 0), Push(card("G"), 2), Trim(card("B")))
    match = do(match, Push(card("P"), 3), Push(card("P"), 1))
    assert match.view(0).hand == ()
    assert do(match, Discard()).view(0).hand == cards("B")


def test_c9_an_empty_hand_and_row_still_leave_a_move():
    match = position(hands={0: ""}, changes={"deck": ()})
    assert match.legal(0) == [Discard()]
    assert asked(do(match, Discard())) == ("turn", 1)


@pytest.mark.parametrize(
    ("row", "played", "partners", "then"),
    [
        ("R/b", "G/r", "R/b", "give"),
        ("R/g", "G/b", "", "turn"),
        ("", "G/g", "", "turn"),
        ("G/b", "G/g", "G/b", "give"),
        ("R/b R/y", "G/r", "R/b R/y", "clink"),
        ("R/b R/b", "G/r", "R/b", "give"),
    ],
)
def test_c10_the_played_small_glass_must_match_a_big_one(row, played, partners, then):
    assert toast_partners(cards(row), card(played)) == cards(partners)
    assert asked(do(position({1: row}, {0: played}), Play(card(played), 1))) == (then, 1)


def test_c11_the_owner_picks_the_match_and_gives_both_away_before_the_refill():
    match = toast(rows={1: "R/b Y R/y"})
    assert match.legal(1) == [Clink(RB), Clink(RY)]
    match = do(match, Clink(RY))
    assert (match.state.rows[1], match.view(None).toast.cards) == (cards("R/b Y"), (GR, RY))
    match = do(match, Give(RY, 3), Give(GR, 0))
    assert match.state.rows == ((GR,), cards("R/b Y"), (), (RY,))
    assert match.log(None) == (
        Played(0, GR, 1, True),
        Toasted(1, 1, GR, RY),
        Gave(1, 1, RY, 3),
        Gave(1, 1, GR, 0),
        Drew(0, 3),
    )
    assert asked(match) == ("turn", 1)


def test_c11_two_different_players_and_at_least_one_opponent():
    match = toast(players=6)
    assert targets(match) == [0, 2, 3, 4, 5]
    assert targets(do(match, Give(GR, 3))) == [0, 2, 4]
    assert targets(do(match, Give(GR, 2))) == [0, 3, 4, 5]


def test_c11_a_given_card_causes_no_toast():
    match = do(toast(rows={2: "R/y"}), Give(GR, 2), Give(RB, 0))
    assert (match.state.rows[2], asked(match)) == ((RY, GR), ("turn", 1))


def test_c16_a_toast_goes_to_any_two_others():
    match = toast(players=5, variant="masquerade", lineup=(1, 0, 0, 0, 1))
    assert targets(do(match, Give(GR, 2))) == [0, 3, 4]


def test_c12_the_owner_trims_any_card_in_public():
    match = do(position({2: FULL}, {0: "G/r"}), Play(GR, 2))
    assert asked(match) == ("trim", 2)
    assert match.legal(2) == [Trim(card) for card in cards("B Y P G/r")]
    assert GAME.fallback(match.view(2)) == Trim(GR)
    match = do(match, Trim(card("B")))
    assert match.state.rows[2] == cards("B Y Y P P G/r")
    assert match.view(None).face_up == cards("B")
    assert Trimmed(2, card("B"), 2) in match.log(None)


def test_c12_a_toast_comes_before_the_limit():
    match = do(toast(rows={1: "R/b B Y Y P P"}), Give(GR, 0), Give(RB, 2))
    assert (len(match.state.rows[1]), asked(match)) == (5, ("turn", 1))


def test_c12_a_receiver_trims_before_the_second_card_is_given():
    match = do(toast(rows={2: FULL}), Give(GR, 2))
    assert asked(match) == ("trim", 2)
    match = do(match, Trim(GR))
    assert (asked(match), targets(match)) == (("give", 1), [0, 3])


def test_c5_the_virtual_row_counts_as_a_player_for_every_target():
    assert Push(RB, 3) in position({0: "R/b"}, players=3).legal(0)
    assert targets(do(toast(0, players=3), Give(GR, 2))) == [1, 3]
    assert targets(do(toast(3, players=3), Give(GR, 1))) == [0, 2]


def test_c5_nobody_pushes_from_the_virtual_row():
    match = do(position({3: "R/b"}, players=3), Discard())
    assert refusal(match, Push(RB, 1)) == "not_in_your_row"


@pytest.mark.parametrize(("turn", "decider"), [(0, 1), (1, 3), (2, 3), (3, 1), (4, 1)])
@pytest.mark.parametrize(("row", "kind"), [("R/b", "give"), ("R/b R/y", "clink"), (FULL, "trim")])
def test_c5_its_decisions_go_to_the_teammate_next_to_play(turn, decider, row, kind):
    hands = dict.fromkeys(range(5), "G/r")
    match = do(position({5: row}, hands, players=5, changes={"turn": turn}), Play(GR, 5))
    assert asked(match) == (kind, decider)


MOMENTS = {
    "turn": lambda: position({0: "R/b"}, {0: "G/r"}),
    "clink": lambda: toast(rows={1: "R/b R/y Y"}),
    "give": lambda: do(toast(players=6), Give(GR, 3)),
    "trim": lambda: do(position({2: FULL}, {0: "G/r"}), Play(GR, 2)),
}


@pytest.mark.parametrize(
    ("moment", "action", "key"),
    [
        ("turn", Play(RB, 0), "not_in_hand"),
        ("turn", Play(True, 0), "not_in_hand"),
        ("turn", Play(GR.value, 0), "not_in_hand"),
        ("turn", Play(GR, GR), "no_such_row"),
        ("turn", Play([GR], 0), "not_in_hand"),
        ("turn", Play(GR, -1), "no_such_row"),
        ("turn", Play(GR, 4), "no_such_row"),
        ("turn", Play(GR, 1.0), "no_such_row"),
        ("turn", Push(GR, 1), "not_in_your_row"),
        ("turn", Push(RB, 0), "push_elsewhere"),
        ("turn", Push(RB, None), "no_such_row"),
        ("turn", Give(GR, 1), "no_toast"),
        ("turn", None, "no_toast"),
        ("turn", Trim(RB), "no_trim"),
        ("clink", Discard(), "clink_first"),
        ("clink", Clink(GR), "not_in_that_row"),
        ("clink", Clink(card("Y")), "does_not_match"),
        ("give", Push(RB, 0), "give_first"),
        ("give", Give(GR, 0), "not_in_toast"),
        ("give", Give(RB, "0"), "no_such_row"),
        ("give", Give(RB, 1), "keep_neither"),
        ("give", Give(RB, 3), "one_each"),
        ("give", Give(RB, 5), "one_to_opponent"),
        ("trim", Clink(GR), "trim_first"),
        ("trim", Trim(RB), "not_in_that_row"),
    ],
)
def test_an_illegal_try_says_why(moment, action, key):
    match = MOMENTS[moment]()
    assert refusal(match, action) == key
    with pytest.raises(Refused) as caught:
        do(match, action)
    assert caught.value.reason.key == f"cheers.{key}"


def test_a_try_out_of_turn_names_who_is_asked():
    assert GAME.why_not(toast().view(0), Discard()).args == {"seat": 1}
