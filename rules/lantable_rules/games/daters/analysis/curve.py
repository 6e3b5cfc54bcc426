"""The lines under a replay: the chances with every card known, and the public evidence."""

from collections.abc import Mapping, Sequence

from lantable_rules.game import Party, Seat, Told, heard
from lantable_rules.games.daters.analysis import estimate
from lantable_rules.games.daters.analysis.playout import Position, hard_move, normal_move
from lantable_rules.games.daters.bots.belief import Evidence, read_odds
from lantable_rules.games.daters.events import Event
from lantable_rules.games.daters.odds import lead_chance
from lantable_rules.games.daters.roles import LEADS, Role
from lantable_rules.games.daters.state import State
from lantable_rules.games.daters.view import view
from lantable_rules.reason import because
from lantable_rules.rng import Rng

_PARTIES = {
    "leads": (*LEADS, Role.MATCHMAKER),
    "male_suitors": (Role.MALE_SUITOR,),
    "female_suitors": (Role.FEMALE_SUITOR,),
}
_PLAYED_HARD, _PLAYED_NORMALLY, _CALLED_OFF = 0.6, 0.35, 0.05
"""How much each way that a date under way could go counts. People do not all play alike."""


def parties(state: State) -> list[Party]:
    """Two Suitors of one side do not always win together, but they always have the same allies."""
    return [
        Party(
            because(f"daters.party.{name}"),
            tuple(Seat(seat) for seat, role in enumerate(state.roles) if role in roles),
        )
        for name, roles in _PARTIES.items()
    ]


def chances(state: State, told: Sequence[Told[Event]], rng: Rng) -> list[float]:
    now = Position(state, Evidence(view(state, None)).hear(heard(told, None)))
    if state.date is None:
        return estimate.chances(now)
    ends = [now.until(lambda s: s.date is None, policy, rng) for policy in (hard_move, normal_move)]
    return [
        min(1.0, _PLAYED_HARD * hard + _PLAYED_NORMALLY * normal + _CALLED_OFF * off)
        for hard, normal, off in zip(*map(estimate.chances, (*ends, now)), strict=True)
    ]


def evidence(state: State, told: Sequence[Told[Event]]) -> Mapping[Seat, float]:
    """Each dater's chance of being a Lead, to an onlooker who is not told the roles at the end."""
    seen = view(state, None)
    roles = tuple(role if s in state.revealed else None for s, role in enumerate(state.roles))
    odds = read_odds(seen._replace(roles=roles), heard(told, None))
    daters = sorted(seat for seat in seen.ring if seat != seen.matchmaker)
    return {seat: min(1.0, lead_chance(odds, seat)) for seat in daters}
