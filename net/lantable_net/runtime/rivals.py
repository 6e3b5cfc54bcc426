"""Finds out whether a table has been taken over while its host could not be heard."""

import asyncio
from collections.abc import Callable

from lantable_net.host.host import Host
from lantable_net.protocol.codec import decode_to_guest
from lantable_net.protocol.messages import Epoch, Goodbye, Probe, StepDown
from lantable_net.protocol.serialization import Malformed, dumps
from lantable_net.transport.addresses import Endpoint
from lantable_net.transport.dialer import dial
from lantable_net.transport.exchange import Exchange
from lantable_net.transport.interfaces import Ip
from lantable_rules.reason import Refused

WATCH_SECONDS = 1.0


async def probe(endpoint: Endpoint, table: str, bind: Ip | None) -> Epoch:
    """The epoch of the host there, or the lowest if nobody there has that table's certificate."""
    try:
        connection, _ = await dial([endpoint], table, bind)
        async with Exchange(connection) as exchange:
            exchange.send(dumps(Probe()))
            reply = decode_to_guest(await exchange.receive())
    except (Refused, Malformed, OSError):
        return 0, 0
    return reply.epoch if isinstance(reply, Goodbye) else (0, 0)


async def watch_for_rivals(
    host: Host,
    table: str,
    bind: Ip | None,
    port: int,
    ours: Callable[[Endpoint], bool],
    step_down: Callable[[StepDown], None],
) -> None:
    """It does nothing until there could be one."""
    while not host.may_have_rival:
        await asyncio.sleep(WATCH_SECONDS)
    from lantable_net.discovery.browser import Browser  # zeroconf is slow to load.

    asking: set[Endpoint] = set()

    async def ask(endpoint: Endpoint) -> None:
        if await probe(endpoint, table, bind) > host.epoch:
            step_down(StepDown(*endpoint))
        asking.remove(endpoint)

    browser = Browser(bind)
    try:
        async with asyncio.TaskGroup() as probes:
            while True:
                absent = (Endpoint(address, port) for address in host.absent_laptops)
                for endpoint in {*browser.endpoints(table), *absent} - asking:
                    if endpoint.numeric and not ours(endpoint):
                        asking.add(endpoint)
                        probes.create_task(ask(endpoint))
                await asyncio.sleep(WATCH_SECONDS)
    finally:
        browser.close()
