from collections import Counter
from itertools import pairwise
from math import atan2, tau

import pytest

from lantable_client.games.cheers import LOOK, cards
from lantable_client.games.cheers.board.places import places_for
from lantable_client.games.cheers.cards import CardTag
from lantable_client.games.cheers.teaching.notation import card, card_list
from lantable_client.i18n import Words
from lantable_client.table.stage import Stage
from lantable_client.ui.animation import Cue, Flight, Moment, length
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_net.protocol.messages import Member
from lantable_rules.game import heard
from lantable_rules.games.cheers import GAME, events
from lantable_rules.games.cheers.actions import Play
from tests.client.driver import LANGUAGES, LONG_NAMES
from tests.client.games.cheers.positions import after, position, random_game

AREA = Rect(0, 0, 792, 640)
PLAYERS = [Member(seat, name, seat) for seat, name in enumerate(LONG_NAMES)]


def stage_of(view, language="en"):
    return Stage(Words(language), view, view.seat, PLAYERS)


def drawn(view, draw=LOOK.layout, area=AREA, language="en"):
    canvas = Canvas((area.w, area.h), Words(language))
    draw(canvas, area, stage_of(view, language))
    return canvas


def card_tags(canvas):
    return {tag: rect for tag, rect in canvas.anchors.items() if isinstance(tag, CardTag)}


@pytest.mark.parametrize("players", GAME.players)
@pytest.mark.parametrize("variant", ["classic", "masquerade"])
def test_rows_go_clockwise_from_the_player_at_the_bottom(players, variant):
    match = random_game(players, 0, variant=variant)
    for seat in (None, *range(players)):
        view = match.view(seat)
        places = places_for(AREA, view)
        x, y = places.centre.centre
        angles = {row: atan2(m.centre[1] - y, m.centre[0] - x) for row, m in places.seats.items()}
        ring = view.ring
        steps = [(angles[ring[n]] - angles[ring[n - 1]]) % tau for n in range(len(ring))]
        assert sum(steps) == pytest.approx(tau)
        if seat is not None:
            assert max(places.seats, key=lambda row: places.seats[row].y) == seat


def test_small_glasses_stay_in_sight_in_the_fullest_row():
    full = position("", "Rb Ry Bg Gg Gy Yy", players=6)
    lain = card_tags(drawn(after(full, Play(card("Yp"), 1)).view(0)))
    row = [rect for tag, rect in lain.items() if tag.place == ("row", 1)]
    assert len(row) == 7
    for under, over in pairwise(row):
        assert 18 < cards.small_glass_of(under).right - under.x < over.x - under.x


def test_an_open_view_shows_every_hand():
    match = random_game(5, 10)
    shown = card_tags(drawn(GAME.open_view(match.state)))
    for seat, hand in enumerate(match.state.hands):
        assert tuple(tag.card for tag in shown if tag.place == ("hand-of", seat)) == hand


@pytest.mark.parametrize("seat", [0, None])
def test_every_card_that_moves_is_seen_to_fly_to_its_place(seat):
    history, met = random_game(5, 130).history(), set()
    before = {}
    for match in history:
        told, view = heard(match.events, seat), match.view(seat)
        canvas = drawn(view)
        parts = LOOK.motion(told, before, canvas.anchors, stage_of(view))
        landings = {p.lands_on: p for p in parts if isinstance(p, Flight) and p.lands_on}
        for tag, rect in card_tags(canvas).items():
            if tag in landings:
                assert landings[tag][:3:2] == (cards.face(tag.card), rect)
            else:
                assert rect in [r for t, r in before.items() if t[::2] == tag[::2]]
        assert any(isinstance(part, Cue) for part in parts)
        has_moment = any(isinstance(event, events.Toasted | events.Won) for event in told)
        assert any(isinstance(part, Moment) for part in parts) == has_moment
        assert length(parts) < 1.8
        met |= set(map(type, told))
        before = card_tags(canvas)
    assert met >= set(GAME.event_types) - {events.Won}


def test_motion_copes_with_a_layout_that_is_steps_behind():
    history = random_game(6, 40).history()
    stale, view = drawn(history[3].view(0)).anchors, history[-1].view(0)
    anchors = drawn(view).anchors
    for match in history[1:]:
        for before in ({}, stale):
            parts = LOOK.motion(heard(match.events, 0), before, anchors, stage_of(view))
            assert all(p.lands_on in (None, *anchors) for p in parts if isinstance(p, Flight))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_event_but_a_draw_is_a_sentence(language):
    match = random_game(5, 130)
    stage = stage_of(match.view(0), language)
    for event in match.log(0):
        assert (LOOK.describe(event, stage) is None) == isinstance(event, events.Drew)


def test_the_log_speaks_to_its_reader_with_the_card_and_heads_each_turn():
    stage = stage_of(position().view(0))
    told = (
        events.Played(0, card("Gr"), 1, True),
        events.Toasted(1, 1, card("Gr"), card("Rb")),
        events.Gave(1, 1, card("Rb"), 0),
        events.Trimmed(0, card("Yp"), 0),
        events.Pushed(1, card("Gr"), 0),
    )
    entries = [LOOK.describe(event, stage) for event in told]
    assert [entry.heading for entry in entries] == [True, False, False, False, True]
    assert [e.icons for e in entries] == [(cards.face(c),) for c in card_list("Gr Rb Rb Yp Gr")]
    assert entries[0].text == f"You play a green martini to {LONG_NAMES[1]}."
    assert entries[2].text == f"{LONG_NAMES[1]} gives a red wine to you."


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_log_never_calls_its_reader_by_name(language):
    match = random_game(5, 130)
    for seat in range(5):
        stage = stage_of(match.view(seat), language)
        entries = filter(None, (LOOK.describe(event, stage) for event in match.log(seat)))
        assert not any(LONG_NAMES[seat] in entry.text for entry in entries)


def test_the_log_names_cards_and_the_virtual_teammate():
    stage = stage_of(position(players=3).view(0))
    entry = LOOK.describe(events.Pushed(1, card("Gr"), 3), stage)
    assert entry.text == f"{LONG_NAMES[1]} pushes a green martini to the virtual teammate."


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("players", [3, 6])
def test_the_end_screen_shows_each_goal_and_every_row(language, players):
    match = after(position("Gb Rb Bg Yr", "Pb", players=players), Play(card("Yp"), 0))
    scene = drawn(match.view(1), LOOK.reveal, Rect(0, 0, 760, 300), language).scene
    shown = Counter(node.picture for node in scene.nodes if hasattr(node, "picture"))
    goals = [cards.token(kind) for goal in match.state.goals for kind in goal]
    assert shown == Counter(goals + [cards.face(c) for row in match.state.rows for c in row])
    assert scene.cut_texts == []
