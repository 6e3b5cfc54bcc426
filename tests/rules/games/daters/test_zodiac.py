import pytest

from lantable_rules.games.daters.actions import (
    BreakUp,
    CutIn,
    Decline,
    Discard,
    EndTurn,
    Grace,
    Grant,
    Invite,
    Petition,
    PlaySkill,
    Redraw,
    Refuse,
    Wrath,
)
from lantable_rules.games.daters.events import Cause, Declined, Invited, Took
from lantable_rules.games.daters.roles import Sign
from tests.rules.games.daters.positions import Scene, card

BREAK_UP = BreakUp(card("break_up-"))
BUSY = Decline(card("busy-"))
PETITION = Petition(card("busy+"), 1)


def test_aries_invites_with_any_yang_card():
    scene = Scene("ML aries makeover+ busy- | FL | MS | FS")
    assert scene.refusal(Invite(card("busy-"), 1)) == "use.busy"
    assert scene.invite(1, using="makeover+").accept().charm == (2, 2, 1, 1)
    assert scene.heard(Invited) == [Invited(0, 1, card("makeover+"), False, Sign.ARIES)]


def test_aries_cannot_use_one_card_as_both_invite_and_add_on():
    twice = Invite(card("roses+"), 1, card("roses+"))
    assert Scene("ML aries roses+ | FL | MS | FS").refusal(twice) == "not_in_hand"
    assert Scene("ML aries roses+ roses+ | FL | MS | FS").play(twice).accept().charm[0] == 3


def test_a_real_invite_names_no_sign():
    scene = Scene("ML aries invite- | FL | MS | FS").invite(1, using="invite-")
    assert scene.heard(Invited)[0].sign is None


def test_taurus_keeps_five_cards():
    scene = Scene(f"ML taurus {'busy- ' * 6} | FL | MS | FS").play(EndTurn())
    assert scene.play(Discard(card("busy-"))).asked == ("play", (1,))


def test_gemini_plays_busy_as_invite():
    scene = Scene("ML gemini busy- roses+ | FL | MS | FS")
    assert scene.refusal(Invite(card("roses+"), 1)) == "use.addon"
    assert scene.invite(1, using="busy-").accept().charm == (2, 2, 1, 1)


def test_gemini_plays_invite_as_busy_even_against_an_aries_stand_in():
    scene = Scene("ML aries gossip+ | FL gemini invite- | MS | FS").invite(1, using="gossip+")
    assert scene.play(Decline(card("invite-"))).charm == (1, 1, 1, 1)
    assert scene.heard(Declined) == [Declined(1, 0, card("invite-"), Sign.GEMINI)]


def test_cancer_draws_after_playing_busy_and_not_when_turned_down():
    guest = Scene("ML invite+ | FL cancer busy- | MS | FS").invite(1).play(BUSY)
    inviter = Scene("ML cancer invite+ | FL busy- | MS | FS").invite(1).play(BUSY)
    assert (guest.hand(1), inviter.hand(0)) == ("gossip-", "")


@pytest.mark.parametrize(("before", "after"), [(4, 5), (5, 5)])
def test_leo_gains_when_turned_down_if_below_five(before, after):
    scene = Scene(f"ML {before} leo invite+ | FL busy- | MS | FS").invite(1).play(BUSY)
    assert scene.charm[0] == after


def test_leo_gains_from_busy_after_a_petition_but_not_from_a_refusal():
    seats = "ML leo busy+ | FL busy- | MS | FS | MM busy+"
    assert Scene(seats).play(PETITION, Grant(), BUSY).charm[0] == 2
    assert Scene(seats).play(PETITION, Refuse(card("busy+"))).charm[0] == 1


def test_virgo_swaps_a_card_once_a_turn():
    scene = Scene("ML virgo busy- busy- | FL | MS | FS").play(Redraw(card("busy-")))
    assert (scene.hand(0), scene.discards) == ("busy- gossip-", "busy-")
    assert scene.refusal(Redraw(card("busy-"))) == "already_redrawn"
    assert scene.play(EndTurn()).refusal(Redraw(card("gossip-"))) == "virgo_only"


@pytest.mark.parametrize(("guest", "charm", "after"), [(1, 3, 4), (1, 2, 3), (2, 6, 2)])
def test_libra_gains_more_from_a_mixed_date_with_someone_who_was_ahead(guest, charm, after):
    scene = Scene(f"ML 2 libra invite+ | FL {charm} | MS {charm} | FS").date(guest)
    assert scene.charm[0] == after


def test_libra_compares_charm_from_before_the_date():
    scene = Scene("ML 2 invite+ roses+ | FL 2 libra | MS | FS").date(1, "roses+")
    assert scene.charm[:2] == (4, 3)


@pytest.mark.parametrize(("scorpio", "signs"), [(0, ("scorpio", "")), (1, ("", "scorpio"))])
def test_scorpio_takes_a_card_from_whoever_ends_their_date(scorpio, signs):
    seats = "ML {} invite+ | FL {} | MS break_up- busy- | FS".format(*signs)
    scene = Scene(seats).invite(1).accept().play(BREAK_UP)
    assert scene.heard(Took, seat=2) == [Took(scorpio, 2, card("busy-"), Cause.SCORPIO)]
    assert scene.hand(scorpio) == "busy-"


def test_scorpio_answers_wrath_too():
    scene = Scene("ML scorpio invite+ | FL | MS | FS | MM busy- roses+").invite(1).accept()
    assert scene.play(Wrath(card("busy-"))).hand(0) == "roses+"


def test_scorpio_gets_nothing_from_an_empty_hand():
    scene = Scene("ML scorpio invite+ | FL | MS break_up- | FS").invite(1).accept().play(BREAK_UP)
    assert (scene.hand(0), scene.heard(Took), scene.asked) == ("", [], ("play", (0,)))


def test_scorpio_gets_nothing_when_sheltered_or_replaced():
    seats = "ML scorpio invite+ hideaway+ | FL | MS cut_in- | FS break_up- busy-"
    sheltered = Scene(seats).invite(1, "hideaway+").accept().play({3: BREAK_UP})
    replaced = Scene(seats).invite(1).accept().play({2: CutIn(card("cut_in-"))}, {3: BREAK_UP})
    assert sheltered.heard(Took) == replaced.heard(Took) == []


@pytest.mark.parametrize(("held", "after"), [(0, 3), (1, 4), (2, 4)])
def test_sagittarius_draws_three_with_at_most_one_card(held, after):
    scene = Scene(f"ML | FL sagittarius {'busy- ' * held} | MS | FS").play(EndTurn())
    assert len(scene.state.hands[1]) == after


@pytest.mark.parametrize(("before", "after"), [(4, 5), (5, 5)])
def test_capricorn_gains_from_a_turn_with_no_invitation_if_below_five(before, after):
    assert Scene(f"ML {before} capricorn | FL | MS | FS").play(EndTurn()).charm[0] == after


def test_for_capricorn_a_granted_petition_is_an_invitation_and_a_refused_one_is_not():
    seats = "ML capricorn busy+ | FL busy- | MS | FS | MM busy+"
    assert Scene(seats).play(PETITION, Grant(), BUSY, EndTurn()).charm[0] == 1
    assert Scene(seats).play(PETITION, Refuse(card("busy+")), EndTurn()).charm[0] == 2


@pytest.mark.parametrize("name", ["gossip-", "sweet_talk+", "jealousy-"])
def test_aquarius_cannot_be_named_by_a_skill(name):
    scene = Scene(f"ML {name} | FL 3 aquarius busy- | MS | FS")
    assert scene.refusal(PlaySkill(card(name), 1)) == "aloof"


def test_aquarius_is_not_safe_from_grace_or_scorpio():
    scene = Scene("MM busy- | ML scorpio invite+ | FL | MS aquarius break_up- | FS")
    scene.play(Grace(card("busy-"), 3), EndTurn()).invite(2).accept().play(BREAK_UP)
    assert scene.hand(1) == "busy- gossip- gossip-"


def test_pisces_draws_after_any_date_as_the_guest():
    assert Scene("ML invite+ | FL pisces | MS | FS").date(1).hand(1) == "gossip-"
    assert Scene("ML invite+ | FL | MS pisces | FS").date(2).hand(2) == "gossip-"
    assert Scene("ML pisces invite+ | FL | MS | FS").date(1).hand(0) == ""


def test_pisces_who_cuts_in_on_the_guest_is_the_guest():
    scene = Scene("ML invite+ | FL | MS | FS pisces cut_in-").invite(1).accept()
    assert scene.play(CutIn(card("cut_in-"))).hand(3) == "gossip-"
