"""The way to a table, whose address may change."""

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from lantable_net.transport.addresses import Endpoint, parse_address
from lantable_net.transport.dialer import dial
from lantable_net.transport.identity import table_code
from lantable_net.transport.interfaces import Ip
from lantable_net.transport.tls_connection import TlsConnection
from lantable_rules.reason import Refused, because

if TYPE_CHECKING:
    from lantable_net.discovery.browser import Browser, FoundTable

log = logging.getLogger(__name__)

_BROWSE_AFTER_SECONDS = 0.25
_PAUSES = (0.05, 0.25, 0.5, 1.0)

_asked_for_password: dict[Endpoint, str] = {}
"""The certificate that each typed address showed when it asked. The password goes to no other."""


class Route:
    """Where a table was last seen. The certificate, not the address, says which table it is."""

    def __init__(self, endpoints: list[Endpoint], pin: str | None, bind: Ip | None) -> None:
        self.given = self.last_good = endpoints[0]
        self.pin = pin
        self.bind = bind
        self._endpoints = endpoints
        self._browser: Browser | None = None
        self._attempt: asyncio.Timeout | None = None

    @classmethod
    def to(cls, where: "str | FoundTable", bind: Ip | None, *, with_password: bool) -> "Route":
        if isinstance(where, str):
            pin = _asked_for_password.pop(endpoint := parse_address(where), None)
            return cls([endpoint], pin if with_password else None, bind)
        return cls([Endpoint(it, where.port) for it in where.addresses], where.fingerprint, bind)

    @property
    def code(self) -> str:
        return table_code(self.pin) if self.pin else ""

    def announced(self) -> list[Endpoint]:
        """Where mDNS says that the table is, while we are trying to connect."""
        return self._browser.endpoints(self.pin) if self._browser and self.pin else []

    def password_was_asked(self) -> None:
        if self.pin:
            _asked_for_password[self.given] = self.pin

    def redirect(self, endpoint: Endpoint) -> None:
        """Tries there at once, without waiting for a dead address to time out."""
        if endpoint.numeric:
            self.last_good = endpoint
            if self._attempt and not self._attempt.expired():
                self._attempt.reschedule(0)

    async def connect(self, patience: float) -> TlsConnection:
        """Keeps trying for `patience` seconds. Raises `Refused`."""
        loop = asyncio.get_running_loop()
        give_up = loop.time() + patience
        browse_later = loop.call_later(_BROWSE_AFTER_SECONDS, self._browse)
        try:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(None) as self._attempt:
                        return await self._dial_until(give_up)
        finally:
            browse_later.cancel()
            if self._browser:
                self._browser.close()
            self._attempt = self._browser = None

    async def _dial_until(self, give_up: float) -> TlsConnection:
        pauses = iter(_PAUSES)
        while True:
            try:
                return await self._dial()
            except Refused:
                if asyncio.get_running_loop().time() >= give_up:
                    raise
            await asyncio.sleep(next(pauses, _PAUSES[-1]))

    def _browse(self) -> None:
        """The table may have moved, so look its fingerprint up by mDNS."""
        if self.pin:
            from lantable_net.discovery.browser import Browser  # zeroconf is slow to load.

            self._browser = Browser(self.bind)

    async def _dial(self) -> TlsConnection:
        endpoints = list(dict.fromkeys([self.last_good, *self.announced(), *self._endpoints]))
        connection, self.last_good = await dial(endpoints, self.pin, self.bind)
        if connection.is_offer:
            connection.abort()
            raise Refused(because("link.choosing_host", address=str(self.last_good)))
        self.pin = connection.fingerprint
        log.info("Connected to table %s at %s", self.code, str(self.last_good))
        return connection
