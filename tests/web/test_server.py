"""The real server on loopback: who gets in, what is refused, and that the table plays on."""

import json
import logging
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

import pytest

from lantable_assets import ROOT
from lantable_client.web import limits, phones_for
from lantable_client.web.address import PhoneAddress, save_address, saved_address
from lantable_client.web.files import served_files
from lantable_client.web.pages import Pages
from lantable_client.web.phone import Phone
from lantable_net.host.moving import moved_save
from lantable_net.protocol.link import Position
from lantable_net.protocol.messages import Ready, Start
from lantable_net.runtime.opening import host_table, resume_table
from lantable_rules import Refused
from lantable_rules.catalog import GAMES
from tests.party.processes import eventually
from tests.web.browser import HttpPage


class Party:
    def __init__(self, table, *, asked=True, https=False):
        self.table = table
        self.server = phones_for(table, asked, https=https)
        self.pages = []

    def page(self, token=None):
        self.pages.append(HttpPage(self.server.url, token))
        return self.pages[-1]

    def room(self, check):
        link = self.table.link
        eventually(lambda: (link.poll(), link.room and check(link.room))[1])

    def start(self, page):
        def ready():
            page.until(lambda: page.wanted)
            page.send({"do": "tap", **page.wanted[0]})
            self.table.link.poll(1)
            return self.table.link.room.obstacle is None

        self.room(lambda room: len(room.seats) == 3)
        self.table.link.send(Ready(True))
        eventually(ready)
        self.table.link.send(Start())
        self.room(lambda room: room.phase == "playing")

    def close(self):
        self.table.close()
        if self.server:
            self.server.close()


def new_table(**options):
    return host_table("cheers", "Den", player="Ann", bind="127.0.0.1", port=0, **options)


@pytest.fixture
def open_party(caplog):
    parties = []

    def open_party(table=None, **options):
        parties.append(Party(table or new_table(bots=["normal"]), **options))
        return parties[-1]

    yield open_party
    for party in parties:
        party.close()
        for page in party.pages:
            page.close()
    assert [it for it in caplog.get_records("call") if it.levelno >= logging.ERROR] == []


@pytest.fixture
def party(open_party):
    """Whatever the test has done to it, a phone can still join afterwards."""
    yield (party := open_party())
    party.page().join("Last")


def test_nothing_is_served_or_loaded_until_phones_are_invited(open_party):
    assert open_party(asked=False).server is None
    program = "import sys, lantable_client.cli.launch, lantable_client.cli.hosting;"
    program += "import lantable_client.screens.online.party; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"aiohttp", "segno"}.isdisjoint(loaded)


def test_a_table_with_no_network_says_so():
    table = new_table(network=False)
    with pytest.raises(Refused, match="no_network"):
        phones_for(table, True)
    table.close()


def test_the_listed_files_are_served_under_a_strict_policy(party):
    for path in served_files():
        response = party.page().ask(path)
        assert response.status == 200 and response.data
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert party.page().ask(path, **{"If-None-Match": response.headers["ETag"]}).status == 304


def test_the_page_and_its_server_know_no_game():
    sources = [*(ROOT / "web").glob("*.js"), *Path(limits.__file__).parent.glob("*.py")]
    code = "".join(path.read_text("utf-8") for path in sources).lower()
    assert "paint" in code and [game for game in GAMES if game in code] == []


def test_no_other_path_is(party):
    paths = "/../__init__.py /%2e%2e/decks/cheers.toml /sounds/ /art/daters/card-busy.svg //main.js"
    assert {party.page().ask(path).status for path in paths.split()} == {404}
    assert party.page().ask("/main.js", b"{}").status == 404


def test_the_secret_is_needed_but_may_be_typed_loosely(party):
    page = party.page()
    secret = page.url.fragment
    for wrong in ("", "AAAAAAAA", secret[:-1], secret + "0", "密碼"):
        reply = page.ask("/hello", page.hello(secret=wrong, languages=["zh-TW"]))
        assert reply.status == 403
        assert json.loads(reply.data)["ticket"] == ""
        assert "掃描" in json.loads(reply.data)["texts"]["wrong_link"]
    typed = secret.lower().replace("0", "o").replace("1", "l")
    assert page.ask("/hello", page.hello(secret=typed)).status == 200


def test_a_ticket_is_needed_and_opens_one_stream(party):
    page = party.page().open()
    for ticket in ("", "x" * 24, page.ticket):
        assert page.ask(f"/frames?ticket={ticket}").status == 403
    assert page.ask("/input", {"ticket": "é"}).status == 403
    assert page.send() == 204


def test_other_origins_and_host_names_are_refused(party):
    page = party.page()
    for origin in (None, "null", "http://party.invalid", "http://127.0.0.1:1"):
        assert page.ask("/hello", page.hello(), Origin=origin).status == 403
    rebound = f"party.invalid:{page.url.port}"
    assert page.ask("/hello", page.hello(), Host=rebound, Origin=f"http://{rebound}").status == 403
    assert page.ask("/", Host=rebound, Origin=None).status == 403


def test_oversized_and_malformed_messages_are_refused(party):
    page = party.page().open()
    assert page.ask("/input", b" " * (limits.BODY_BYTES + 1)).status == 413
    for body in (b"", b"{", b"\xff", b"[" * 4000, b'{"ticket": 1}', b'{"ticket": "\\ud800"}'):
        assert page.ask("/input", body).status == 400
    for fields in ({"token": ""}, {"token": "../x"}, {"size": [0, 0]}, {"memory": 1}):
        assert page.ask("/hello", page.hello(**fields)).status == 400
    for event in (
        {"do": "quit"},
        {"do": "resize", "size": [10**9, 1]},
        {"do": "slide", "spot": 1, "scene": 1, "share": 7},
        {"do": "tap", "spot": "name", "scene": 1},
    ):
        assert page.send(event) == 400
    assert page.send(*[{"do": "back"}] * (limits.EVENTS_AT_ONCE + 1)) == 400
    assert page.ask("/" + "x" * limits.HEADER_BYTES).status == 400
    with socket.create_connection((page.url.hostname, page.url.port), 60) as raw:
        raw.sendall(b"\x16\x03\x01 not HTTP\r\n\r\n")
        assert b" 400 " in raw.recv(100)


def test_odd_but_well_formed_input_does_no_harm(party):
    page = party.page().join("Mei")
    for size in ([100, 10_000], [10_000, 100], [390, 664]):
        aims = [page.aim(spot) for spot in page.state["spots"][:5]]
        events = [{"do": "resize", "size": size}, {"do": "hover", "at": [9999, -1]}]
        events += [{"do": "type", "text": "\0\u202e", **aim} for aim in aims]
        events += [{"do": "scroll", "steps": -200, **aim} for aim in aims]
        events += [{"do": "key", "key": "F11", "down": True, "spot": 0, "scene": 0}]
        done = page.state["done"] + len(events)
        assert page.send(*events) == 204
        page.until(lambda done=done: page.state["done"] == done)


def test_a_flood_of_input_costs_the_page_its_stream_but_not_its_seat(party):
    page = party.page().join("Mei")
    assert 429 in (page.send(*[{"do": "release"}] * limits.EVENTS_AT_ONCE) for _ in range(100))
    page.until(lambda: page.state.get("end") == "busy")
    assert "Mei" in page.open().text


@pytest.mark.parametrize("rate", ["OPEN_RATE", "REQUEST_RATE"])
def test_guessing_and_other_floods_are_slowed(rate, open_party, monkeypatch):
    monkeypatch.setattr(limits, rate, (3, 0.001))
    page = open_party().page()
    assert [page.ask("/hello", {"secret": "A"}).status for _ in range(4)] == [403, 403, 403, 429]


def test_idle_sockets_and_idle_phones_make_way(party, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS", 12)
    monkeypatch.setattr(limits, "PHONES", 3)
    page = party.page()
    with ExitStack() as stack:
        address = page.url.hostname, page.url.port
        idle = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(20)]
        for _ in range(5):
            assert page.ask("/hello", party.page().hello()).status == 200
        page.join("Mei")
        with suppress(ConnectionResetError):
            assert idle[0].recv(1) == b""


def test_phones_at_the_table_do_not_make_way(open_party, monkeypatch):
    monkeypatch.setattr(limits, "PHONES", 1)
    party = open_party()
    page = party.page().join("Mei")
    assert page.ask("/hello", party.page().hello()).status == 503
    assert page.send() == 204


def test_a_page_that_never_reads_is_dropped(open_party, monkeypatch):
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 3600)
    monkeypatch.setattr(limits, "UNSENT_BYTES", 20_000)
    page, widths = open_party().page(), count(300)
    page.ticket = json.loads(page.ask("/hello", page.hello()).data)["ticket"]
    eventually(lambda: page.send({"do": "resize", "size": [next(widths), 664]}) == 403, pause=0.05)


def test_a_page_that_answers_no_ping_is_dropped(open_party, monkeypatch):
    page = open_party().page().join("Mei")
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 0.2)
    eventually(lambda: page.send() == 403, pause=0.5)


def test_a_body_that_never_comes_is_refused(party, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "REQUEST_SECONDS", 0.05)
        assert party.page().ask("/hello", b"{", **{"Content-Length": "50"}).status == 408


def test_a_second_tab_takes_the_seat_over(party):
    first = party.page().join("Mei")
    assert "Mei" in party.page(first.token).open().text
    first.until(lambda: first.state.get("end") == "elsewhere")
    party.room(lambda room: [member.name for member in room.seats].count("Mei") == 1)


def test_a_fault_in_one_phone_costs_only_its_app(open_party, monkeypatch, caplog):
    party, close = open_party(), Phone.close
    page = party.page().join("Mei")
    with monkeypatch.context() as patch:
        patch.setattr(Phone, "_handle", lambda *_: 1 / 0)
        patch.setattr(Phone, "close", lambda phone: (close(phone), 1 / 0))
        page.send({"do": "back"})
        page.until(lambda: "end" in page.state)
    caplog.clear()
    assert "Mei" in page.open().text
    party.room(lambda room: len(room.seats) == 3 and all(it.present for it in room.seats))


@pytest.mark.parametrize("https", [False, True])
def test_a_resumed_table_has_the_same_link_and_seats(open_party, https):
    party = open_party(https=https)
    url, page = party.server.url, party.page().join("Mei")
    assert url.startswith("https:" if https else "http:")
    party.start(page)
    party.close()
    page.until(lambda: page.state.get("end") == "host_left")

    resumed = open_party(resume_table(party.table.path, bind="127.0.0.1"), asked=False)
    assert resumed.server.url == url
    page.open()
    resumed.room(lambda room: room.phase == "playing" and all(it.present for it in room.seats))


def test_the_file_beside_a_save_says_how_to_serve_its_phones(tmp_path):
    save, beside = tmp_path / "den.lantable", tmp_path / "den.lantable.phones"
    stored = (Path(__file__).parent / "fixtures" / "format-1.lantable.phones").read_bytes()
    beside.write_bytes(stored)
    address = PhoneAddress(1, 24748, https=True)
    assert saved_address(save) == address
    beside.unlink()
    save_address(save, address)
    assert beside.read_bytes() == stored
    newer, no_port = stored.replace(b":1,", b":2,"), stored.replace(b"24748", b"0")
    for unreadable in (b"", b"\xff", stored[:-1], newer, no_port):
        beside.write_bytes(unreadable)
        assert saved_address(save) is None


def test_at_a_new_host_a_phone_gets_its_seat_back_with_one_press(open_party, tmp_path):
    party = open_party()
    page = party.page()
    page.state["memory"] = {"settings": {"hide_secrets": True}}
    party.start(page.join("Mei"))
    party.close()
    moved = tmp_path / "moved.lantable"
    moved.write_bytes(
        moved_save(party.table.path.read_bytes(), GAMES, (1, party.table.link.member))
    )

    there = open_party(resume_table(moved, bind="127.0.0.1"))
    scanned = there.page().open()
    assert (scanned.url.fragment, scanned.token == page.token) == (page.url.fragment, False)
    assert scanned.state["memory"]["settings"]["hide_secrets"] and "watch" not in scanned.text
    scanned.send({"do": "tap", **scanned.wanted[0]})
    there.room(lambda room: room.phase == "playing" and all(it.present for it in room.seats))


@pytest.mark.parametrize("hides", [False, True])
def test_a_dead_phone_s_hidden_role_stays_hidden_on_a_borrowed_one(open_party, monkeypatch, hides):
    party = open_party()
    page = party.page()
    page.state["memory"] = {"settings": {"hide_secrets": hides}}
    page.join("Mei")
    new_phone = Pages._new_phone
    monkeypatch.setattr(
        Pages, "_new_phone", lambda pages, hello, _, now: new_phone(pages, hello, "10.0.0.9", now)
    )
    assert not party.page().open().state["memory"]["settings"]["hide_secrets"]
    page.close()
    eventually(lambda: any(it.asleep for it in [*party.table._host._connections.open.values()]))
    party.room(lambda room: len(room.seats) == 3 and all(it.present for it in room.seats))
    assert party.page().open().state["memory"]["settings"]["hide_secrets"] == hides


def test_a_closed_table_tells_its_phones_and_leaves_no_file(open_party):
    party = open_party()
    page = party.page().join("Mei")
    party.close()
    page.until(lambda: page.state.get("end") == "closed")
    assert not list(party.table.path.parent.glob("*.phones"))


def test_the_tv_s_link_sees_the_game_without_being_a_member(open_party):
    party = open_party()
    tv = party.table.watch()
    party.start(party.page().join("Mei"))
    seen = eventually(lambda: [it for it in tv.poll() if isinstance(it, Position)])
    assert seen[0].seat is None and tv.room.spectators == ()
