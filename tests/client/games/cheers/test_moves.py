import pygame
import pytest

from lantable_client.games.cheers.teaching.notation import card
from lantable_rules.games.cheers.actions import Clink, Discard, Give, Play, Push, Trim
from tests.client.games.cheers.positions import Seated, after, position

TWO_MATCHES = after(position("Rb Ry Bg"), Play(card("Gr"), 0))
TOAST = after(position("Rb"), Play(card("Gr"), 0))
HALF_GIVEN = after(TOAST, Give(card("Gr"), 2))
SEVEN = after(position("Rb Ry Bg Gg Gy Yy"), Play(card("Yp"), 0))


@pytest.mark.parametrize(
    ("match", "source", "target", "action"),
    [
        (position("Pb"), ("hand", 1), ("row", 3), Play(card("Yp"), 3)),
        (position("Pb"), ("card", 0, 0), ("row", 1), Push(card("Pb"), 1)),
        (position(players=3), ("hand", 0), ("row", 3), Play(card("Gr"), 3)),
        (TOAST, ("toast", 1), ("row", 2), Give(card("Rb"), 2)),
        (SEVEN, ("card", 0, 2), "discards", Trim(card("Bg"))),
    ],
)
def test_a_card_can_be_dragged_to_where_it_goes(match, source, target, action):
    window = Seated(match)
    window.drag(source, target)
    assert window.sent == [action]


def test_a_card_played_onto_ones_own_cards_is_not_taken_for_a_push():
    window = Seated(position("Pb Pb Pg Pg Py Py"))
    window.click(("hand", 2))
    assert window.scene.under(window.scene.spot(("row", 0)).rect.centre)[0].id == ("row", 0)


def test_discarding_the_hand_needs_a_second_key():
    window = Seated(position())
    window.key(pygame.K_d)
    window.key(pygame.K_d)
    assert window.sent == []
    window.key(pygame.K_y)
    assert window.sent == [Discard()]


def test_digits_pick_from_the_toast_while_it_is_given():
    window = Seated(TOAST)
    window.key(pygame.K_2)
    window.press_by_keyboard(("row", 1))
    assert window.sent == [Give(card("Rb"), 1)]


def test_only_matching_cards_glow_for_a_toast():
    window = Seated(TWO_MATCHES)
    assert window.glowing == {("card", 0, 0), ("card", 0, 1)}
    window.click(("card", 0, 1))
    assert window.sent == [Clink(card("Ry"))]


def test_the_last_gift_takes_one_click_and_only_opponents_glow():
    window = Seated(HALF_GIVEN)
    assert window.glowing == {("toast", 0), ("row", 1), ("row", 3)}
    assert window.says("cheers_table.ask.give_opponent")
    window.click(("row", 3))
    assert window.sent == [Give(card("Rb"), 3)]


def test_a_player_trims_for_the_virtual_teammate():
    full = position("", "", "", "Rb Ry Bg Gg Gy Yy", players=3)
    window = Seated(after(full, Play(card("Yp"), 3)), seat=1)
    assert window.says("cheers_table.ask.trim_virtual")
    window.click(("card", 3, 6), "confirm")
    assert window.sent == [Trim(card("Yp"))]


@pytest.mark.parametrize(
    ("match", "clicks", "key"),
    [
        (position("Pb", "Pb"), [("card", 1, 0)], "cheers.not_in_your_row"),
        (position("Pb"), [("card", 0, 0), ("row", 0)], "cheers.push_elsewhere"),
        (position(), [("hand", 0), "discards"], "cheers.no_trim"),
        (TWO_MATCHES, [("card", 0, 2)], "cheers.does_not_match"),
        (TWO_MATCHES, [("hand", 0)], "cheers.clink_first"),
        (TOAST, [("hand", 0)], "cheers.give_first"),
        (TOAST, [("toast", 0), ("row", 0)], "cheers.keep_neither"),
        (HALF_GIVEN, [("row", 2)], "cheers.one_each"),
        (SEVEN, [("row", 1)], "cheers.trim_first"),
    ],
)
def test_a_wrong_try_is_explained(match, clicks, key):
    window = Seated(match)
    window.click(*clicks)
    assert window.says(key)
    assert window.sent == []


def test_a_key_that_chooses_another_card_ends_a_drag():
    window = Seated(position("Pb"))
    x, y = window.hover(("hand", 0))
    window.look()
    window.send(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
    window.send(pygame.MOUSEMOTION, pos=(x, y - 60))
    row = window.hover(("row", 3))
    window.key(pygame.K_2)
    assert window.app.input.dragged is None
    window.send(pygame.MOUSEBUTTONUP, pos=row, button=1)
    assert window.sent == []


def test_dragging_a_card_that_cannot_move_says_why():
    window = Seated(position("Pb"), seat=1)
    window.drag(("hand", 0), ("row", 3))
    assert window.sent == [] and window.shows(window.app.words("rules.not_asked"))
