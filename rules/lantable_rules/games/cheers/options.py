"""What is agreed in the open before the deal: variant, teams, masters and deck."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias, cast, get_args

from lantable_rules.game import Seat, all_seats
from lantable_rules.games.cheers.cards import DECK, GLASS_NAMES
from lantable_rules.games.cheers.goals import TOKENS_PER_KIND
from lantable_rules.reason import Refused, because
from lantable_rules.setup import Deck, Setting, Setup

Variant: TypeAlias = Literal["classic", "master", "masquerade"]

RULES_VERSION = 2
PLAYERS = range(3, 7)
TEAM_NAMES = ("a", "b", "c")
HAND_SIZE = 3
SPLITS = {
    (3, 2): (2, 1),
    (4, 2): (2, 2),
    (5, 2): (3, 2),
    (5, 3): (2, 2, 1),
    (6, 2): (3, 3),
    (6, 3): (2, 2, 2),
}
"""Team sizes by the number of players and of teams (C3)."""

TABLE_SETTINGS = (Setting("variant", get_args(Variant)), Setting("teams", ("two", "three")))
SEAT_SETTINGS = (
    Setting("team", ("auto", *TEAM_NAMES), Setting("variant", ("classic", "master"))),
    Setting("master", ("auto", "yes"), Setting("variant", ("master",))),
)


class Options(NamedTuple):
    variant: Variant
    players: int
    team_count: int
    teams: tuple[int, ...]
    """Each seat's team. Empty in Masquerade, where the deal decides."""
    masters: tuple[Seat, ...]
    """Each team's master, in that variant only."""
    deck: Deck


def team_term(team: int) -> str:
    return f"cheers.team.{TEAM_NAMES[team]}"


def is_split(teams: tuple[int, ...], team_count: int) -> bool:
    """Whether these seats' teams have the sizes of C3."""
    sizes = sorted(map(teams.count, range(team_count)), reverse=True)
    return tuple(sizes) == SPLITS.get((len(teams), team_count))


def arrange(setup: Setup) -> Options:
    variant = cast(Variant, setup.table["variant"])
    team_count = 2 if setup.table["teams"] == "two" else 3
    players = len(setup.seats)
    if (players, team_count) not in SPLITS:
        raise Refused(because("cheers.three_teams_need_five"))
    teams: tuple[int, ...] = ()
    masters: tuple[Seat, ...] = ()
    if variant != "masquerade":
        volunteers = [
            Seat(seat)
            for seat, picks in enumerate(setup.seats)
            if variant == "master" and picks["master"] == "yes"
        ]
        teams = _form_teams(setup.seats, SPLITS[players, team_count], volunteers)
        if variant == "master":
            masters = tuple(_master_of(team, teams, volunteers) for team in range(team_count))
    return Options(variant, players, team_count, teams, masters, setup.deck or DECK.default)


def _form_teams(
    seats: Sequence[Mapping[str, str]], split: tuple[int, ...], volunteers: list[Seat]
) -> tuple[int, ...]:
    """Honours every pick and fills up the smallest teams, keeping would-be masters apart."""
    members: list[list[int]] = [[] for _ in split]
    undecided = []
    for seat, picks in enumerate(seats):
        if picks["team"] == "auto":
            undecided.append(seat)
        elif (team := TEAM_NAMES.index(picks["team"])) < len(split):
            members[team].append(seat)
        else:
            raise Refused(because("cheers.no_third_team", seat=seat))

    def has_room(team: list[int]) -> bool:
        full_teams = sum(len(other) >= split[0] for other in members)
        places = split[0] if full_teams < split.count(split[0]) else split[-1]
        return len(team) < places

    for seat in sorted(undecided, key=lambda seat: seat not in volunteers):
        rivals = volunteers if seat in volunteers else []
        ranks = [(not has_room(m), any(s in m for s in rivals), len(m)) for m in members]
        members[ranks.index(min(ranks))].append(seat)

    sizes = [len(team) for team in members]
    if tuple(sorted(sizes, reverse=True)) != split:
        largest = team_term(sizes.index(max(sizes)))
        wanted = "+".join(map(str, split))
        raise Refused(because("cheers.uneven_teams", term_team=largest, split=wanted))
    team_of = {seat: team for team, seats in enumerate(members) for seat in seats}
    return tuple(team_of[seat] for seat in all_seats(len(seats)))


def _master_of(team: int, teams: tuple[int, ...], volunteers: list[Seat]) -> Seat:
    willing = [seat for seat in volunteers if teams[seat] == team]
    if len(willing) > 1:
        raise Refused(because("cheers.two_masters", seat=willing[0], seat_other=willing[1]))
    return willing[0] if willing else Seat(teams.index(team))


def check_deck(deck: Deck, players: int) -> None:
    for name, counts in zip(GLASS_NAMES, deck, strict=True):
        if sum(counts) < TOKENS_PER_KIND:
            glass = f"cheers.deck.{name}"
            raise Refused(because("cheers.deck_lacks", term_glass=glass, fewest=TOKENS_PER_KIND))
    # The most hands of four (C4) come with two teams and an odd number of players.
    needed = players * HAND_SIZE + (players // 2 if players % 2 else 0)
    if (total := sum(map(sum, deck))) < needed:
        raise Refused(because("cheers.deck_too_small", total=total, fewest=needed, players=players))


def check_options(options: Options) -> None:
    """Refuses options that no lobby could have produced."""
    DECK.check(options.deck)
    if not _could_be_arranged(options):
        raise Refused(because("cheers.bad_options"))
    check_deck(options.deck, options.players)


def _could_be_arranged(options: Options) -> bool:
    variant, players, team_count, teams, masters, _ = options
    if (players, team_count) not in SPLITS or variant not in get_args(Variant):
        return False
    if variant == "masquerade":
        return not teams and not masters
    if len(teams) != players or not is_split(teams, team_count):
        return False
    if variant == "classic":
        return not masters
    led = [teams[seat] if 0 <= seat < players else None for seat in masters]
    return led == list(range(team_count))
