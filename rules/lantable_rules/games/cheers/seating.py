"""Rows, hand sizes and the order of turns, as they follow from the teams (C3-C5, C16)."""

from functools import cache, lru_cache
from itertools import product
from math import lcm
from typing import NamedTuple

from lantable_rules.game import Seat, all_seats
from lantable_rules.games.cheers.options import HAND_SIZE, Options, is_split


class Seating(NamedTuple):
    """All public. Row `n` belongs to seat `n`; a row past the last seat is the virtual one."""

    teams: tuple[int | None, ...]
    """Each row's team, or `None` where that is secret."""
    ring: tuple[int, ...]
    order: tuple[Seat, ...]
    """The seats as they take turns, until the pattern repeats."""
    hand_sizes: tuple[int, ...]


@lru_cache(maxsize=64)
def seat_players(options: Options, first: Seat) -> Seating:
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
    return Seating(
        teams=(*options.teams, *short),
        ring=tuple((*team, len(seats))[place] for place in range(full) for team in members),
        order=tuple(
            team[lap % len(team)]
            for lap in range(lcm(*map(len, members)))
            for team in members[start:] + members[:start]
        ),
        hand_sizes=tuple(HAND_SIZE + (team in short) for team in options.teams),
    )


@cache
def lineups(players: int, team_count: int) -> tuple[tuple[int, ...], ...]:
    """Every way to deal the teams in Masquerade (C16).

    Any team may be the short one, or a player's own colour would tell them their team's size.
    """
    deals = product(range(team_count), repeat=players)
    return tuple(teams for teams in deals if is_split(teams, team_count))
