"""What helps a player to follow the game: the intro, the log, the last move, the chart, the TV."""

import pygame
import pytest

from lantable_client.games.daters import LOOK, picks
from lantable_client.games.daters.sheets.ties import Deed, ties_in
from lantable_client.ui.animation import TimeBar
from lantable_client.ui.nodes import Line
from lantable_rules.games.daters import actions as act
from tests.client.driver import LANGUAGES, LONG_NAMES, NAMES, PHONES
from tests.client.games.daters.positions import Seated
from tests.rules.games.daters.positions import Scene, card

NINE = (
    "ML 6 sagittarius invite+ jealousy- makeover+ | FL 6 libra busy- | MS 6 scorpio cut_in- invite+"
    " | FS 6 break_up- | MS | FS | MM gossip- roses+ | MS | FS"
)
WIDE = (1024, 640)


def eventful():
    scene = Scene(NINE).play(act.PlaySkill(card("jealousy-"), 3)).invite(1).accept()
    return scene.play({2: act.CutIn(card("cut_in-"))}, {3: act.BreakUp(card("break_up-"))})


def test_the_chart_counts_each_deed_against_those_who_were_on_the_date():
    ties = ties_in(eventful().heard())
    blocked = {Deed.BLOCKED: 1}
    assert ties.deeds == {(0, 3): blocked, (2, 0): blocked, (3, 2): blocked, (3, 1): blocked}
    assert ties.decisive == {(2, 0), (3, 2), (3, 1)}
    scene = Scene("ML roses+ | FL busy- | MS | FS | MM gossip-")
    scene.play(act.Petition(card("roses+"), 1), act.Grant(), act.Decline(card("busy-")))
    assert ties_in(scene.heard()).deeds == {(4, 0): {Deed.HELPED: 1}, (1, 0): {Deed.REFUSED: 1}}
    dated = ties_in(Scene("ML invite+ | FL | MS | FS").date(1).heard())
    assert dated.deeds == {(0, 1): {Deed.DATED: 1}, (1, 0): {Deed.DATED: 1}}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize(
    ("size", "intro", "chart"),
    [(WIDE, (640, 360), (760, 500)), (PHONES[0], (320, 400), (336, 500))],
)
def test_the_intro_and_the_chart_fit_for_every_role(size, intro, chart, large, language):
    scene = eventful()
    for seat in (0, 1, 2, 3, 6):
        me = Seated(scene, seat, language, LONG_NAMES, size=size, large_text=large)
        me.draw_only(LOOK.intro, intro)
        assert me.says(scene.state.roles[seat].term)
        assert me.says(scene.state.roles[seat].goal_term)
        assert me.faults() == []
    me.draw_only(LOOK.chart, chart, log=scene.heard() * 12)
    assert "×12" in me.scene.spot(("tie", 3, 1)).tip
    assert me.faults() == []


def test_an_intro_with_secrets_hidden_is_the_same_for_a_lead_and_a_suitor():
    def intro(seats, secrets_hidden):
        me = Seated(Scene(seats), 0)
        me.draw_only(LOOK.intro, (640, 360), secrets_hidden=secrets_hidden)
        return me.app.frame()

    assert intro("ML | FL | MS | FS", True) == intro("MS | FS | ML | FL", True)
    assert intro("ML | FL | MS | FS", False) != intro("MS | FS | ML | FL", False)
    assert intro("ML | FL | MS | FS", False) == intro("ML | FS | MS | FL", False)


def test_the_log_speaks_to_you_with_icons_under_a_heading_for_each_turn():
    scene = Scene("ML invite+ | FL | MS | FS").date(1).play(act.EndTurn())
    inviter, guest = Seated(scene, 0), Seated(scene, 1)
    assert inviter.log()[:2] == ["You ask 王堃 out.", "王堃 accepts."]
    assert guest.log()[:3] == ["Mei asks you out.", "You accept.", "You and Mei go on your date."]
    assert not any(NAMES[1] in line for line in guest.log())
    assert [entry.text for entry in guest.entries() if entry.heading] == ["Your turn (round 1)"]
    assert [len(guest.entries()[index].icons) for index in (0, 1, -1)] == [1, 0, 2]
    assert Seated(scene, 1, "zh-Hant").log()[0] == "Mei 邀約你。"


@pytest.mark.parametrize(("hand", "line"), [("busy-", "bound_only"), ("busy- roses+", "bound")])
def test_a_guest_bound_by_a_petition_is_not_said_to_have_chosen(hand, line):
    scene = Scene(f"ML roses+ | FL {hand} | MS | FS | MM")
    scene.state = scene.state._replace(table=scene.state.table._replace(binding_petitions=True))
    me = Seated(scene.play(act.Petition(card("roses+"), 1), act.Grant()), 1)
    assert me.says(f"daters_table.ask.{line}")
    assert me.log()[-1] == "You must accept a granted petition."


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", [(1020, 720), (792, 640)])
def test_the_tv_stages_the_last_move_and_the_turn_large(size, language):
    me = Seated(
        Scene(NINE).play(act.PlaySkill(card("jealousy-"), 3)), None, language, size=(1280, 720)
    )
    move = me.log()[0]
    me.draw_only(LOOK.layout, size, tv=True)
    sizes = {node.text: node.size for node in me.app.frame() if isinstance(node, Line)}
    assert sizes[move] > size[1] / 28
    assert sizes[me.app.words("daters_table.turn", name="Mei")] > size[1] / 17
    assert me.faults() == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("size", "area"), [(WIDE, (792, 640)), (PHONES[0], (360, 552))])
def test_a_quick_window_asks_for_no_press_and_has_a_short_bar(size, area, language):
    scene = Scene(NINE).invite(5).accept()
    for seat, only in ((3, ""), (1, "_only")):
        me = Seated(scene, seat, language, LONG_NAMES, size=size)
        for changes, line, seconds in (("quick", "quick", 3), ("someone_waits", "thinking", 8)):
            me.draw_only(LOOK.layout, area, deadline=me.app.now + 3, **{changes: True})
            assert me.says(f"daters_table.ask.{line}{only}")
            assert [n.seconds for n in me.scene.nodes if isinstance(n, TimeBar)] == [seconds]
            assert me.faults() == []


@pytest.mark.parametrize("size", [WIDE, *PHONES])
def test_end_turn_never_comes_where_play_was(size):
    me = Seated(Scene("ML makeover+ | FL | MS | FS"), 0, size=size)
    me.click(me.held("makeover+"))
    play = me.scene.spot(picks.CONFIRM).rect
    me.click(picks.CONFIRM)
    me.step({0: me.sent[0]})
    assert me.scene.spot(picks.END).press
    assert me.scene.spot(picks.END).rect.x > play.right


def test_each_of_the_matchmaker_s_powers_has_a_key_that_nothing_else_takes():
    for scene, power in (
        (Scene(NINE, turn=6), picks.GRACE),
        (Scene(NINE).play(act.Petition(card("makeover+"), 5)), picks.REFUSE),
        (Scene(NINE).invite(5).accept(), picks.WRATH),
    ):
        me = Seated(scene, 6)
        keys = [key for spot in me.scene.spots for key in spot.keys]
        assert len(keys) == len(set(keys))
        me.key(pygame.K_r)
        assert me.table.picker.selection == (power,)


def test_a_winner_is_named_first_in_their_own_log():
    scene = Scene("ML 6 invite+ | FL 6 | MS | FS").date(1)
    assert Seated(scene, 1).log()[-1] == "You and Mei win"


@pytest.mark.parametrize("size", [WIDE, PHONES[0]])
@pytest.mark.parametrize("seat", [0, None])
def test_no_banner_or_moment_covers_a_seat(seat, size):
    driver = Seated(Scene(NINE), seat)
    driver.resize(size)
    anchors = driver.scene.anchors
    for place in (anchors["place", each] for each in range(9)):
        assert not (place.overlap(anchors["banner"]) or place.overlap(anchors["centre"]))
