"""The actions open to a seat, from its view alone. `refusals` explains all the others."""

from collections.abc import Callable, Sequence

from lantable_rules.game import Seat, all_seats
from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters.cards import ADDONS, Card, Kind, without
from lantable_rules.games.daters.mechanics.skills import SKILLS, obstacle
from lantable_rules.games.daters.mechanics.zodiac import TALENTS
from lantable_rules.games.daters.refusals import why_not_cut_in
from lantable_rules.games.daters.state import Phase
from lantable_rules.games.daters.view import View
from lantable_rules.reason import Refused, because


def _others(view: View, *excluded: Seat | None) -> list[Seat]:
    return [seat for seat in all_seats(len(view.ring)) if seat not in excluded]


def _play(view: View, seat: Seat) -> list[act.Action]:
    faces, talent = dict.fromkeys(view.hand), TALENTS[view.signs[seat]]
    daters = _others(view, seat, view.matchmaker)
    found: list[act.Action] = []
    if seat == view.matchmaker:
        if view.charm[seat]:
            found += _gifts(view, seat)
    elif not view.turn.invited:
        for card in filter(talent.invites_with, faces):
            rest = dict.fromkeys(without(view.hand, card))
            for addon in (None, *[face for face in rest if face.kind in ADDONS]):
                found += [act.Invite(card, target, addon) for target in daters]
        if view.matchmaker is not None and not view.turn.petitioned:
            found += [act.Petition(card, to) for card in faces if card.yang for to in daters]
    for card in faces:
        if skill := SKILLS.get(card.kind):
            targets = _others(view, seat) if skill.aimed else (None,)
            for target in targets:
                if not obstacle(view, seat, skill, target):
                    found.append(act.PlaySkill(card, target))
    if talent.may_redraw and not view.turn.redrawn:
        found += [act.Redraw(card) for card in faces]
    found.append(act.EndTurn())
    return found


def _gifts(view: View, seat: Seat) -> list[act.Action]:
    targets = _others(view, seat, view.turn.graced)
    return [act.Grace(card, target) for card in dict.fromkeys(view.hand) for target in targets]


def _each(
    view: View, kind: Callable[..., act.Action], fits: Callable[[Card], bool]
) -> list[act.Action]:
    return [kind(card) for card in dict.fromkeys(view.hand) if fits(card)]


def _is_addon(card: Card) -> bool:
    return card.kind in ADDONS


def _answer(view: View, seat: Seat) -> list[act.Action]:
    declines = _each(view, act.Decline, TALENTS[view.signs[seat]].declines_with)
    return [act.Accept(), *_each(view, act.Accept, _is_addon), *declines]


def _objections(view: View, seat: Seat) -> list[act.Action]:
    found: list[act.Action] = [act.Pass()]
    wrathful = seat == view.matchmaker and view.charm[seat]
    for card in dict.fromkeys(view.hand):
        if card.kind is Kind.BREAK_UP:
            found.append(act.BreakUp(card))
        elif wrathful and not card.yang:
            found.append(act.Wrath(card))
        elif card.kind is Kind.CUT_IN and not why_not_cut_in(view, seat):
            found.append(act.CutIn(card))
    return found


# Accepting, granting or passing comes first, where `fallback` finds it.
_BY_PHASE: dict[Phase, Callable[[View, Seat], list[act.Action]]] = {
    Phase.PLAY: _play,
    Phase.DISCARD: lambda view, seat: _each(view, act.Discard, lambda card: True),
    Phase.PETITION: lambda view, seat: [act.Grant(), *_each(view, act.Refuse, lambda c: c.yang)],
    Phase.ATTACH: lambda view, seat: [act.Pass(), *_each(view, act.Attach, _is_addon)],
    Phase.ANSWER: _answer,
    Phase.OBJECTION: _objections,
    Phase.GRACE: lambda view, seat: [act.Pass(), *_gifts(view, seat)],
}


def legal(view: View) -> Sequence[act.Action]:
    seat = view.seat
    if seat is None or seat not in view.asked:
        return ()
    return _BY_PHASE[view.phase](view, seat)


def fallback(view: View) -> act.Action:
    """What silence means: it spends no card that it need not."""
    if view.seat not in view.asked:
        raise Refused(because("rules.not_asked"))
    if view.phase is Phase.DISCARD:
        # The basic cards sort first, and are the ones an absent player would want kept.
        return act.Discard(view.hand[-1])
    return act.EndTurn() if view.phase is Phase.PLAY else legal(view)[0]
