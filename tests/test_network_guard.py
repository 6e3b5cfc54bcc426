"""The guard's verdicts are asked for directly; real breaches are tried only in an empty network."""

import socket
import subprocess
import sys

import pytest

from tests import network_guard
from tests.network_guard import allows_call, allows_lookup
from tests.party.needs import needs

GROUP = socket.inet_aton("224.0.0.251")
JOIN = (socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP)


@pytest.fixture
def udp():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock:
        yield sock


@pytest.mark.parametrize("method", ["bind", "connect", "connect_ex", "sendto"])
@pytest.mark.parametrize("host", ["", "0.0.0.0", "192.0.2.1", "table.invalid", "224.0.0.251"])
def test_only_loopback_is_allowed(udp, method, host):
    assert allows_call(method, udp, ("127.0.0.1", 9))
    if (method, host) != ("bind", "224.0.0.251") or sys.platform == "linux":
        assert not allows_call(method, udp, (host, 9))


def test_multicast_is_allowed_only_through_loopback(udp):
    assert allows_call("setsockopt", udp, *JOIN, GROUP + socket.inet_aton("127.0.0.1"))
    assert not allows_call("setsockopt", udp, *JOIN, GROUP + socket.inet_aton("0.0.0.0"))
    udp.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton("127.0.0.1"))
    assert allows_call("sendto", udp, b"", ("224.0.0.251", 5353))


def test_listening_without_binding_is_not_allowed():
    with socket.socket() as sock:
        sock.bind(("127.0.0.1", 0))
        assert allows_call("listen", sock)
    if sys.platform != "win32":
        with socket.socket() as sock:
            assert not allows_call("listen", sock)


def test_names_are_not_looked_up():
    assert allows_lookup("socket.getaddrinfo", "localhost")
    assert allows_lookup("socket.getaddrinfo", "192.0.2.1")
    assert not allows_lookup("socket.getaddrinfo", "table.invalid")
    assert not allows_lookup("socket.gethostbyaddr", "192.0.2.1")


def test_a_child_is_guarded_even_with_an_empty_environment():
    code = "import socket; print(socket.socket.guarded)"
    child = subprocess.run([sys.executable, "-c", code], env={}, capture_output=True, check=True)
    assert child.stdout.strip() == b"True"


BIND_EVERYWHERE = """
import os, socket, sitecustomize as guard
if {outside}:
    os.environ[guard.OUTER_NETWORK] = guard.network_id()
try:
    socket.socket().bind(("0.0.0.0", 0))
except Exception as error:
    print(type(error).__name__)
"""


@pytest.mark.parametrize("outside", [True, False])
def test_a_swallowed_breach_is_recorded_and_a_namespace_is_free(outside):
    needs("root")
    command = ["unshare", "--net", sys.executable, "-c", BIND_EVERYWHERE.format(outside=outside)]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert said.strip() == ("Breach" if outside else "")
    assert len(network_guard.take_breaches()) == outside
