import pytest

from lantable_rules import Refused
from lantable_rules.games.daters import GAME
from lantable_rules.games.daters.actions import Discard, EndTurn, Invite, Pass, PlaySkill
from lantable_rules.games.daters.cards import Card
from lantable_rules.games.daters.events import Cause, Drew, Reshuffled, TurnBegan
from tests.rules.games.daters.positions import Scene, card, cards


def test_d6_a_turn_starts_with_two_cards_that_only_the_player_sees():
    scene = Scene("ML | FL | MS | FS", pile="roses+ busy- invite+").play(EndTurn())
    assert scene.asked == ("play", (1,))
    assert scene.heard(seat=1) == [TurnBegan(1, 1), Drew(1, 2, cards("busy- roses+"), Cause.TURN)]
    assert scene.heard(Drew, seat=0) == [Drew(1, 2, None, Cause.TURN)]


def test_d6_a_player_discards_down_to_three_face_up():
    scene = Scene("ML invite+ invite+ busy- busy+ roses+ | FL | MS | FS").play(EndTurn())
    assert scene.refusal(EndTurn()) == "wanted.discard"
    assert scene.refusal(Discard(card("gossip-"))) == "not_in_hand"
    assert scene.play(Discard(card("invite+"))).asked == ("discard", (0,))
    assert scene.play(Discard(card("busy-"))).asked == ("play", (1,))
    assert scene.hand(0) == "invite+ busy+ roses+"
    assert scene.view(None).discards == cards("invite+ busy-")


def test_d6_nobody_discards_by_choice():
    assert Scene("ML busy- | FL | MS | FS").refusal(Discard(card("busy-"))) == "wanted.play"


def test_d6_the_discards_become_the_pile_in_the_middle_of_a_draw():
    scene = Scene("ML | FL | MS | FS", pile="roses+", discards="busy- busy-").play(EndTurn())
    assert (scene.hand(1), scene.discards, scene.view(1).pile_size) == ("busy- roses+", "", 1)
    assert [type(event) for event in scene.heard()] == [TurnBegan, Drew, Reshuffled, Drew]


def test_d6_the_new_pile_is_shuffled():
    pile = {"pile": "", "discards": "invite+ busy- roses+ gossip-"}
    scenes = [Scene("ML | FL | MS | FS", seed=n, **pile).play(EndTurn()) for n in range(40)]
    assert len({scene.hand(1) for scene in scenes}) == 6


def test_with_no_cards_left_a_draw_is_short():
    scene = Scene("ML | FL | MS | FS", pile="busy-").play(EndTurn(), EndTurn())
    assert (scene.hand(1), scene.hand(2), scene.asked) == ("busy-", "", ("play", (2,)))


def test_a_round_ends_when_play_returns_to_the_first_player():
    scene = Scene("ML | FL | MS | FS", turn=2).play(EndTurn(), EndTurn())
    assert scene.heard(TurnBegan) == [TurnBegan(3, 1), TurnBegan(0, 2)]


def test_d6_any_number_of_cards_but_d7_one_invitation():
    scene = Scene("ML invite+ invite+ makeover+ makeover+ | FL | MS | FS")
    scene.play(PlaySkill(card("makeover+"))).date(1).play(PlaySkill(card("makeover+")))
    assert scene.charm[0] == 4
    assert scene.refusal(Invite(card("invite+"), 3)) == "already_invited"


def test_d7_the_guest_is_any_other_dater():
    scene = Scene("ML invite+ | FL | MS | FS | MM")
    assert [it.target for it in scene.legal(0) if isinstance(it, Invite)] == [1, 2, 3]
    reasons = [scene.refusal(Invite(card("invite+"), guest)) for guest in (0, 4, 5, -1)]
    assert reasons == ["not_yourself", "matchmaker_never_dates", *["choose_a_player"] * 2]


def test_a_seat_that_is_not_asked_cannot_act():
    assert Scene("ML | FL | MS | FS").refusal(Pass(), seat=1) == "rules.not_asked"


def test_silence_ends_the_turn_and_keeps_the_basic_cards():
    scene = Scene("ML invite+ busy- break_up- roses+ | FL | MS | FS")
    for _ in range(2):
        scene.play(GAME.fallback(scene.view(0)))
    assert (scene.discards, scene.asked) == ("roses+", ("play", (1,)))


@pytest.mark.parametrize(
    ("action", "key"),
    [
        (Invite((0, 1), 1), "not_in_hand"),
        (Invite(Card(0, 1), 1), "not_in_hand"),
        (Invite(card("invite+"), 1, (9, 1)), "not_in_hand"),
        (Invite(card("invite+"), True), "choose_a_player"),
        (Invite(card("invite+"), 1.0), "choose_a_player"),
    ],
)
def test_a_value_that_only_equals_a_card_or_a_seat_is_refused(action, key):
    with pytest.raises(Refused, match=key):
        GAME.apply(Scene("ML invite+ roses+ | FL | MS | FS").state, {0: action})


def test_d5_d10_turns_and_objections_follow_the_ring_and_not_the_lobby():
    scene = Scene("ML invite+ | MS busy- | MS busy- | FL | FS busy-")
    scene.state = scene.state._replace(table=scene.state.table._replace(ring=(0, 4, 1, 3, 2)))
    assert scene.invite(3).accept().asked == ("objection", (2, 4, 1))
    assert scene.play({}, EndTurn()).asked == ("play", (4,))


def test_no_shuffle_or_theft_reuses_the_luck_of_an_earlier_one():
    shuffled = Scene("ML | FL | MS | FS", pile="", discards="busy- roses+").play(EndTurn())
    robbed = Scene("ML sweet_talk+ | FL busy- roses+ | MS | FS")
    robbed.play(PlaySkill(card("sweet_talk+"), 1))
    assert shuffled.state.counter > 0 and robbed.state.counter > 0
