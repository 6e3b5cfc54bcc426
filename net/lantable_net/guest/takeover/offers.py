"""What two holders say to each other while their host is lost, under a key that only they have.

Whoever offers listens, and greets each laptop that calls with an `Offer`. The caller sends a
`Reply` with its copy and, once its player agrees, its shares.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import TypeVar

from msgspec import Struct

from lantable_net.protocol import messages as m
from lantable_net.protocol import vault
from lantable_net.protocol.serialization import Malformed, dumps, loads, typed
from lantable_rules.reason import Refused


class Offer(Struct):
    epoch: m.Epoch
    challenge: bytes
    agreed: tuple[m.CheckedMember, ...]
    has_copy: m.Revision | None
    """The revision of the copy that it already has from this caller."""


class Reply(Struct):
    challenge: bytes
    promised: m.Epoch
    revision: m.Revision
    vault: m.Vault | None
    shares: tuple[tuple[bytes, bytes], ...]
    """By generation. Empty until the player agrees."""


_Kind = TypeVar("_Kind", Offer, Reply)
_Sealed = tuple[m.CheckedMember, m.CheckedMember, bytes]
"""From whom, to whom, and what."""


def seal(
    sender: m.MemberId,
    messages: Iterable[tuple[m.Peer, Offer | Reply]],
    entropy: Callable[[int], bytes],
) -> bytes:
    sealed = []
    for peer, message in messages:
        nonce, context = entropy(vault.NONCE_BYTES), (type(message) is Offer, sender)
        sealed.append((sender, peer.member, vault.seal(peer.key, nonce, dumps(message), context)))
    return dumps(sealed)


def unseal(
    data: bytes, kind: type[_Kind], member: m.MemberId, peers: Mapping[m.MemberId, m.Peer]
) -> tuple[m.MemberId, _Kind] | None:
    """The sender and the message, if one of `peers` has sealed one for `member`."""
    with suppress(Malformed, Refused):
        for sender, to, sealed in typed(loads(data), tuple[_Sealed, ...]):
            if to == member and sender in peers:
                plain = vault.unseal(peers[sender].key, sealed, (kind is Offer, sender))
                return sender, typed(loads(plain), kind)
    return None
