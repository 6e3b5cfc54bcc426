"""The mouse and the keyboard."""

import pygame
import pytest

from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import slider
from tests.client.driver import Driver
from tests.client.positions import opening


def test_a_card_can_be_dragged_to_its_target():
    driver = Driver()
    table = driver.seat(*opening())
    path = next(p for p in table.picker.actions if len(p) == 2 and driver.scene.spot(p[0]).drag)
    action = table.picker.actions[path]
    driver.drag(*path)
    assert [answer.action for answer in table.link.raw.sent] == [action]


def test_escape_takes_a_click_back():
    driver = Driver()
    table = driver.seat(*opening())
    driver.click(max(table.picker.actions, key=len)[0])
    assert table.picker.selection
    driver.key(pygame.K_ESCAPE)
    assert table.picker.selection == ()


def test_a_key_that_is_held_down_presses_once():
    driver = Driver()
    table = driver.seat(*opening())
    driver.key(pygame.K_TAB)
    for _ in range(5):
        driver.send(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
    assert len(table.picker.selection) == 1 and table.link.raw.sent == []


def test_enter_held_in_a_text_box_does_not_run_on_into_the_next_screen(open_window):
    driver = open_window()
    driver.click("menu.host")
    driver.type("Mei")
    for _ in range(5):
        driver.send(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
    assert driver.shows("Open the table") and driver.app.settings.name == "Mei"


def test_the_focus_shows_and_the_arrows_move_it(open_window):
    driver = open_window()
    plain = driver.app.frame()
    driver.key(pygame.K_TAB)
    assert driver.app.input.focus == "menu.host" and len(driver.app.frame()) > len(plain)
    driver.key(pygame.K_DOWN)
    assert driver.app.input.focus == "menu.bots"


@pytest.mark.parametrize("value", [0, 20, 150, 280, 300])
def test_taking_hold_of_a_slider_s_knob_does_not_move_it(value):
    canvas, rect, moved = Canvas.blank((400, 40)), Rect(10, 0, 300, 40), []
    slider(canvas, "timeline", rect, value, 300, moved.append)
    knob = canvas.scene.nodes[-1].rect
    for share in ((knob.centre[0] - rect.x) / rect.w, 0, 1):
        canvas.scene.spot("timeline").slide(share)
    assert moved == [value, 0, 300]
