"""Rows, hand sizes and the order of turns, as they follow from the teams (C3-C5, C16, C17)."""

from functools import cache, lru_cache
from itertools import product
from math import lcm
from typing import NamedTuple

from lantable_rules.game import Seat, all_seats
from lantable_rules.games.cheers.goals import NO_ALLOWANCE, Allowance
from lantable_rules.games.cheers.options import HAND_SIZE, RULES_VERSION, Options, is_split

_SHORT_TEAM = {
    (3, 2): Allowance(2, all_but_a_pair=True),
    (5, 2): Allowance(1),
    (5, 3): Allowance(2),
}
"""By players and teams, what the masked team that is a player short is allowed."""


class Seating(NamedTuple):
    """All public. Row `n` belongs to seat `n`; a row past the last seat is the virtual one."""

    teams: tuple[int | None, ...]
    """Each row's team, or `None` where that is secret."""
    ring: tuple[int, ...]
    order: tuple[Seat, ...]
    """The seats as they take turns, until the pattern repeats."""
    hand_sizes: tuple[int, ...]


@lru_cache(maxsize=64)
def seat_players(options: Options, first: Seat, version: int = RULES_VERSION) -> Seating:
    """`first` is the seat that starts: in open teams, the lowest seat of the starting team."""
    seats = all_seats(options.players)
    if options.variant == "masquerade":
        order = seats[first:] + seats[:first]
        return Seating((None,) * len(seats), seats, order, (HAND_SIZE,) * len(seats))

    teams = range(options.team_count)
    members = [[seat for seat in seats if options.teams[seat] == team] for team in teams]
    full = max(map(len, members))
    short = [team for team in teams if len(members[team]) < full]
    start = options.teams[first]
    laps = range(lcm(*map(len, members)))
    order = tuple(team[lap % len(team)] for lap in laps for team in members)
    if version > 1 and (not short or options.team_count == 3):
        order = order[start:] + order[:start]
    else:
        # Each lap begins with the starting team, which need not follow the chairs.
        rotated = members[start:] + members[:start]
        order = tuple(team[lap % len(team)] for lap in laps for team in rotated)
    return Seating(
        teams=(*options.teams, *short),
        ring=tuple((*team, len(seats))[place] for place in range(full) for team in members),
        order=order,
        hand_sizes=tuple(HAND_SIZE + (team in short) for team in options.teams),
    )


@lru_cache(maxsize=512)
def excused(options: Options, teams: tuple[int, ...], version: int) -> tuple[Allowance, ...]:
    """By team, what a winning row may lack (C17). It is secret."""
    sizes = [teams.count(team) for team in range(options.team_count)]
    eased = version > 1 and options.variant == "masquerade"
    split = options.players, options.team_count
    return tuple(_SHORT_TEAM[split] if eased and n < max(sizes) else NO_ALLOWANCE for n in sizes)


@cache
def lineups(players: int, team_count: int) -> tuple[tuple[int, ...], ...]:
    """Every way to deal the teams in Masquerade (C16).

    Any team may be the short one, or a player's own colour would tell them their team's size.
    """
    deals = product(range(team_count), repeat=players)
    return tuple(teams for teams in deals if is_split(teams, team_count))
