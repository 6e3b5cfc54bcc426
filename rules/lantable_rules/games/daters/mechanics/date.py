"""A date, from the invitation to its result (D7-D11)."""

from collections.abc import Mapping, Sequence

from lantable_rules.game import Seat
from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters import events as ev
from lantable_rules.games.daters.cards import Card, Kind
from lantable_rules.games.daters.mechanics import addons
from lantable_rules.games.daters.mechanics.draft import Draft
from lantable_rules.games.daters.mechanics.victory import is_match_point, judge
from lantable_rules.games.daters.mechanics.zodiac import talent
from lantable_rules.games.daters.roles import Sign
from lantable_rules.games.daters.state import Date, Phase


def propose(draft: Draft, inviter: Seat, guest: Seat) -> Date:
    match_point = is_match_point(draft.table.sides, draft.charm, inviter, guest)
    draft.date = Date(inviter, guest, match_point)
    return draft.date


def invite(draft: Draft, seat: Seat, action: act.Invite) -> None:
    draft.turn = draft.turn._replace(invited=True)
    draft.spend(seat, action.card)
    date = propose(draft, seat, action.target)
    sign = _sign_used(draft, seat, action.card, Kind.INVITE)
    draft.announce(ev.Invited(seat, date.guest, action.card, date.match_point, sign))
    addons.attach(draft, seat, action.addon)
    draft.ask(Phase.ANSWER, date.guest)


def decline(draft: Draft, seat: Seat, action: act.Decline) -> None:
    inviter = draft.date.inviter
    draft.spend(seat, action.card)
    sign = _sign_used(draft, seat, action.card, Kind.BUSY)
    draft.announce(ev.Declined(seat, inviter, action.card, sign))
    talent(draft, inviter).when_declined(draft, inviter)
    talent(draft, seat).after_declining(draft, seat)
    _close(draft)


def accept(draft: Draft, seat: Seat, action: act.Accept) -> None:
    draft.announce(ev.Accepted(seat, draft.date.inviter))
    addons.attach(draft, seat, action.addon)
    open_objections(draft)


def open_objections(draft: Draft) -> None:
    inviter, guest = draft.date.partners
    _ask_objectors(draft, [s for s in draft.table.after(guest) if s != inviter and draft.hands[s]])


def hear_objections(draft: Draft, answers: Mapping[Seat, act.Action]) -> None:
    """Only the first objection in playing order is played; the later ones stay unknown."""
    for reached, seat in enumerate(draft.asked, 1):
        action = answers[seat]
        if isinstance(action, act.CutIn):
            _cut_in(draft, seat, action.card)
        elif isinstance(action, (act.BreakUp, act.Wrath)):
            _object(draft, seat, action)
            if not addons.shelter(draft, seat):
                return _break_up(draft, seat)
        else:
            continue
        return _ask_objectors(draft, draft.asked[reached:])
    return _succeed(draft)


def _sign_used(draft: Draft, seat: Seat, card: Card, played_as: Kind) -> Sign | None:
    return None if card.kind is played_as else draft.table.signs[seat]


def _ask_objectors(draft: Draft, seats: Sequence[Seat]) -> None:
    if seats:
        draft.ask(Phase.OBJECTION, *seats)
        draft.announce(ev.ObjectionsOpened(draft.asked))
    else:
        _succeed(draft)


def _object(draft: Draft, seat: Seat, action: act.BreakUp | act.Wrath) -> None:
    wrath = isinstance(action, act.Wrath)
    draft.spend(seat, action.card)
    draft.announce(ev.Objected(seat, action.card, wrath))
    if wrath:
        draft.change_charm(seat, -1, ev.Cause.WRATH)


def _break_up(draft: Draft, objector: Seat) -> None:
    draft.announce(ev.DateBroken(*draft.date.partners))
    for seat in draft.date.partners:
        talent(draft, seat).when_broken_up(draft, seat, objector)
    _close(draft)


def _cut_in(draft: Draft, seat: Seat, card: Card) -> None:
    date, sides = draft.date, draft.table.sides
    replaced = date.inviter if sides[date.inviter] is sides[seat] else date.guest
    partner = date.partner_of(replaced)
    match_point = is_match_point(sides, draft.charm, seat, partner)
    draft.spend(seat, card)
    draft.announce(ev.SteppedIn(seat, replaced, partner, card, match_point))
    addons.detach(draft, replaced)
    inviter, guest = (seat, partner) if replaced == date.inviter else (partner, seat)
    draft.date = draft.date._replace(
        inviter=inviter, guest=guest, match_point=match_point, cut_in=True
    )


def _succeed(draft: Draft) -> None:
    date, sides, before = draft.date, draft.table.sides, draft.charm
    inviter, guest = date.partners
    draft.announce(ev.DateSucceeded(inviter, guest, date.match_point))
    if date.match_point:
        addons.detach(draft, inviter, guest)
        judge(draft)
        return
    if sides[inviter] is sides[guest]:
        draft.draw(inviter, 1, ev.Cause.DATE)
    else:
        draft.change_charm(inviter, +1, ev.Cause.DATE)
        draft.change_charm(guest, +1, ev.Cause.DATE)
    addons.reward(draft)
    talent(draft, inviter).after_date(draft, inviter, before[guest] - before[inviter])
    talent(draft, guest).after_date(draft, guest, before[inviter] - before[guest])
    _close(draft)


def _close(draft: Draft) -> None:
    addons.detach(draft, *draft.date.partners)
    draft.resume_turn()
