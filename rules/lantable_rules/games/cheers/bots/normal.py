"""The `normal` bot: it takes the best step toward its goal, after what a casual player would see.

It blocks a rival who is plainly one glass from winning, and completes no rival's row.
"""

from collections.abc import Mapping, Sequence

from lantable_rules.games.cheers.actions import Action, Discard, Play, Push
from lantable_rules.games.cheers.bots.shapes import goals_met, shape_of
from lantable_rules.games.cheers.cards import GLASSES, Cards, Glass, big
from lantable_rules.games.cheers.events import Event, Gave, Played, Pushed, Trimmed
from lantable_rules.games.cheers.goals import (
    GOAL_SIZE,
    GOALS,
    TOKENS_PER_KIND,
    Goal,
    gap,
    meets,
    odds,
)
from lantable_rules.games.cheers.legal import legal
from lantable_rules.games.cheers.preview import changed_rows, trims, would_win
from lantable_rules.games.cheers.state import ROW_LIMIT
from lantable_rules.games.cheers.toast import toast_partners
from lantable_rules.games.cheers.view import View
from lantable_rules.rng import Rng

PATIENT_TURNS = 200
STIR_ONE_IN = 4


def stir(view: View, rng: Rng) -> Action | None:
    """Now and then a random move, once a game has gone on far too long.

    With few cards of a kind, each row can hold what another needs, and no good move frees it.
    """
    if view.turn < PATIENT_TURNS or rng.below(STIR_ONE_IN):
        return None
    actions = legal(view)
    if any(would_win(view, action) for action in actions):
        return None
    return rng.choice([action for action in actions if isinstance(action, Push)] or actions)


def steps_left(row: Cards, goal: Goal) -> int:
    """How many cards must still come or go."""
    return min(sum(map(len, gap(trimmed, goal))) for trimmed in trims(row))


def normal(view: View, events: Sequence[Event], rng: Rng, wary: bool = True) -> Action:
    """One that is not `wary` ignores its rivals."""
    if action := stir(view, rng):
        return action
    goal = view.goal or _guess_goal(view, events, rng)
    steps = {row: steps_left(view.rows[row], goal) for row in view.own_rows}

    threats = _threats(view, events) if wary else {}

    def rank(action: Action) -> tuple[bool, float, int, list[int], bool]:
        after, changed = dict(steps), changed_rows(view, action)
        for row, cards in changed.items():
            if row in steps:
                after[row] = steps_left(cards, goal)
        risk = _risk(view, action, changed) if wary else 0
        unblocked = sum(_nearly(changed.get(row, view.rows[row]), threats[row]) for row in threats)
        # When nothing helps, a new hand is worth more than an idle move.
        idle = not isinstance(action, Discard)
        return 0 not in after.values(), risk, unblocked, sorted(after.values()), idle

    return min(rng.shuffled(legal(view)), key=rank)


def _risk(view: View, action: Action, changed: Mapping[int, Cards]) -> float:
    """The odds of the goals that rivals would newly meet, with the gifts of a toast of theirs."""
    results = list(changed.items())
    if isinstance(action, Play) and toast_partners(view.rows[action.row], action.card):
        gifts = action.card, toast_partners(view.rows[action.row], action.card)[0]
        mates = [row for row in view.side_of(action.row) if row != action.row]
        results += [(row, (*view.rows[row], gift)) for row in mates for gift in gifts]
    return sum(
        odds(GOALS[index])
        for row, cards in results
        if len(cards) >= GOAL_SIZE and row not in view.own_rows
        for index in goals_met(shape_of(cards))
        if not meets(view.rows[row][:ROW_LIMIT], GOALS[index])
    )


def _threats(view: View, events: Sequence[Event]) -> dict[int, list[Glass]]:
    """The rivals' rows that look one glass from winning, each with the kinds that it collects."""
    threats = {}
    for row, cards in enumerate(view.rows):
        if len(cards) >= GOAL_SIZE - 1 and row not in view.own_rows:
            side = view.side_of(row)
            liked = [kind for kind, n in _liking(events, side, side).items() if n > 0]
            if _nearly(cards, liked):
                threats[row] = liked
    return threats


def _nearly(row: Cards, liked: Sequence[Glass]) -> bool:
    kinds = list(map(big, row))
    useful = sum(min(kinds.count(kind), TOKENS_PER_KIND) for kind in liked)
    return useful >= GOAL_SIZE - 1 and all(kind in liked for kind in kinds)


def _liking(events: Sequence[Event], seats: Sequence[int], own: Sequence[int]) -> dict[Glass, int]:
    """What those seats bring to their own side's rows, less what they remove."""
    liking = dict.fromkeys(GLASSES, 0)
    for event in events:
        match event:
            case Played(seat, card, row, False) | Gave(seat, _, card, row) if seat in seats:
                liking[big(card)] += row in own
            case Pushed(seat, card, row) if seat in seats and row in own:
                liking[big(card)] += 1
            case Pushed(seat, card, _) | Trimmed(seat, card, _) if seat in seats:
                liking[big(card)] -= 2
    return liking


def _guess_goal(view: View, events: Sequence[Event], rng: Rng) -> Goal:
    """An apprentice's guess, from the master's moves."""
    own = view.own_rows
    liking = _liking(events, [seat for seat in view.options.masters if seat in own], own)

    def fit(goal: Goal) -> int:
        liked = sum(liking[glass] for glass in dict.fromkeys(goal))
        return 2 * liked - min(steps_left(view.rows[row], goal) for row in own)

    # Had a row met the real goal, the game would be over.
    possible = [goal for goal in GOALS if not any(meets(view.rows[row], goal) for row in own)]
    return max(rng.shuffled(possible), key=fit)
