"""A whole world that fits one seat's view."""

from collections import Counter
from itertools import chain, islice

from lantable_rules.game import all_seats
from lantable_rules.games.cheers.cards import Card, cards_in
from lantable_rules.games.cheers.goals import Goal, draw_goal, meets
from lantable_rules.games.cheers.seating import excused, lineups, seat_players
from lantable_rules.games.cheers.state import ROW_LIMIT, State
from lantable_rules.games.cheers.view import View
from lantable_rules.rng import Rng


def unseen(view: View) -> list[Card]:
    """The cards in the deck, in other hands and among other seats' face-down discards."""
    toast = view.toast.cards if view.toast else ()
    seen = Counter(chain(view.hand, view.face_up, view.own_discards, toast, *view.rows))
    return list((Counter(cards_in(view.options.deck)) - seen).elements())


def possible_lineups(view: View) -> list[tuple[int, ...]]:
    """Each row's team, in every way that the seat cannot rule out."""
    known = tuple(team for team in view.teams if team is not None)
    if len(known) == len(view.rows):
        return [known]
    deals = lineups(view.options.players, view.options.team_count)
    return [teams for teams in deals if view.seat is None or teams[view.seat] == view.team]


def sample(view: View, rng: Rng) -> State:
    teams, goals = _teams_and_goals(view, rng)
    hidden = iter(rng.shuffled(unseen(view)))
    hands = tuple(
        view.hand if seat == view.seat else tuple(islice(hidden, count))
        for seat, count in enumerate(view.hand_counts)
    )
    deck = tuple(islice(hidden, view.deck_count))
    # Who made which face-down discard has no effect on play, so one other seat gets them all.
    face_down = tuple(
        view.own_discards if seat == view.seat else tuple(hidden) for seat in all_seats(len(hands))
    )
    if view.secrets is not None:
        hands, deck, face_down = view.secrets
    return State(
        options=view.options,
        seating=seat_players(view.options, view.order[0], view.version),
        teams=teams,
        goals=goals,
        rows=view.rows,
        hands=hands,
        deck=deck,
        face_up=view.face_up,
        face_down=face_down,
        seed=rng.new_seed(),
        counter=0,
        turn=view.turn,
        phase=view.phase,
        focus=view.focus,
        toast=view.toast,
        version=view.version,
    )


def _teams_and_goals(view: View, rng: Rng) -> tuple[tuple[int, ...], tuple[Goal, ...]]:
    """Deals what is unknown again and again, until no row would already have won."""
    possible = possible_lineups(view)
    while True:
        teams = rng.choice(possible)
        goals = tuple(goal or draw_goal(rng) for goal in view.goals)
        allowances = excused(view.options, teams, view.version)
        if view.phase == "over" or not any(
            len(row) <= ROW_LIMIT and meets(row, goals[team], allowances[team])
            for row, team in zip(view.rows, teams, strict=True)
        ):
            return teams, goals
