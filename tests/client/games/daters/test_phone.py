"""The table at its most crowded on the smallest phone."""

from itertools import cycle, islice

import pytest

from lantable_client.games.daters import LOOK
from lantable_client.games.daters.banners import banner_for
from lantable_client.games.daters.phone import faces
from lantable_client.ui.nodes import Line
from lantable_rules.game import heard
from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters.cards import FACES, Kind
from tests.client.driver import LANGUAGES, LONG_NAMES, PHONES
from tests.client.games.daters.positions import Seated
from tests.client.positions import games_at
from tests.rules.games.daters.positions import Scene, card

OTHERS = "FL 6 libra | MS | FS | MS | FS | MM | ML | FS"


def holding(count, language="en", size=PHONES[0]):
    hand = " ".join(f"{kind.name.lower()}+" for kind in islice(cycle(Kind), count))
    return Seated(Scene(f"MS 3 aries {hand} | {OTHERS}"), 0, language, LONG_NAMES, size=size)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", PHONES)
def test_a_hand_of_up_to_sixteen_is_all_within_reach(size, language):
    for count in (1, 5, 6, 10, 11, 16):
        me = holding(count, language, size)
        spots = [me.scene.spot(("hand", index)) for index in range(count)]
        assert all(spot.label and spot.tip and spot.rect.y > size[1] * 0.7 for spot in spots)
        assert count > 10 or all(me.says(kind.term) for kind in list(Kind)[:count])
        assert me.faults() == []


@pytest.mark.parametrize("size", PHONES)
@pytest.mark.parametrize("count", [3, 11])
def test_a_card_s_tip_leaves_the_prompt_in_sight(size, count):
    me = holding(count, size=size)
    for index in range(count):
        me.app.hold(("hand", index), True)
        tips = [node.rect for node in me.app.overlay()]
        assert tips and not any(tip.inset(8).overlap(me.scene.anchors["prompt"]) for tip in tips)


def test_a_larger_hand_has_pages():
    me, seen = holding(33), set()
    for _ in range(3):
        seen |= {index for index in range(33) if me.scene.spot(("hand", index))}
        assert me.faults() == []
        me.click("more-cards")
    assert seen == set(range(33))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_long_press_has_room_for_every_card_s_text(language):
    assert [face for face in FACES if faces.close_up(face, language).cut_texts] == []


def test_a_first_tap_previews_a_move_and_a_second_makes_it():
    me = Seated(Scene(f"MS invite+ | {OTHERS}"), 0, size=PHONES[0])
    for id in (me.held("invite+"), ("seat", 1)):
        me.app.tap(id)
        me.tick(1)
    assert me.shows("he gains 1 charm. Hers is full.")
    assert me.says("daters_table.tap_again")
    assert "Women, 6 charm" in me.scene.spot(("seat", 1)).label
    assert me.sent == []
    me.app.tap(("seat", 1))
    assert me.sent == [act.Invite(card("invite+"), 1)]


def test_a_tap_on_a_player_pins_a_guess_while_no_card_is_picked():
    me = holding(2)
    me.click(("guess", 1))
    assert me.shows("Lead?")
    assert "Libra" in me.scene.spot(("guess", 1)).tip


def test_the_tutorial_has_all_that_it_points_at():
    me, anchors = Seated(Scene("FL | MS | FS | ML | MM"), 0, size=PHONES[0]), {}

    def layout(canvas, area, stage):
        LOOK.layout(canvas, area, stage)
        anchors.update(canvas.anchors)

    me.draw_only(layout, (360, 552))
    assert me.faults() == []
    assert {name for beat in LOOK.lesson().beats for name in beat.points_at} <= set(anchors)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_moment_is_readable_in_the_smallest_centre(language):
    me, shown = holding(1, language), 0
    stage = me.table.stage(me.app._canvas())
    for match in games_at("daters", 9)[0].history()[1:]:
        if banner := banner_for(heard(match.events, 0), stage, (174, 136)):
            shown += 1
            assert banner.picture.cut_texts == ()
            assert min(n.size for n in banner.picture.nodes if isinstance(n, Line)) >= 12
    assert shown > 20


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("players", [4, 9])
def test_the_end_screen_shows_every_role(players, language):
    me = Seated(Scene(f"MS | {OTHERS}"), 0, language, size=PHONES[0], large_text=True)
    match = games_at("daters", players)[0]
    me.table = me.seat(match, 0, LONG_NAMES)
    me.draw_only(LOOK.reveal, (336, 280))
    assert all(me.says(role.term) for role in match.state.roles)
    assert me.faults() == []
