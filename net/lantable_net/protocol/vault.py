"""A save that guests keep but cannot read, until a majority of them put their shares together.

Each copy has a key of its own, which is wrapped under the key of each live generation. A
generation's key is split among its holders with Shamir's scheme. The libraries load on first use,
because a guest needs neither unless its host is lost.
"""

import hashlib
import hmac
from collections.abc import Mapping, Sequence

from lantable_net.protocol.messages import Generation, MemberId, Vault
from lantable_net.protocol.serialization import dumps
from lantable_rules.reason import Refused, because

KEY_BYTES = 16
NONCE_BYTES = 12
_LENGTH_BYTES = 4


def seal(key: bytes, nonce: bytes, data: bytes, context: object) -> bytes:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    return nonce + AESGCM(key).encrypt(nonce, data, dumps(context))


def unseal(key: bytes, sealed: bytes, context: object) -> bytes:
    from cryptography.exceptions import InvalidTag
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    try:
        return AESGCM(key).decrypt(sealed[:NONCE_BYTES], sealed[NONCE_BYTES:], dumps(context))
    except (InvalidTag, ValueError):
        raise Refused(because("net.copy_forged")) from None


def threshold_for(holders: int) -> int:
    return holders // 2 + 1


def split(key: bytes, holders: int) -> list[bytes]:
    from Crypto.Protocol.SecretSharing import Shamir

    return [share for _, share in Shamir.split(threshold_for(holders), holders, key, ssss=False)]


def digest(share: bytes) -> bytes:
    return hashlib.sha256(share).digest()


def combine(generation: Generation, shares: Mapping[MemberId, bytes]) -> bytes | None:
    """The generation's key, if enough of these shares are its own."""
    from Crypto.Protocol.SecretSharing import Shamir

    places = enumerate(zip(generation.holders, generation.digests, strict=False), 1)
    good = [
        (x, shares[member])
        for x, (member, hashed) in places
        if digest(shares.get(member, b"")) == hashed
    ]
    needed = threshold_for(len(generation.holders))
    return Shamir.combine(good[:needed], ssss=False) if len(good) >= needed else None


def pair_key(identity: bytes, one: MemberId, other: MemberId) -> bytes:
    """For two guests to talk without their host. It is the same at every host of the table."""
    return hmac.digest(identity, dumps(("pair", *sorted((one, other)))), "sha256")[:KEY_BYTES]


def seal_chunk(key: bytes, vault: Vault, data: bytes, padded_size: int) -> bytes:
    """The vault's next chunk. The key is new for each vault, so its index can be the nonce."""
    index = len(vault.chunks)
    padded = len(data).to_bytes(_LENGTH_BYTES, "big") + data.ljust(padded_size, b"\0")
    return seal(key, index.to_bytes(NONCE_BYTES, "big"), padded, (vault.epoch, vault.start, index))


def open_vault(vault: Vault, generation: bytes, key: bytes) -> bytes:
    """The save. Raises `Refused` if any chunk is changed, missing from the middle or moved."""
    wraps: Sequence[bytes] = [wrap for each, wrap in vault.wraps if each == generation]
    if not (wraps and vault.chunks):
        raise Refused(because("net.copy_stale"))
    own_key, parts = unseal(key, wraps[0], generation), []
    for index, chunk in enumerate(vault.chunks):
        padded = unseal(own_key, chunk, (vault.epoch, vault.start, index))
        size = int.from_bytes(padded[:_LENGTH_BYTES], "big")
        parts.append(padded[_LENGTH_BYTES : _LENGTH_BYTES + size])
    return b"".join(parts)
