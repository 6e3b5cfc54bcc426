"""Outliving the host."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from lantable_net.protocol.messages.base import (
    CheckedMember,
    Epoch,
    MemberId,
    Message,
    Revision,
    Secret,
)


class Generation(Struct, frozen=True, array_like=True):
    """One key, split among these members so that it takes a majority of them."""

    id: bytes
    holders: tuple[CheckedMember, ...]
    digests: tuple[Secret, ...]
    """Of their shares."""


class Vault(Struct, array_like=True):
    """The save, encrypted. Each chunk is what one step added to it."""

    epoch: Epoch
    start: int
    wraps: tuple[tuple[bytes, bytes], ...]
    """The vault's key, sealed under each generation's, by its id."""
    chunks: list[bytes]

    @property
    def revision(self) -> Revision:
        return self.epoch, self.start + len(self.chunks)


class Peer(Struct, frozen=True, array_like=True):
    member: CheckedMember
    name: str
    address: str
    key: Annotated[bytes, Meta(min_length=16, max_length=16)]


class Custody(Message, frozen=True, tag="custody"):
    """Replaces all that a holder keeps. An empty one takes it away."""

    feature = "takeover"
    vault: Vault | None = None
    generations: tuple[Generation, ...] = ()
    share: bytes = b""
    """Of the last generation."""
    peers: tuple[Peer, ...] = ()


class Copy(Message, frozen=True, tag="copy"):
    feature = "takeover"
    chunk: bytes


class Holding(Message, frozen=True, tag="holding"):
    generation: bytes


class OfferHosting(Message, frozen=True, tag="offerhosting"):
    """From the host. `None` calls it off."""

    member: MemberId | None


class AcceptHosting(Message, frozen=True, tag="accepthosting"):
    accept: bool


class Transfer(Message, frozen=True, tag="transfer"):
    feature = "takeover"
    save: bytes
    epoch: Epoch


class NowHosting(Message, frozen=True, tag="nowhosting"):
    """The save is on the successor's disk, and its table is open."""

    port: Annotated[int, Meta(gt=0, lt=2**16)]


class Probe(Message, frozen=True, tag="probe"):
    """In place of a `Hello`: asks a host for its epoch."""


class StepDown(Message, frozen=True, tag="stepdown"):
    """From the host's own machine, which has found a later host there."""

    address: str
    port: int


MoveMessage: TypeAlias = OfferHosting | AcceptHosting | NowHosting | StepDown
