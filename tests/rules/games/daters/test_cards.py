import pytest

from lantable_rules.games.daters.actions import BreakUp, CutIn, PlaySkill
from lantable_rules.games.daters.events import Cause, SawHand, SawRole, Sheltered, Took
from lantable_rules.games.daters.roles import Role
from lantable_rules.games.daters.state import Glimpse
from tests.rules.games.daters.positions import Scene, card, cards

BREAK_UP = BreakUp(card("break_up-"))


def skill(name, target=None):
    return PlaySkill(card(name), target)


def test_shopping_trip_draws_two():
    scene = Scene("ML shopping_trip+ | FL | MS | FS", pile="busy- roses+ invite+")
    assert scene.refusal(skill("shopping_trip+", 1)) == "takes_no_target"
    scene.play(skill("shopping_trip+"))
    assert (scene.hand(0), scene.discards) == ("busy- roses+", "shopping_trip+")


def test_gossip_shows_a_hand_to_its_player_alone():
    scene = Scene("ML gossip- | FL busy- roses+ | MS | FS").play(skill("gossip-", 1))
    assert scene.heard(SawHand, seat=0) == [SawHand(0, 1, cards("busy- roses+"))]
    assert scene.heard(SawHand, seat=2) == [SawHand(0, 1, None)]
    assert scene.view(2).glimpses == ()


def test_the_view_keeps_the_last_hand_seen_as_it_was():
    scene = Scene("ML gossip- gossip- sweet_talk+ | FL busy- busy- | MS | FS")
    scene.play(skill("gossip-", 1), skill("sweet_talk+", 1))
    assert scene.view(0).glimpses == (Glimpse(1, 1, cards("busy- busy-")),)
    assert scene.play(skill("gossip-", 1)).view(0).glimpses == (Glimpse(1, 1, cards("busy-")),)


def test_sweet_talk_takes_a_card_that_only_the_two_see():
    scene = Scene("ML sweet_talk+ | FL | MS | FS | MM busy-").play(skill("sweet_talk+", 4))
    assert (scene.hand(0), scene.hand(4)) == ("busy-", "")
    seen = [scene.heard(Took, seat)[0].card for seat in (0, 4, 1, None)]
    assert seen == [card("busy-"), card("busy-"), None, None]
    assert scene.heard(Took)[0].cause is Cause.SWEET_TALK


def test_sweet_talk_may_take_any_card():
    seats = "ML sweet_talk+ | FL invite+ busy- roses+ | MS | FS"
    taken = {Scene(seats, seed=n).play(skill("sweet_talk+", 1)).hand(0) for n in range(20)}
    assert taken == {"invite+", "busy-", "roses+"}


@pytest.mark.parametrize("name", ["gossip-", "sweet_talk+"])
def test_gossip_and_sweet_talk_need_another_player_with_cards(name):
    scene = Scene(f"ML {name} | FL | MS | FS")
    reasons = [scene.refusal(skill(name, target)) for target in (1, 0, None, 4)]
    assert reasons == ["empty_hand", "not_yourself", "choose_a_player", "choose_a_player"]


def test_jealousy_costs_a_dater_with_at_least_your_charm_one():
    scene = Scene("ML 3 jealousy- jealousy- | FL 3 | MS 6 | FS 2 | MM")
    assert scene.refusal(skill("jealousy-", 3)) == "less_charm"
    assert scene.refusal(skill("jealousy-", 4)) == "jealous_of_matchmaker"
    assert scene.play(skill("jealousy-", 1), skill("jealousy-", 2)).charm == (3, 2, 5, 2, 6)


def test_d3_jealousy_never_takes_a_dater_below_one():
    assert Scene("ML jealousy- | FL | MS | FS").refusal(skill("jealousy-", 1)) == "least_charm"


def test_makeover_gains_one_below_five():
    scene = Scene("ML 4 makeover+ makeover+ | FL | MS | FS").play(skill("makeover+"))
    assert (scene.charm[0], scene.refusal(skill("makeover+"))) == (5, "too_charming")


def test_the_matchmaker_plays_skills_except_jealousy_and_makeover():
    scene = Scene("MM 2 jealousy- makeover+ shopping_trip+ | ML 4 | FL | MS | FS")
    assert scene.refusal(skill("jealousy-", 1)) == "daters_only"
    assert scene.refusal(skill("makeover+")) == "daters_only"
    assert len(scene.play(skill("shopping_trip+")).state.hands[0]) == 4


@pytest.mark.parametrize(
    ("name", "use"),
    [("invite+", "invite"), ("break_up-", "break_up"), ("cut_in-", "cut_in"), ("roses+", "addon")],
)
def test_a_card_played_at_the_wrong_moment_says_what_it_is_for(name, use):
    assert Scene(f"ML {name} | FL | MS | FS").refusal(skill(name)) == f"use.{use}"


def test_roses_add_one_for_their_owner_on_a_mixed_date_only():
    seats = "ML invite+ roses+ | FL roses- | MS | FS"
    assert Scene(seats).date(1, "roses+").charm == (3, 2, 1, 1)
    assert Scene(seats).date(1, None, "roses-").charm == (2, 3, 1, 1)
    assert Scene(seats).date(2, "roses+").charm == (1, 1, 1, 1)


def test_movie_tickets_draw_for_both_partners_on_any_date():
    seats, pile = "ML invite+ movie_tickets+ | FL | MS | FS", "invite- busy- roses+"
    mixed = Scene(seats, pile=pile).date(1, "movie_tickets+")
    same = Scene(seats, pile=pile).date(2, "movie_tickets+")
    assert (mixed.hand(0), mixed.hand(1)) == ("invite-", "busy-")
    assert (same.hand(0), same.hand(2)) == ("invite- busy-", "roses+")


def test_a_broken_date_gives_no_rewards():
    scene = Scene("ML invite+ roses+ | FL movie_tickets+ | MS break_up- | FS")
    scene.invite(1, "roses+").accept("movie_tickets+").play(BREAK_UP)
    assert (scene.charm, scene.state.hands) == ((1, 1, 1, 1), ((),) * 4)
    assert scene.discards == "invite+ break_up- roses+ movie_tickets+"


def test_hideaway_cancels_one_break_up_and_the_later_seats_are_asked_again():
    scene = Scene("ML invite+ | FL hideaway+ | MS break_up- break_up- | FS break_up-")
    scene.invite(1).accept("hideaway+").play({2: BREAK_UP, 3: BREAK_UP})
    assert (scene.asked, scene.discards) == (("objection", (3,)), "invite+ break_up- hideaway+")
    assert scene.play(BREAK_UP).charm == (1, 1, 1, 1)


def test_two_hideaways_cancel_two_break_ups():
    scene = Scene("ML invite+ hideaway- | FL hideaway+ | MS break_up- | FS break_up-")
    scene.invite(1, "hideaway-").accept("hideaway+").play({2: BREAK_UP}, {3: BREAK_UP})
    assert (scene.heard(Sheltered), scene.charm) == (
        [Sheltered(0, 2), Sheltered(1, 3)],
        (2, 2, 1, 1),
    )


def test_hideaway_does_not_stop_a_cut_in_and_leaves_with_its_owner():
    scene = Scene("ML invite+ hideaway+ | FL | MS cut_in- | FS break_up-")
    scene.invite(1, "hideaway+").accept().play({2: CutIn(card("cut_in-"))}, {3: BREAK_UP})
    assert (scene.heard(Sheltered), scene.charm) == ([], (1, 1, 1, 1))


def test_heart_to_heart_shows_the_partners_role_to_its_owner_for_good():
    scene = Scene("ML invite+ heart_to_heart+ | FL | MS | FS").date(1, "heart_to_heart+")
    assert scene.heard(SawRole, seat=0) == [SawRole(0, 1, Role.FEMALE_LEAD)]
    assert scene.heard(SawRole, seat=1) == [SawRole(0, 1, None)]
    assert scene.view(0).roles == (Role.MALE_LEAD, Role.FEMALE_LEAD, None, None)
    assert scene.view(1).roles == (None, Role.FEMALE_LEAD, None, None)


def test_heart_to_heart_shows_whoever_cut_in():
    scene = Scene("ML invite+ heart_to_heart+ | FL | MS | FS cut_in-")
    scene.invite(1, "heart_to_heart+").accept().play(CutIn(card("cut_in-")))
    assert scene.view(0).roles == (Role.MALE_LEAD, None, None, Role.FEMALE_SUITOR)
