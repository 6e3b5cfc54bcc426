"""The actions open to a seat, from its view alone. `refusals` explains all the others."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters.actions import ACCEPT, END_TURN, GRANT, PASS, Action
from lantable_rules.games.daters.cards import ADDONS, Card, Kind, Polarity, without
from lantable_rules.games.daters.refusals import why_not_cut_in
from lantable_rules.games.daters.skills import SKILLS, obstacle
from lantable_rules.games.daters.state import Phase
from lantable_rules.games.daters.view import View
from lantable_rules.games.daters.zodiac import TALENTS
from lantable_rules.reason import Refused, because

# Looking a member up on its enum is slow before Python 3.12.
_BREAK_UP, _CUT_IN, _YANG = Kind.BREAK_UP, Kind.CUT_IN, Polarity.YANG


# There are only a few thousand actions, and finding one is far cheaper than making it.
@cache
def _action(kind: Callable[..., Action], *fields: object) -> Action:
    return kind(*fields)


@lru_cache(maxsize=4096)
def _at_each(
    kind: Callable[..., Action], card: Card, targets: tuple[int, ...], *rest: object
) -> tuple[Action, ...]:
    return tuple(_action(kind, card, target, *rest) for target in targets)


@cache
def _others(players: int, *excluded: int | None) -> tuple[int, ...]:
    return tuple(seat for seat in range(players) if seat not in excluded)


def _play(view: View, seat: int) -> list[Action]:
    faces, talent = dict.fromkeys(view.hand), TALENTS[view.signs[seat]]
    daters = _others(len(view.ring), seat, view.matchmaker)
    found: list[Action] = []
    if seat == view.matchmaker:
        if view.charm[seat]:
            found += _gifts(view, seat)
    elif not view.turn.invited:
        for card in filter(talent.invites_with, faces):
            rest = dict.fromkeys(without(view.hand, card))
            for addon in (None, *[face for face in rest if face.kind in ADDONS]):
                found += _at_each(act.Invite, card, daters, addon)
        if view.matchmaker is not None and not view.turn.petitioned:
            for card in faces:
                if card.polarity is _YANG:
                    found += _at_each(act.Petition, card, daters)
    for card in faces:
        if skill := SKILLS.get(card.kind):
            targets = _others(len(view.ring), seat) if skill.aimed else (None,)
            for target in targets:
                if not obstacle(view, seat, skill, target):
                    found.append(_action(act.PlaySkill, card, target))
    if talent.may_redraw and not view.turn.redrawn:
        found += [_action(act.Redraw, card) for card in faces]
    found.append(END_TURN)
    return found


def _gifts(view: View, seat: int) -> list[Action]:
    targets = _others(len(view.ring), seat, view.turn.graced)
    faces = dict.fromkeys(view.hand)
    return [gift for card in faces for gift in _at_each(act.Grace, card, targets)]


def _with_each(
    view: View, kind: Callable[..., Action], fits: Callable[[Card], bool]
) -> list[Action]:
    return [_action(kind, card) for card in dict.fromkeys(view.hand) if fits(card)]


def _is_addon(card: Card) -> bool:
    return card.kind in ADDONS


def _answer(view: View, seat: int) -> list[Action]:
    declines = _with_each(view, act.Decline, TALENTS[view.signs[seat]].declines_with)
    return [ACCEPT, *_with_each(view, act.Accept, _is_addon), *declines]


def _objections(view: View, seat: int) -> list[Action]:
    found: list[Action] = [PASS]
    wrathful = seat == view.matchmaker and view.charm[seat]
    for card in dict.fromkeys(view.hand):
        if card.kind is _BREAK_UP:
            found.append(_action(act.BreakUp, card))
        elif wrathful and card.polarity is not _YANG:
            found.append(_action(act.Wrath, card))
        elif card.kind is _CUT_IN and not why_not_cut_in(view, seat):
            found.append(_action(act.CutIn, card))
    return found


_BY_PHASE: dict[Phase, Callable[[View, int], list[Action]]] = {
    Phase.PLAY: _play,
    Phase.DISCARD: lambda view, seat: _with_each(view, act.Discard, lambda card: True),
    Phase.PETITION: lambda view, seat: [GRANT, *_with_each(view, act.Refuse, lambda c: c.yang)],
    Phase.ATTACH: lambda view, seat: [PASS, *_with_each(view, act.Attach, _is_addon)],
    Phase.ANSWER: _answer,
    Phase.OBJECTION: _objections,
    Phase.GRACE: lambda view, seat: [PASS, *_gifts(view, seat)],
}

IDLE: dict[Phase, Action] = {
    Phase.PLAY: END_TURN,
    Phase.PETITION: GRANT,
    Phase.ATTACH: PASS,
    Phase.ANSWER: ACCEPT,
    Phase.OBJECTION: PASS,
    Phase.GRACE: PASS,
}
"""The answer that takes no card. Only discarding has none."""


def legal(view: View) -> Sequence[Action]:
    seat = view.seat
    if seat is None or seat not in view.asked:
        return ()
    return _BY_PHASE[view.phase](view, seat)


def fallback(view: View) -> Action:
    """What silence means: it spends no card that it need not."""
    if view.seat not in view.asked:
        raise Refused(because("rules.not_asked"))
    if view.phase is Phase.DISCARD:
        # The basic cards sort first, and are the ones an absent player would want kept.
        return act.Discard(view.hand[-1])
    return IDLE[view.phase]
