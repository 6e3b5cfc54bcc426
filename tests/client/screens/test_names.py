"""Names and chat in many scripts, from one window's text boxes to another's lobby and table."""

import pygame
import pytest

from lantable_client.screens import navigation
from lantable_client.ui.direction import PDI, RLI
from lantable_client.ui.fonts import STAND_IN
from tests.client.screens.at_a_table import party, room, start

SAID = {
    "น้ำผึ้ง": "สวัสดีทุกคน 👍🏽",
    "علی\u200cرضا": "مرحبا، كيف حالك؟",
    "דנה": "שלום, מי מתחיל?",
    "लक्ष्मी 👩\u200d🚀": "नमस्ते 🇮🇳 ❤\ufe0f",
}


def test_they_arrive_whole_and_are_drawn_without_boxes(host, knock):
    guests = [knock(name) for name in SAID]
    for guest, text in zip(guests, SAID.values(), strict=True):
        guest.key(pygame.K_t)
        guest.type(text)
        guest.key(pygame.K_RETURN)
        host.until(lambda text=text: host.shows(text), *guests)
    assert [seat.name for seat in room(host).seats] == ["Mei", *SAID]
    assert host.shows(f"{RLI}דנה{PDI}: {RLI}שלום, מי מתחיל?{PDI}")
    assert not host.shows(STAND_IN) and host.faults() == []
    start(host, *guests)
    host.settle()
    assert all(map(host.shows, SAID))
    assert not host.shows(STAND_IN) and host.faults() == []


def test_a_blank_new_name_leaves_the_saved_one_alone(open_window):
    driver = open_window(name="Mei")
    navigation.play_with_bots(driver.app, "cheers")
    driver.until_spot("rename")
    driver.click("rename")
    driver.app.set_text("typed", " ")
    driver.click("ui.ok")
    assert driver.app.settings.name == "Mei"


@pytest.mark.parametrize(
    ("before", "watching", "kept"), [("", False, "Bob"), ("Ann", False, "Ann"), ("", True, "")]
)
def test_a_name_from_the_command_line_is_kept_for_rejoining(
    host, open_window, before, watching, kept
):
    guest = open_window(name=before)
    navigation.join(guest.app, f"127.0.0.1:{party(host)._hosted.port}", "Bob", spectator=watching)
    guest.until(lambda: room(guest), host)
    assert party(guest).link.me.name == "Bob" and guest.app.settings.name == kept
