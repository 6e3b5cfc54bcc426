from ipaddress import ip_address

import ifaddr
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lantable_net.transport.addresses import USUAL_PORT, Endpoint, parse_address
from lantable_net.transport.interfaces import Adapter, adapters, addresses_to_show, check_bind
from lantable_rules.reason import Refused


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("192.168.1.20", "192.168.1.20", USUAL_PORT),
        ("  192.168.1.20:5000\n", "192.168.1.20", 5000),
        ("192. 168. 1 .20 : 5000", "192.168.1.20", 5000),
        ("192.168.1.20 5000", "192.168.1.20", 5000),
        ("192.168.001.020", "192.168.1.20", USUAL_PORT),
        ("192.168.1.20:", "192.168.1.20", USUAL_PORT),
        ("192,168,1,20", "192.168.1.20", USUAL_PORT),
        ("１９２。１６８．１。２０：５０００", "192.168.1.20", 5000),
        ("\u3000192.168.1.20\u200b。", "192.168.1.20", USUAL_PORT),
        ("http://192.168.1.20:5000/", "192.168.1.20", 5000),
        ("Mei-Laptop.local", "mei-laptop.local", USUAL_PORT),
        ("ｌｏｃａｌｈｏｓｔ:80", "localhost", 80),
        ("小明.local", "xn--yeto6u.local", USUAL_PORT),
        ("fd00::2", "fd00::2", USUAL_PORT),
        ("[FD00:0::2]", "fd00::2", USUAL_PORT),
        ("[fd00::2]:5000", "fd00::2", 5000),
        ("【fd00：：2】：5000", "fd00::2", 5000),
        ("[fe80::1%eth0]:5000", "fe80::1%eth0", 5000),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, host, port):
    assert parse_address(typed) == (host, port)


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        (" ", "link.no_address"),
        ("192.168.1", "link.bad_address"),
        ("192.168.1.256", "link.bad_address"),
        ("192.168..1", "link.bad_address"),
        ("0.0.0.0", "link.bad_address"),
        ("my laptop", "link.bad_address"),
        ("[fd00::2", "link.bad_address"),
        (":5000", "link.bad_address"),
        ("192.168.1.20:0", "link.bad_port"),
        ("192.168.1.20:65536", "link.bad_port"),
        ("192.168.1.20:port", "link.bad_port"),
    ],
)
def test_a_mistake_is_named(typed, key):
    with pytest.raises(Refused) as refused:
        parse_address(typed)
    assert refused.value.reason.key == key


@given(st.text("0123456789abf.:[]%/- 。：１明\0\u202e"))
def test_any_text_is_refused_or_reads_back(typed):
    try:
        endpoint = parse_address(typed)
    except Refused:
        return
    assert parse_address(str(endpoint)) == endpoint


def test_the_usual_port_is_not_shown():
    assert str(Endpoint("10.0.0.2")) == "10.0.0.2"
    assert str(Endpoint("fd00::2", 5000)) == "[fd00::2]:5000"


def adapter(*ips, virtual=False):
    return Adapter(1, tuple(map(ip_address, ips)), virtual)


def test_the_address_shown_first_is_the_one_on_the_wifi():
    loopback = adapter("127.0.0.1", "::1")
    docker = adapter("172.17.0.1", virtual=True)
    wifi = adapter("fe80::5", "fd00::5", "192.168.1.5")
    shown = addresses_to_show([loopback, docker, adapter("169.254.3.3"), wifi])
    assert list(map(str, shown)) == ["192.168.1.5", "fd00::5", "169.254.3.3", "172.17.0.1"]
    assert list(map(str, addresses_to_show([loopback]))) == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("name", "virtual"),
    [
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", False),
        ("Microsoft Hosted Network Virtual Adapter", False),
        ("Hyper-V Virtual Ethernet Adapter", True),
        ("VirtualBox Host-Only Ethernet Adapter", True),
    ],
)
def test_a_laptops_own_hotspot_is_a_real_network(monkeypatch, name, virtual):
    listed = ifaddr.Adapter("{guid}", name, [ifaddr.IP("192.168.137.1", 24, name)], index=7)
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [listed])
    assert [each.virtual for each in adapters()] == [virtual]


def test_bind_leaves_one_address_of_one_adapter():
    assert [each.ips for each in adapters(check_bind("127.0.0.1"))] == [(ip_address("127.0.0.1"),)]


@pytest.mark.parametrize("bind", ["192.0.2.77", "eth0", ""])
def test_bind_must_be_an_address_of_this_machine(bind):
    with pytest.raises(Refused) as refused:
        check_bind(bind)
    assert refused.value.reason.key == "link.bad_bind"
