"""The widest table code and the longest addresses are shown in full, wherever they are drawn."""

import pytest

from lantable_client.screens import navigation
from lantable_client.screens.online.invitation import PhoneLaunch
from lantable_net.discovery.browser import FoundTable
from lantable_net.protocol.events import Listing
from lantable_net.protocol.limits import TABLE_NAME_LENGTH
from lantable_net.runtime.hosted_table import HostedTable
from lantable_net.transport import identity
from tests.client.driver import PHONES, SIZES
from tests.client.screens.at_a_table import party, portrait, room, second_display, start

CODE = "WWWW-WWWW"
ADDRESSES = ("192.168.100.200:48000", "[fd00:dddd:dddd:dddd:dddd:dddd:dddd:dddd]:48000")
NAME = "喆" * TABLE_NAME_LENGTH


class Server:
    https, in_use = True, False

    def __init__(self, address):
        self.url = f"https://{address}/#WWWWWWWW"

    def start(self, *, https):
        pass

    def close(self):
        pass


@pytest.fixture(autouse=True)
def widest_code(monkeypatch):
    monkeypatch.setattr(identity, "_CODE_LETTERS", "W" * 32)


def assert_in_full(driver, *texts):
    for large in (True, False):
        driver.app.change(large_text=large)
        driver.tick()
        assert driver.faults() == []
        assert all(map(driver.shows, texts)), driver.texts()


@pytest.mark.parametrize("size", [SIZES[0], PHONES[0]])
@pytest.mark.parametrize("address", ADDRESSES)
@pytest.mark.parametrize("phones", [False, True])
def test_the_ways_into_a_table_fit(open_window, monkeypatch, size, address, phones):
    monkeypatch.setattr(HostedTable, "addresses", (address,))
    host, server = open_window("en", size, name="Mei"), Server(address) if phones else None
    host.app.launch = PhoneLaunch(bind="127.0.0.1", phones_for=lambda *_: server)
    urls = [server.url] if server else []
    navigation.host(host.app, "cheers", port=0)
    host.until(lambda: room(host))
    if portrait(host):
        host.click(("tab", "invite"))
    assert_in_full(host, CODE, address, *urls)
    if server:
        host.click("invitation")
        assert_in_full(host, *urls)
        host.click("close")
    if portrait(host):
        host.click(("tab", "players"))
    tv = second_display(host)
    tv.resize(SIZES[0])
    assert_in_full(tv, CODE, address, *urls)

    start(host)
    tv.until(lambda: tv.top.link.position, host)
    assert_in_full(tv, *urls or (CODE, address))
    host.click("menu", "party.people")
    assert_in_full(host, CODE, address, *urls)


@pytest.mark.parametrize("size", [SIZES[0], PHONES[0]])
@pytest.mark.parametrize("language", ["en", "zh-Hant"])
def test_a_long_name_leaves_room_for_a_found_tables_code(open_window, size, language):
    driver = open_window(language, size, name="Mei")
    listing = Listing(NAME, "daters", "playing", players=9, capacity=9, locked=True)
    tables = (FoundTable(listing, ("127.0.0.1",), 1, "f" * 64),)
    driver.top.list.update, driver.top.list.tables = bool, tables
    assert_in_full(driver, CODE)

    navigation.host(driver.app, "cheers", network=False, bots=["normal"] * 2)
    driver.until(lambda: room(driver))
    start(driver)
    others = party(driver)._others
    others.update, others.tables, others._move = bool, list(tables), print
    party(driver).table.drawer_open = portrait(driver)
    assert_in_full(driver, CODE)
