"""A laptop or a second display as the shared table."""

import pygame

from lantable_client.screens import navigation
from lantable_client.ui.animation import Countdown
from lantable_net.protocol.messages import AddBot, Pause, SetTimer, Sit, ToLobby
from tests.client.screens.at_a_table import hurry, party, room, second_display, start, until_asked


def covered_tv(host, knock):
    tv = knock("Late")
    tv.click("party.watch")
    tv.until_spot("tv", host)
    tv.click("tv")
    host.until_spot("latecomer", tv)
    host.click("latecomer", ("hand-over", 2))
    tv.until_spot("show-seat", host)
    return tv


def test_a_tv_that_asked_for_the_next_game_is_covered_at_the_rematch(host, knock):
    start(host)
    tv = knock("Late")
    tv.click("party.watch")
    tv.until_spot("tv", host)
    tv.click("sit", "tv")
    hurry(host)
    host.until_spot("rematch", tv)
    host.click("rematch")
    tv.until_spot("show-seat", host)
    assert not tv.scene.spot("seen")


def test_a_second_display_shows_the_evening_with_public_facts_only(host):
    tv = second_display(host)
    tv.until(lambda: tv.shows("Mei") and tv.shows(party(host).link.status.code), host)
    start(host)
    tv.until(lambda: tv.top.link.position, host)
    until_asked(host)
    tv.until(lambda: tv.top.link.position.step == party(host).link.position.step)
    assert tv.top.link.position.view == party(host)._hosted._host.match.view(None)
    assert tv.shows("Mei to move") and tv.faults() == [] and not room(host).spectators
    party(host).link.send(Pause(True))
    tv.until(lambda: tv.shows("Paused") and not tv.shows("to move"), host)
    party(host).link.send(Pause(False))
    hurry(host)
    tv.until(lambda: tv.shows("Scoreboard"), host)
    assert tv.faults() == []


def test_a_host_who_only_watches_runs_the_evening_from_the_tv(host):
    host.click("sit")
    for _ in range(3):
        party(host).link.send(AddBot("normal"))
    host.until_spot("tv")
    host.click("tv")
    host.until_spot("start")
    assert party(host).zoomed and host.faults() == []
    host.click("start")
    host.until_spot("rematch")
    assert host.faults() == []
    host.click("rematch")
    host.until(lambda: (at := party(host).link.position) and at.number == 2)
    assert party(host).zoomed


def test_a_seat_s_cover_goes_with_the_game_and_returns_with_the_next(host, knock):
    start(host)
    tv = covered_tv(host, knock)
    party(host).link.send(ToLobby())
    tv.until(lambda: tv.top is party(tv), host)
    host.until_spot("start", tv)
    host.click("start")
    tv.until_spot("show-seat", host)


def test_last_night_s_tv_plays_uncovered_from_a_seat_in_the_lobby(open_window):
    laptop = open_window(name="Mei", tv_layout=True)
    navigation.host(laptop.app, "cheers", port=0)
    laptop.until(lambda: room(laptop))
    start(laptop, read=False)
    assert laptop.top is party(laptop) and not laptop.app.settings.tv_layout


def test_a_seat_s_cover_says_when_the_table_waits_and_for_how_long(host, knock):
    party(host).link.send(SetTimer(120))
    start(host)
    tv = covered_tv(host, knock)
    hurry(host, until=lambda: tv.tick() or party(tv).table.asked)
    tv.tick()
    assert tv.shows("The table is waiting for you") and "waiting for you" in tv.app.title
    assert any(isinstance(node, Countdown) for node in tv.scene.nodes)
    assert tv.scene.spot("show-seat") and not tv.scene.spot("call") and tv.faults() == []


def test_a_seat_s_cover_is_the_same_whatever_was_dealt(host, knock):
    start(host)
    tv, pictures, views = covered_tv(host, knock), set(), set()
    for _ in range(2):
        party(host).link.send(ToLobby())
        tv.until(lambda: tv.top is party(tv), host)
        host.until_spot("start", tv)
        host.click("start")
        tv.until(lambda: party(tv).table.intro_open, host)
        tv.settle()
        pictures.add(pygame.image.tobytes(tv.paint(), "RGB"))
        views.add(party(tv).link.position.view)
    assert (len(pictures), len(views)) == (1, 2)


def test_a_tv_that_asked_for_the_next_game_is_covered_though_a_lobby_came_between(host, knock):
    tv = knock("TV")
    tv.click("sit")
    tv.until_spot("tv", host)
    tv.click("tv")
    host.until(lambda: room(host).spectators, tv)
    start(host)
    tv.until(lambda: party(tv).link.position, host)
    party(tv).link.send(Sit(True))
    host.until(lambda: room(host).spectators[0].plays_next, tv)
    party(host).link.send(ToLobby())
    tv.until_spot("ready", host)
    start(host, tv, read=False)
    tv.until_spot("show-seat", host)
