"""Declaring the winner (C13, C14)."""

from lantable_rules.game import Outcome, Summary, all_seats
from lantable_rules.games.cheers.events import Won
from lantable_rules.games.cheers.goals import Allowance, meets
from lantable_rules.games.cheers.mechanics.draft import Draft
from lantable_rules.games.cheers.options import TEAM_NAMES, team_term
from lantable_rules.games.cheers.seating import excused
from lantable_rules.games.cheers.state import State
from lantable_rules.reason import because


def judge(draft: Draft, row: int) -> bool:
    """Ends the game if this row, which owes no toast and no trim, meets its team's goal."""
    team = draft.before.teams[row]
    goal = draft.before.goals[team]
    allowance = excused(draft.before.options, draft.before.teams, draft.before.version)[team]
    if not meets(draft.rows[row], goal, allowance):
        return False
    draft.announce(Won(row, team, goal))
    draft.phase, draft.focus = "over", row
    return True


def outcome(state: State) -> Outcome | None:
    if state.phase != "over" or state.focus is None:
        return None
    team = state.teams[state.focus]
    winners = tuple(seat for seat in all_seats(state.options.players) if state.teams[seat] == team)
    if not meets(state.rows[state.focus], state.goals[team]):
        key = "cheers.won_short" if len(winners) > 1 else "cheers.won_alone"
        if not meets(state.rows[state.focus], state.goals[team], Allowance(2)):
            key = "cheers.won_pair"
        return Outcome(winners, because(key, seat=state.focus, term_team=team_term(team)))
    if state.focus < state.options.players:
        return Outcome(winners, because("cheers.won", seat=state.focus, term_team=team_term(team)))
    return Outcome(winners, because("cheers.won_virtual", term_team=team_term(team)))


def summary(state: State) -> Summary:
    options = state.options
    teams = state.teams[: options.players]
    largest = max(map(teams.count, teams))
    starting = teams[state.seating.order[0]]
    traits = []
    for seat, team in enumerate(teams):
        dealt = {
            "team": TEAM_NAMES[team],
            "team_size": "full" if teams.count(team) == largest else "short",
            "start": "first" if team == starting else "later",
            "goal": "2-1-1-1" if len(set(state.goals[team])) == 4 else "2-2-1",
        }
        if options.masters:
            dealt["role"] = "master" if seat in options.masters else "apprentice"
        traits.append(dealt)
    return Summary(state.turn // len(state.rows) + 1, tuple(traits))
