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
from lantable_net.transport.identity import (
    Identity,
    client_context,
    new_identity,
    server_context,
    table_code,
)
from lantable_net.transport.listener import Listener, open_port
from lantable_rules.reason import Refused

LOOPBACK = ip_address("127.0.0.1")


class Server:
    def __init__(self, bind):
        sockets = open_port(bind, 0, or_any=False)
        self.endpoint = Endpoint(str(bind), sockets[0].getsockname()[1])
        identity = new_identity(self.endpoint.port)
        self.pin = identity.fingerprint
        self.connections = asyncio.Queue()
        self.received = bytearray()
        self.listener = Listener(sockets, server_context(identity), self._arrive)

    def _arrive(self, arrived):
        arrived.listen(self.received.extend)
        self.connections.put_nowait(arrived)


@asynccontextmanager
async def server(bind=LOOPBACK):
    opened = Server(bind)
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
        async with server(ip_address(host)) as table:
            guest, _ = await dial([table.endpoint], table.pin, None)
            hosts_end, got = await table.connections.get(), bytearray()
            hosts_end.send(data)
            hosts_end.close()
            guest.send(b"crossing in the post")
            guest.listen(got.extend)
            await guest.closed
            assert got == data


def test_closing_does_not_wait_for_a_frozen_peer(monkeypatch):
    monkeypatch.setattr(tls_connection, "LINGER_SECONDS", 0.05)
    monkeypatch.setattr(tls_connection, "SEND_STALL_SECONDS", 600)

    @run
    async def _():
        async with server() as table:
            frozen, _ = await dial([table.endpoint], table.pin, LOOPBACK)
            hosts_end = await table.connections.get()
            hosts_end.send(bytes(2**23))
            hosts_end.close()
            await asyncio.wait_for(hosts_end.closed, 10)
            assert not frozen.closed.done()
            frozen.abort()


@pytest.mark.parametrize("host_closes_too", [False, True])
def test_a_peer_may_close_in_the_way_of_tls(caplog, host_closes_too):
    @run
    async def _():
        async with server() as table:
            _, writer = await asyncio.open_connection(*table.endpoint, ssl=client_context())
            writer.write(b"sent right behind the handshake")
            hosts_end = await table.connections.get()
            writer.close()
            if host_closes_too:
                hosts_end.close()
            await hosts_end.closed
            assert host_closes_too or table.received == b"sent right behind the handshake"

    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


def test_a_peer_that_catches_up_is_kept(monkeypatch):
    @run
    async def _():
        async with server() as table:
            slow, _ = await dial([table.endpoint], table.pin, LOOPBACK)
            hosts_end, got, timers = await table.connections.get(), bytearray(), []
            with monkeypatch.context() as clock:
                loop = asyncio.get_running_loop()
                clock.setattr(loop, "call_later", lambda _, ring: timers.append(ring))
                hosts_end.send(bytes(2**23))
            slow.listen(got.extend)
            while len(got) < 2**23:
                await asyncio.sleep(0)
            [stall_limit_passes] = timers
            stall_limit_passes()
            assert not hosts_end.closed.done()
            slow.abort()


def test_the_race_passes_a_silent_address_a_closed_port_and_another_table():
    @run
    async def _():
        with socket.create_server(("127.0.0.1", 0)) as silent, socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            async with server() as table, server() as other:
                losers = [Endpoint(*each.getsockname()) for each in (silent, closed)]
                endpoints = [*losers, other.endpoint, table.endpoint]
                guest, winner = await dial(endpoints, table.pin, LOOPBACK)
                assert (winner, guest.fingerprint) == (table.endpoint, table.pin)
                guest.abort()
                assert await refusal(losers[1:], None, LOOPBACK) == "link.nobody_there"
                assert await refusal(endpoints[1:3], table.pin, None) == "link.different_table"
                assert other.received == b""


def test_a_host_name_is_looked_up():
    @run
    async def _():
        async with server() as table:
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
        async with await asyncio.start_server(web_server, "127.0.0.1", 0) as web:
            endpoint = Endpoint(*web.sockets[0].getsockname())
            assert await refusal([endpoint], None, LOOPBACK) == "link.not_a_table"


def test_only_tls_1_3_is_spoken():
    old = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    old.check_hostname, old.verify_mode = False, ssl.CERT_NONE

    @run
    async def _():
        async with server() as table:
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
        async with server() as table:
            reader, writer = await asyncio.open_connection(*table.endpoint)
            assert await reader.read() == b""
            writer.close()


def test_idle_sockets_cannot_keep_a_guest_out(monkeypatch):
    monkeypatch.setattr(listener, "MOST_HANDSHAKES", 3)
    monkeypatch.setattr(tls_connection, "HANDSHAKE_SECONDS", 600)

    @run
    async def _():
        async with server() as table:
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
        async with server() as table:
            first, _ = await dial([table.endpoint], table.pin, LOOPBACK)
            with pytest.raises(Refused):
                await dial([table.endpoint], table.pin, LOOPBACK)
            first.close()
            await (await table.connections.get()).closed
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
        async with server() as table:
            deaf, _ = await dial([table.endpoint], table.pin, LOOPBACK)
            hosts_end = await table.connections.get()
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
