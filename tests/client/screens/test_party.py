"""Menus, lobbies and whole games, through the real host and real sockets on loopback."""

from dataclasses import replace

import pygame
import pytest

from lantable_client.app.settings import load_settings
from lantable_client.decks.deck_file import export_deck
from lantable_client.screens import navigation
from lantable_client.screens.dialogs.dialog import Dialog
from lantable_client.screens.review.screen import ReplayScreen
from lantable_net.protocol.messages import AddBot, Choose, Cover, Pick, Say, Sit, ToLobby
from lantable_net.protocol.versions import FEATURES
from lantable_rules import Reason
from lantable_rules.catalog import GAMES
from tests.client.driver import LANGUAGES, LONG_NAMES, SIZES
from tests.client.screens.at_a_table import party, play_out, room, start


@pytest.mark.parametrize(
    ("game", "side", "by_keyboard"),
    [
        ("cheers", None, True),
        ("daters", "women", False),
        ("daters", "matchmaker", False),
        ("daters", "men", True),
    ],
)
def test_a_whole_game_with_bots_needs_no_network(open_window, game, side, by_keyboard):
    driver = open_window()
    press = driver.press_by_keyboard if by_keyboard else driver.click
    press("menu.bots", ("game", game))
    driver.until_spot("start")
    link = party(driver).link
    assert party(driver)._hosted.port is None
    if side:
        link.send(Pick(link.member, "side", side))
        if side != "matchmaker":
            # Otherwise the lot could make the player the Matchmaker.
            link.send(Pick(room(driver).seats[1].id, "side", "matchmaker"))
        link.send(Choose("zodiac", "on"))
        driver.until(lambda: room(driver).choices.get("zodiac") == "on")
    press("start")
    assert play_out(driver, by_keyboard=by_keyboard)
    if side:
        role = GAMES[game].summary(party(driver)._hosted._host.match.state).traits[0]["role"]
        assert (role == "matchmaker") == (side == "matchmaker")
    driver.until_spot("replay")
    assert driver.shows("Deal verified") and driver.faults() == []
    press("replay")
    assert isinstance(driver.top, ReplayScreen)


def test_the_lobby_says_why_it_cannot_start(host, knock):
    assert host.shows("needs 3 players") and host.scene.spot("start") is None
    guest = knock("王堃", "zh-Hant")
    host.click("add-bot")
    host.until(lambda: len(room(host).seats) == 3, guest)
    assert host.scene.spot("start") is None
    assert host.shows(host.app.words.reason(room(host).obstacle, party(host).link.names))
    assert host.shows(party(guest).link.status.code)
    assert guest.shows(party(host).link.status.code)
    assert guest.scene.spot("add-bot") is None and guest.scene.spot(("game", "daters")) is None
    guest.click("ready")
    host.until_spot("start", guest)


def test_the_host_arranges_seats_and_removes_a_guest(host, knock):
    guest = knock("José")
    member = party(guest).link.member
    guest.click(("pick", member, "team"))
    host.until_spot(("up", member), guest)
    host.click(("up", member))
    host.until(lambda: room(host).seats[0].picks == {"team": "a"}, guest)
    assert room(host).seats[0].name == "José"
    host.click(("close", member), "party.remove")
    guest.until(lambda: isinstance(guest.top, Dialog), host)
    assert guest.faults() == []


def test_chat_a_game_a_score_and_another_game_with_nobody_rejoining(host, knock):
    guest = knock("Łukasz")
    guest.key(pygame.K_t)
    guest.type("乾杯 😀 {name}\u202e")
    guest.key(pygame.K_RETURN)
    guest.click(("react", "love"))
    host.until(lambda: host.shows("Łukasz: 乾杯 😀 {name}"), guest)
    start(host, guest)
    play_out(host, guest)
    host.until_spot("change", guest)
    assert host.shows("Scoreboard")
    host.click("change")
    host.until_spot(("game", "daters"), guest)
    host.click(("game", "daters"))
    guest.until(lambda: room(guest).game == "daters", host)
    assert sum(member.wins for member in room(guest).seats) > 0


def test_a_password_is_asked_for_until_it_is_right(host, knock):
    host.click("table-settings", ("lock", True))
    host.type("芝麻")
    host.key(pygame.K_RETURN)
    host.until(lambda: room(host).locked)
    guest = knock("Sam")
    for password in ("wrong", "芝麻"):
        guest.until_spot("menu.join", host)
        guest.type(password)
        assert not guest.shows(password)
        guest.key(pygame.K_RETURN)
    guest.until_spot("ready", host)


def test_a_latecomer_watches_and_takes_over_an_absent_seat(host, knock):
    guest = knock("Noor")
    start(host, guest)
    late = knock("Late")
    late.click("party.watch")
    late.until_spot("tv", host, guest)
    late.click("tv")
    assert late.faults() == []
    guest.app.quit()
    host.until_spot("people", late)
    assert host.shows("Noor is away") and host.faults() == []
    host.click("people")
    assert host.faults() == []
    host.click(("give", party(late).link.member), ("hand-over", 1))
    assert host.shows("Noor cannot come back")
    host.click("party.hand_over")
    late.until(lambda: party(late).link.position.seat == 1, host)
    host.click("close")
    late.click("show-seat")
    play_out(host, late)


def test_a_spectator_asks_to_play_and_is_dealt_into_the_rematch(host, knock):
    start(host)
    late = knock("Late")
    late.click("party.watch")
    late.until_spot("tv", host)
    play_out(host)
    late.until_spot("see-table", host)
    late.click("sit", "see-table")
    late.key(pygame.K_t)
    late.type("me too")
    late.key(pygame.K_RETURN)
    host.until(lambda: party(host).link.chat, late)
    host.until_spot("rematch", late)
    host.click("rematch")
    late.until(lambda: (at := party(late).link.position) and at.seat == 3, host)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_end_screen_says_what_differed(host, language):
    start(host)
    play_out(host)
    host.app.change(language=language)
    host.until_spot("replay")
    link, counts = party(host).link, {"abandoned": 2, "withheld": 3, "stood_in": 14}
    host.click("deal")
    for verified, verdict in (
        (False, Reason("net.forged_move", {"step": 7})),
        (False, Reason("net.left_out")),
        (True, Reason("net.verified_with_notes", counts)),
    ):
        link.finished = replace(link.finished, verified=verified, verdict=verdict)
        host.app.touch()
        assert host.shows(host.app.words.reason(verdict)) and host.faults() == []


def test_the_result_stays_when_the_host_goes(host, knock):
    guest = knock("Noor")
    start(host, guest)
    play_out(host, guest)
    host.app.quit()
    guest.until(lambda: party(guest).link.status.reason)
    guest.until_spot("replay")
    assert guest.shows("Deal verified") and guest.faults() == []


def test_the_host_pauses_and_seats_a_bot_for_someone_absent(host, knock):
    guest = knock("Noor")
    start(host, guest)
    member = party(guest).link.member
    guest.app.quit()
    host.until_spot("people")
    host.click("people", "pause")
    host.until(lambda: room(host).paused)
    assert not party(host).table.picker.actions
    host.click(("cover", member), "pause", "close")
    play_out(host)


def test_closing_the_window_asks_first_and_the_game_can_be_resumed(host, knock, open_window):
    guest = knock("Noor")
    party(guest).link.send(Say("brb"))
    start(host, guest)
    play_out(host, guest, steps=2)
    host.send(pygame.QUIT)
    assert host.shows("it is saved")
    host.click("party.leave")
    assert host.app.screens == []
    guest.until(lambda: guest.shows("closed the table for now"))
    again = open_window()
    again.click("menu.resume")
    again.click(next(spot.id for spot in again.scene.spots if spot.wanted))
    play_out(again, guest)
    assert party(guest).link.finished.verified
    assert [line.text for line in party(guest).link.chat] == ["brb"]


def test_a_house_deck_is_loaded_in_the_lobby_and_a_bad_one_explained(host, tmp_path):
    (tmp_path / "bad.toml").write_text('game = "cheers"\n[cards]\nteal.red = 1\n', encoding="utf-8")
    (tmp_path / "ours.toml").write_text(
        export_deck(GAMES["cheers"]).replace("= 2", "= 3"), encoding="utf-8"
    )
    host.click("table-settings")
    for name in ("bad.toml", "ours.toml"):
        host.click(("deck", True), "path")
        host.key(pygame.K_a, pygame.KMOD_CTRL)
        host.type(str(tmp_path))
        host.key(pygame.K_RETURN)
        assert host.faults() == []
        host.click(("file", name))
        if name == "bad.toml":
            assert isinstance(host.top, Dialog) and host.shows('Line 3: "teal"')
            host.click("ui.ok")
    host.until(lambda: host.shows("75 cards"))


def test_a_bad_address_is_explained(open_window):
    driver = open_window(name="Mei")
    driver.click("address")
    driver.type("127.0.0.1:99999")
    driver.click("join-address")
    assert isinstance(driver.top, Dialog) and driver.shows("99999")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_full_lobby_fits(open_window, game, language):
    driver = open_window(language, name=LONG_NAMES[1])
    navigation.host(driver.app, game, "王堃陳喆阿嘅" * 4, port=0)
    link, most = party(driver).link, GAMES[game].players[-1]
    for _ in range(most - 1):
        link.send(AddBot("normal"))
    for setting in GAMES[game].table_settings:
        link.send(Choose(setting.key, setting.values[1]))
    driver.until(lambda: link.room and len(link.room.choices) and len(link.room.seats) == most)
    for large in (False, True):
        driver.app.change(large_text=large)
        for size in SIZES:
            driver.resize(size)
            assert driver.faults() == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_menu_screen_fits(open_window, language):
    driver = open_window(language, name=LONG_NAMES[1])
    ways = (
        [],
        ["menu.host"],
        ["menu.learn"],
        ["menu.replays"],
        ["menu.settings"],
        ["menu.settings", "keys"],
        *(["menu.pass_and_play", ("game", g), ("count", GAMES[g].players[-1])] for g in GAMES),
    )
    for clicks in ways:
        driver.click(*clicks)
        driver.settle()
        for large in (True, False):
            driver.app.change(large_text=large)
            for size in SIZES:
                driver.resize(size)
                assert driver.faults() == [], clicks
        while len(driver.app.screens) > 1:
            driver.key(pygame.K_ESCAPE)


def test_the_lobby_names_whoever_holds_a_feature_back(host, knock, monkeypatch):
    knock("Old Sam")
    assert not host.shows("older Lantable")
    monkeypatch.setattr("lantable_net.protocol.versions.FEATURES", (*FEATURES, "waving"))
    knock("Noor")
    host.until(lambda: host.shows("older Lantable: Mei and Old Sam"))
    assert host.faults() == []


def test_the_settings_say_why_take_backs_stay_off(host, knock, monkeypatch):
    knock("Sam")
    host.click("table-settings", ("take-backs", False))
    host.until(lambda: not room(host).take_backs)
    assert host.shows("You may take your last move back")
    monkeypatch.setattr("lantable_net.protocol.versions.FEATURES", (*FEATURES, "waving"))
    knock("Noor")
    host.until(lambda: not host.shows("You may take your last move back"))
    assert host.shows("Take-backs Off On Newer rules") and host.faults() == []


def test_a_chinese_lobby_lists_names_with_its_own_comma(host, knock):
    knock("Ann")
    party(host).link.send(AddBot("normal"))
    guest = knock("Ben", "zh-Hant")
    guest.until(lambda: guest.shows("Ann、Ben"), host)


def test_a_spectator_sees_that_they_will_play_and_can_think_again(host, knock):
    start(host)
    late = knock("Late")
    late.click("party.watch")
    for label in ("Play next game", "Playing next game", "Play next game"):
        late.until(lambda label=label: late.shows(label), host)
        assert late.faults() == []
        late.click("sit")


def test_a_rematch_need_not_wait_for_someone_who_has_gone(host, knock):
    guest = knock("Noor")
    for _ in range(2):
        party(host).link.send(AddBot("normal"))
    host.until(lambda: len(room(host).seats) == 4)
    start(host, guest)
    guest.app.quit()
    host.until(lambda: not room(host).seats[1].present)
    party(host).link.send(Cover(1))
    play_out(host)
    host.until_spot("stop-waiting")
    host.click("stop-waiting", "party.stop_waiting")
    host.until_spot("rematch")
    host.click("rematch")
    host.until(lambda: (at := party(host).link.position) and at.number == 2)
    assert "Noor" not in party(host).link.names
    assert "Noor" in [score.name for score in room(host).scores]


def test_whoever_reconnects_too_late_for_a_game_is_offered_the_next(host, knock):
    guest = knock("Noor")
    party(guest)._end(Reason("net.under_way"))
    guest.until_spot("party.play_next")


@pytest.mark.parametrize("item", ["party.abandon", "party.leave"])
def test_a_question_closes_when_the_table_makes_it_untrue(host, item):
    for _ in range(2):
        party(host).link.send(AddBot("normal"))
    host.until(lambda: len(room(host).seats) == 3)
    start(host)
    host.click("menu", item)
    host.app.update(host.app.now)
    assert host.top.title_key == item
    party(host).link.send(ToLobby())
    host.until(lambda: host.top is party(host))


def test_the_tv_layout_outlasts_a_resume_but_not_taking_a_seat(host, open_window):
    host.click("table-settings", ("pace", 2.4), "close", "sit")
    for _ in range(3):
        party(host).link.send(AddBot("normal"))
    host.until_spot("tv")
    host.click("tv")
    host.until_spot("start")
    host.click("start")
    host.until(lambda: party(host).link.position)
    save = party(host)._hosted.path
    host.app.quit()
    again = open_window(name="Mei", tv_layout=load_settings()[0].tv_layout)
    navigation.resume(again.app, save)
    again.until(lambda: party(again).zoomed)
    party(again).link.send(ToLobby())
    again.until(lambda: room(again).phase == "lobby")
    party(again).link.send(Sit(True))
    again.until(lambda: not party(again).zoomed)
    assert not again.app.settings.tv_layout


def test_a_latecomer_who_came_to_play_needs_no_second_press(host, knock):
    start(host)
    late = knock("Late")
    late.click("party.play_next")
    late.until_spot("tv", host)
    party(late).link.send(Say("me next"))  # Once this arrives, so has what was sent before it.
    host.until(lambda: party(host).link.chat, late)
    party(host).link.send(ToLobby())
    late.until_spot("ready", host)
