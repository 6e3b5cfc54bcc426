"""What the conformance suite needs to know about Cheers."""

from collections import Counter
from dataclasses import replace
from itertools import chain, islice

from lantable_rules.game import Step, Told
from lantable_rules.games.cheers import GAME
from lantable_rules.games.cheers.goals import GOALS, Allowance, meets
from lantable_rules.setup import Setup

SMALL_DECK = tuple(tuple(int(big != small) for small in range(5)) for big in range(5))
EXTRA_OPTIONS = [GAME.configure(Setup(({},) * players, deck=SMALL_DECK)) for players in (3, 5, 6)]


def cards(state):
    toast = state.toast.cards if state.toast else ()
    piles = (state.deck, state.face_up, toast, *state.rows, *state.hands, *state.face_down)
    return Counter(chain.from_iterable(piles))


def redeal(state, seat, rng):
    others = [other for other in range(len(state.hands)) if other != seat]
    hidden = chain(state.deck, *(state.hands[s] + state.face_down[s] for s in others))
    shuffled = iter(rng.shuffled(hidden))

    def again(piles):
        return tuple(
            pile if owner == seat else tuple(islice(shuffled, len(pile)))
            for owner, pile in enumerate(piles)
        )

    teams, goals = _other_teams_and_goals(state, seat, rng)
    return state._replace(
        hands=again(state.hands),
        face_down=again(state.face_down),
        deck=tuple(shuffled),
        teams=teams,
        goals=goals,
        seed=rng.new_seed(),
        counter=rng.below(1000),
    )


def _other_teams_and_goals(state, seat, rng):
    variant, masters = state.options.variant, state.options.masters
    knows_goal = seat is not None and (variant != "master" or seat in masters)
    known = state.teams[seat] if knows_goal else None
    while True:
        teams = state.teams
        if variant == "masquerade":
            # Which colour is short of a player is as secret as who wears it.
            colours = rng.shuffled(range(len(state.goals)))
            teams = tuple(colours[team] for team in rng.shuffled(teams))
        goals = tuple(
            goal if team == known else rng.choice(GOALS) for team, goal in enumerate(state.goals)
        )
        same_team = seat is None or teams[seat] == state.teams[seat]
        rows = zip(state.rows, teams, strict=True)
        won = any(len(row) < 7 and _wins(state, teams, team, row, goals) for row, team in rows)
        if same_team and not won:
            return teams, goals


def _wins(state, teams, team, row, goals):
    size = teams.count(team)
    masked = state.version > 1 and state.options.variant == "masquerade"
    short = masked and size < max(map(teams.count, teams))
    allowance = Allowance(3 - size, all_but_a_pair=len(teams) == 3) if short else Allowance()
    return meets(row, goals[team], allowance)


def reveals(before, answers, after, seat):
    """The end shows the goals, and the end of a seat's own turn shows it what it draws."""
    order = before.seating.order
    own_turn_ended = after.turn > before.turn and order[before.turn % len(order)] == seat
    return after.phase == "over" or own_turn_ended


def _showing(**secrets):
    def view(state, seat):
        shown = {field: secret(state) for field, secret in secrets.items()}
        return GAME.view(state, seat)._replace(**shown)

    return replace(GAME, view=view)


def _telling_everyone(kind):
    def apply(state, answers):
        after, events = GAME.apply(state, answers)
        loud = (
            Told(*told.private.values(), {}) if type(told.public).__name__ == kind else told
            for told in events
        )
        return Step(after, tuple(loud))

    return replace(GAME, apply=apply)


def _apprentices_see_the_goal(state, seat):
    everyone = tuple(range(state.options.players))
    view = GAME.view(state._replace(options=state.options._replace(masters=everyone)), seat)
    return view._replace(options=state.options)


def _more_time_when_close(state):
    decision = GAME.pending(state)
    close = any(card // 5 in state.goals[0] for card in state.rows[0][:1])
    return decision and decision._replace(seconds=60 if close else None)


def _longer_wait_for_the_short_team(state):
    decision = GAME.pending(state)
    size = decision and state.teams.count(state.teams[decision.seats[0]])
    return decision and decision._replace(seconds=60 // size)


LEAKS = {
    "the size of a masked team": replace(GAME, pending=_longer_wait_for_the_short_team),
    "every goal": _showing(goals=lambda state: state.goals),
    "the masked teams": _showing(teams=lambda state: state.teams),
    "the top of the deck": _showing(face_up=lambda state: state.deck[:1]),
    "face-down discards": _showing(own_discards=lambda state: state.face_down[0]),
    "the seed": _showing(turn=lambda state: state.seed[0]),
    "the goal, to apprentices": replace(GAME, view=_apprentices_see_the_goal),
    "drawn cards": _telling_everyone("Drew"),
    "discarded cards": _telling_everyone("Discarded"),
    "a deadline that follows a goal": replace(GAME, pending=_more_time_when_close),
}
