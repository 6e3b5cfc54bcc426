"""Carries a `Standby`'s offers and answers between laptops while their host is lost.

TLS proves nothing here, since only the host has the table's key. The messages are sealed instead.
"""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

from lantable_net.guest.takeover.candidacy import Inheritance
from lantable_net.guest.takeover.standby import Standby
from lantable_net.protocol.events import Listing
from lantable_net.protocol.link import Takeover
from lantable_net.protocol.messages import MemberId, Room
from lantable_net.protocol.serialization import Malformed
from lantable_net.runtime.route import Route
from lantable_net.transport.addresses import Endpoint
from lantable_net.transport.dialer import dial
from lantable_net.transport.exchange import Exchange
from lantable_net.transport.identity import OFFER, new_identity, server_context
from lantable_net.transport.listener import Listener, open_port
from lantable_net.transport.loop import network_loop, spawn
from lantable_net.transport.tls_connection import TlsConnection
from lantable_rules.reason import Refused

CALL_EVERY_SECONDS = 0.5
_HURRIED_SECONDS = 0.05
"""Once we have agreed, the table may open at any moment."""


class TakeoverDriver:
    """It belongs to the network thread."""

    def __init__(
        self,
        standby: Standby,
        route: Route,
        show: Callable[[Takeover | None], None],
        inherit: Callable[[Inheritance], None],
    ) -> None:
        self.room: Room | None = None
        self.shown: Takeover | None = None
        self._standby = standby
        self._route = route
        self._show = show
        self._inherit = inherit
        self._now = network_loop().time
        self._task: asyncio.Task[None] | None = None
        self._changed = asyncio.Event()
        self._busy: set[Endpoint] = set()
        """Being called, or found to be the table itself."""

    def start(self) -> None:
        if self._task is None or self._task.done():
            self._task = spawn(self._run())

    def stop(self) -> None:
        task, self._task, self.shown = self._task, None, None
        if task:
            task.cancel()

    def offer(self) -> None:
        with suppress(Refused):  # The host has come back since the button was drawn.
            self._standby.offer(self._now())
        self._changed.set()

    def withdraw(self) -> None:
        self._standby.withdraw()
        self._changed.set()

    def agree(self, member: MemberId) -> None:
        self._standby.agree(member, self._now())
        self._changed.set()

    async def _run(self) -> None:
        self._busy = set()
        async with AsyncExitStack() as listening:
            listens = False
            while not (inheritance := self._standby.recover(self._now())):
                if listens != self._standby.offering:
                    listens = self._standby.offering
                    await (self._listen(listening) if listens else listening.aclose())
                self._call_everyone()
                await self._pause()
        self._inherit(inheritance)  # Only now, so that the table can have the port.

    async def _pause(self) -> None:
        status = self._standby.status(self._now())
        if status != self.shown:
            self.shown = status
            self._show(status)
        enough = status is not None and len(status.agreed) >= status.needed
        with suppress(TimeoutError):
            async with asyncio.timeout(_HURRIED_SECONDS if enough else CALL_EVERY_SECONDS):
                await self._changed.wait()
        self._changed.clear()

    async def _listen(self, listening: AsyncExitStack) -> None:
        from lantable_net.discovery.advertiser import Advertiser  # zeroconf is slow to load.

        route, room = self._route, self.room
        assert route.pin and room
        try:
            context = server_context(new_identity(0))
            context.set_alpn_protocols([OFFER])
            sockets = open_port(route.bind, route.last_good.port, or_any=True)
        except Refused as refused:
            self._standby.withdraw(refused.reason)
            return
        listener = Listener(sockets, context, self._called)
        listening.push_async_callback(listener.close, wait=False)
        await listener.start()
        # For those whose idea of our address is out of date, or if the table's port was taken.
        port = sockets[0].getsockname()[1]
        advertiser = Advertiser(route.pin, port, route.bind, Listing.of(room))
        advertising = spawn(advertiser.networks.run())
        listening.callback(advertising.cancel)

    def _called(self, connection: TlsConnection) -> None:
        spawn(self._greet(connection))

    async def _greet(self, connection: TlsConnection) -> None:
        with suppress(OSError, Malformed):
            async with Exchange(connection) as exchange:
                before = self._standby.status(self._now())
                exchange.send(self._standby.greeting(self._now()))
                self._standby.hear(await exchange.receive(), self._now())
                if self._standby.status(self._now()) != before:
                    self._changed.set()

    def _call_everyone(self) -> None:
        if self._standby.host_is_lost(self._now()):
            port = self._route.last_good.port
            known = (Endpoint(peer.address, port) for peer in self._standby.held.peers.values())
            for endpoint in {*known, *self._route.announced()} - self._busy:
                if endpoint.numeric:
                    self._busy.add(endpoint)
                    spawn(self._call(endpoint, self._busy))

    async def _call(self, endpoint: Endpoint, busy: set[Endpoint]) -> None:
        with suppress(Refused, OSError, Malformed):
            connection, _ = await dial([endpoint], None, self._route.bind)
            async with Exchange(connection) as exchange:
                if connection.fingerprint == self._route.pin:
                    self._route.redirect(endpoint)
                    return
                if answer := self._standby.answer(await exchange.receive(), self._now()):
                    exchange.send(answer)
        if self._standby.status(self._now()) != self.shown:
            self._changed.set()
        busy.discard(endpoint)
