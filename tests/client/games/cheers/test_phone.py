"""The upright table, played with one thumb."""

import itertools

import pytest

from lantable_client.games.cheers import LOOK, cards
from lantable_client.games.cheers.phone.hand import GUESSING
from lantable_client.games.cheers.teaching.notation import card
from lantable_rules.games.cheers.actions import Play, Trim
from lantable_rules.games.cheers.cards import Glass
from tests.client.driver import LANGUAGES, LONG_NAMES, PHONES
from tests.client.games.cheers.positions import Seated, after, drawing, position, stage_at


def phone(match, seat=0, **settings):
    return Seated(match, seat, size=PHONES[0], **settings)


def tap(window, *ids):
    for id in ids:
        window.tap(id)
        window.settle()


@pytest.mark.parametrize(
    ("row", "hand", "taps"),
    [(1, "Gr", 2), (0, "Pg", 2), (3, "Gr", 1)],
    ids=["toast", "harm", "plain"],
)
def test_a_first_tap_only_previews_a_toast_or_a_harmful_move(row, hand, taps):
    window = phone(position("", "Rb", hand=hand))
    tap(window, ("hand", 0), *[("row", row)] * (taps - 1))
    assert window.sent == []
    assert window.says("cheers_table.tag.again") == (taps == 2)
    tap(window, ("row", row))
    assert window.sent == [Play(card(hand), row)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_preview_fits_beside_a_clock_with_long_names(language):
    match = position("Rb", "Rb", "Gb Rb Bg Yr Gy Gy", "", "Rb", "Rb", hand="Gr Pr Yp Pp", players=5)
    window = phone(match, language=language, names=LONG_NAMES)
    window.table._deadline = window.app.now + 900
    for index in range(4):
        tap(window, ("hand", index))
        for row in range(6):
            window.app.hold(("row", row), True)
            window.tick()
            assert window.faults() == []
            window.app.hold(("row", row), False)


def test_seven_cards_of_the_virtual_teammate_come_down_to_the_thumb():
    full = position("", "", "", "", "", "Rb Ry Bg Gg Gy Yy", players=5)
    window = phone(
        after(full, Play(card("Yp"), 5)), seat=after(full, Play(card("Yp"), 5)).pending.seats[0]
    )
    places = [window.scene.spot(("card", 5, index)).rect for index in range(7)]
    assert all(b.x - a.x >= 44 for a, b in itertools.pairwise(places))
    assert places[0].y > PHONES[0][1] / 2
    tap(window, ("card", 5, 6), "confirm")
    assert window.sent == [Trim(card("Yp"))]


def test_every_card_and_row_has_a_label():
    window = phone(position("Gb", "Rb Py"))
    labels = {spot.id: spot.label for spot in window.scene.spots}
    assert labels["hand", 0] == "a green martini, with a red wine in the corner"
    assert labels["card", 0, 0] == "a green martini, with a blue cooler in the corner"
    assert labels["row", 1].splitlines() == [
        "王堃 · Team Moon · opponent",
        "a red wine, with a blue cooler in the corner",
        "a purple fizz, with a yellow beer in the corner",
    ]


def test_a_covered_goal_shows_only_while_it_is_held():
    window = phone(position(), hide_secrets=True)

    def shown():
        return any(getattr(n, "picture", 0) == cards.token(Glass.RED) for n in window.app.frame())

    seen = [shown()]
    for down in (True, False):
        window.app.hold("goal", down)
        window.tick()
        seen.append(shown())
    assert seen == [False, True, False]


def test_an_apprentice_can_note_a_guess():
    window = phone(position(variant="master", players=6), seat=2)
    tap(window, GUESSING, ("glass", Glass.GREEN))
    assert window.faults() == []
    tap(window, "guessed")
    assert window.scene.spot(("glass", Glass.GREEN)) is None
    assert cards.need(Glass.GREEN) in [
        getattr(n, "picture", 0) for n in window.drawn_in(("row", 2))
    ]


def test_a_tap_on_a_masked_nameplate_notes_a_guess():
    window = phone(position(variant="masquerade", players=6))
    for guess in ("teammate?", "opponent?"):
        tap(window, ("team", 2))
        assert window.shows(guess)
        assert window.faults() == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", [(360, 552), (792, 640)])
def test_what_is_enough_for_a_lone_player_fits(size, language):
    start = position("", "Yb", players=3, goals=("GRBYY",) * 2, variant="masquerade")
    end = stage_at(after(start, Play(card("Yp"), 1)), 0, language=language)
    assert drawing(stage_at(start, 0, language=language), size=size).scene.cut_texts == []
    assert drawing(end, LOOK.reveal, (size[0] - 32, size[1] - 200)).scene.cut_texts == []


def test_everything_that_the_lesson_points_at_is_on_a_phone():
    wanted = {anchor for beat in LOOK.lesson().beats for anchor in beat.points_at}
    canvas = drawing(stage_at(position(players=3), 1), size=(360, 552))
    assert wanted <= set(canvas.anchors)
