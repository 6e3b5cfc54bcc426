"""The deal."""

from lantable_rules.game import Seat, Step, all_seats
from lantable_rules.games.cheers.cards import cards_in
from lantable_rules.games.cheers.events import Began, Event
from lantable_rules.games.cheers.goals import draw_goal
from lantable_rules.games.cheers.mechanics.draft import Draft
from lantable_rules.games.cheers.options import RULES_VERSION, Options, check_options
from lantable_rules.games.cheers.seating import lineups, seat_players
from lantable_rules.games.cheers.state import State
from lantable_rules.rng import Rng


def start(options: Options, seed: bytes, version: int = RULES_VERSION) -> Step[State, Event]:
    check_options(options)
    rng = Rng(seed)
    if options.variant == "masquerade":
        seating = seat_players(options, Seat(rng.below(options.players)), version)
        teams = rng.choice(lineups(options.players, options.team_count))
    else:
        first = Seat(options.teams.index(rng.below(options.team_count)))
        seating = seat_players(options, first, version)
        teams = tuple(team for team in seating.teams if team is not None)
    state = State(
        options=options,
        seating=seating,
        teams=teams,
        goals=tuple(draw_goal(rng) for _ in range(options.team_count)),
        rows=((),) * len(teams),
        hands=((),) * options.players,
        deck=tuple(rng.shuffled(cards_in(options.deck))),
        face_up=(),
        face_down=((),) * options.players,
        seed=seed,
        counter=rng.counter,
        version=version,
    )
    draft = Draft(state)
    for seat in all_seats(options.players):
        draft.refill(seat)
    draft.announce(Began(seating.order[0]))
    return draft.step()
