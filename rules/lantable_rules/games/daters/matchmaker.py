"""Petition and Grace (D12, D13). Wrath (D14) is an objection: see `date`."""

from lantable_rules.games.daters import addons
from lantable_rules.games.daters.actions import Attach, Grace, Grant, Pass, Petition, Refuse
from lantable_rules.games.daters.date import propose
from lantable_rules.games.daters.draft import Draft
from lantable_rules.games.daters.events import (
    Cause,
    Gave,
    Invited,
    Petitioned,
    PetitionGranted,
    PetitionRefused,
)
from lantable_rules.games.daters.state import Phase


def petition(draft: Draft, seat: int, action: Petition) -> None:
    assert draft.table.matchmaker is not None, "a petition is legal only with a Matchmaker"
    draft.turn = draft.turn._replace(petitioned=True)
    draft.spend(seat, action.card)
    date = propose(draft, seat, action.target)
    draft.announce(Petitioned(seat, date.guest, action.card, date.match_point))
    draft.ask(Phase.PETITION, draft.table.matchmaker)


def grant(draft: Draft, seat: int, action: Grant) -> None:
    date = draft.date
    draft.turn = draft.turn._replace(invited=True)
    draft.announce(PetitionGranted(seat, date.inviter))
    draft.announce(Invited(date.inviter, date.guest, None, date.match_point, None))
    if draft.hands[date.inviter]:
        draft.ask(Phase.ATTACH, date.inviter)
    else:
        draft.ask(Phase.ANSWER, date.guest)


def refuse(draft: Draft, seat: int, action: Refuse) -> None:
    draft.spend(seat, action.card)
    draft.announce(PetitionRefused(seat, draft.date.inviter, action.card))
    draft.resume_turn()


def attach(draft: Draft, seat: int, action: Attach | Pass) -> None:
    addons.attach(draft, seat, action.addon if isinstance(action, Attach) else None)
    draft.ask(Phase.ANSWER, draft.date.guest)


def first_gift(draft: Draft, seat: int, action: Grace) -> None:
    draft.change_charm(seat, -1, Cause.GRACE)
    _give(draft, seat, action)
    if draft.hands[seat]:
        draft.turn = draft.turn._replace(graced=action.target)
        draft.ask(Phase.GRACE, seat)


def second_gift(draft: Draft, seat: int, action: Grace | Pass) -> None:
    if isinstance(action, Grace):
        _give(draft, seat, action)
    draft.turn = draft.turn._replace(graced=None)
    draft.resume_turn()


def _give(draft: Draft, seat: int, gift: Grace) -> None:
    target = gift.target
    draft.hand_over(seat, target, gift.card)
    draft.whisper(Gave(seat, target, None), Gave(seat, target, gift.card), seat, target)
