"""Every screen of an evening at a real table fits, and tells no untruth."""

import dataclasses

import pytest
from msgspec.structs import replace

from lantable_client.screens.online import notices
from lantable_client.screens.online.next_game import footnote
from lantable_net.protocol.link import SeatModel, Standing, Status
from lantable_net.protocol.messages import Member, Room, Score
from lantable_rules import Reason
from lantable_rules.catalog import GAMES
from tests.client.driver import LONG_NAMES, PHONES, Driver
from tests.client.screens.at_a_table import hurry, party, start
from tests.client.screens.tour import tour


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


def test_a_phones_tutorial_opens_no_table_on_the_hosts_laptop(host, knock):
    guest = knock("Noor")
    guest.app.remote = True
    guest.click("learn")
    guest.top._play_on()
    assert guest.top is party(guest)


def test_a_phone_s_line_of_wins_says_how_many_it_leaves_out():
    link, driver = SeatModel(), Driver(size=PHONES[0])
    scores = tuple(
        Score(name, 0, 2, wins) for name, wins in zip("ABCDE", (2, 1, 1, 1, 0), strict=True)
    )
    link.room = Room("Den", "cheers", "over", (), scores=scores, games_played=2)
    assert footnote(driver.app._canvas(), link, link.room).endswith("B\u00a0×1 · and 2 more")


@pytest.mark.parametrize(
    ("runs_table", "warning", "promised"),
    [
        (True, None, "it is saved"),
        (True, "link.disk_read_only", None),
        (True, "link.disk_full", None),
        (True, "net.host_fault", None),
        (True, "net.old_app_waiting", "it is saved"),
        (False, "net.old_app_waiting", "seat is kept"),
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
    assert ("seat is kept" in notices.warnings(words, link)) == bool(promised)


@pytest.mark.parametrize("trouble", ["full", "read_only", "in_use", "failed"])
def test_a_host_whose_disk_fails_is_told_that_leaving_loses_the_game(trouble):
    link = SeatModel()
    link.apply(Room("", "cheers", "playing", (), warning=Reason(f"link.disk_{trouble}")))
    assert notices.cost_of_leaving(link, runs_table=True, remote=False).key == "party.leave_unsaved"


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
