"""What helps a player follow the game: the intro, the last move, and seats left uncovered."""

from itertools import product

import pytest

from lantable_client.games.cheers import LOOK, cards
from lantable_client.games.cheers.teaching.notation import card
from lantable_client.ui.animation import Moment
from lantable_client.ui.nodes import Line, Sprite
from lantable_rules.games.cheers import GAME, events
from lantable_rules.games.cheers.actions import Discard, Give, Play, Push, Trim
from lantable_rules.games.cheers.cards import Glass
from tests.client.driver import LANGUAGES, NAMES
from tests.client.games.cheers.positions import after, drawing, position, stage_at, written

WIDE, UPRIGHT = (792, 640), (360, 552)


def sprites(canvas):
    return [node for node in canvas.scene.nodes if isinstance(node, Sprite)]


def intro(match, seat, size=(640, 360), **fields):
    return drawing(stage_at(match, seat, **fields), LOOK.intro, size)


@pytest.mark.parametrize("size", [WIDE, UPRIGHT])
@pytest.mark.parametrize(
    ("row", "moves", "marked"),
    [
        ("Gb", [], []),
        ("Gb", [Play(card("Yp"), 0)], [("card", 0, 1)]),
        ("Gb", [Push(card("Gb"), 3)], [("card", 3, 0)]),
        ("Gb", [Play(card("Yp"), 0), Discard()], ["discards"]),
        (
            "Rb",
            [Play(card("Gr"), 0), Give(card("Gr"), 2), Give(card("Rb"), 1)],
            [("card", 2, 0), ("card", 1, 0)],
        ),
        ("Gb Gb Gb Gb Gb Gb", [Play(card("Yp"), 0), Trim(card("Yp"))], ["discards"]),
    ],
)
def test_the_last_move_stays_marked(row, moves, marked, size):
    anchors = drawing(stage_at(after(position(row), *moves), 2), size=size).anchors
    assert {key[1] for key in anchors if key[0] == "moved"} == set(marked)


@pytest.mark.parametrize("players", GAME.players)
def test_no_banner_or_moment_covers_a_seat(players):
    told = (events.Toasted(0, 0, card("Gr"), card("Rb")), events.Won(0, 0, ()))
    match = position("Rb", players=players)
    for size, (seat, tv) in product((WIDE, (1280, 720), UPRIGHT), ((0, 0), (None, 0), (None, 1))):
        stage = stage_at(match, seat, tv=tv)
        anchors = drawing(stage, size=size).anchors
        moments = [p.rect for p in LOOK.motion(told, {}, anchors, stage) if isinstance(p, Moment)]
        seats = [anchors["row", row] for row in stage.view.ring]
        assert moments
        for a, b in product((anchors["banner"], *moments), seats):
            assert a.right <= b.x or b.right <= a.x or a.bottom <= b.y or b.bottom <= a.y


def test_what_a_row_needs_is_drawn_large():
    shown = sprites(drawing(stage_at(position("Gb Rb", "", "Gb Rb Bg", players=6), 0)))
    needs = [each.rect.w for each in shown if each.picture in map(cards.need, Glass)]
    assert len(needs) == 10
    assert min(needs) > 32


@pytest.mark.parametrize("players", GAME.players)
def test_the_tv_stages_the_last_move_and_says_whose_turn_it_is_in_large_type(players):
    match = after(position(players=players), Play(card("Yp"), 1))
    canvas = drawing(stage_at(match, None, tv=True), size=(1280, 720))
    assert (
        max(each.rect.h for each in sprites(canvas) if each.picture == cards.face(card("Yp"))) > 140
    )
    large = [n.text for n in canvas.scene.nodes if isinstance(n, Line) and n.size >= 22]
    assert "Mei plays a yellow beer to 王堃." in " ".join(large)
    assert f"It is {NAMES[match.pending.seats[0]]}'s turn." in large


def test_the_intro_shows_the_team_the_goal_and_the_forbidden_glass():
    canvas = intro(position(), 0)
    assert "You are on Team Sun You win together with José." in written(canvas)
    glasses = (*position().state.goals[0], Glass.PURPLE)
    assert [each.picture for each in sprites(canvas)] == list(map(cards.token, glasses))


@pytest.mark.parametrize(("seat", "fields"), [(2, {}), (0, {"secrets_hidden": True}), (None, {})])
def test_the_intro_keeps_the_goal_from_an_apprentice_a_neighbour_and_a_spectator(seat, fields):
    shown = sprites(intro(position(variant="master"), seat, **fields))
    assert {each.picture for each in shown} == {cards.face(None)}


def test_a_master_is_told_to_hint_and_never_say_the_goal():
    match = position(variant="master")
    for seat, told in ((0, True), (2, False)):
        stage = stage_at(match, seat)
        for canvas in (intro(match, seat), drawing(stage), drawing(stage, size=UPRIGHT)):
            assert ("never say" in written(canvas)) == told
    assert "your master, Mei," in written(intro(match, 2))
    assert "師父" in written(intro(match, 0, language="zh-Hant"))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("variant", "players"), [("classic", 5), ("master", 5), ("masquerade", 5), ("masquerade", 3)]
)
def test_the_intro_fits(variant, players, language):
    match = position(variant=variant, players=players)
    for size, seat, secrets_hidden in product(
        ((640, 360), (320, 400)), (0, players - 2, None), (False, True)
    ):
        assert (
            intro(
                match, seat, size, language=language, secrets_hidden=secrets_hidden
            ).scene.cut_texts
            == []
        )
