"""A guest's part in carrying on without its host: it keeps a copy, and may offer or agree.

Whoever offers listens, and greets each laptop that calls with an `Offer`. The caller answers with
its copy and, once its player agrees, its shares. Both are sealed under a key that only those two
have. Offers are numbered, so that a later takeover always outranks an earlier one.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec import Struct

from lantable_net.protocol import epochs, limits, vault
from lantable_net.protocol import messages as m
from lantable_net.protocol.link import Takeover
from lantable_net.protocol.serialization import Malformed, dumps, loads, typed
from lantable_rules.reason import Reason, Refused, because

_Sealed = tuple[m.CheckedMember, m.CheckedMember, bytes]
"""From whom, to whom, and what."""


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


class Inheritance(NamedTuple):
    """A table that has come to this laptop."""

    save: bytes
    epoch: m.Epoch
    key: tuple[m.Generation, bytes] | None = None
    """What opened it, after a takeover."""


@dataclass
class _Candidacy:
    epoch: m.Epoch
    challenge: bytes
    began: float
    hopeful: float
    """When it began, or was last answered by a laptop whose player had yet to agree."""
    copies: dict[m.MemberId, tuple[m.Revision, m.Vault]] = field(default_factory=dict)
    consents: dict[m.MemberId, tuple[float, dict[bytes, bytes]]] = field(default_factory=dict)


class Standby:
    """It is all in memory: nothing that is on a guest's disk helps to read a game."""

    def __init__(self, entropy: Callable[[int], bytes], *, always_agrees: bool = False) -> None:
        self.member = m.MemberId(0)
        self.epoch: m.Epoch = (0, 0)
        """Of the latest host that we have joined, or of the save that it has handed to us."""
        self._joined = self.epoch
        self.peers: dict[m.MemberId, m.Peer] = {}
        self.problems: dict[m.MemberId, Reason] = {}
        """Why a laptop's copy or share was refused."""
        self._entropy = entropy
        self._always_agrees = always_agrees
        self._vault: m.Vault | None = None
        self._generations: tuple[m.Generation, ...] = ()
        self._shares: dict[bytes, bytes] = {}
        self._heard_host = 0.0
        self._offers: dict[m.MemberId, tuple[float, Offer]] = {}
        self._agreed_to: m.MemberId | None = None
        self._promised: m.Epoch = (0, 0)
        self._candidacy: _Candidacy | None = None

    # While the host is there.

    def joined(self, welcome: m.Welcome, now: float) -> None:
        self.member, self.epoch, self._joined = welcome.member, welcome.epoch, welcome.epoch
        self.heard_host(now)

    def heard_host(self, now: float) -> None:
        self._heard_host, self._agreed_to, self._candidacy = now, None, None
        self._offers.clear()
        self.problems.clear()

    def turned_away(self, epoch: m.Epoch, now: float) -> None:
        """If that was our own host, it is not lost. We answer no more, and any promise lapses."""
        if epoch >= self.epoch:
            self._heard_host, self._candidacy = now, None

    def keep(self, message: m.Custody | m.Copy) -> m.Holding | None:
        if isinstance(message, m.Copy):
            if self._vault is None:
                raise Malformed("a copy of no save")
            self._vault.chunks.append(message.chunk)
            return None
        self._vault, self._generations = message.vault, message.generations
        self.peers = {peer.member: peer for peer in message.peers}
        live = {generation.id for generation in message.generations}
        self._shares = {id: share for id, share in self._shares.items() if id in live}
        if not message.generations:
            return None
        self._shares[message.generations[-1].id] = message.share
        return m.Holding(message.generations[-1].id)

    def least_epoch(self, now: float) -> m.Epoch:
        """While our share is with a successor, we do not go back to the host it replaces."""
        if self._agreed_to in self._live_offers(now):
            return max(self.epoch, self._promised)
        if self._candidacy:
            hopeful = self._candidacy.hopeful
        else:
            hopeful = now if self._vault else self._heard_host
        # With no copy, or nobody left to help open it, an earlier host is better than none.
        return (0, 0) if now - hopeful >= limits.ABSENCE_SECONDS else self.epoch

    # Once it has gone.

    def host_is_lost(self, now: float) -> bool:
        return self._vault is not None and now - self._heard_host >= limits.TAKEOVER_SECONDS

    @property
    def offering(self) -> bool:
        return self._candidacy is not None

    def status(self, now: float) -> Takeover | None:
        if not (self.host_is_lost(now) and self._generations):
            return None
        needed = vault.threshold_for(len(self._generations[-1].holders))
        problem = next(iter(self.problems.values()), None)
        if self._candidacy:
            return Takeover(needed, self.member, self._agreed(now), problem)
        offers = self._live_offers(now)
        member = self._agreed_to if self._agreed_to in offers else min(offers, default=None)
        if member is None:
            return Takeover(needed, problem=self.problems.get(self.member))
        ours = (self.member,) if self._agreed_to == member else ()
        return Takeover(needed, member, tuple(sorted({*offers[member].agreed, *ours})))

    def offer(self, now: float) -> None:
        if not self.host_is_lost(now):
            raise Refused(because("net.host_still_here"))
        if self._candidacy is None and not self._live_offers(now):
            self.problems.clear()
            self._stand(self._promised, now)

    def withdraw(self, problem: Reason | None = None) -> None:
        self._candidacy, self.problems = None, {self.member: problem} if problem else {}

    def renounce(self, problem: Reason) -> None:
        """The table came to us, but could not be opened here."""
        self.epoch = self._joined
        self.withdraw(problem)

    def agree(self, member: m.MemberId, now: float) -> None:
        """To one successor at a time: another only once that one has been silent for a while."""
        offers = self._live_offers(now)
        if member in offers and self._agreed_to not in offers and not self._candidacy:
            self._agreed_to = member

    def greeting(self, now: float) -> bytes:
        """What the one who offers sends to each caller. It does not know yet who that is."""
        sealed = []
        for member in self.peers if (standing := self._candidacy) else ():
            assert standing is not None
            held = standing.copies[member][0] if member in standing.copies else None
            offer = Offer(standing.epoch, standing.challenge, self._agreed(now), held)
            sealed.append(self._sealed(member, offer))
        return dumps(sealed)

    def answer(self, greeting: bytes, now: float) -> bytes | None:
        """Nothing at all while we still hear the host, or for an offer that is not for us."""
        if not self.host_is_lost(now) or self._vault is None:
            return None
        try:
            member, offer = self._opened(typed(loads(greeting), tuple[_Sealed, ...]), Offer)
        except (Malformed, Refused):
            return None
        if self._candidacy and member > self.member:
            return None  # Of two who offer at once, the earlier member goes on.
        self._offers[member], self._candidacy = (now, offer), None
        if self._always_agrees:
            self.agree(member, now)
        promised, shares = max(self.epoch, self._promised), {}
        if self._agreed_to == member and offer.epoch >= promised and offer.epoch > self.epoch:
            self._promised, shares = offer.epoch, self._shares
        revision = self._vault.revision
        copy = None if offer.has_copy == revision else self._vault
        reply = Reply(offer.challenge, promised, revision, copy, (*shares.items(),))
        return dumps([self._sealed(member, reply)])

    def hear(self, answer: bytes, now: float) -> None:
        try:
            member, reply = self._opened(typed(loads(answer), tuple[_Sealed, ...]), Reply)
        except (Malformed, Refused):
            return
        if (standing := self._candidacy) is None or reply.challenge != standing.challenge:
            return
        if reply.promised > standing.epoch:
            self._stand(reply.promised, now)
            if reply.promised[1] not in self.peers and self._has_newer_key(reply.vault):
                # We cannot hear that rival's offer, so we would outbid each other for ever.
                self.withdraw(because("net.copy_behind"))
            return
        if reply.vault is not None:
            standing.copies[member] = reply.revision, reply.vault
        if any(self._is_forged(member, *share) for share in reply.shares):
            self._refuse(member, because("net.share_forged"))
        elif reply.shares:
            standing.consents[member] = now, dict(reply.shares)
        else:
            standing.hopeful = now

    def recover(self, now: float) -> Inheritance | None:
        """The latest save that anyone here has, once enough have agreed."""
        standing = self._candidacy
        if standing is None or self._vault is None:
            return None
        # Someone who has yet to call may have seen a later step.
        if (
            standing.copies.keys() != self.peers.keys()
            and now < standing.began + limits.CALL_SECONDS
        ):
            return None
        copies = {**standing.copies, self.member: (self._vault.revision, self._vault)}
        for member in sorted(copies, key=lambda member: copies[member][0], reverse=True):
            try:
                inheritance = self._recover(*copies[member], standing, now)
            except Refused as refused:
                self._refuse(member, refused.reason)
                continue
            if inheritance is None and self._is_behind(standing, now):
                self.withdraw(because("net.copy_behind"))
            return inheritance
        return None

    def _is_behind(self, standing: _Candidacy, now: float) -> bool:
        """All who called have agreed in vain, and one has a newer key. That one might succeed."""
        newer = any(self._has_newer_key(copy) for _, copy in standing.copies.values())
        return newer and standing.copies.keys() <= {*self._consenting(now)}

    def _has_newer_key(self, copy: m.Vault | None) -> bool:
        if not (copy and self._vault and copy.revision > self._vault.revision):
            return False
        return not dict(copy.wraps).keys() <= dict(self._vault.wraps).keys()

    def _recover(
        self, claimed: m.Revision, copy: m.Vault, standing: _Candidacy, now: float
    ) -> Inheritance | None:
        if copy.revision != claimed:
            raise Refused(because("net.copy_shortened"))
        ours = [each for each in self._generations if each.id in dict(copy.wraps)]
        if not ours:
            raise Refused(because("net.copy_stale"))
        shares = {member: standing.consents[member][1] for member in self._consenting(now)}
        shares[self.member] = self._shares
        for generation in ours:
            held = {member: each.get(generation.id, b"") for member, each in shares.items()}
            if (key := vault.combine(generation, held)) is not None:
                save = vault.open_vault(copy, generation.id, key)
                return Inheritance(save, standing.epoch, (generation, key))
        return None

    def _stand(self, above: m.Epoch, now: float) -> None:
        self._promised = epochs.taken_over(max(self.epoch, above), self.member)
        self._candidacy = _Candidacy(self._promised, self._entropy(16), now, now)

    def _consenting(self, now: float) -> list[m.MemberId]:
        """Only those heard from just now, since their promise lapses when they lose touch."""
        consents = self._candidacy.consents if self._candidacy else {}
        return [each for each, (at, _) in consents.items() if now - at < limits.PROMISE_SECONDS / 2]

    def _agreed(self, now: float) -> tuple[m.MemberId, ...]:
        return tuple(sorted((self.member, *self._consenting(now))))

    def _live_offers(self, now: float) -> dict[m.MemberId, Offer]:
        offers = self._offers.items()
        return {member: it for member, (at, it) in offers if now - at < limits.PROMISE_SECONDS}

    def _is_forged(self, member: m.MemberId, id: bytes, share: bytes) -> bool:
        known = (
            dict(zip(it.holders, it.digests, strict=False))
            for it in self._generations
            if it.id == id
        )
        return any(digests.get(member) != vault.digest(share) for digests in known)

    def _refuse(self, member: m.MemberId, reason: Reason) -> None:
        name = self.peers[member].name if member in self.peers else "?"
        self.problems[member] = because("net.holder_refused", name=name, term_why=reason.key)

    def _sealed(self, to: m.MemberId, message: Offer | Reply) -> _Sealed:
        nonce, context = self._entropy(vault.NONCE_BYTES), (type(message) is Offer, self.member)
        return self.member, to, vault.seal(self.peers[to].key, nonce, dumps(message), context)

    def _opened(self, sealed: tuple[_Sealed, ...], kind: type) -> tuple[m.MemberId, Any]:
        for sender, to, data in sealed:
            if to == self.member and sender in self.peers:
                plain = vault.unseal(self.peers[sender].key, data, (kind is Offer, sender))
                return sender, typed(loads(plain), kind)
        raise Malformed("nothing for us")
