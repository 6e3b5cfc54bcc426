import pytest

from lantable_rules.game import Decision
from lantable_rules.games.daters.actions import (
    Attach,
    BreakUp,
    Decline,
    EndTurn,
    Grace,
    Grant,
    Invite,
    Pass,
    Petition,
    Refuse,
    Wrath,
)
from lantable_rules.games.daters.events import Gave, Sheltered
from tests.rules.games.daters.positions import Scene, card

PETITION = Petition(card("busy+"), 1)
WRATH = Wrath(card("invite-"))


def test_d3_the_matchmaker_never_dates():
    scene = Scene("MM invite+ | ML | FL | MS | FS")
    assert scene.refusal(Invite(card("invite+"), 1)) == "matchmaker_never_dates"
    assert scene.refusal(Petition(card("invite+"), 1)) == "matchmaker_never_dates"


def test_d12_a_granted_petition_is_the_turns_invitation():
    scene = Scene("ML busy+ invite+ roses+ | FL | MS | FS | MM").play(PETITION, Grant())
    assert scene.refusal(Attach(card("invite+"))) == "not_an_addon"
    scene.play(Attach(card("roses+"))).accept()
    assert (scene.charm, scene.discards) == ((3, 2, 1, 1, 6), "busy+ roses+")
    assert scene.refusal(Invite(card("invite+"), 3)) == "already_invited"


def test_d12_any_petitioner_with_a_card_is_offered_an_add_on():
    scene = Scene("ML busy+ busy- | FL | MS | FS | MM").play(PETITION, Grant())
    assert (scene.asked, list(scene.legal(0))) == (("attach", (0,)), [Pass()])
    assert scene.play(Pass()).asked == ("answer", (1,))


def binding(seats):
    scene = Scene(seats)
    scene.state = scene.state._replace(table=scene.state.table._replace(binding_petitions=True))
    return scene


def test_d12_a_binding_petition_leaves_the_guest_only_an_add_on():
    seats = "ML busy+ | FL busy- roses+ | MS break_up- | FS | MM"
    assert Decline(card("busy-")) in Scene(seats).play(PETITION, Grant()).legal(1)
    scene = binding(seats).play(PETITION, Grant())
    assert list(scene.legal(1)) == [Pass(), Attach(card("roses+"))]
    assert scene.refusal(Decline(card("busy-"))) == "wanted.attach"
    assert scene.refusal(Attach(card("busy-"))) == "petition_binds"
    assert scene.play(Attach(card("roses+"))).asked == ("objection", (2,))
    assert scene.play({}).charm == (2, 3, 1, 1, 6)


def test_d12_a_binding_petition_asks_nobody_who_has_no_cards():
    assert binding("ML busy+ | FL | MS | FS | MM").play(PETITION, Grant()).charm[:2] == (2, 2)


def test_d12_busy_still_meets_an_invite_that_follows_a_refused_binding_petition():
    scene = binding("ML busy+ invite+ | FL busy- | MS | FS | MM roses+")
    scene.play(PETITION, Refuse(card("roses+"))).invite(1).play(Decline(card("busy-")))
    assert scene.charm[:2] == (1, 1)


def test_d12_a_refusal_costs_a_yang_card_and_leaves_the_invitation():
    scene = Scene("ML busy+ busy+ invite+ | FL | MS | FS | MM roses+ roses-").play(PETITION)
    assert scene.refusal(Refuse(card("roses-"))) == "needs_yang"
    scene.play(Refuse(card("roses+")))
    assert (scene.discards, scene.view(0).date) == ("busy+ roses+", None)
    assert scene.refusal(PETITION) == "already_petitioned"
    assert scene.date(1).charm == (2, 2, 1, 1, 6)


@pytest.mark.parametrize("hand", ["", "invite-"])
def test_d12_a_matchmaker_with_no_yang_card_is_still_asked_and_must_agree(hand):
    scene = Scene(f"ML busy+ | FL | MS | FS | MM {hand}").play(PETITION)
    assert (scene.pending, list(scene.legal(4))) == (Decision("petition", (4,)), [Grant()])


def test_d12_a_petition_needs_a_yang_card_a_matchmaker_and_no_earlier_invitation():
    assert Scene("ML busy+ | FL | MS | FS").refusal(PETITION) == "no_matchmaker"
    scene = Scene("ML busy+ busy- invite+ | FL | MS | FS | MM")
    assert scene.refusal(Petition(card("busy-"), 1)) == "needs_yang"
    assert scene.date(1).refusal(PETITION) == "already_invited"


@pytest.mark.parametrize(
    ("answer", "charm"), [(Decline(card("busy-")), 6), (WRATH, 5)], ids=["busy", "wrath"]
)
def test_a_granted_petition_can_still_be_stopped(answer, charm):
    scene = Scene("ML busy+ | FL busy- | MS | FS | MM invite-").play(PETITION, Grant())
    (scene.accept() if answer is WRATH else scene).play(answer)
    assert (scene.charm, scene.asked) == ((1, 1, 1, 1, charm), ("play", (0,)))
    assert scene.state.turn.invited


def test_d13_one_charm_buys_two_gifts_for_different_players():
    scene = Scene("MM invite+ busy- roses+ | ML | FL | MS | FS").play(Grace(card("invite+"), 1))
    assert scene.refusal(Grace(card("busy-"), 1)) == "one_gift_each"
    assert scene.refusal(Grace(card("busy-"), 0)) == "not_yourself"
    scene.play(Grace(card("busy-"), 2))
    assert (scene.hand(1), scene.hand(2), scene.charm[0]) == ("invite+", "busy-", 5)
    assert scene.asked == ("play", (0,))


def test_d13_the_second_gift_is_optional_and_grace_may_be_repeated():
    scene = Scene("MM invite+ busy- | ML | FL | MS | FS")
    scene.play(Grace(card("invite+"), 1), Pass(), Grace(card("busy-"), 1))
    assert (scene.hand(1), scene.charm[0], scene.asked) == ("invite+ busy-", 4, ("play", (0,)))


def test_d13_who_receives_is_public_and_the_card_is_not():
    scene = Scene("MM invite+ | ML | FL | MS | FS").play(Grace(card("invite+"), 1))
    gifts = [scene.heard(Gave, seat)[0] for seat in (0, 1, 2, None)]
    assert gifts == [Gave(0, 1, card("invite+"))] * 2 + [Gave(0, 1, None)] * 2


def test_d13_the_last_point_of_charm_still_buys_both_gifts():
    scene = Scene("MM 1 busy- busy- | ML | FL | MS | FS")
    assert scene.play(Grace(card("busy-"), 1), Grace(card("busy-"), 2)).charm[0] == 0


def test_d14_wrath_plays_any_yin_card_as_a_break_up_for_one_charm():
    scene = Scene("ML invite+ | FL | MS | FS | MM invite- invite+").invite(1).accept()
    assert scene.refusal(Wrath(card("invite+"))) == "needs_yin"
    assert (scene.play(WRATH).charm, scene.hand(4)) == ((1, 1, 1, 1, 5), "invite+")


def test_d14_a_real_break_up_costs_no_charm():
    scene = Scene("ML invite+ | FL | MS | FS | MM break_up-").invite(1).accept()
    assert scene.refusal(Wrath(card("break_up-"))) == "break_up_is_free"
    assert scene.play(BreakUp(card("break_up-"))).charm == (1, 1, 1, 1, 6)


def test_wrath_that_is_never_reached_costs_nothing():
    scene = Scene("ML invite+ | FL | MS break_up- | FS | MM invite-").invite(1).accept()
    scene.play({2: BreakUp(card("break_up-")), 4: WRATH})
    assert (scene.charm[4], scene.hand(4)) == (6, "invite-")


def test_hideaway_cancels_wrath_and_its_cost_stays_paid():
    scene = Scene("ML invite+ hideaway+ | FL | MS | FS | MM invite- invite-")
    scene.invite(1, "hideaway+").accept().play(WRATH)
    assert scene.heard(Sheltered) == [Sheltered(0, 4)]
    assert (scene.charm, scene.discards) == ((2, 2, 1, 1, 5), "invite+ invite- hideaway+")


def test_daters_have_neither_grace_nor_wrath():
    scene = Scene("ML invite+ | FL | MS invite- | FS | MM")
    assert scene.refusal(Grace(card("invite+"), 1)) == "matchmaker_only"
    assert scene.invite(1).accept().refusal(WRATH) == "matchmaker_only"


def test_a_matchmaker_at_no_charm_can_only_refuse_and_break_up():
    scene = Scene("MM 0 invite- busy+ break_up- | ML busy+ invite+ | FL | MS | FS")
    assert scene.refusal(Grace(card("busy+"), 1)) == "no_charm_left"
    scene.play(EndTurn(), Petition(card("busy+"), 2), Refuse(card("busy+"))).invite(2).accept()
    assert scene.refusal(WRATH) == "no_charm_left"
    assert scene.play(BreakUp(card("break_up-"))).charm == (0, 1, 1, 1, 1)
