"""The lines under a replay: the chances with every card known, and the public evidence."""

from collections import Counter
from collections.abc import Mapping, Sequence

from lantable_rules.game import Party, Seat, Told, all_seats, heard
from lantable_rules.games.daters.analysis import estimate
from lantable_rules.games.daters.analysis.playout import Position, hard_move, normal_move
from lantable_rules.games.daters.bots.belief import Evidence, read_odds
from lantable_rules.games.daters.cards import sorted_hand
from lantable_rules.games.daters.events import Cause, Drew, Event
from lantable_rules.games.daters.mechanics.draft import replaced
from lantable_rules.games.daters.odds import lead_chance
from lantable_rules.games.daters.roles import LEADS, Role
from lantable_rules.games.daters.state import State
from lantable_rules.games.daters.view import view
from lantable_rules.reason import because
from lantable_rules.rng import Rng

_PLAYED_HARD, _PLAYED_NORMALLY, _CALLED_OFF = 0.6, 0.35, 0.05
"""How much each way that a date under way could go counts. People do not all play alike."""


def parties(state: State) -> list[Party]:
    """Suitors of one side are rivals, so they are one party only if each side has just one."""
    seats = all_seats(len(state.roles))
    leads = tuple(seat for seat in seats if state.roles[seat] in (*LEADS, Role.MATCHMAKER))
    suitors = tuple(seat for seat in seats if seat not in leads)
    found = [Party(because("daters.party.leads"), leads)]
    if len(suitors) == 2:
        return [*found, Party(because("daters.party.suitors"), suitors)]
    return found + [Party(because("daters.party.suitor", seat=seat), (seat,)) for seat in suitors]


def chances(state: State, told: Sequence[Told[Event]], rng: Rng) -> list[float]:
    clues = Evidence(view(state, None)).hear(heard(told, None))
    now = Position(_before_the_draw(state, told), clues)
    if state.date is None:
        return estimate.chances(now)
    ends = [now.until(lambda s: s.date is None, policy, rng) for policy in (hard_move, normal_move)]
    return [
        min(1.0, _PLAYED_HARD * hard + _PLAYED_NORMALLY * normal + _CALLED_OFF * off)
        for hard, normal, off in zip(*map(estimate.chances, (*ends, now)), strict=True)
    ]


def _before_the_draw(state: State, told: Sequence[Told[Event]]) -> State:
    """A lucky draw counts from its owner's first move, so "End the turn" gets no credit for it."""
    seat = state.turn.seat
    drew = told[-1].private.get(seat) if told else None
    if not (isinstance(drew, Drew) and drew.cause is Cause.TURN and drew.cards):
        return state
    hand = sorted_hand((Counter(state.hands[seat]) - Counter(drew.cards)).elements())
    return state._replace(hands=replaced(state.hands, seat, hand))


def evidence(state: State, told: Sequence[Told[Event]]) -> Mapping[Seat, float]:
    """Each dater's chance of being a Lead, to an onlooker who is not told the roles at the end."""
    seen = view(state, None)
    roles = tuple(role if s in state.revealed else None for s, role in enumerate(state.roles))
    odds = read_odds(seen._replace(roles=roles), heard(told, None))
    daters = sorted(seat for seat in seen.ring if seat != seen.matchmaker)
    return {seat: min(1.0, lead_chance(odds, seat)) for seat in daters}
