"""What the list makes of mDNS records, on a supplied clock."""

from ipaddress import ip_address

import pytest
from hypothesis import given
from hypothesis import strategies as st
from zeroconf import ServiceInfo

from lantable_net.discovery.advertiser import SERVICE, Advert, read_advert
from lantable_net.discovery.browser import MOST_TABLES, Sightings
from lantable_net.discovery.sockets import Network
from lantable_net.protocol.messages import PROTOCOL
from lantable_net.transport.interfaces import Adapter

WIFI = Network(Adapter(3, ()), ip_address("192.0.2.9"))
GOOD = Advert(protocol=PROTOCOL, fingerprint="ab" * 32, name="乾杯", game="cheers").properties()


def service(instance="one", addresses=("192.0.2.1",), **changes):
    properties = {key: value for key, value in (GOOD | changes).items() if value is not None}
    return ServiceInfo(
        SERVICE,
        f"{instance}.{SERVICE}",
        port=5000,
        properties=properties,
        server=f"{instance}.local.",
        parsed_addresses=list(addresses),
    )


def records(**details):
    info = service(**details)
    return [*info.dns_addresses(), info.dns_pointer(), info.dns_service(), info.dns_text()]


def hosts(sightings, now):
    return [[each.host for each in seen.endpoints()] for _, seen in sightings.alive(now)]


def test_a_table_stays_while_it_answers_and_is_gone_15_s_after_it_dies():
    sightings = Sightings()
    for now in range(0, 101, 10):
        sightings.update(records(), WIFI, now)
        assert hosts(sightings, now + 9) == [["192.0.2.1"]]
    # The list is refreshed every two seconds.
    assert hosts(sightings, 100 + 15 - 2) == []


def test_a_goodbye_removes_a_table_at_once():
    sightings = Sightings()
    sightings.update(records(), WIFI, 0)
    sightings.update([service().dns_pointer(override_ttl=0)], WIFI, 1)
    assert hosts(sightings, 1) == []


def test_a_new_address_goes_first_and_the_old_one_fades():
    sightings = Sightings()
    sightings.update(records(), WIFI, 0)
    sightings.update(records(addresses=["192.0.2.2"]), WIFI, 5)
    assert hosts(sightings, 5) == [["192.0.2.2", "192.0.2.1"]]
    assert hosts(sightings, 13) == [["192.0.2.2"]]


def test_addresses_are_made_usable_or_left_out():
    sightings = Sightings()
    offered = ["fe80::1", "127.0.0.1", "0.0.0.0", "224.0.0.1", "192.0.2.1"]
    sightings.update(records(addresses=offered), WIFI, 0)
    assert hosts(sightings, 0) == [["192.0.2.1", "fe80::1%3"]]


def test_a_late_copy_of_an_old_record_changes_nothing():
    sightings = Sightings()
    sightings.update(records(serial="2", players="3"), WIFI, 0)
    sightings.update(records(serial="1", players="2"), WIFI, 1)
    assert [advert.players for advert, _ in sightings.alive(1)] == [3]


def test_the_list_has_a_limit():
    sightings = Sightings()
    for number in range(MOST_TABLES + 5):
        sightings.update(records(instance=f"table{number}"), WIFI, 0)
    assert len(sightings.alive(0)) == MOST_TABLES


@pytest.mark.parametrize(
    "changes",
    [
        {"fingerprint": None},
        {"fingerprint": "xyz"},
        {"fingerprint": "ab" * 32 + "\n"},
        {"protocol": "new"},
        {"players": "-1"},
        {"players": "9" * 200},
        {"phase": "lunch"},
        {"game": "../cheers"},
    ],
)
def test_a_malformed_record_is_passed_over(changes):
    assert read_advert(service().text)
    assert read_advert(service(**changes).text) is None


def test_a_name_is_cleaned():
    advert = read_advert(service(name=b"\xe2\x80\xaeMei\x00\x1b" + b"i" * 200).text)
    assert advert.listing.name.startswith("Mei")
    assert advert.listing.name.isprintable()
    assert len(advert.listing.name) <= 24


def test_a_later_protocol_is_listed_whatever_else_it_says():
    advert = read_advert(service(protocol="7", phase="lunch").text)
    assert (advert.protocol, advert.name) == (7, "乾杯")


@given(st.binary(max_size=40), st.integers(0, 200))
def test_no_bytes_break_the_reader(junk, at):
    text = service().text
    advert = read_advert(text[:at] + junk + text[at:])
    assert advert is None or len(advert.fingerprint) == 64
