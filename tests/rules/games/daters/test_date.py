import pytest

from lantable_rules.game import Decision
from lantable_rules.games.daters import GAME
from lantable_rules.games.daters.actions import Accept, BreakUp, CutIn, Decline, Invite, Pass
from lantable_rules.games.daters.events import CharmChanged, Objected, SteppedIn
from lantable_rules.games.daters.state import Date
from tests.rules.games.daters.positions import Scene, card

BREAK_UP = BreakUp(card("break_up-"))
CUT_IN = CutIn(card("cut_in-"))


def test_d8_add_ons_are_face_up_one_for_each_partner():
    scene = Scene("ML invite+ roses+ | FL hideaway- | MS busy- | FS")
    scene.invite(1, "roses+").accept("hideaway-")
    assert scene.view(None).date == Date(0, 1, False, card("roses+"), card("hideaway-"))
    assert scene.discards == "invite+"


def test_d8_only_an_invite_invites_and_only_an_add_on_is_attached():
    scene = Scene("ML invite+ busy+ | FL busy- | MS | FS")
    assert scene.refusal(Invite(card("busy+"), 1)) == "use.busy"
    assert scene.refusal(Invite(card("invite+"), 1, card("busy+"))) == "not_an_addon"
    assert scene.refusal(Invite(card("invite+"), 1, card("roses+"))) == "not_in_hand"
    assert scene.invite(1).refusal(Accept(card("busy-"))) == "not_an_addon"


def test_d9_busy_ends_the_date_and_the_add_on_is_lost():
    scene = Scene("ML invite+ invite+ roses+ | FL busy- | MS busy+ | FS")
    scene.invite(1, "roses+").play(Decline(card("busy-")))
    assert (scene.charm, scene.discards) == ((1, 1, 1, 1), "invite+ busy- roses+")
    assert (scene.asked, scene.view(0).date) == (("play", (0,)), None)
    assert scene.refusal(Invite(card("invite+"), 3)) == "already_invited"


@pytest.mark.parametrize("hand", ["", "invite-"])
def test_d9_a_guest_without_busy_is_still_asked_and_must_accept(hand):
    scene = Scene(f"ML invite+ | FL {hand} | MS | FS").invite(1)
    assert scene.pending == Decision("answer", (1,))
    assert list(scene.legal(1)) == [Accept()]
    assert scene.refusal(Decline(card("invite-"))) == ("needs_busy" if hand else "not_in_hand")


def test_d10_everyone_else_with_a_card_is_asked_at_once_starting_after_the_guest():
    scene = Scene("MS busy- | ML invite+ busy- | FS busy- | FL busy- | MM busy- | MS | FS busy-", 1)
    assert scene.invite(3).accept().pending == Decision("objection", (4, 6, 0, 2), True, 8)


@pytest.mark.parametrize(("usual", "at_match_point"), [(8, 20), (12, 30), (20, 50), (5, 12)])
def test_d10_a_match_point_waits_longer(usual, at_match_point):
    for charm, seconds in ((5, usual), (6, at_match_point)):
        state = Scene(f"ML 6 invite+ | FL {charm} | MS busy- | FS").invite(1).accept().state
        state = state._replace(table=state.table._replace(objection_seconds=usual))
        assert GAME.pending(state).seconds == seconds


def test_d10_only_the_first_objection_is_played_and_the_rest_stay_unknown():
    seats = "FS break_up- | ML invite+ | FL | MS break_up-"
    both = Scene(seats, turn=1).invite(2).accept().play({0: BREAK_UP, 3: BREAK_UP})
    first = Scene(seats, turn=1).invite(2).accept().play({3: BREAK_UP})
    assert both.heard(Objected) == [Objected(3, card("break_up-"), False)]
    assert (both.hand(0), both.charm) == ("break_up-", (1, 1, 1, 1))
    assert (both.state, both.events) == (first.state, first.events)


def test_d10_an_objection_takes_the_right_card():
    scene = Scene("ML invite+ | FL | MS busy- | FS busy-").invite(1).accept()
    assert scene.refusal(BreakUp(card("busy-")), seat=3) == "use.busy"
    assert scene.refusal(CutIn(card("busy-"))) == "use.busy"
    assert scene.refusal(BREAK_UP) == "not_in_hand"
    assert scene.refusal(Accept()) == "wanted.objection"
    assert GAME.fallback(scene.view(2)) == Pass()


def test_d11_a_mixed_couple_each_gain_one_and_d3_six_is_the_most():
    assert Scene("ML 2 invite+ | FL 4 | MS | FS").date(1).charm == (3, 5, 1, 1)
    assert Scene("ML 6 invite+ | FL 4 | MS | FS").date(1).charm == (6, 5, 1, 1)


def test_d11_on_a_same_side_date_the_inviter_draws():
    scene = Scene("ML invite+ | FL | MS | FS").date(2)
    assert (scene.charm, scene.hand(0), scene.hand(2)) == ((1, 1, 1, 1), "gossip-", "")


def test_d11_gains_then_add_ons_then_signs_each_with_the_inviter_first():
    scene = Scene("ML 2 pisces roses+ | FL libra invite+ roses- | MS | FS", turn=1)
    scene.date(0, "roses-", "roses+")
    effects = [(it.seat, it.cause.name) for it in scene.heard() if hasattr(it, "cause")]
    seats, causes = zip(*effects, strict=True)
    assert seats == (1, 0, 1, 0, 1, 0)
    assert causes == ("DATE", "DATE", "ROSES", "ROSES", "LIBRA", "PISCES")


@pytest.mark.parametrize(("newcomer", "date"), [(2, (2, 1)), (3, (0, 3))])
def test_cut_in_replaces_the_partner_of_the_same_side(newcomer, date):
    scene = Scene("ML invite+ | FL | MS cut_in- | FS cut_in- | MS busy-")
    scene.invite(1).accept().play({newcomer: CUT_IN})
    assert scene.view(None).date == Date(*date, False, cut_in=True)
    assert [event.seat for event in scene.play({}).heard(CharmChanged)] == list(date)
    assert scene.asked == ("play", (0,))


def test_cut_in_discards_only_the_old_partners_add_on():
    scene = Scene("ML invite+ roses+ | FL roses- | MS cut_in- | FS busy-")
    scene.invite(1, "roses+").accept("roses-").play({2: CUT_IN})
    assert scene.discards == "invite+ cut_in- roses+"
    assert scene.play({}).charm == (1, 3, 2, 1)


def test_after_a_cut_in_only_the_players_not_yet_reached_are_asked():
    scene = Scene("ML invite+ busy- | FL busy- | FS busy- | MS cut_in- busy- | FS busy-")
    assert scene.invite(1).accept().play({3: CUT_IN}).asked == ("objection", (4,))


def test_a_break_up_after_a_cut_in_must_be_chosen_again():
    seats = "ML invite+ | FL | MS cut_in- | FS break_up-"
    scene = Scene(seats).invite(1).accept().play({2: CUT_IN, 3: BREAK_UP})
    assert (scene.asked, scene.hand(3)) == (("objection", (3,)), "break_up-")
    assert scene.play({3: BREAK_UP}).charm == (1, 1, 1, 1)
    assert scene.discards == "invite+ cut_in- break_up-"


def test_cut_in_is_for_a_dater_once_in_a_mixed_date():
    seats = "ML invite+ | FL | MS cut_in- | FS cut_in- | MM cut_in-"
    assert Scene(seats).invite(2).accept().refusal(CUT_IN) == "cut_in_same_side"
    scene = Scene(seats).invite(1).accept()
    assert scene.refusal(CUT_IN, seat=4) == "daters_only"
    assert scene.play({2: CUT_IN}).refusal(CUT_IN) == "cut_in_twice"


def test_cut_in_at_match_point_steals_the_win():
    scene = Scene("ML 6 invite+ | FL 6 | MS 6 cut_in- | FS").invite(1).accept().play({2: CUT_IN})
    assert scene.outcome.winners == (2, 3)


def test_cut_in_with_less_charm_makes_a_match_point_an_ordinary_date():
    scene = Scene("ML 6 invite+ | FL 6 | MS 5 cut_in- | FS").invite(1).accept().play({2: CUT_IN})
    assert (scene.outcome, scene.charm) == (None, (6, 6, 6, 1))


def test_cut_in_can_make_an_ordinary_date_a_match_point():
    scene = Scene("MS 2 invite+ | FL 6 | ML 6 cut_in- | FS busy-")
    scene.invite(1).accept().play({2: CUT_IN})
    assert scene.heard(SteppedIn) == [SteppedIn(2, 0, 1, card("cut_in-"), True)]
    assert scene.pending.seconds == 20
    assert scene.play({}).outcome.winners == (1, 2)
