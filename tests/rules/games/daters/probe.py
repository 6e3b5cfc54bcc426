"""What the conformance suite needs to know about Daters."""

from collections import Counter
from dataclasses import replace
from itertools import chain, islice

from lantable_rules.game import Step, Told
from lantable_rules.games.daters import GAME
from lantable_rules.games.daters.cards import Kind
from lantable_rules.games.daters.events import Drew, SawHand, SawRole, Took
from lantable_rules.games.daters.state import Phase
from lantable_rules.setup import Setup

SMALL_DECK = ((3, 3), *((1, 1),) * (len(Kind) - 1))
"""Nine players empty its pile, and it holds faces that the default deck does not."""

HEARTFELT_DECK = (*GAME.deck.default[:-1], (20, 20))
"""The default deck has too few Heart-to-Hearts for a random game to be sure of one."""

EXTRA_SETUPS = [
    *(Setup(({},) * n, {"petition": "binding"}, HEARTFELT_DECK) for n in [*GAME.players] * 4),
    *(Setup(({},) * n, {"zodiac": "on"}, SMALL_DECK) for n in (4, 9)),
]
MOST_GAMES = 70


def cards(state):
    date = state.date
    attached = filter(None, (date.inviter_addon, date.guest_addon)) if date else ()
    return Counter(chain(state.pile, state.discards, attached, *state.hands))


def redeal(state, seat, rng):
    others = [hand for owner, hand in enumerate(state.hands) if owner != seat]
    hidden = rng.shuffled(chain(state.pile, *others))
    dealing = iter(hidden)
    hands = tuple(
        hand if owner == seat else tuple(sorted(islice(dealing, len(hand))))
        for owner, hand in enumerate(state.hands)
    )
    glimpses = tuple(
        seen
        if owner == seat
        else tuple(each._replace(cards=tuple(hidden[: len(each.cards)])) for each in seen)
        for owner, seen in enumerate(state.glimpses)
    )
    return state._replace(
        hands=hands,
        pile=tuple(dealing),
        glimpses=glimpses,
        roles=_other_roles(state, seat, rng),
        seed=rng.new_seed(),
        counter=rng.below(1000),
    )


def _other_roles(state, seat, rng):
    if seat is not None and seat == state.table.matchmaker:
        return state.roles
    known = state.revealed if seat is None else (*state.revealed, seat, *state.confided[seat])
    roles = list(state.roles)
    for side in (0, 1):
        seats = [s for s, its in enumerate(state.table.sides) if its == side and s not in known]
        for other, role in zip(seats, rng.shuffled(roles[s] for s in seats), strict=True):
            roles[other] = role
    return tuple(roles)


def reveals(before, answers, after, seat):
    """Roles at a match point; to one seat, a look, or a card that comes or goes by chance."""
    if after.phase is Phase.OVER or after.revealed != before.revealed:
        return True
    if seat is None:
        return False
    if (after.confided[seat], after.glimpses[seat]) != (
        before.confided[seat],
        before.glimpses[seat],
    ):
        return True
    named = Counter(filter(None, (getattr(answers.get(seat), f, None) for f in ("card", "addon"))))
    held = Counter(before.hands[seat])
    return Counter(after.hands[seat]) not in (held, held - named)


def _view_with(change):
    return replace(GAME, view=lambda state, seat: GAME.view(state, seat)._replace(**change(state)))


def _said_aloud(kind):
    def aloud(told):
        secret = next(iter(told.private.values()), None)
        return Told(secret, {}) if isinstance(secret, kind) else told

    def apply(state, answers):
        step = GAME.apply(state, answers)
        return Step(step.state, tuple(map(aloud, step.events)))

    return replace(GAME, apply=apply)


def _hurried_without(phase, wanted):
    """Waits less when no asked player holds a card that is wanted."""

    def pending(state):
        decision = GAME.pending(state)
        held = chain.from_iterable(state.hands[seat] for seat in state.asked)
        hurry = state.phase is phase and not any(map(wanted, held))
        return decision._replace(seconds=1) if hurry else decision

    return replace(GAME, pending=pending)


LEAKS = {
    "every role": _view_with(lambda state: {"roles": state.roles}),
    "the top of the pile": _view_with(lambda state: {"discards": state.pile[-1:]}),
    "what others saw": _view_with(lambda state: {"glimpses": sum(state.glimpses, ())}),
    "drawn cards": _said_aloud(Drew),
    "stolen cards": _said_aloud(Took),
    "gossip": _said_aloud(SawHand),
    "a heart-to-heart": _said_aloud(SawRole),
    "no Busy": _hurried_without(Phase.ANSWER, lambda card: card.kind is Kind.BUSY),
    "no Break-up": _hurried_without(Phase.OBJECTION, lambda card: card.kind is Kind.BREAK_UP),
    "no Yang card": _hurried_without(Phase.PETITION, lambda card: card.yang),
}
