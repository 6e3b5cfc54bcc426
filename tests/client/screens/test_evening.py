"""An evening at a real table: nobody misses a game, loses a line or is told an untruth."""

import dataclasses

import pygame
import pytest
from msgspec.structs import replace

from lantable_client.decks.deck_file import export_deck, load_deck
from lantable_client.screens import navigation
from lantable_client.screens.dialogs.deck_files import decks_folder
from lantable_client.screens.dialogs.dialog import Dialog
from lantable_client.screens.offline.lesson import LessonScreen
from lantable_client.screens.online import notices
from lantable_client.screens.online.next_game import footnote
from lantable_client.screens.online.party import PartyScreen
from lantable_net.protocol.link import SeatModel, Standing, Status
from lantable_net.protocol.messages import (
    AddBot,
    Choose,
    Member,
    Pause,
    Room,
    Say,
    Score,
    Start,
    ToLobby,
    UseDeck,
)
from lantable_net.storage.files import write_private
from lantable_rules import Reason
from lantable_rules.catalog import GAMES
from tests.client.driver import LONG_NAMES, PHONES, Driver
from tests.client.screens.test_party import host, knock, party, room, start
from tests.client.screens.tour import hurry, in_drawer, move, second_display, tour

__all__ = ["host", "knock"]


def until_asked(driver, *others):
    def asked():
        if party(driver).link.options:
            return True
        for other in others:
            move(other)
        return False

    driver.until(asked, *others)


@pytest.mark.parametrize(
    ("game", "language", "size"),
    [
        ("cheers", "zh-Hant", (1024, 640)),
        ("daters", "en", PHONES[0]),
        ("cheers", "zh-Hans", PHONES[0]),
    ],
)
def test_every_screen_of_an_evening_fits(open_window, game, language, size):
    seen = 0
    for name, driver in tour(
        lambda n: open_window(language, size, name=n), GAMES[game], LONG_NAMES
    ):
        for large in (True, False):
            driver.app.change(large_text=large)
            assert driver.faults() == [], (name, large)
        seen += 1
    assert seen > 20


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


def test_a_question_calls_the_player_from_every_screen(host, knock):
    guest = knock("Noor")
    host.click(("game", "daters"), "table-settings", ("quick", False), "close")
    for _ in range(2):
        party(host).link.send(AddBot("normal"))
    guest.until(lambda: len(room(guest).seats) == 4 == len(room(host).seats), host)
    start(host, guest)
    for driver, other, screens in ((guest, host, OVER_A_GAME), (host, guest, OVER_THE_HOSTS)):
        for name, presses in screens.items():
            # The question must come while the screen is open, so open it while the other is asked.
            until_only_asked(other, driver)
            driver.settle()
            driver.click(*presses)
            assert driver.top is not party(driver) and driver.app.calling is None, name
            driver.app.sound_player.played.clear()
            driver.until(lambda d=driver, o=other: not move(o) and d.app.calling, other)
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


def test_a_phones_tutorial_opens_no_table_on_the_hosts_laptop(host, knock):
    guest = knock("Noor")
    guest.app.remote = True
    guest.click("learn")
    guest.top._play_on()
    assert guest.top is party(guest)


def test_removing_a_player_in_mid_game_asks_first(host, knock):
    guest = knock("Noor")
    start(host, guest)
    remove = ("remove", party(guest).link.member)
    host.click("menu", "party.people", remove)
    assert host.shows("Noor loses their seat")
    host.click("ui.cancel", remove, "party.remove")
    guest.until(lambda: isinstance(guest.top, Dialog), host)


def test_the_lobby_removes_a_spectator_and_lets_them_back(host, knock):
    pest = knock("Sam")
    pest.click("sit")
    host.until_spot("people", pest)
    host.click("people", ("remove", party(pest).link.member), "party.remove")
    pest.until(lambda: isinstance(pest.top, Dialog), host)
    host.until_spot("readmit")
    assert isinstance(knock("Sam").top, Dialog)
    host.click("readmit")
    host.until(lambda: not room(host).removed)
    assert isinstance(knock("Sam").top, PartyScreen)


@pytest.mark.parametrize("size", [(1024, 640), PHONES[0]])
def test_a_latecomer_is_announced_and_given_any_bots_seat(host, knock, size):
    start(host)
    host.resize(size)
    late = knock("Late")
    late.click("party.watch")
    host.until(lambda: host.shows("Late has arrived"), late)
    late.until_spot("tv")
    assert late.shows("ask the host for a seat") and late.scene.spot("sit")
    late.click("tv")
    assert late.shows(f"In Lantable, join {room(late).name}")
    in_drawer(host, "latecomer")
    host.click(("hand-over", 2))
    late.until_spot("show-seat", host)
    late.key(pygame.K_ESCAPE)
    assert late.app.visible() == [late.top] != [party(late)], "the room was watching this screen"
    assert late.faults() == [] and late.app.settings.tv_layout, "so a restart covers it again"
    late.click("show-seat")
    late.tick()
    assert not late.app.settings.tv_layout
    assert late.scene.spot("seen") and party(late).link.position.seat == 2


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


@pytest.mark.parametrize(("answer", "name"), [("same_person", "Noor"), ("just_remove", "Noor 2")])
def test_the_host_says_whether_a_namesake_is_the_guest_who_is_away(host, knock, answer, name):
    old, new = knock("Noor"), knock("Noor")
    gone = party(old).link.member
    party(old).link.close()
    host.until(lambda: len(room(host).seats) == 3 and not room(host).seats[1].present, new)
    host.click(("close", gone))
    assert host.faults() == []
    host.click(f"party.{answer}")
    host.until(lambda: [member.name for member in room(host).seats] == ["Mei", name])


def test_a_phone_s_typist_is_called_above_the_keyboard(host, knock):
    guest = knock("Noor")
    start(host, guest)
    until_asked(guest, host)
    guest.resize(PHONES[0])
    guest.click("drawer", "say")
    assert guest.scene.spot("call").rect.bottom < guest.scene.spot("say").rect.y
    assert guest.faults() == []
    guest.click("call")
    assert not party(guest).table.drawer_open


def test_each_game_keeps_its_settings_and_deck_while_the_other_is_chosen(host):
    link, deck = party(host).link, GAMES["cheers"].deck.default
    deck = ((deck[0][0] + 1, *deck[0][1:]), *deck[1:])
    setting = GAMES["cheers"].table_settings[0]
    link.send(UseDeck(deck))
    link.send(Choose(setting.key, setting.values[1]))
    host.until(lambda: room(host).choices)
    host.click(("game", "daters"))
    host.until(lambda: room(host).game == "daters" and not room(host).deck)
    host.click(("game", "cheers"))
    host.until(lambda: room(host).deck == deck)
    assert room(host).choices == {setting.key: setting.values[1]}


def test_a_deck_that_is_used_without_saving_is_in_a_file(host):
    host.click("table-settings", ("deck", "edit"), ("plus", 0, 0), "use")
    deck = host.until(lambda: room(host).deck)
    assert load_deck(GAMES["cheers"], decks_folder() / "cheers-last-used.toml") == deck


@pytest.mark.parametrize("by_closing_again", [False, True])
def test_closing_the_window_asks_about_the_table_under_an_edited_deck(
    host, knock, by_closing_again
):
    knock("Noor")
    host.until(lambda: len(room(host).seats) == 2)
    host.click("table-settings", ("deck", "edit"), ("plus", 0, 0))
    host.send(pygame.QUIT)
    host.look()
    host.tick(1)
    host.send(pygame.QUIT) if by_closing_again else host.click("bench.discard")
    assert host.shows("the table closes for everyone")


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


def test_a_phone_s_line_of_wins_says_how_many_it_leaves_out():
    link, driver = SeatModel(), Driver(size=PHONES[0])
    scores = tuple(
        Score(name, 0, 2, wins) for name, wins in zip("ABCDE", (2, 1, 1, 1, 0), strict=True)
    )
    link.room = Room("Den", "cheers", "over", (), scores=scores, games_played=2)
    assert footnote(driver.app._canvas(), link, link.room).endswith("B\u00a0×1 · and 2 more")


def test_a_guest_under_a_new_name_is_offered_their_old_seat(host, knock):
    guest = knock("Noor")
    start(host, guest)
    guest.app.quit()
    host.until(lambda: not room(host).seats[1].present)
    back = knock("Nora")
    assert back.shows("under the name Noor") and back.faults() == []
    back.click("party.old_seat_take")
    back.until(lambda: party(back).link.position, host)
    assert party(back).link.position.seat == 1


@pytest.mark.loopback_mdns
@pytest.mark.parametrize("watching", [False, True])
def test_a_guest_who_waits_for_the_host_is_offered_their_new_table(
    host, knock, open_window, watching
):
    guest = knock("Noor")
    if watching:
        guest.until_spot("sit", host)
        guest.click("sit")
        host.until(lambda: room(host).spectators, guest)
    start(host, *([] if watching else [guest]))
    guest.until(lambda: party(guest).link.position, host)
    guest.app.change(tv_layout=watching)
    guest.app.change(name="")  # As when the name came from the command line.
    host.app.quit()
    again = open_window(name="Mei")
    navigation.host(again.app, "cheers", port=0)
    again.until(lambda: room(again))
    code = party(again).link.status.code

    def offered():
        return next((t for t in party(guest)._others.tables if t.code == code), None)

    guest.click(("join", guest.until(offered, again).id))
    guest.until_spot("tv" if watching else "ready", again)
    link = party(guest).link
    assert link.status.code == code and link.me.name == "Noor"
    assert (link.me not in link.room.seats) == watching


@pytest.mark.parametrize(
    ("runs_table", "warning", "promised"),
    [
        (True, None, "it is saved"),
        (True, "link.disk_read_only", None),
        (True, "link.disk_full", None),
        (True, "net.host_fault", None),
        (False, None, "seat is kept"),
        (False, "link.seat_unsaved", None),
        (False, "link.disk_full", None),
    ],
)
def test_nothing_is_promised_that_the_disk_did_not_keep(runs_table, warning, promised):
    words, link = Driver().app.words, SeatModel()
    link.apply(Status(Standing.RECONNECTING, 0))
    link.apply(
        Room("", "cheers", "playing", (Member(0, "Mei", 0),), warning=warning and Reason(warning))
    )
    said = words.reason(notices.cost_of_leaving(link, runs_table=runs_table, remote=False))
    assert [p for p in ("it is saved", "seat is kept") if p in said] == [promised] * bool(promised)
    assert ("seat is kept" in notices.warnings(words, link)) == (warning is None)


@pytest.mark.parametrize("trouble", ["full", "read_only", "in_use", "failed"])
def test_a_host_whose_disk_fails_is_told_that_leaving_loses_the_game(trouble):
    link = SeatModel()
    link.apply(Room("", "cheers", "playing", (), warning=Reason(f"link.disk_{trouble}")))
    assert notices.cost_of_leaving(link, runs_table=True, remote=False).key == "party.leave_unsaved"


def test_the_lobby_looks_for_a_deck_where_the_editor_saved_it(host):
    write_private(decks_folder() / "ours.toml", export_deck(GAMES["cheers"]).encode())
    host.click("table-settings", ("deck", True))
    assert host.scene.spot(("file", "ours.toml"))


def test_a_rewound_table_is_warned_of(host):
    link = party(host).link
    link.poll = list
    link.room = replace(link.room, rewound=True)
    host.settle()
    assert host.shows("older save") and host.faults() == []


def test_a_phone_is_never_told_that_the_deal_is_verified(host, knock):
    guest = knock("Noor")
    guest.app.remote = True
    start(host, guest)
    hurry(host, guest)
    guest.until_spot("replay", host)
    host.until_spot("deal")
    assert guest.scene.spot("deal") is None and not guest.shows("verified")


def test_the_longest_verdict_fits_on_the_deals_page_which_can_be_closed(host):
    start(host)
    hurry(host)
    host.until_spot("deal")
    host.click("deal")
    link = party(host).link
    notes = Reason("net.verified_with_notes", {"abandoned": 2, "withheld": 1, "stood_in": 12})
    link.finished = dataclasses.replace(link.finished, verdict=notes)
    for size in ((1024, 640), PHONES[0]):
        host.resize(size)
        assert host.shows("abandoned before it: 2") and host.faults() == []
    host.click("close-deal")
    assert not host.shows("abandoned")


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
