"""One offer to take over: it gathers the other holders' copies and shares, and opens the latest."""

from collections.abc import Callable
from typing import NamedTuple

from lantable_net.guest.takeover.held_copy import HeldCopy
from lantable_net.guest.takeover.offers import Offer, Reply
from lantable_net.protocol import limits, vault
from lantable_net.protocol import messages as m
from lantable_rules.reason import Reason, Refused, because


class Inheritance(NamedTuple):
    """A table that has come to this laptop."""

    save: bytes
    epoch: m.Epoch
    key: tuple[m.Generation, bytes] | None = None
    """What opened it, after a takeover."""
    seat_state: bytes | None = None
    """Of the player who is to host it, whose disk may not have kept it."""

    @property
    def handed_over(self) -> bool:
        return self.key is None


class Candidacy:
    def __init__(
        self,
        epoch: m.Epoch,
        challenge: bytes,
        held: HeldCopy,
        refuse: Callable[[m.MemberId, Reason], None],
        now: float,
    ) -> None:
        self.epoch = epoch
        self.challenge = challenge
        self.hopeful = now
        """When it began, or was last answered by a laptop whose player had yet to agree."""
        self.copies: dict[m.MemberId, tuple[m.Revision, m.Vault]] = {}
        """Each with the revision that its holder claims."""
        self._member = m.MemberId(epoch[1])
        self._held = held
        self._refuse = refuse
        self._began = now
        self._consents: dict[m.MemberId, tuple[float, dict[bytes, bytes]]] = {}

    def agreed(self, now: float) -> tuple[m.MemberId, ...]:
        return tuple(sorted(self._shares(now)))

    def offer_to(self, member: m.MemberId, now: float) -> Offer:
        has_copy = self.copies[member][0] if member in self.copies else None
        return Offer(self.epoch, self.challenge, self.agreed(now), has_copy)

    def hear(self, member: m.MemberId, reply: Reply, now: float) -> None:
        if reply.vault is not None:
            self.copies[member] = reply.revision, reply.vault
        if any(self._held.is_forged(member, *share) for share in reply.shares):
            self._refuse(member, because("net.share_forged"))
        elif reply.shares:
            self._consents[member] = now, dict(reply.shares)
        else:
            self.hopeful = now

    def awaits_callers(self, now: float) -> bool:
        """Someone who has yet to call may have seen a later step."""
        missing = self.copies.keys() != self._held.peers.keys()
        return missing and now < self._began + limits.CALL_SECONDS

    def recover(self, now: float) -> Inheritance | None:
        """The latest true copy that anyone here has, once enough have agreed."""
        copies = dict(self.copies)
        if own := self._held.vault:
            copies[self._member] = own.revision, own
        for member in sorted(copies, key=lambda member: copies[member][0], reverse=True):
            try:
                return self._open(*copies[member], now)
            except Refused as refused:
                self._refuse(member, refused.reason)
        return None

    def is_behind(self, now: float) -> bool:
        """All who called have agreed, and one has a newer key. That one might succeed."""
        newer = any(self._held.lacks_key_of(copy) for _, copy in self.copies.values())
        return newer and self.copies.keys() <= self._shares(now).keys()

    def _open(self, claimed: m.Revision, copy: m.Vault, now: float) -> Inheritance | None:
        if copy.revision != claimed:
            raise Refused(because("net.copy_shortened"))
        generations = [each for each in self._held.generations if each.id in dict(copy.wraps)]
        if not generations:
            raise Refused(because("net.copy_stale"))
        for generation in generations:
            shares = {who: each.get(generation.id, b"") for who, each in self._shares(now).items()}
            if (key := vault.combine(generation, shares)) is not None:
                save = vault.open_vault(copy, generation.id, key)
                return Inheritance(save, self.epoch, (generation, key))
        return None

    def _shares(self, now: float) -> dict[m.MemberId, dict[bytes, bytes]]:
        """Ours, and those heard from just now, since a promise lapses when they lose touch."""
        fresh = {
            member: shares
            for member, (at, shares) in self._consents.items()
            if now - at < limits.PROMISE_SECONDS / 2
        }
        return {**fresh, self._member: self._held.shares}
