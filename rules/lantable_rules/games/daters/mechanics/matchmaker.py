"""Petition and Grace (D12, D13). Wrath (D14) is an objection: see `date`."""

from lantable_rules.game import Seat
from lantable_rules.games.daters import events as ev
from lantable_rules.games.daters.actions import Attach, Grace, Grant, Pass, Petition, Refuse
from lantable_rules.games.daters.mechanics import addons
from lantable_rules.games.daters.mechanics.date import open_objections, propose
from lantable_rules.games.daters.mechanics.draft import Draft
from lantable_rules.games.daters.state import Phase


def petition(draft: Draft, seat: Seat, action: Petition) -> None:
    assert draft.table.matchmaker is not None, "a petition is legal only with a Matchmaker"
    draft.turn = draft.turn._replace(petitioned=True)
    draft.spend(seat, action.card)
    date = propose(draft, seat, action.target)
    draft.announce(ev.Petitioned(seat, date.guest, action.card, date.match_point))
    draft.ask(Phase.PETITION, draft.table.matchmaker)


def grant(draft: Draft, seat: Seat, action: Grant) -> None:
    date = draft.date
    draft.turn = draft.turn._replace(invited=True)
    draft.announce(ev.PetitionGranted(seat, date.inviter))
    draft.announce(ev.Invited(date.inviter, date.guest, None, date.match_point, None))
    if draft.hands[date.inviter]:
        draft.ask(Phase.ATTACH, date.inviter)
    else:
        _ask_guest(draft)


def refuse(draft: Draft, seat: Seat, action: Refuse) -> None:
    draft.spend(seat, action.card)
    draft.announce(ev.PetitionRefused(seat, draft.date.inviter, action.card))
    draft.resume_turn()


def attach(draft: Draft, seat: Seat, action: Attach | Pass) -> None:
    addons.attach(draft, seat, action.addon if isinstance(action, Attach) else None)
    if seat == draft.date.inviter:
        _ask_guest(draft)
    else:
        open_objections(draft)


def _ask_guest(draft: Draft) -> None:
    """A binding petition leaves the guest only the choice of an add-on."""
    inviter, guest = draft.date.partners
    if not draft.table.binding_petitions:
        return draft.ask(Phase.ANSWER, guest)
    draft.announce(ev.Accepted(guest, inviter))
    return draft.ask(Phase.ATTACH, guest) if draft.hands[guest] else open_objections(draft)


def first_gift(draft: Draft, seat: Seat, action: Grace) -> None:
    draft.change_charm(seat, -1, ev.Cause.GRACE)
    _give(draft, seat, action)
    if draft.hands[seat]:
        draft.turn = draft.turn._replace(graced=action.target)
        draft.ask(Phase.GRACE, seat)


def second_gift(draft: Draft, seat: Seat, action: Grace | Pass) -> None:
    if isinstance(action, Grace):
        _give(draft, seat, action)
    draft.turn = draft.turn._replace(graced=None)
    draft.resume_turn()


def _give(draft: Draft, seat: Seat, gift: Grace) -> None:
    target = gift.target
    draft.hand_over(seat, target, gift.card)
    draft.whisper(ev.Gave(seat, target, None), ev.Gave(seat, target, gift.card), seat, target)
