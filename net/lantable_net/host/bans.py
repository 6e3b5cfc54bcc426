"""The guests whom the host has removed, and who are kept out until they are readmitted."""

from collections.abc import Iterable

from msgspec import Struct, field

_KEPT = 32


class Bans(Struct, omit_defaults=True):
    addresses: list[str] = field(default_factory=list)
    tokens: list[bytes] = field(default_factory=list)
    """In case an address changes."""
    spared: list[bytes] = field(default_factory=list)
    """The tokens of other browsers at those addresses: a guest may have joined twice by mistake."""

    def add(self, address: str, token: bytes, spare: Iterable[bytes]) -> None:
        self.addresses = [*self.addresses, address][-_KEPT:]
        self.tokens = [*self.tokens, token][-_KEPT:]
        self.spared = [*self.spared, *spare][-_KEPT:]

    def keep_out(self, address: str, token: bytes) -> bool:
        return token in self.tokens or (address in self.addresses and token not in self.spared)
