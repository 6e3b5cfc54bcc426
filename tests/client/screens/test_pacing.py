"""When a real table waits for its players: the intro, quick windows, votes and menus."""

import pygame
import pytest
from msgspec.structs import replace

from lantable_client.screens import navigation
from lantable_net.protocol.messages import AddBot, ChooseGame, Pause, Prefer, Start
from tests.client.driver import PHONES
from tests.client.screens.at_a_table import hurry, move, party, room, start, until_asked


def test_play_waits_until_everyone_has_read_who_they_are(host, knock):
    guest = knock("Noor")
    guest.app.change(hide_secrets=True)
    start(host, guest, read=False)
    hidden = guest.app.frame()
    guest.app.hold("peek-intro", True)
    assert guest.app.frame() != hidden
    host.click("seen")
    host.until(lambda: host.shows("Waiting for Noor to get ready"), guest)
    assert party(host).link.position.step == 0 and not party(host).link.options
    guest.click("seen")
    host.until(lambda: not room(host).reading, guest)


def test_an_intro_left_open_hides_neither_a_turn_nor_a_vote(host, knock):
    guest = knock("Noor")
    start(host, guest)
    until_asked(host, guest)
    for driver in (host, guest):
        party(driver).table.introduce()
        driver.app.touch()
    host.click("call")
    move(host)
    host.until(lambda: party(host).link.position.can_take_back, guest)
    host.click("take-back")
    guest.until_spot("agree", host)


def test_preferences_go_to_a_new_host_when_they_change_and_never_to_an_old_one(host, monkeypatch):
    link, sent = party(host).link, []
    monkeypatch.setattr(link, "send", sent.append)
    host.app.change(full_time=True)
    host.settle()
    assert sent == [Prefer(full_time=True, intro=True)]
    monkeypatch.setattr(link, "poll", list)
    link.room = replace(link.room, pace=None)
    host.app.change(full_time=False)
    host.click("table-settings")
    assert len(sent) == 1 and not host.shows("Quick objections") and host.shows("Turn timer")


def test_the_host_sets_the_pace_quick_windows_and_take_backs(host):
    host.click(("game", "daters"))
    host.until(lambda: room(host).game == "daters")
    host.click("table-settings", ("pace", 2.4), ("quick", False), ("take-backs", False))
    host.until(lambda: not room(host).take_backs)
    assert (room(host).pace, room(host).quick_windows) == (2.4, False)


def test_one_players_wait_gives_everyone_the_full_time(host, knock):
    guest = knock("Noor")
    host.click(("game", "daters"))
    for _ in range(2):
        party(host).link.send(AddBot("normal"))
    guest.until(lambda: len(room(guest).seats) == 4 == len(room(host).seats), host)
    start(host, guest)
    links = [party(driver).link for driver in (host, guest)]

    def quickly_asked():
        if all(link.finished for link in links):
            links[0].send(Start())
            host.until(lambda: not any(link.finished for link in links), guest)
        asked = (d for d in (host, guest) if party(d).link.options)
        return next((d for d in asked if party(d).link.position.window == "quick"), None)

    hurry(host, guest, until=quickly_asked)
    quickly_asked().click("wait")
    host.until(lambda: all(link.position.window == "extended" for link in links), guest)
    assert links[0].position.seconds_left > 3 and host.scene.spot("wait") is None


@pytest.mark.parametrize("agree", [True, False])
def test_a_take_back_is_put_to_the_table(host, knock, agree):
    guest = knock("Noor")
    start(host, guest)
    until_asked(host, guest)
    link = party(host).link
    before = link.position.view
    move(host)
    host.until(lambda: link.position.can_take_back, guest)
    host.click("take-back")
    guest.until_spot("agree", host)
    assert guest.shows("Mei would like") and guest.app.calling
    assert guest.shows("This would be undone: Mei ")
    host.until_spot("withdraw")
    assert host.shows("This would be undone: You ")
    assert guest.shows("Received by Mei") and host.shows("Received by you")
    party(guest).link.history.clear()  # As after a rejoin.
    guest.app.touch()
    assert guest.shows("This would be undone: Mei ")
    guest.click("agree" if agree else "disagree")
    if agree:
        guest.until(lambda: guest.shows("Mei takes a move back"), host)
        host.until(lambda: link.options)
    else:
        host.until(lambda: host.shows("Noor") and not link.room.vote, guest)
    assert (link.position.view == before) == agree


@pytest.mark.parametrize("cover", ["book", "menu", "drawer"])
def test_a_game_against_bots_waits_for_its_player(open_window, cover):
    driver = open_window(size=PHONES[0] if cover == "drawer" else (1024, 640))
    navigation.play_with_bots(driver.app, "daters")
    driver.until_spot("start")
    driver.click("start")
    driver.until(lambda: room(driver).paused)
    driver.click("seen")
    driver.until(lambda: party(driver).link.options)
    driver.click(cover)
    driver.until(lambda: room(driver).paused)
    assert not driver.shows("The host has paused")
    driver.key(pygame.K_ESCAPE)
    driver.until(lambda: party(driver).link.options)


def test_a_game_against_bots_that_was_left_paused_can_be_played_on(host):
    start(host)
    host.until(lambda: not room(host).paused)
    party(host).link.send(Pause(True))
    host.until_spot("people")
    host.click("people", "pause", "close")
    until_asked(host)


def test_the_rule_book_stops_no_game_that_has_other_people(host, knock):
    guest = knock("Noor")
    start(host, guest)
    host.click("book")
    until_asked(guest, host)
    assert not room(guest).paused


@pytest.mark.parametrize(("game", "offered"), [("cheers", False), ("daters", True)])
def test_quick_objections_are_offered_only_where_there_are_objections(host, game, offered):
    party(host).link.send(ChooseGame(game))
    host.until(lambda: room(host).game == game)
    party(host)._open_settings()
    assert host.shows("Quick objections") == offered
