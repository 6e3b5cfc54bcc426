"""A table's mDNS record: what it says, and publishing it on every network."""

import secrets
from dataclasses import asdict
from typing import Annotated

import msgspec
from msgspec import Meta
from zeroconf import ServiceInfo, Zeroconf

from lantable_net.discovery.sockets import MdnsNetworks, Network
from lantable_net.protocol.events import Listing
from lantable_net.protocol.limits import TABLE_NAME_LENGTH
from lantable_net.protocol.messages import PROTOCOL, Phase
from lantable_net.protocol.text import clean_text
from lantable_net.transport.interfaces import Ip
from lantable_net.transport.loop import spawn

SERVICE = "_lantable._tcp.local."

_Count = Annotated[int, Meta(ge=0, le=999)]


class Advert(msgspec.Struct, frozen=True, kw_only=True):
    """The TXT record. Every version of the protocol keeps the first four keys."""

    protocol: _Count
    fingerprint: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
    name: str
    serial: Annotated[int, Meta(ge=0)] = 0
    """Rises with each change: caches miss a record that returns to an earlier value."""
    game: Annotated[str, Meta(pattern=r"^[a-z0-9_]{0,32}\Z")] = ""
    phase: Phase = "lobby"
    players: _Count = 0
    capacity: _Count = 0
    locked: bool = False

    @property
    def listing(self) -> Listing:
        name = clean_text(self.name, TABLE_NAME_LENGTH)
        return Listing(name, self.game, self.phase, self.players, self.capacity, self.locked)

    def properties(self) -> dict[str, str]:
        fields = msgspec.structs.asdict(self) | {"locked": int(self.locked)}
        return {key: str(value) for key, value in fields.items()}


def read_advert(text: bytes) -> Advert | None:
    """Anyone can send a TXT record, so one that makes no sense is passed over."""
    pairs = ServiceInfo(SERVICE, f"table.{SERVICE}", properties=text).decoded_properties
    if pairs.get("protocol") != str(PROTOCOL):
        pairs = {key: pairs[key] for key in Advert.__struct_fields__[:4] if key in pairs}
    try:
        return msgspec.convert(pairs, Advert, strict=False)
    except msgspec.ValidationError:
        return None


class Advertiser:
    """Tells each network the table's listing, and the addresses it has on that network."""

    def __init__(self, fingerprint: str, port: int, bind: Ip | None, listing: Listing) -> None:
        self.networks = MdnsNetworks(bind, self._publish, answering=True)
        self._fingerprint = fingerprint
        self._port = port
        self._listing = listing
        self._serial = 0
        # Random, so it needs no probing for clashes; the table's name travels in TXT.
        self._instance = f"lantable-{secrets.token_hex(6)}"

    def show(self, listing: Listing) -> None:
        self._listing = listing
        self._serial += 1
        for network, zeroconf in self.networks.open.items():
            if zeroconf.started:
                spawn(self._publish(network, zeroconf))

    async def _publish(self, network: Network, zeroconf: Zeroconf) -> None:
        advert = Advert(
            protocol=PROTOCOL,
            fingerprint=self._fingerprint,
            serial=self._serial,
            **asdict(self._listing),
        )
        service = ServiceInfo(
            SERVICE,
            f"{self._instance}.{SERVICE}",
            port=self._port,
            properties=advert.properties(),
            server=f"{self._instance}.local.",
            addresses=[ip.packed for ip in network.adapter.ips],
        )
        # Updating also registers, and unlike registering it may be done twice.
        await zeroconf.async_update_service(service)
