import re
import socket
from ipaddress import ip_address

import pytest

from lantable_client.cli import doctor
from lantable_net.transport.interfaces import Adapter
from tests.client.cli.conftest import LOOPBACK, finish


def verdicts(out):
    return dict(re.findall(r"^(\w+) +(OK|FAILED) ", out, re.MULTILINE))


@pytest.mark.loopback_mdns
def test_a_sound_machine_passes_and_is_left_as_it_was(lantable, monkeypatch, home):
    # The real port may belong to a table that the developer has open.
    monkeypatch.setattr(doctor, "USUAL_PORT", free_port())
    ran = lantable("doctor", *LOOPBACK)
    subjects = ("Display", "Sound", "Saves", "Network", "Port", "Discovery")
    assert (ran.code, verdicts(ran.out)) == (0, dict.fromkeys(subjects, "OK"))
    assert [path.name for path in home.iterdir()] == ["logs"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def test_a_taken_port_a_blocked_home_and_blocked_mdns_get_advice(lantable, monkeypatch, home):
    def blocked(*_):
        raise PermissionError

    home.write_bytes(b"")
    monkeypatch.setattr("lantable_net.discovery.sockets._sockets", blocked)
    monkeypatch.setattr(doctor, "MDNS_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as server:
        monkeypatch.setattr(doctor, "USUAL_PORT", server.getsockname()[1])
        ran = lantable("doctor", *LOOPBACK)
    failed = [subject for subject, verdict in verdicts(ran.out).items() if verdict == "FAILED"]
    assert (ran.code, failed) == (1, ["Saves", "Port", "Discovery"])
    assert all(advice in ran.out for advice in ("LANTABLE_HOME", "another port", "5353"))


def test_no_display_and_no_sound_get_advice_in_the_readers_language(spawn):
    nothing = {"SDL_VIDEODRIVER": "none", "SDL_AUDIODRIVER": "none", "LANGUAGE": "zh_TW"}
    ran = finish(spawn("doctor", *LOOPBACK, env=nothing))
    assert (ran.code, ran.err) == (1, "")
    assert re.search("畫面 +異常 .*--headless.*\n聲音 +異常 ", ran.out)


@pytest.mark.parametrize(
    ("others", "good", "detail"),
    [
        ([], False, "no_network"),
        ([("10.8.0.2", True)], False, "only_virtual"),
        ([("10.8.0.2", True), ("192.168.1.20", False)], True, "192.168.1.20, 10.8.0.2"),
    ],
)
def test_only_a_real_adapter_counts_as_a_network(monkeypatch, others, good, detail):
    listed = [("127.0.0.1", False), *others]
    adapters = [Adapter(0, (ip_address(ip),), virtual) for ip, virtual in listed]
    monkeypatch.setattr(doctor, "adapters", lambda bind: adapters)
    finding = doctor._interfaces(None)
    assert finding.good == good and detail in str(finding.detail)
