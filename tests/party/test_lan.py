"""Real commands on separate machines, which know of each other only through mDNS."""

import json
import re
import sys
import time

import pytest

from tests.party.lan import needs
from tests.party.laptop import Laptop
from tests.party.processes import eventually

WATCH = """
import time
from lantable_net.discovery.browser import Browser
browser, said = Browser(), None
for _ in range(3000):
    trouble = browser.trouble and browser.trouble.key
    now = f"{[table.listing.name for table in browser.tables()]} {trouble}"
    if now != said:
        print(said := now)
    time.sleep(0.05)
"""


LOOK_TEN_TIMES = """
import time
from lantable_net.discovery.browser import Browser
for _ in range(10):
    browser, deadline = Browser(), time.monotonic() + 20
    while not browser.tables():
        assert time.monotonic() < deadline
        time.sleep(0.01)
    print(*browser.tables()[0].addresses)
    browser.close()
"""


def host(machine, *more, game="cheers", players=4):
    arguments = ("--game", game, "--players", players, "--headless", "--pace", 0, *more)
    process = machine.lantable("host", *arguments)
    process.expect("Code: ")
    return process


def bot(machine, *more, pace=0):
    return machine.lantable("join", "--bot", "normal", "--pace", pace, *more)


def assert_one_result(*processes, seconds=150):
    results = {process.finish(seconds).splitlines()[-1] for process in processes}
    assert len(results) == 1
    assert results.pop().startswith("Winners: ")


def tables(machine, *more):
    return json.loads(machine.lantable("tables", "--json", *more).finish())


def test_avahi_resolves_the_table(lan):
    needs("avahi")
    hosting = lan.machine()
    host(hosting, "--table", "Kitchen", "--port", 5000)
    line = lan.machine().avahi_browse("_lantable._tcp")[0]
    assert f";{hosting.address};5000;" in line
    assert '"name=Kitchen"' in line


def test_every_new_search_finds_the_table(lan):
    host(lan.machine())
    assert lan.machine().start(sys.executable, "-c", LOOK_TEN_TIMES).finish() == "10.77.0.1\n" * 10


def test_nine_guests_find_a_daters_host_and_finish(lan):
    table = host(lan.machine(), game="daters", players=9)
    machines = [lan.machine() for _ in range(9)]
    guests = [bot(machine, "--name", f"Guest {n}") for n, machine in enumerate(machines)]
    assert_one_result(table, *guests)
    records = [next(machine.home.glob("replays/*.lantable")) for machine in machines]
    assert len({record.read_bytes() for record in records}) == 1


def test_a_network_with_only_ipv6(lan):
    table = host(lan.machine("fd77::1/64"), "--bots", 2)
    by_mdns, by_address = lan.machine("fd77::2/64"), lan.machine("fd77::3/64")
    assert_one_result(table, bot(by_mdns), bot(by_address, "[fd77::1]"))


def test_a_network_with_only_link_local_ipv6(lan):
    table = host(lan.machine("fe80::1/64"), "--bots", 2)
    assert table.output.startswith("Address: [fe80::1]\nCode: ")
    by_mdns, by_address = lan.machine("fe80::2/64"), lan.machine("fe80::3/64")
    assert_one_result(table, bot(by_mdns), bot(by_address, "[fe80::1]"))


@pytest.mark.parametrize("cable_end", ["dead0", "dead1"], ids=["switched off", "unplugged"])
def test_a_dead_adapter_that_keeps_its_address_is_no_network(lan, cable_end):
    machine = lan.machine(None)
    machine.ip("link", "add", "dead0", "up", "type", "veth", "peer", "name", "dead1")
    machine.ip("link", "set", "dead1", "up")
    machine.ip("address", "add", "10.1.0.1/24", "dev", "dead0")
    machine.ip("link", "set", cable_end, "down")
    english = ("doctor", "--lang", "en")
    assert re.findall(r"(\w+) +FAILED", machine.lantable(*english).finish(code=1)) == [
        "Network",
        "Discovery",
    ]
    machine.move_to("10.77.0.1/24")
    assert "10.1.0.1" not in machine.lantable(*english).finish()
    assert host(machine).output.startswith("Address: 10.77.0.1\nCode: ")


def test_a_window_with_no_network_says_so_and_shows_its_address_and_code_once_it_has_one(lan):
    machine = lan.machine(None)
    with Laptop(machine, "host", "--game", "cheers", "--phones", "--lang", "en") as window:
        window.sees("not on a network")
        assert "127.0.0.1" not in window.sight["text"]
        machine.move_to("10.77.0.1/24")
        window.sees("10.77.0.1:")
        window.until(lambda sight: "not on a network" not in sight["text"])


def test_a_host_with_several_adapters_and_an_unreachable_first_address(lan):
    hosting, guest = lan.machine("10.1.0.1/24"), lan.machine()
    hosting.ip("address", "add", "10.77.0.1/24", "dev", "eth0")
    hosting.ip("link", "add", "docker0", "up", "type", "bridge")
    hosting.ip("address", "add", "10.0.0.1/24", "dev", "docker0")
    # Packets for the first address now vanish, where they would have been refused at once.
    guest.ip("route", "add", "10.1.0.0/24", "via", "10.77.0.99")
    table = host(hosting, "--bots", 3)
    assert table.output.startswith("Address: 10.1.0.1\nAddress: 10.77.0.1\nAddress: 10.0.0.1\n")
    assert tables(guest)[0]["addresses"] == ["10.1.0.1", "10.77.0.1"]
    assert_one_result(table, bot(guest))


def test_bind_keeps_a_table_and_a_search_off_the_network(lan):
    bound, other = lan.machine(), lan.machine()
    host(bound, "--table", "Private", "--bind", "127.0.0.1")
    host(other, "--table", "Public", "--bind", other.address)
    assert [table["name"] for table in tables(bound, "--bind", "127.0.0.1")] == ["Private"]
    assert [table["name"] for table in tables(other)] == ["Public"]
    assert "No table is open" in bot(other, bound.address).finish(code=1)


def test_the_address_works_where_mdns_is_blocked(lan):
    hosting, guest = lan.machine(), lan.machine()
    for machine in (hosting, guest):
        machine.lose(100, "meta l4proto udp")
    table = host(hosting, "--bots", 3)
    assert tables(guest) == []
    assert_one_result(table, bot(guest, "１０。７７。０。１"))


def test_a_late_network_shows_the_table_and_a_killed_host_leaves_the_list(lan):
    hosting, guest = lan.machine(None), lan.machine(None)
    table = host(hosting, "--table", "Late")
    watcher = guest.start(sys.executable, "-c", WATCH)
    watcher.expect(r"\[\] link.no_network")
    hosting.move_to("10.77.0.1/24")
    guest.move_to("10.77.0.2/24")
    watcher.expect(r"\['Late'\] None")
    table.kill()
    eventually(lambda: watcher.output.endswith("[] None\n"), explain=watcher.__str__)


def test_a_game_survives_both_sides_changing_address(lan):
    hosting, moving, staying = lan.machine(), lan.machine(), lan.machine()
    table = host(hosting, "--bots", 2)
    guests = [bot(moving, hosting.address, pace=0.5), bot(staying, pace=0.5)]
    table.expect("The game is on")
    hosting.move_to("10.77.0.101/24")
    moving.move_to("10.77.0.102/24")
    assert_one_result(table, *guests)
    assert all("Back at the table" in guest.output for guest in guests)


def test_a_game_survives_a_30_s_partition_and_20_percent_loss(lan):
    needs("nft")
    machines = [lan.machine() for _ in range(3)]
    table = host(machines[0], "--bots", 2)
    guests = [bot(machine, pace=0.5) for machine in machines[1:]]
    table.expect("The game is on")
    for machine in machines:
        machine.lose(100)
    time.sleep(30)
    assert all("Lost the table" in guest.output for guest in guests)
    assert table.output.count("is away") == 2
    for machine in machines:
        machine.lose(20)
    assert_one_result(table, *guests, seconds=300)
    assert all("Back at the table" in guest.output for guest in guests)
