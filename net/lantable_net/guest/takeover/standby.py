"""A guest's part in carrying on without its host: when it may offer, and whom it has promised.

Each offer has an epoch, so that a later takeover always outranks an earlier one.
"""

from collections.abc import Callable

from lantable_net.guest.takeover.candidacy import Candidacy, Inheritance
from lantable_net.guest.takeover.held_copy import HeldCopy
from lantable_net.guest.takeover.offers import Offer, Reply, seal, unseal
from lantable_net.protocol import epochs, limits, vault
from lantable_net.protocol import messages as m
from lantable_net.protocol.link import Takeover
from lantable_rules.reason import Reason, Refused, because


class Standby:
    def __init__(self, entropy: Callable[[int], bytes], *, always_agrees: bool = False) -> None:
        self.member = m.MemberId(0)
        self.epoch: m.Epoch = (0, 0)
        """Of the latest host that we have joined, or of the save that it has handed to us."""
        self._joined = self.epoch
        self.held = HeldCopy()
        self.problems: dict[m.MemberId, Reason] = {}
        """Why a laptop's copy or share was refused."""
        self._entropy = entropy
        self._always_agrees = always_agrees
        self._heard_host = 0.0
        self._offers: dict[m.MemberId, tuple[float, Offer]] = {}
        self._agreed_to: m.MemberId | None = None
        self._promised: m.Epoch = (0, 0)
        self._candidacy: Candidacy | None = None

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

    def least_epoch(self, now: float) -> m.Epoch:
        """While our share is with a successor, we do not go back to the host it replaces."""
        if self._agreed_to in self._live_offers(now):
            return max(self.epoch, self._promised)
        if self._candidacy:
            hopeful = self._candidacy.hopeful
        else:
            hopeful = now if self.held.vault else self._heard_host
        # With no copy, or nobody left to help open it, an earlier host is better than none.
        return (0, 0) if now - hopeful >= limits.ABSENCE_SECONDS else self.epoch

    # Once it has gone.

    def host_is_lost(self, now: float) -> bool:
        return self.held.vault is not None and now - self._heard_host >= limits.TAKEOVER_SECONDS

    @property
    def offering(self) -> bool:
        return self._candidacy is not None

    def status(self, now: float) -> Takeover | None:
        if not (self.host_is_lost(now) and self.held.generations):
            return None
        needed = vault.threshold_for(len(self.held.generations[-1].holders))
        problem = next(iter(self.problems.values()), None)
        if self._candidacy:
            return Takeover(needed, self.member, self._candidacy.agreed(now), problem)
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
        ours, peers = self._candidacy, self.held.peers.values()
        offers = [(peer, ours.offer_to(peer.member, now)) for peer in peers] if ours else []
        return seal(self.member, offers, self._entropy)

    def answer(self, greeting: bytes, now: float) -> bytes | None:
        """Nothing at all while we still hear the host, or for an offer that is not for us."""
        held, copy = self.held, self.held.vault
        heard = unseal(greeting, Offer, self.member, held.peers)
        if not (heard and copy and self.host_is_lost(now)):
            return None
        member, offer = heard
        if self._candidacy and member > self.member:
            return None  # Of two who offer at once, the earlier member goes on.
        self._offers[member], self._candidacy = (now, offer), None
        if self._always_agrees:
            self.agree(member, now)
        promised, shares = max(self.epoch, self._promised), {}
        if self._agreed_to == member and offer.epoch >= promised and offer.epoch > self.epoch:
            self._promised, shares = offer.epoch, held.shares
        unsent = None if offer.has_copy == copy.revision else copy
        reply = Reply(offer.challenge, promised, copy.revision, unsent, (*shares.items(),))
        return seal(self.member, [(held.peers[member], reply)], self._entropy)

    def hear(self, answer: bytes, now: float) -> None:
        ours, heard = self._candidacy, unseal(answer, Reply, self.member, self.held.peers)
        if not (ours and heard):
            return
        member, reply = heard
        if reply.challenge != ours.challenge:
            return
        if reply.promised <= ours.epoch:
            ours.hear(member, reply, now)
            return
        self._stand(reply.promised, now)
        if reply.promised[1] not in self.held.peers and self.held.lacks_key_of(reply.vault):
            # We cannot hear that rival's offer, so we would outbid each other for ever.
            self.withdraw(because("net.copy_behind"))

    def recover(self, now: float) -> Inheritance | None:
        """The table, once our offer has won it."""
        ours = self._candidacy
        if ours is None or ours.awaits_callers(now):
            return None
        inheritance = ours.recover(now)
        if inheritance is None and ours.is_behind(now):
            self.withdraw(because("net.copy_behind"))
        return inheritance

    def _stand(self, above: m.Epoch, now: float) -> None:
        self._promised = epochs.taken_over(max(self.epoch, above), self.member)
        self._candidacy = Candidacy(self._promised, self._entropy(16), self.held, self._refuse, now)

    def _live_offers(self, now: float) -> dict[m.MemberId, Offer]:
        offers = self._offers.items()
        return {member: it for member, (at, it) in offers if now - at < limits.PROMISE_SECONDS}

    def _refuse(self, member: m.MemberId, reason: Reason) -> None:
        name = peer.name if (peer := self.held.peers.get(member)) else "?"
        self.problems[member] = because("net.holder_refused", name=name, term_why=reason.key)
