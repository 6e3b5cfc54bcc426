"""TLS, racing and the limits on a socket, with no table behind them."""

import asyncio
import socket
import ssl
from contextlib import asynccontextmanager
from ipaddress import ip_address

import pytest

from lantable_net.transport import listener, tls_connection
from lantable_net.transport.addresses import Endpoint
from lantable_net.transport.dialer import dial
from lantable_net.transport.identity import Identity, new_identity, server_context, table_code
from lantable_net.transport.listener import Listener, open_port
from lantable_rules.reason import Refused

LOOPBACK = ip_address("127.0.0.1")


class Admission:
    def __init__(self, bind):
        sockets = open_port(bind, 0, or_any=False)
        self.endpoint = Endpoint(str(bind), sockets[0].getsockname()[1])
        identity = new_identity(self.endpoint.port)
        self.pin = identity.fingerprint
        self.wires = asyncio.Queue()
        self.heard = bytearray()
        self.listener = Listener(sockets, server_context(identity), self._arrive)

    def _arrive(self, arrived):
        arrived.listen(self.heard.extend)
        self.wires.put_nowait(arrived)


@asynccontextmanager
async def door(bind=LOOPBACK):
    opened = Admission(bind)
    await opened.listener.start()
    try:
        async with asyncio.timeout(60):
            yield opened
    finally:
        await opened.listener.close()


def run(scenario):
    """Stands in for a test's body, on a loop of its own."""
    asyncio.run(scenario())


async def refusal(*arguments):
    with pytest.raises(Refused) as refused:
        await dial(*arguments)
    return refused.value.reason.key


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
def test_all_that_was_sent_before_closing_arrives(host):
    if host == "::1" and not socket.has_dualstack_ipv6():
        pytest.skip("needs IPv6")
    data = bytes(range(256)) * 2000

    @run
    async def _():
        async with door(ip_address(host)) as table:
            guest, _ = await dial([table.endpoint], table.pin, None)
            hosts_end, got = await table.wires.get(), bytearray()
            hosts_end.send(data)
            hosts_end.close()
            guest.send(b"crossing in the post")
            guest.listen(got.extend)
            await guest.closed
            assert got == data


def test_the_race_passes_a_silent_address_a_closed_port_and_another_table():
    @run
    async def _():
        with socket.create_server(("127.0.0.1", 0)) as silent, socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            async with door() as table, door() as other:
                losers = [Endpoint(*each.getsockname()) for each in (silent, closed)]
                endpoints = [*losers, other.endpoint, table.endpoint]
                guest, winner = await dial(endpoints, table.pin, LOOPBACK)
                assert (winner, guest.fingerprint) == (table.endpoint, table.pin)
                guest.abort()
                assert await refusal(losers[1:], None, LOOPBACK) == "link.nobody_there"
                assert await refusal(endpoints[1:3], table.pin, None) == "link.different_table"
                assert other.heard == b""


def test_a_host_name_is_looked_up():
    @run
    async def _():
        async with door() as table:
            guest, _ = await dial([Endpoint("localhost", table.endpoint.port)], None, LOOPBACK)
            assert guest.fingerprint == table.pin
            guest.abort()


def test_a_client_bound_to_loopback_dials_and_looks_up_nothing_else(monkeypatch):
    async def never(*arguments, **options):
        pytest.fail("it reached for the network")

    @run
    async def _():
        for method in ("create_connection", "getaddrinfo"):
            monkeypatch.setattr(asyncio.get_running_loop(), method, never)
        for host in ("192.0.2.1", "table.invalid"):
            assert await refusal([Endpoint(host)], None, LOOPBACK) == "link.outside_bind"


def test_something_that_is_not_a_table_is_named():
    async def web_server(reader, writer):
        writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        writer.close()

    @run
    async def _():
        async with await asyncio.start_server(web_server, "127.0.0.1", 0) as server:
            endpoint = Endpoint(*server.sockets[0].getsockname())
            assert await refusal([endpoint], None, LOOPBACK) == "link.not_a_table"


def test_only_tls_1_3_is_spoken():
    old = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    old.check_hostname, old.verify_mode = False, ssl.CERT_NONE

    @run
    async def _():
        async with door() as table:
            _, writer = await asyncio.open_connection(*table.endpoint, ssl=old)
            assert writer.get_extra_info("ssl_object").version() == "TLSv1.3"
            writer.transport.abort()
            old.maximum_version = ssl.TLSVersion.TLSv1_2
            with pytest.raises(OSError):
                await asyncio.open_connection(*table.endpoint, ssl=old)


def test_a_handshake_that_never_comes_is_dropped(monkeypatch):
    monkeypatch.setattr(tls_connection, "HANDSHAKE_SECONDS", 0.05)

    @run
    async def _():
        async with door() as table:
            reader, writer = await asyncio.open_connection(*table.endpoint)
            assert await reader.read() == b""
            writer.close()


def test_idle_sockets_cannot_keep_a_guest_out(monkeypatch):
    monkeypatch.setattr(listener, "MOST_HANDSHAKES", 3)
    monkeypatch.setattr(tls_connection, "HANDSHAKE_SECONDS", 600)

    @run
    async def _():
        async with door() as table:
            idle = [await asyncio.open_connection(*table.endpoint) for _ in range(5)]
            guest, _ = await dial([table.endpoint], table.pin, LOOPBACK)
            assert [await reader.read() for reader, _ in idle[:3]] == [b""] * 3
            guest.abort()
            for _, writer in idle:
                writer.close()


def test_connections_have_a_limit(monkeypatch):
    monkeypatch.setattr(listener, "MOST_SOCKETS", 1)

    @run
    async def _():
        async with door() as table:
            first, _ = await dial([table.endpoint], table.pin, LOOPBACK)
            with pytest.raises(Refused):
                await dial([table.endpoint], table.pin, LOOPBACK)
            first.close()
            await (await table.wires.get()).closed
            await asyncio.sleep(0)
            again, _ = await dial([table.endpoint], table.pin, LOOPBACK)
            again.abort()


@pytest.mark.parametrize(
    ("limit", "value"), [("SEND_QUEUE_BYTES", 2**20), ("SEND_STALL_SECONDS", 0)]
)
def test_a_peer_that_stops_reading_is_dropped(monkeypatch, limit, value):
    monkeypatch.setattr(tls_connection, "SEND_QUEUE_BYTES", 2**30)
    monkeypatch.setattr(tls_connection, "SEND_STALL_SECONDS", 600)
    monkeypatch.setattr(tls_connection, limit, value)

    @run
    async def _():
        async with door() as table:
            deaf, _ = await dial([table.endpoint], table.pin, LOOPBACK)
            hosts_end = await table.wires.get()
            for _ in range(160):
                hosts_end.send(bytes(2**16))
            await hosts_end.closed
            assert not deaf.closed.done()
            deaf.abort()


def test_a_taken_port_is_refused_or_passed_over():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(Refused) as refused:
            open_port(LOOPBACK, port, or_any=False)
        assert refused.value.reason.key == "link.port_in_use"
        with open_port(LOOPBACK, port, or_any=True)[0] as other:
            assert other.getsockname()[1] != port


def test_the_code_is_the_start_of_the_fingerprint():
    assert table_code("00443214c7" + "0" * 54) == "0123-4567"
    assert table_code("f" * 64) == "ZZZZ-ZZZZ"


def test_a_key_loads_through_a_temporary_file_too(monkeypatch, tmp_path):
    monkeypatch.delattr("os.memfd_create", raising=False)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert server_context(new_identity(1)).minimum_version == ssl.TLSVersion.TLSv1_3
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_identity_is_refused():
    with pytest.raises(Refused):
        Identity.unpack(b"\x01")
    with pytest.raises(Refused):
        server_context(Identity(b"key", b"certificate", 1))
