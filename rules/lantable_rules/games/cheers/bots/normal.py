"""The `normal` bot: it takes the best step toward its own goal and ignores its opponents."""

from collections.abc import Sequence

from lantable_rules.games.cheers.actions import Action, Discard, Push
from lantable_rules.games.cheers.cards import GLASSES, Cards, big
from lantable_rules.games.cheers.events import Event, Gave, Played, Pushed, Trimmed
from lantable_rules.games.cheers.goals import GOALS, Goal, gap, meets
from lantable_rules.games.cheers.legal import legal
from lantable_rules.games.cheers.preview import changed_rows, trims, would_win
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


def normal(view: View, events: Sequence[Event], rng: Rng) -> Action:
    if action := stir(view, rng):
        return action
    goal = view.goal or _guess_goal(view, events, rng)
    steps = {row: steps_left(view.rows[row], goal) for row in view.own_rows}

    def rank(action: Action) -> tuple[list[int], bool]:
        after = dict(steps)
        for row, cards in changed_rows(view, action).items():
            if row in steps:
                after[row] = steps_left(cards, goal)
        # When nothing helps, a new hand is worth more than an idle move.
        return sorted(after.values()), not isinstance(action, Discard)

    return min(rng.shuffled(legal(view)), key=rank)


def _guess_goal(view: View, events: Sequence[Event], rng: Rng) -> Goal:
    """An apprentice's guess: what the master brings to the team's rows, not what it removes."""
    own = view.own_rows
    master = next(seat for seat in view.options.masters if seat in own)
    liking = dict.fromkeys(GLASSES, 0)
    for event in events:
        match event:
            case Played(seat, card, row, False) | Gave(seat, _, card, row) if seat == master:
                liking[big(card)] += row in own
            case Pushed(seat, card, row) if seat == master and row in own:
                liking[big(card)] += 1
            case Pushed(seat, card, _) | Trimmed(seat, card, _) if seat == master:
                liking[big(card)] -= 2

    def fit(goal: Goal) -> int:
        liked = sum(liking[glass] for glass in dict.fromkeys(goal))
        return 2 * liked - min(steps_left(view.rows[row], goal) for row in own)

    # Had a row met the real goal, the game would be over.
    possible = [goal for goal in GOALS if not any(meets(view.rows[row], goal) for row in own)]
    return max(rng.shuffled(possible), key=fit)
