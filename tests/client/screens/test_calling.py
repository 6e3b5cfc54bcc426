"""Whatever a player is looking at or typing, the table reaches them and takes nothing."""

import pygame
import pytest
from msgspec.structs import replace

from lantable_client.screens.offline.lesson import LessonScreen
from lantable_client.screens.online.party import PartyScreen
from lantable_client.ui.animation import Countdown
from lantable_net.protocol import limits
from lantable_net.protocol.messages import (
    AddBot,
    Member,
    Pause,
    Say,
    SetTimer,
    Start,
    ToLobby,
    Vote,
)
from lantable_rules import Reason
from tests.client.driver import PHONES
from tests.client.screens.at_a_table import hurry, in_drawer, move, party, room, start, until_asked

# The presses that open each screen that can lie over a guest's table.
OVER_A_GAME = {
    "book": ["book"],
    "menu": ["menu"],
    "settings": ["menu", "menu.settings"],
    "keys": ["menu", "keys.title"],
    "players": ["menu", "party.people"],
    "leaving": ["menu", "party.leave"],
    "past": [("log", "entry", 0)],
}
OVER_THE_HOSTS = {
    "table settings": ["menu", "party.table_settings"],
    "password": ["menu", "party.table_settings", ("lock", True)],
    "abandoning": ["menu", "party.abandon"],
    "chart": ["chart"],
}
BETWEEN_GAMES = {
    "tutorial": ["learn"],
    "book": ["book"],
    "renaming": ["rename"],
    "table settings": ["table-settings"],
}


def is_called(driver, text):
    driver.tick(0.5)
    assert "your-turn" in driver.app.sound_player.played
    assert driver.shows(text) and text in driver.app.title
    driver.click("call")
    assert isinstance(driver.top, PartyScreen)


def until_only_asked(asked, idle):
    links = [party(driver).link for driver in (asked, idle)]

    def reached():
        if any(link.room.phase == "over" for link in links):
            next(link for link in links if link.hosting).send(Start())
            asked.until(lambda: all(party(d).table.intro_open for d in (asked, idle)), idle)
        at, also = (link.position for link in links)
        in_step = at and also and at.step == also.step and links[0].options
        return in_step and at.decision.seats == (at.seat,)

    hurry(asked, idle, until=reached)


def is_asked_behind(presses, driver, other):
    """False if the game ended first, which closes some of the screens."""
    # The question must come while the screen is open, so open it while the other is asked.
    until_only_asked(other, driver)
    driver.settle()
    driver.click(*presses)
    assert driver.top is not party(driver) and driver.app.calling is None
    driver.app.sound_player.played.clear()
    link = party(driver).link
    driver.until(lambda: link.position.outcome or (not move(other) and driver.app.calling), other)
    while link.position.outcome and driver.top is not party(driver):
        driver.top.dismiss()
    return link.position.outcome is None


def test_a_question_calls_the_player_from_every_screen(host, knock):
    guest = knock("Noor")
    host.click(("game", "daters"), "table-settings")
    host.until_spot(("quick", False))
    host.click(("quick", False), "close")
    for _ in range(2):
        party(host).link.send(AddBot("normal"))
    guest.until(lambda: len(room(guest).seats) == 4 == len(room(host).seats), host)
    start(host, guest)
    for driver, other, screens in ((guest, host, OVER_A_GAME), (host, guest, OVER_THE_HOSTS)):
        for name, presses in screens.items():
            assert any(is_asked_behind(presses, driver, other) for _ in range(10)), name
            is_called(driver, driver.app.calling)


def test_a_new_game_calls_the_player_from_every_screen(host, knock):
    guest = knock("Noor")
    guest.click("ready")
    party(host).link.send(AddBot("normal"))
    for presses in BETWEEN_GAMES.values():
        guest.until(lambda: room(guest).phase == "lobby", host)
        if not party(guest).link.me.ready:
            guest.click("ready")
        guest.click(*presses)
        assert guest.top is not party(guest)
        host.until_spot("start", guest)
        guest.app.sound_player.played.clear()
        host.click("start")
        guest.until(lambda: party(guest).link.position, host)
        is_called(guest, "A new game has begun")
        party(host).link.send(ToLobby())


@pytest.mark.parametrize("presses", [["replay"], ["see-table", "menu", "party.people", "scores"]])
def test_a_rematch_calls_a_guest_who_is_looking_back(host, knock, presses):
    guest = knock("Noor")
    start(host, guest)
    hurry(host, guest)
    guest.until_spot("replay", host)
    guest.click(*presses)
    guest.app.sound_player.played.clear()
    host.until_spot("rematch", guest)
    host.click("rematch")
    guest.until(lambda: party(guest).table.intro_open, host)
    is_called(guest, "A new game has begun")


def test_the_tutorial_keeps_a_waiting_guest_at_the_table(host, knock):
    guest = knock("Noor")
    guest.click("learn")
    assert isinstance(guest.top, LessonScreen)
    guest.click("menu", "lesson.leave")
    guest.click("ready")
    host.until(lambda: room(host).seats[1].ready, guest)


@pytest.mark.parametrize("size", [(1024, 640), PHONES[0]])
def test_the_table_never_takes_the_keyboard_from_someone_who_is_typing(host, knock, size):
    guest = knock("Noor")
    host.resize(size)
    guest.click("ready")
    party(host).link.send(AddBot("normal"))
    host.click(*[("tab", "chat")] * (size == PHONES[0]), "say")
    words = []

    def typing(until):
        def type_a_word():
            if len(words) < 60 and party(host).link.position is not typing.at:
                typing.at = party(host).link.position
                words.append("a ")
                host.key(pygame.K_a)
                host.key(pygame.K_SPACE)
                host.type("a ")
            assert host.app.input.focus == "say"
            return until()

        host.until(type_a_word, guest)

    typing.at = ()
    typing(lambda: not room(host).obstacle)
    party(host).link.send(Start())
    typing(lambda: party(guest).table.intro_open and party(host).table.intro_open)
    for driver in (host, guest):
        party(driver).table.intro_open = False
    typing(lambda: move(host) + move(guest) < 0 or party(host).link.finished)
    host.settle()
    host.key(pygame.K_SPACE)
    host.type("gg")
    host.key(pygame.K_RETURN)
    guest.until(lambda: party(guest).link.chat, host)
    assert party(guest).link.chat[0].text == "".join(words) + "gg"
    assert room(guest).phase == "over"


def test_a_phone_s_typist_is_called_above_the_keyboard(host, knock):
    guest = knock("Noor")
    start(host, guest)
    until_asked(guest, host)
    guest.resize(PHONES[0])
    guest.click("drawer", "say")
    assert guest.scene.spot("call").rect.bottom < guest.scene.spot("say").rect.y
    assert guest.faults() == [] and guest.texts().count(guest.app.calling) == 1
    guest.click("call")
    assert not party(guest).table.drawer_open


def test_chat_is_seen_and_answered_from_a_phone_s_result(host, knock):
    guest = knock("Noor")
    guest.resize(PHONES[0])
    start(host, guest)
    hurry(host, guest)
    guest.until_spot("replay", host)
    party(host).link.send(Say("one more?"))
    guest.until(lambda: guest.shows("one more?"), host)
    guest.click("chat")
    assert guest.scene.spot("say") and guest.scene.spot("result")


def test_a_phone_s_call_leaves_a_replay_s_buttons_clear(host, knock):
    guest = knock("Noor")
    guest.resize(PHONES[0])
    start(host, guest)
    hurry(host, guest)
    guest.until_spot("replay", host)
    guest.click("replay")
    host.until_spot("rematch", guest)
    host.click("rematch")
    guest.until_spot("call", host)
    call = guest.scene.spot("call")
    assert call.label == "A new game has begun"
    assert call.rect.y >= guest.scene.spot("drawer").rect.bottom, "below the bar"


def test_a_quick_question_calls_a_player_whose_drawer_is_open(host, knock):
    guest = knock("Noor")
    host.click(("game", "daters"))
    for _ in range(2):
        party(host).link.send(AddBot("normal"))
    guest.until(lambda: len(room(guest).seats) == 4 == len(room(host).seats), host)
    start(host, guest)
    guest.resize(PHONES[0])
    link = party(guest).link
    hurry(host, guest, until=lambda: link.options and link.position.window == "quick")
    assert guest.app.calling is None
    party(guest).table.drawer_open = True
    guest.tick()
    assert guest.scene.spot("call")


def test_a_text_box_left_over_a_phone_s_prompt_does_not_hide_its_turn(host, knock):
    guest = knock("Noor")
    start(host, guest)
    until_asked(guest, host)
    guest.click("say")
    guest.resize(PHONES[0])
    assert guest.scene.spot("stop-typing")
    guest.click("call")
    assert guest.top is party(guest) and not guest.scene.spot("stop-typing")


def test_esc_at_a_vote_leaves_the_intro_to_be_read(host, knock):
    guest = knock("Noor")
    start(host, guest, read=False)
    link = party(guest).link
    guest.until_spot("seen", host)
    link.poll, link.room = list, replace(link.room, vote=Vote(0, 0, (1,), ()))
    guest.app.touch()
    guest.key(pygame.K_ESCAPE)
    assert party(guest).table.intro_open


@pytest.mark.parametrize("size", [(1024, 640), PHONES[0]])
def test_a_missed_turn_is_told_without_taking_the_tools_away(host, knock, size):
    guest = knock("Noor")
    start(host, guest)
    guest.resize(size)
    party(host).link.send(Say("your go"))
    guest.until(lambda: party(guest).link.chat, host)
    party(guest).table._remarks.missed = Reason("table.timed_out")
    guest.app.touch()
    assert guest.shows("Your time ran out") and guest.scene.spot("menu")
    in_drawer(guest, "close-remark")
    assert not guest.shows("Your time ran out") and guest.faults() == []


def test_one_press_leads_a_phone_past_a_menu_and_the_drawer(host, knock):
    guest = knock("Noor")
    start(host, guest)
    until_asked(guest, host)
    guest.resize(PHONES[0])
    guest.click("drawer", "menu", "call")
    assert guest.top is party(guest) and not guest.scene.spot("call")


def test_a_call_hides_no_reaction_or_chat_in_a_phone_s_drawer(host, knock):
    guest = knock("Noor")
    start(host, guest)
    until_only_asked(host, guest)
    guest.resize(PHONES[0])
    guest.click("drawer")
    party(host).link.send(Say("your go"))
    before = {spot.id for spot in guest.scene.spots if spot.id[0] == "react"}
    until_asked(guest, host)
    guest.until_spot("call")
    assert before and before <= {spot.id for spot in guest.scene.spots}
    *_, line = (node for node in guest.scene.nodes if getattr(node, "text", "") == "Mei: your go")
    assert not line.rect.overlap(guest.scene.spot("call").rect) and guest.faults() == []


@pytest.mark.parametrize("size", [(1024, 640), PHONES[0]])
def test_a_call_shows_the_time_that_is_left(host, knock, size):
    guest = knock("Noor")
    party(host).link.send(SetTimer(120))
    start(host, guest)
    until_asked(guest, host)
    guest.resize(size)
    guest.click("menu", "menu.settings")
    call = guest.scene.spot("call").rect
    clocks = [node for node in guest.scene.nodes if isinstance(node, Countdown)]
    assert any(call.contains(each.line.rect.centre) for each in clocks) and guest.faults() == []


def test_a_remark_moves_no_button_as_it_comes_and_goes(host, knock):
    start(host)
    late = knock("Late")
    late.click("party.watch")
    late.until_spot("tv", host)
    before = late.scene.spot("tv").rect
    party(late).table._press(("seat", 0))
    late.app.touch()
    assert late.shows("You are watching this game") and late.scene.spot("tv").rect == before


@pytest.mark.parametrize("by_back", [False, True])
def test_a_missed_turn_leaves_a_phone_s_bar_once_it_has_been_read(host, knock, by_back):
    guest = knock("Noor")
    start(host, guest)
    guest.resize(PHONES[0])
    party(guest).table._remarks.missed = Reason("table.timed_out")
    guest.click("drawer")
    assert guest.scene.spot("close-remark")
    guest.app.back() if by_back else guest.click("drawer")
    assert not guest.shows("Your time ran out")


def test_a_missed_turn_does_not_keep_a_warning_from_a_phone_s_bar(host, knock):
    guest = knock("Noor")
    start(host, guest)
    guest.resize(PHONES[0])
    party(guest).table._remarks.missed = Reason("table.timed_out")
    party(host).link.send(Pause(True))
    guest.until(lambda: guest.shows("The host has paused"), host)


def test_a_call_leads_to_an_intro_that_could_not_be_read(host, knock):
    start(host)
    late = knock("Late")
    late.click("party.watch")
    late.until_spot("tv", host)
    late.click("menu", "menu.settings")
    host.until_spot("latecomer", late)
    host.click("latecomer", ("hand-over", 2))
    late.until(lambda: party(late).table.intro_open, host)
    hurry(host, until=lambda: late.tick() or party(late).table.asked)
    late.click("call")
    assert late.scene.spot("seen")


@pytest.mark.parametrize("hide_secrets", [False, True])
def test_on_a_phone_a_call_takes_the_place_of_a_sheet_s_title(host, knock, hide_secrets):
    host.click(("game", "daters"))
    for _ in range(3):
        party(host).link.send(AddBot("normal"))
    host.until(lambda: len(room(host).seats) == 4)
    start(host, knock("Noor"))
    party(host).table.forget()
    host.resize(PHONES[0])
    host.app.change(hide_secrets=hide_secrets)
    for presses in (["chart"], ["menu", "menu.settings"], ["menu", "party.people"]):
        host.click(*presses)
        host.app.call_player(party(host))
        assert host.scene.spot("call").rect.y == host.scene.spot("close").rect.y
        host.click("close")


@pytest.mark.parametrize("size", PHONES)
def test_a_call_leaves_a_dialog_s_title_whole(host, knock, size):
    guest = knock("Noor")
    guest.resize(size)
    guest.click("rename")
    guest.app.call_player(party(guest))
    title = next(node for node in guest.scene.nodes if getattr(node, "text", "") == "Your name")
    assert not title.rect.overlap(guest.scene.spot("call").rect)


def test_nobody_is_told_of_their_own_arrival_or_of_one_who_has_gone_again(host):
    before, me = room(host), party(host).link.me
    gone, here = Member(8, "Gone", 1, present=False), Member(9, "Here", 2)
    party(host)._attention._compare(
        replace(before, seats=()), replace(before, seats=(me, gone, here))
    )
    assert host.app._flash[0] == "Here has arrived."


def test_a_host_in_the_tutorial_is_called_when_everyone_is_ready(host, knock):
    guest = knock("Noor")
    party(host).link.send(AddBot("normal"))
    host.until(lambda: len(room(host).seats) == 3, guest)
    host.click("learn")
    guest.click("ready")
    host.until(lambda: host.app.calling, guest)
    is_called(host, "Everyone is ready")


def test_a_guest_in_the_tutorial_is_called_once_they_are_the_host(host, knock):
    guest = knock("Noor")
    guest.click("learn")
    host.click("survival", ("moving.give", party(guest).link.member))
    guest.until_spot("moving.accept", host)
    guest.click("moving.accept")
    guest.until(lambda: party(guest).link.hosting, host)
    is_called(guest, "You are the host now")


def test_a_guest_who_loses_their_seat_to_a_smaller_game_is_told(host):
    me = party(host).link.me
    before = room(host)
    party(host).link.room = now = replace(
        before, seats=(), spectators=(replace(me, plays_next=True),)
    )
    party(host)._attention._compare(before, now)
    assert "too few seats" in host.app._flash[0]


def test_a_player_who_returns_to_their_seat_is_announced(host):
    before, back = room(host), Member(9, "Ben", 2)
    party(host)._attention._compare(
        replace(before, seats=(*before.seats, replace(back, left=True, present=False))),
        replace(before, seats=(*before.seats, back)),
    )
    assert host.app._flash[0] == "Ben has arrived."


def test_an_unread_line_gives_a_phone_s_bar_back_to_the_game(host, knock):
    guest = knock("Noor")
    start(host, guest)
    guest.resize(PHONES[0])
    guest.tick(1)
    party(host).link.send(Say("pizza is here"))
    guest.until(lambda: guest.shows("Mei: pizza"), host)
    guest.tick(21)
    assert not guest.shows("Mei: pizza")


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_timed_turn_closes_an_intro_only_if_it_was_in_sight(host, knock, monkeypatch, elsewhere):
    monkeypatch.setattr(limits, "INTRO_SECONDS", 0.2)
    guest = knock("Noor")
    party(host).link.send(SetTimer(60))
    guest.click("ready")
    if elsewhere:
        guest.click("learn")
    start(host, read=False)
    until_asked(guest, host)
    guest.until(lambda: party(guest).table.deadline and not room(guest).reading, host)
    assert party(guest).table.intro_open == elsewhere
    if elsewhere:
        guest.click("call")
        for paused in (True, False):
            party(host).link.send(Pause(paused))
            guest.until(lambda paused=paused: room(guest).paused == paused, host)
        guest.until(lambda: party(guest).table.deadline, host)
        assert guest.scene.spot("seen")
