"""The host's side of inviting phones, from the window and from the command line."""

import re
from contextlib import closing

import pytest

from lantable_client.screens import navigation
from lantable_client.screens.online.invitation import PhoneLaunch
from lantable_client.ui.nodes import Line, Sprite
from lantable_client.web import phones_for
from lantable_net.host.moving import moved_save
from lantable_net.protocol.messages import AddBot, Say
from lantable_rules.catalog import GAMES
from tests.client.driver import LANGUAGES
from tests.client.screens.at_a_table import party, room, second_display, start
from tests.web.browser import HttpPage


@pytest.fixture
def open_table(open_window):
    def open_table(language="en"):
        host = open_window(language, name="Ann")
        host.app.launch = PhoneLaunch(language, "127.0.0.1", 0, phones_for=phones_for)
        navigation.host(host.app, "cheers", port=0)
        host.until(lambda: room(host))
        return host

    return open_table


def link_shown(window):
    """As a guest would type it."""
    text = "".join(window.texts())
    found = re.search(r"(https://)?(127\.0\.0\.1:\d+/#[0-9A-Z]{8})", text)
    return found and f"{found[1] or 'http://'}{found[2]}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_link_shows_only_once_invited_and_fits_wherever_it_does(open_table, language):
    host = open_table(language)
    assert not link_shown(host)
    host.click("invite-phones")
    link = host.until(lambda: link_shown(host))
    assert host.shows(host.app.words("phone.plain")) and host.faults() == []
    tv = second_display(host)
    tv.until(lambda: link_shown(tv) == link)
    assert tv.faults() == []
    host.click("invitation")
    assert link_shown(host) == link and host.faults() == []
    host.click("https")
    host.until(lambda: link_shown(host) == link.replace("http:", "https:"))
    assert host.shows(host.app.words("phone.warns")) and host.faults() == []


def test_the_host_plays_from_a_phone_while_the_laptop_is_the_tv(open_table):
    host = open_table()
    host.click("sit")
    for _ in range(2):
        party(host).link.send(AddBot("normal"))
    host.until_spot("tv")
    host.click("invite-phones", "tv")
    link = host.until(lambda: link_shown(host))
    with closing(HttpPage(link).join("Ann at hand")) as page:
        host.click("invitation")
        host.until(lambda: not host.scene.spot("https"))  # It would cost the phone its seat.
        host.app.back()

        def ready():
            page.until(lambda: page.wanted)
            page.send({"do": "tap", **page.wanted[0]})
            party(host).link.poll(1)
            return room(host).obstacle is None

        host.until(ready)
        host.until_spot("start")
        host.click("start")
        at = host.until(lambda: party(host).link.position)
        assert at.seat is None and "Ann at hand" in party(host).link.names
        assert party(host).zoomed and link_shown(host) == link and host.faults() == []


def test_a_guest_s_laptop_on_the_tv_shows_the_link_too(open_table, open_window):
    host, tv = open_table(), open_window(name="TV")
    navigation.join(tv.app, f"127.0.0.1:{party(host)._hosted.port}")
    tv.until_spot("sit", host)
    tv.click("sit")
    tv.until_spot("tv", host)
    tv.click("tv")
    host.click("invite-phones")
    link = host.until(lambda: link_shown(host))
    tv.until(lambda: link_shown(tv) == link, host)
    tv.click("invitation")
    assert link_shown(tv) == link and not tv.scene.spot("https") and tv.faults() == []


@pytest.fixture
def moved_with_a_phone(open_table, tmp_path):
    old = open_table()
    old.click("invite-phones")
    page = HttpPage(old.until(lambda: link_shown(old))).open().join("Mei")
    old.until(lambda: len(room(old).seats) == 2)
    save, moved = party(old)._hosted.path.read_bytes(), tmp_path / "moved.lantable"
    moved.write_bytes(moved_save(save, GAMES, (1, party(old).link.member)))
    page.close()
    party(old).dismiss()

    navigation.resume(old.app, moved)
    old.until(lambda: old.shows("Phones must scan again"))
    return old


def test_a_new_host_is_told_when_every_phone_has_followed(moved_with_a_phone):
    host = moved_with_a_phone
    with closing(HttpPage(link_shown(host)).open()) as scanned:
        scanned.send({"do": "tap", **scanned.wanted[0]})
        host.until(lambda: host.shows("Every phone is back"))


@pytest.mark.parametrize(
    ("answer", "seats"), [("That's me", ["Ann", "May"]), ("I'm new", ["Ann", "Mei", "May"])]
)
def test_a_phone_that_follows_under_another_name_is_asked(moved_with_a_phone, answer, seats):
    host = moved_with_a_phone
    with closing(HttpPage(link_shown(host)).open()) as page:
        box = page.boxes[0]
        page.send({"do": "type", "text": "May", **box}, {"do": "submit", **box})
        button = page.until(lambda: page.named(answer))

        def answered():
            page.send({"do": "tap", **button})  # Again, since a new button ignores a press.
            return [member.name for member in room(host).seats] == seats

        host.until(answered)


def test_whoever_scans_the_code_in_mid_game_sees_nothing_of_the_host_s_hand(open_table):
    host = open_table()
    host.resize((1920, 1080))
    host.click("invite-phones")
    start(host)
    host.click("menu", "party.people")
    nodes = host.scene.nodes[host.scene.top_layer :]
    assert any("common/backdrop" in repr(node) for node in nodes) and host.faults() == []


@pytest.mark.parametrize("large_text", [False, True])
def test_news_and_a_call_both_leave_the_code_clear(open_table, large_text):
    host = open_table()
    host.app.change(large_text=large_text)
    host.click("invite-phones")
    host.until(lambda: link_shown(host))
    host.click("invitation")
    host.app.call_player(party(host))
    host.app.flash(host.app.words("moving.you_host"))
    sheet = [node.rect for node in host.scene.nodes if isinstance(node, Line | Sprite)]
    news = [node.rect for node in host.app.overlay() if isinstance(node, Line)]
    assert host.scene.spot("call") and news
    assert not any(line.overlap(other) for line in news for other in sheet)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("large_text", [False, True])
def test_the_code_leaves_room_for_two_lines_of_chat(open_table, language, large_text):
    host = open_table(language)
    host.resize((1024, 640))
    host.app.change(large_text=large_text)
    host.click("invite-phones", ("game", "daters"))
    party(host).link.send(Say("please wait for me, I am only getting a drink from the kitchen"))
    host.until(lambda: room(host).game == "daters" and party(host).link.chat)
    host.tick(5)
    assert host.shows("Ann") and host.shows("please wait") and host.shows("kitchen")
    assert link_shown(host) and host.faults() == []
