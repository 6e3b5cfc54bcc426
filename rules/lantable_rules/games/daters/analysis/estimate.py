"""Each seat's chance to win between dates, with every card known.

The game ends with one couple that has a Lead in it. Each such couple is scored by a few facts, and
the scores become chances as in a multinomial logistic regression.
"""

from math import exp
from operator import mul
from typing import NamedTuple

from lantable_rules.game import Seat
from lantable_rules.games.daters.analysis import weights
from lantable_rules.games.daters.analysis.playout import Position
from lantable_rules.games.daters.cards import Kind
from lantable_rules.games.daters.mechanics.victory import man_and_woman, outcome
from lantable_rules.games.daters.odds import lead_chance
from lantable_rules.games.daters.roles import FULL_CHARM, Role, Side, seats_on, winners_for
from lantable_rules.games.daters.state import Phase, State
from lantable_rules.games.daters.view import view

_NEARNESS = 0.6
"""Each charm that a couple lacks makes the cards in hand count this much less."""


class Couple(NamedTuple):
    seeker: Seat
    """A Suitor, or the Male Lead."""
    lead: Seat
    winners: tuple[Seat, ...]


class Facts(NamedTuple):
    """About one couple. Each is roughly between 0 and 1."""

    constant: float
    matchmaker: float
    table_size: float
    charm_lacking: float
    seeker_lacking: float
    widest_lack: float
    lead_suspected: float
    seeker_suspected: float
    shown_each_other: float
    invites: float
    hideaways: float
    seeker_cuts_in: float
    lead_cuts_in: float
    lead_is_busy: float
    break_ups_against: float
    cut_ins_against: float
    wraths_against: float
    seeker_moves_soon: float
    lead_moves_soon: float
    invites_soon: float
    unopposed: float
    unopposed_soon: float
    unopposed_now: float


def chances(position: Position) -> list[float]:
    state = position.state
    seats = range(len(state.roles))
    if result := outcome(state):
        return [float(seat in result.winners) for seat in seats]
    scored = []
    for couple, row in rows(position):
        of_leads = state.roles[couple.seeker] is Role.MALE_LEAD
        score = sum(map(mul, weights.LEADS if of_leads else weights.SUITOR, row))
        scored.append((couple.winners, exp(score)))
    total = sum(score for _, score in scored)
    return [sum([score for winners, score in scored if s in winners]) / total for s in seats]


def rows(position: Position) -> list[tuple[Couple, list[float]]]:
    """For each couple, the Leads first: each fact, then each scaled by how near they are."""
    state, evidence = position
    odds = evidence.odds(view(state, None))
    suspected = [lead_chance(odds, seat) for seat in map(Seat, range(len(state.roles)))]
    held = [[card.kind for card in hand] for hand in state.hands]
    found = []
    for couple in _couples(state):
        facts = _facts(state, couple, suspected, held)
        near = _NEARNESS ** (2 * FULL_CHARM - state.charm[couple.seeker] - state.charm[couple.lead])
        found.append((couple, [*facts, *[near * fact for fact in facts]]))
    return found


def _couples(state: State) -> list[Couple]:
    roles, sides = state.roles, state.table.sides
    him, her = Seat(roles.index(Role.MALE_LEAD)), Seat(roles.index(Role.FEMALE_LEAD))
    pairs = [(him, her)]
    pairs += [(man, her) for man in seats_on(sides, Side.MEN) if man != him]
    pairs += [(woman, him) for woman in seats_on(sides, Side.WOMEN) if woman != her]
    return [Couple(*pair, winners_for(roles, *man_and_woman(sides, *pair))) for pair in pairs]


def _facts(state: State, couple: Couple, suspected: list[float], held: list[list[Kind]]) -> Facts:
    seeker, lead, winners = couple
    matchmaker, both = state.table.matchmaker, held[seeker] + held[lead]
    of_leads = lead in winners
    losers = [s for s in state.table.ring if s not in (*winners, lead, matchmaker)]
    against = [kind for seat in losers for kind in held[seat]]
    break_ups, cut_ins = against.count(Kind.BREAK_UP), against.count(Kind.CUT_IN)
    wraths = 0 if of_leads else _wraths(state)
    lacking = FULL_CHARM - state.charm[seeker], FULL_CHARM - state.charm[lead]
    busy = not of_leads and Kind.BUSY in held[lead]
    unopposed = not (busy or cut_ins) and break_ups + wraths <= both.count(Kind.HIDEAWAY)
    willing = (seeker, lead) if of_leads else (seeker,)
    inviting = [_soon(state, seat) for seat in willing if Kind.INVITE in held[seat]]
    soonest = max(inviting, default=0.0)
    return Facts(
        constant=1.0,
        matchmaker=matchmaker is not None,
        table_size=(len(held) - 4) / 5,
        charm_lacking=sum(lacking) / 5,
        seeker_lacking=lacking[0] / 5,
        widest_lack=max(lacking) / 5,
        lead_suspected=suspected[lead],
        seeker_suspected=suspected[seeker],
        shown_each_other=(lead in state.confided[seeker]) + (seeker in state.confided[lead]),
        invites=len(inviting),
        hideaways=min(2, both.count(Kind.HIDEAWAY)),
        seeker_cuts_in=Kind.CUT_IN in held[seeker],
        lead_cuts_in=Kind.CUT_IN in held[lead],
        lead_is_busy=busy,
        break_ups_against=min(4, break_ups) / 2,
        cut_ins_against=min(2, cut_ins),
        wraths_against=min(4, wraths) / 2,
        seeker_moves_soon=_soon(state, seeker),
        lead_moves_soon=_soon(state, lead),
        invites_soon=soonest,
        unopposed=unopposed,
        unopposed_soon=unopposed * soonest,
        unopposed_now=unopposed and soonest == 1 and not any(lacking),
    )


def _wraths(state: State) -> int:
    """How many dates the Matchmaker could stop."""
    matchmaker = state.table.matchmaker
    if matchmaker is None:
        return 0
    hand = state.hands[matchmaker]
    free = sum(card.kind is Kind.BREAK_UP for card in hand)
    yin = sum(not card.yang and card.kind is not Kind.BREAK_UP for card in hand)
    return free + min(yin, state.charm[matchmaker])


def _soon(state: State, seat: Seat) -> float:
    """1 for a seat that can still invite in this turn, down to 0 for one that just did."""
    ring, turn = state.table.ring, state.turn
    wait = (ring.index(seat) - ring.index(turn.seat)) % len(ring)
    if not wait and (turn.invited or state.phase is Phase.DISCARD):
        return 0.0
    return 1 - wait / len(ring)
