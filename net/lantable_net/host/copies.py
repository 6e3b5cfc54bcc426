"""Keeps an encrypted copy of the save on each seated guest's laptop.

A new generation of key is made for each deal and each change of holders. The old one stays in use
until every holder has the new one, so that there is no moment at which neither would open.
A new deal waits less: not at all if the old one had other holders, and otherwise only for those who
are away once its commitments close.
"""

from collections.abc import Iterable, Sequence

from msgspec import structs

from lantable_net.host.config import HostConfig
from lantable_net.host.connections import Connections
from lantable_net.host.person import Person
from lantable_net.host.save_format import Keys
from lantable_net.host.state import TableState
from lantable_net.protocol import messages as m
from lantable_net.protocol import vault
from lantable_net.protocol.events import Save
from lantable_net.record.journal import PREAMBLE, entry, split_entries

BLOCK = 256
"""Each entry counts as a whole number of these, and any move fits in one."""
_UNCONFIRMED_KEPT = 2


class Copies:
    def __init__(
        self,
        identity: bytes,
        keys: Keys,
        state: TableState,
        connections: Connections,
        config: HostConfig,
    ) -> None:
        self.entry = b""
        """The keys, for the save. It is the one entry that the copies leave out."""
        self._identity = identity
        self._keys = keys
        self._state = state
        self._connections = connections
        self._entropy = config.entropy
        self._made_for: object = None
        self._deal = state.number
        self._outdated = False
        """A generation from before this deal may still be in use."""
        self._shares: dict[m.MemberId, bytes] = {}
        self._awaited: set[m.MemberId] = set()
        self._parts: list[bytes] = []
        """The save as it stands: its preamble, and then each entry."""
        self._key = b""
        self._vault: m.Vault | None = None
        self._sent_to: dict[m.MemberId, int] = {}
        """The connection on which each member was given the present vault."""
        self._given: set[m.MemberId] = set()
        self._revision = keys.runs << 32
        self.given_before = keys.runs > 0
        """Guests held copies before this run, and some may have been removed since."""
        keys.runs += 1
        if self.given_before:
            self.entry = entry(keys)

    def arrived(self, person: Person) -> None:
        """A laptop may still have a copy from before, which is taken away unless it is a holder."""
        if person.address and self._identity:
            self._given.add(person.id)

    def review(self, *, committing: bool) -> None:
        """It comes before the save, which holds the keys."""
        self._renew()
        if self._outdated and not committing:
            # Or whoever once had a key could read every later game, by never saying `Holding`.
            self._stop_awaiting(self._connections.of_member)

    def acknowledged(self, person: Person, generation: bytes) -> None:
        generations = self._keys.generations
        if generations and generations[-1][0].id == generation:
            self._stop_awaiting([person.id])

    def follow(self, save: Save | None) -> None:
        """Sends the holders what has just been saved, ahead of the news that it explains."""
        added = self._note(save) if save else []
        if not self._keys.generations:
            self._revoke(())
            return
        if self._vault is None or self._vault.epoch != self._state.epoch:
            self._vault = self._new_vault()
            self._add_chunk(self._vault, self._parts)
        elif added:
            copy = m.Copy(self._add_chunk(self._vault, added))
            present = (self._connections.of_member.get(member) for member in self._sent_to)
            current = (it for it in present if it and it.id in self._sent_to.values())
            self._connections.send(copy, *current, first=True)
        holders = self._state.holders
        self._revoke([person.id for person in holders])
        for person in self._connections.among(holders):
            connection = self._connections.of_member[person.id]
            if self._sent_to.get(person.id) != connection.id:
                self._sent_to[person.id] = connection.id
                self._given.add(person.id)
                self._connections.send(self._custody(person), connection, first=True)

    def _renew(self) -> None:
        """Makes a new generation if one is due."""
        holders = [person.id for person in self._state.holders] if self._identity else []
        if (made_for := (sorted(holders), self._state.number)) == self._made_for:
            return
        self._made_for, self._awaited = made_for, set(holders)
        confirmed, others = self._keys.generations[:1], self._keys.generations[1:]
        kept = confirmed + others[-_UNCONFIRMED_KEPT:]
        if self._deal != self._state.number:
            # Or two early guests could keep a key of their own in use, by never saying `Holding`.
            kept = [each for each in kept if {*each[0].holders} == {*holders}]
            self._deal, self._outdated = self._state.number, True
        if holders:
            key = self._entropy(vault.KEY_BYTES)
            self._shares = dict(zip(holders, vault.split(key, len(holders)), strict=True))
            digests = tuple(map(vault.digest, self._shares.values()))
            self._use([*kept, (m.Generation(self._entropy(8), (*holders,), digests), key)])
        elif self._keys.generations:
            self._use([])

    def _stop_awaiting(self, members: Iterable[m.MemberId]) -> None:
        self._awaited.difference_update(members)
        if not self._awaited:
            self._outdated = False
            if len(generations := self._keys.generations) > 1:
                self._use(generations[-1:])

    def _use(self, generations: list[tuple[m.Generation, bytes]]) -> None:
        self._keys.generations, self._vault = generations, None
        self.entry = entry(self._keys)

    def _note(self, save: Save) -> list[bytes]:
        start = len(PREAMBLE) if save.replace_file else 0
        if save.replace_file:
            self._parts, self._vault = [save.data[:start]], None
        added = [each for each in split_entries(save.data[start:]) if each != self.entry]
        self._parts += added
        return added

    def _new_vault(self) -> m.Vault:
        self._key, self._sent_to = self._entropy(vault.KEY_BYTES), {}
        wraps = tuple(
            (each.id, vault.seal(key, self._entropy(vault.NONCE_BYTES), self._key, each.id))
            for each, key in self._keys.generations
        )
        return m.Vault(self._state.epoch, self._revision, wraps, [])

    def _add_chunk(self, copy: m.Vault, parts: Sequence[bytes]) -> bytes:
        size = sum(-(-len(part) // BLOCK) * BLOCK for part in parts)
        copy.chunks.append(vault.seal_chunk(self._key, copy, b"".join(parts), size))
        self._revision += 1
        return copy.chunks[-1]

    def _custody(self, holder: Person) -> m.Custody:
        peers = tuple(
            m.Peer(p.id, p.name, p.address, vault.pair_key(self._identity, p.id, holder.id))
            for p in self._state.holders
            if p is not holder
        )
        generations = tuple(each for each, _ in self._keys.generations)
        copy = self._vault and structs.replace(self._vault, chunks=list(self._vault.chunks))
        return m.Custody(copy, generations, self._shares[holder.id], peers)

    def _revoke(self, holders: Sequence[m.MemberId]) -> None:
        for member in self._given.difference(holders):
            self._sent_to.pop(member, None)
            self._given.remove(member)
            if connection := self._connections.of_member.get(member):
                self._connections.send(m.Custody(), connection, first=True)
