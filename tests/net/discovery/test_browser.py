"""Real zeroconf on loopback. Other tables may be there too, so each test looks for its own."""

import errno
from dataclasses import replace

import pytest

from lantable_net.discovery import sockets
from lantable_net.discovery.browser import FORGET_SECONDS
from lantable_net.protocol.events import Save
from lantable_net.protocol.messages import AddBot, Remove
from lantable_net.storage.seats import SeatFile, hosting_key
from tests.party.processes import eventually

pytestmark = pytest.mark.loopback_mdns


def listed(browser, table):
    return next((found for found in browser.tables() if found.code == table.code), None)


def test_the_list_follows_a_table_from_opening_to_closing(party):
    browser = party.browser()
    table, host = party.host(name="阿美的牌桌 v1.0", password="open sesame")
    found = eventually(lambda: listed(browser, table))
    assert (found.listing.name, found.listing.locked) == ("阿美的牌桌 v1.0", True)
    assert (found.addresses, found.port, found.compatible) == (("127.0.0.1",), table.port, True)
    host.link.send(AddBot("normal"))
    eventually(lambda: listed(browser, table).listing.players == 2)
    host.link.send(Remove(host.until(lambda it: len(it.names) == 2).room.seats[1].id))
    eventually(lambda: listed(browser, table).listing.players == 1)
    table.close()
    eventually(lambda: not listed(browser, table), seconds=FORGET_SECONDS / 2)
    assert browser.trouble is table.trouble is None


def test_tables_of_one_name_are_told_apart(party):
    tables = [party.host()[0] for _ in range(2)]
    browser = party.browser()
    for table in tables:
        found = eventually(lambda table=table: listed(browser, table))
        assert party.join(found, "Bo").joined().status.code == table.code
    assert tables[0].code != tables[1].code


def test_the_certificate_must_be_the_advertised_one(party, monkeypatch):
    monkeypatch.setattr("lantable_net.runtime.session.FIRST_CONTACT_SECONDS", 0)
    table, _ = party.host()
    browser = party.browser()
    found = eventually(lambda: listed(browser, table))
    assert party.join(replace(found, fingerprint="0" * 64), "Bo").ended() == "link.different_table"
    assert not replace(found, protocol=99).compatible


def test_the_list_says_where_we_have_a_seat_to_return_to(party):
    table, clients = party.game()
    browser = party.browser()
    assert not eventually(lambda: listed(browser, table)).returning
    clients[1].link.close()
    assert eventually(lambda: listed(browser, table).returning)


def test_so_it_does_to_a_host_whose_table_has_carried_on_without_them(party):
    table, _ = party.host(player=None, joined=False)
    seat = SeatFile.new(hosting_key(table.listening.fingerprint), "Ann")
    seat.remember(Save(b"a seat", replace_file=True))
    seat.release()
    browser = party.browser()
    assert eventually(lambda: listed(browser, table)).returning


def test_without_mdns_the_address_still_works_and_mdns_is_tried_again(party, monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.EADDRINUSE, "Address already in use")

    monkeypatch.setattr(sockets, "RESCAN_SECONDS", 0.05)
    with monkeypatch.context() as broken:
        broken.setattr(sockets, "_bind", refuse)
        table, _ = party.host()
        browser = party.browser()
        assert eventually(lambda: table.trouble).key == "link.no_discovery"
        assert eventually(lambda: browser.trouble).key == "link.no_discovery"
        party.join(table, "Bo").joined()
    eventually(lambda: listed(browser, table) and not table.trouble and not browser.trouble)


def test_browsing_works_when_another_program_has_the_mdns_port(party, monkeypatch):
    table, _ = party.host()
    first = party.browser()
    eventually(lambda: listed(first, table))

    def refuse(*arguments):
        raise OSError(errno.EADDRINUSE, "Address already in use")

    monkeypatch.setattr(sockets, "_join_group", refuse)
    second = party.browser()
    assert eventually(lambda: listed(second, table))
