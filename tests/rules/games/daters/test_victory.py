import pytest

from lantable_rules.games.daters import GAME
from lantable_rules.games.daters.actions import BreakUp, Invite
from lantable_rules.games.daters.events import Drew, GameEnded, SawRole
from lantable_rules.games.daters.odds import stakes
from lantable_rules.games.daters.roles import Ending, Role
from lantable_rules.reason import because
from tests.rules.games.daters.positions import Scene, card

EVERYONE = " | ".join(f"{role} 6 invite+" for role in ("ML", "FL", "MS", "FS", "MS", "FS", "MM"))
ENDINGS = [
    (0, 1, Ending.LEADS, (0, 1, 6)),
    (2, 1, Ending.MALE_SUITOR, (2, 3, 5)),
    (0, 3, Ending.FEMALE_SUITOR, (2, 3, 4)),
]


@pytest.mark.parametrize(("man", "woman", "ending", "winners"), ENDINGS)
def test_d15_the_three_endings_whoever_invites(man, woman, ending, winners):
    reason = because(f"daters.ending.{ending.name.lower()}", seat_man=man, seat_woman=woman)
    for inviter, guest in ((man, woman), (woman, man)):
        scene = Scene(EVERYONE, turn=inviter).date(guest)
        assert (scene.outcome, scene.pending) == ((winners, reason), None)
        assert scene.heard()[-1] == GameEnded(ending, winners)


@pytest.mark.parametrize(("man", "woman", "ending", "winners"), [*ENDINGS, (2, 3, None, ())])
def test_the_bots_reckon_d15_as_the_rules_do(man, woman, ending, winners):
    view = Scene(EVERYONE).view(None)
    for seat in range(7):
        expected = (seat in winners, ending is not None and seat not in winners)
        assert stakes(view, {(0, 1): 1.0}, seat, man, woman) == expected


def test_d15_two_suitors_show_their_roles_lose_one_charm_and_play_on():
    scene = Scene(EVERYONE, turn=2).date(3)
    assert (scene.charm, scene.outcome) == ((6, 6, 5, 5, 6, 6, 6), None)
    assert scene.view(None).roles[:4] == (None, None, Role.MALE_SUITOR, Role.FEMALE_SUITOR)
    assert (scene.asked, scene.view(0).date) == (("play", (2,)), None)


def test_d15_a_match_point_gives_no_rewards():
    scene = Scene("MS 6 invite+ movie_tickets+ | FS 6 pisces heart_to_heart+ | ML | FL")
    scene.date(1, "movie_tickets+", "heart_to_heart+")
    assert not scene.heard((Drew, SawRole))
    assert scene.discards == "invite+ movie_tickets+ heart_to_heart+"


def test_d15_is_judged_before_any_gain():
    scene = Scene("ML 6 invite+ | FL 5 | MS | FS").date(1)
    assert (scene.charm, scene.outcome) == ((6, 6, 1, 1), None)


def test_d15_is_only_for_a_mixed_couple():
    scene = Scene(EVERYONE).date(2)
    assert (scene.outcome, scene.hand(0)) == (None, "gossip-")


def test_a_match_point_that_is_broken_up_shows_nothing():
    scene = Scene("ML 6 invite+ | FL 6 | MS break_up- | FS").invite(1).accept()
    scene.play(BreakUp(card("break_up-")))
    assert (scene.outcome, scene.view(None).roles) == (None, (None,) * 4)


def test_the_end_shows_every_role_but_only_the_open_view_shows_hands():
    scene = Scene("ML 6 leo invite+ | FL 6 | MS busy- | FS").date(1)
    assert (scene.view(None).roles, scene.view(None).secrets) == (scene.state.roles, None)
    assert GAME.open_view(scene.state).secrets == (scene.state.hands, scene.state.pile)
    assert GAME.why_not(scene.view(0), Invite(card("invite+"), 1)).key == "rules.game_over"
    rounds, traits = GAME.summary(scene.state)
    assert rounds == 1
    assert traits[:2] == ({"role": "male_lead", "sign": "leo"}, {"role": "female_lead"})
