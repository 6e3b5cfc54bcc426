"""Particular slips, made on the real screens."""

import errno
from dataclasses import replace

import pygame
import pytest

from lantable_client.games.cheers.picks import NEW_HAND
from lantable_client.games.daters import picks
from lantable_client.screens import navigation
from lantable_client.screens.dialogs.dialog import Dialog
from lantable_client.screens.offline.deck_editor.screen import DeckEditor
from lantable_net.protocol import limits
from lantable_net.protocol.link import Standing, Status
from lantable_net.protocol.messages import AddBot, Pause, Pick, React, Say
from lantable_net.storage.files import HeldFile
from tests.client.driver import SIZES
from tests.client.games.cheers import positions as cheers
from tests.client.games.daters.positions import Seated
from tests.client.screens.at_a_table import party, room, start, until_asked
from tests.rules.games.daters.positions import Scene


def test_a_double_click_discards_no_hand():
    window = cheers.Seated(cheers.position())
    window.double_click(NEW_HAND)
    assert window.sent == []
    window.key(pygame.K_y)
    assert window.sent


def test_a_double_click_on_a_cross_removes_one_bot_and_no_guest(host, knock):
    ann = knock("Ann")
    for _ in range(2):
        party(host).link.send(AddBot("normal"))
    host.until(lambda: len(room(host).seats) == 4)
    at = host.point_of(("close", room(host).seats[2].id))
    host.look()
    for _ in range(2):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            host.send(kind, pos=at, button=1)
        while len(room(host).seats) == 4:
            host.tick(0)  # However slow the machine, the second click comes straight after.
    host.double_click(("close", party(ann).link.member))
    assert host.shows("Ann is sent away")
    party(host).link.send(Say("done"))
    host.until(lambda: party(host).link.chat, ann)
    assert [member.name for member in room(host).seats] == ["Mei", "Ann", "Kai"]


@pytest.mark.parametrize(
    ("scene", "seat", "key"),
    [
        (Scene("ML makeover+ | FL | MS | FS"), 0, pygame.K_e),
        (Scene("ML invite+ | FL | MS | FS").invite(1), 1, pygame.K_a),
    ],
)
def test_a_chord_neither_ends_a_turn_nor_accepts_a_date(scene, seat, key):
    me = Seated(scene, seat)
    me.key(key, pygame.KMOD_LCTRL)
    assert me.sent == [] and not me.scene.spot(picks.CONFIRM)
    me.key(key)
    assert me.sent or me.scene.spot(picks.CONFIRM)


@pytest.mark.parametrize("losing", ["a hosted game", "pass and play", "a deck"])
def test_closing_the_window_twice_at_once_only_asks_and_later_quits(host, open_window, losing):
    driver = host if losing == "a hosted game" else open_window()
    if driver is host:
        start(host)
    elif losing == "a deck":
        driver.app.push(DeckEditor(driver.app, "cheers"))
        driver.click(("plus", 0, 0))
    else:
        driver.click("menu.pass_and_play", ("game", "cheers"), "start")
    for seconds in (0.12, 1):
        driver.send(pygame.QUIT)
        driver.tick(seconds)
        assert sum(isinstance(screen, Dialog) for screen in driver.app.screens) == 1
    driver.send(pygame.QUIT)
    assert driver.app.screens == []


def test_a_chat_line_outlasts_an_outage(host, knock, monkeypatch):
    guest = knock("Noor")
    link, box = party(guest).link, guest.scene.spot("say").editor
    joined = link.status

    def say(text):
        guest.app.set_text("say", text)
        guest.app.submit("say")

    def become(status):
        link.apply(status)
        party(guest)._chat.hear(status)

    say("heard")
    guest.until(lambda: link.chat, host)
    become(Status(Standing.RECONNECTING, joined.member, joined.code))
    assert box.text == ""
    become(joined)
    monkeypatch.setattr(link, "send", lambda request: None)
    say("into the void")
    assert box.text == ""
    become(Status(Standing.RECONNECTING, joined.member, joined.code))
    assert box.text == "into the void"
    say("while it is down")
    assert box.text == "while it is down"


def test_a_chat_line_that_is_refused_goes_back_into_its_box(host):
    for _ in range(2 * limits.CHAT_RATE[0]):
        party(host).link.send(React("wow"))
    host.app.set_text("say", "too fast")
    host.app.submit("say")
    host.until(lambda: host.scene.spot("say").editor.text == "too fast")


@pytest.mark.parametrize("window", [None, "quick", "extended"])
def test_under_the_rule_book_each_question_of_any_kind_is_shown_and_heard(host, window):
    start(host)
    until_asked(host)
    link, played = party(host).link, host.app.sound_player.played
    link.poll = list
    party(host)._pacing.update = lambda covered: None
    host.click("book")
    host.settle()
    played.clear()
    link.position = replace(link.position, step=link.position.step + 1, window=window)
    host.settle()
    assert played == ["your-turn"]
    host.click("call")
    assert host.top is party(host) and bool(host.app.calling) == (window is None)


def test_a_latecomer_can_have_the_second_of_two_absent_players_seats(host, knock):
    guests = knock("Ann"), knock("Ben")
    start(host, *guests)
    party(host).link.send(Pause(True))
    late = knock("Late")
    late.click("party.watch")
    late.until(lambda: party(late).link.position, host)
    for guest in guests:
        guest.app.quit()
    host.until(lambda: not any(member.present for member in room(host).seats[1:]))
    host.click("people", ("give", party(late).link.member), ("hand-over", 2), "party.hand_over")
    late.until(lambda: party(late).link.position.seat == 2, host)


def test_with_a_read_only_home_closing_the_window_promises_nothing(open_window, monkeypatch):
    def read_only(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(HeldFile, "rewrite", read_only)
    host, guest = open_window(name="Mei"), open_window(name="Noor")
    navigation.host(host.app, "cheers", port=0)
    host.until(lambda: room(host))
    navigation.join(guest.app, f"127.0.0.1:{party(host)._hosted.port}")
    guest.until_spot("ready", host)
    start(host, guest)
    for driver in (host, guest):
        driver.send(pygame.QUIT)
        assert isinstance(driver.top, Dialog)
        assert not (driver.shows("it is saved") or driver.shows("seat is kept"))


@pytest.mark.parametrize("size", SIZES[:3])
def test_the_lobby_does_not_break_the_word_matchmaker(host, knock, size):
    guest = knock("Noor")
    host.resize(size)
    host.click(("game", "daters"))
    link, member = party(host).link, party(guest).link.member
    link.send(Pick(member, "side", "matchmaker"))
    host.until(lambda: room(host).seats[1].picks.get("side") == "matchmaker")
    place = host.scene.spot(("pick", member, "side")).rect
    lines = [node for node in host.app.frame() if hasattr(node, "text")]
    assert [line.text for line in lines if place.contains(line.rect.centre)] == ["Matchmaker"]
