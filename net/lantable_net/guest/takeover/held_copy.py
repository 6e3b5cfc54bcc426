"""What a holder keeps. It is all in memory: nothing on a guest's disk helps to read a game."""

from lantable_net.protocol import messages as m
from lantable_net.protocol.serialization import Malformed
from lantable_net.protocol.vault import digest


class HeldCopy:
    def __init__(self) -> None:
        self.vault: m.Vault | None = None
        self.generations: tuple[m.Generation, ...] = ()
        self.shares: dict[bytes, bytes] = {}
        """Ours, by generation."""
        self.peers: dict[m.MemberId, m.Peer] = {}

    def keep(self, message: m.Custody | m.Copy) -> m.Holding | None:
        if isinstance(message, m.Copy):
            if self.vault is None:
                raise Malformed("a copy of no save")
            self.vault.chunks.append(message.chunk)
            return None
        self.vault, self.generations = message.vault, message.generations
        self.peers = {peer.member: peer for peer in message.peers}
        live = {generation.id for generation in message.generations}
        self.shares = {id: share for id, share in self.shares.items() if id in live}
        if not message.generations:
            return None
        self.shares[message.generations[-1].id] = message.share
        return m.Holding(message.generations[-1].id)

    def is_forged(self, member: m.MemberId, generation: bytes, share: bytes) -> bool:
        known = (
            dict(zip(it.holders, it.digests, strict=False))
            for it in self.generations
            if it.id == generation
        )
        return any(digests.get(member) != digest(share) for digests in known)

    def lacks_key_of(self, other: m.Vault | None) -> bool:
        """That copy is later than ours, and has a generation that we were never sent."""
        if not (other and self.vault and other.revision > self.vault.revision):
            return False
        return not dict(other.wraps).keys() <= dict(self.vault.wraps).keys()
