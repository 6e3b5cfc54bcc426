"""What the hard bot does in each role, and the reason that the hint gives for it."""

import pytest

from lantable_rules import Rng, seed_from
from lantable_rules.games.daters import GAME
from lantable_rules.games.daters.actions import (
    Accept,
    BreakUp,
    CutIn,
    Decline,
    Discard,
    EndTurn,
    Grace,
    Invite,
    Pass,
    PlaySkill,
)
from lantable_rules.games.daters.bots.hard import TACTICAL_ROUNDS
from tests.rules.games.daters.positions import Scene, card


def knowing(seats, *suitors):
    """A scene in which those Suitors have been shown to everyone."""
    scene = Scene(seats)
    scene.state = scene.state._replace(revealed=suitors)
    return scene


def advice(scene, seat=None):
    seat = scene.pending.seats[0] if seat is None else seat
    view, log = scene.view(seat), scene.heard(seat=seat)
    action, reason = GAME.hint(view, log, Rng(seed_from(1)))
    assert action == GAME.bots["hard"](view, log, Rng(seed_from(1)))
    return action, reason.key.removeprefix("daters.hint.")


@pytest.mark.parametrize(("charm", "why"), [(2, "build_charm"), (6, "raise_ally_sure")])
def test_a_suitor_dates_an_ally_until_the_lead_is_ready(charm, why):
    scene = knowing(f"MS {charm} invite+ | FL 3 | ML | FS 3", 3)
    assert advice(scene) == (Invite(card("invite+"), 3), why)


def test_a_suitor_takes_a_match_point_with_the_lead_and_brings_a_hideaway():
    scene = knowing("MS 6 invite+ hideaway+ | FL 6 | ML | FS 6", 3)
    assert advice(scene) == (Invite(card("invite+"), 1, card("hideaway+")), "likely_lead_sure")


def test_a_suitor_is_jealous_only_of_the_other_sides_lead():
    jealousy = PlaySkill(card("jealousy-"), 1)
    assert advice(knowing("MS jealousy- | FL 3 | ML 5 | FS 5", 3)) == (jealousy, "jealousy_sure")
    assert advice(knowing("MS jealousy- | FL | ML 5 | FS 5", 3)) == (EndTurn(), "cannot_invite")


@pytest.mark.parametrize(
    ("seats", "answer"),
    [
        ("ML 5 invite+ | FS busy- | MS | FL", (Decline(card("busy-")), "hold_back_sure")),
        ("ML 6 invite+ | FS busy- | MS | FL", (Accept(), "build_charm")),
        ("ML 6 invite+ | FS 6 busy- | MS | FL", (Accept(), "likely_lead_sure")),
    ],
)
def test_a_suitor_turns_a_lead_down_only_to_deny_charm(seats, answer):
    assert advice(knowing(seats, 2).invite(1)) == answer


def test_a_suitor_avoids_a_match_point_with_another():
    scene = knowing("MS 6 invite+ | FS 6 busy- | ML | FL", 0).invite(1)
    assert advice(scene) == (Decline(card("busy-")), "wrong_partner_sure")


@pytest.mark.parametrize(
    "seats", ["ML invite+ | FL | MS cut_in- | FS", "MS invite+ | FL | ML cut_in- | FS"]
)
def test_cut_in_is_kept_for_a_match_point(seats):
    assert advice(Scene(seats).invite(1).accept()) == (Pass(), "no_match_point")


def test_a_lead_cuts_in_on_the_other_lead():
    scene = knowing("MS 6 invite+ | FL 6 | ML 6 cut_in- break_up- | FS", 3).invite(1).accept()
    assert advice(scene) == (CutIn(card("cut_in-")), "likely_lead_sure")


def test_a_lead_leaves_a_doubtful_objection_to_those_asked_later():
    couple, others = "MS 6 invite+ | FS 6", "MS busy- | FS busy- | FL busy- | MM busy-"
    first = Scene(f"{couple} | ML break_up- | {others}").invite(1).accept()
    last = Scene(f"{couple} | {others} | ML break_up-").invite(1).accept()
    assert advice(first, 2) == (Pass(), "leave_to_others")
    assert advice(last, 6) == (BreakUp(card("break_up-")), "stop_loss")


def test_the_matchmaker_pays_for_a_grace_only_to_give_a_cut_in():
    others = "MS | FS | ML 2 | FL busy-"
    scene = Scene(f"MM cut_in- makeover+ invite- | {others}")
    assert advice(scene) == (Grace(card("cut_in-"), 3), "give_cut_in")
    assert advice(scene.play(advice(scene)[0])) == (Pass(), "no_second_gift")
    full = Scene(f"MM makeover+ invite- invite- jealousy- | {others}")
    assert advice(full) == (EndTurn(), "no_gift")
    assert advice(full.play(EndTurn())) == (Discard(card("makeover+")), "keep_yin")


def test_the_matchmaker_gives_a_hideaway_once_both_leads_are_ready():
    assert advice(Scene("MM hideaway+ | MS | FS | ML 6 | FL 5"))[0] == EndTurn()
    ready = Scene("MM hideaway+ | MS | FS | ML 6 busy- | FL 6")
    assert advice(ready)[0] == Grace(card("hideaway+"), 4)


def test_nobody_is_held_back_in_a_long_game():
    scene = knowing("MS 6 invite+ | FL 3 | ML | FS 3", 3)
    scene.state = scene.state._replace(turn=scene.state.turn._replace(round=TACTICAL_ROUNDS + 1))
    assert advice(scene) == (Invite(card("invite+"), 1), "raise_lead_sure")
