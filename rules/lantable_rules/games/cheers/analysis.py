"""What a review needs: the `hard` bot's race, with players who also block."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, cycle
from math import fsum

from lantable_rules.game import Analysis, Party, Seat, Told, Trial, all_seats, heard
from lantable_rules.games.cheers.actions import Action, Play
from lantable_rules.games.cheers.apply import apply
from lantable_rules.games.cheers.bots import hard, reasons
from lantable_rules.games.cheers.bots.belief import Belief, World
from lantable_rules.games.cheers.bots.normal import normal
from lantable_rules.games.cheers.bots.race import Race
from lantable_rules.games.cheers.bots.shapes import ANY, MISSING_FACTOR, ONE
from lantable_rules.games.cheers.cards import KINDS, Card
from lantable_rules.games.cheers.events import Event
from lantable_rules.games.cheers.legal import legal
from lantable_rules.games.cheers.options import team_term
from lantable_rules.games.cheers.sample import unseen
from lantable_rules.games.cheers.state import State, asked, player
from lantable_rules.games.cheers.view import View, view
from lantable_rules.reason import because
from lantable_rules.rng import Rng

BUDGET = 1200
RACES_A_STEP = 96
WORLDS_AT_ONCE = 24
APPRENTICE_GUESSES = 8
"""An apprentice does not know the goal that the race chases."""
OVERLOOKED = 4
"""One threat in this many goes unnoticed."""
TRUST = 0.7
"""How much of a lead that the model foresees is borne out in real games."""
SLIPS = 0.04
"""Even a win that is there for the taking is sometimes missed."""


class GuardedRace(Race):
    """A player who cannot win at once usually sets back a rival who is one step away."""

    def _take_turn(self, seat: Seat) -> None:
        rows, rates = self.rows, self.promises
        near = [row for row in self.rivals[seat] if rates[row][rows[row]] >= MISSING_FACTOR]
        threats = [row for row in near if self.teams[row] != self.teams[seat]]
        if (
            threats
            and self.hands[seat]
            and (self.luck + seat) % OVERLOOKED
            and not self._wins(seat)
        ):
            row = threats[0]
            card = min(self.hands[seat], key=partial(self._after, row))
            if self._after(row, card) < rates[row][rows[row]]:
                self._play(seat, card, row)
                self._refill(seat)
                return
        super()._take_turn(seat)

    def _after(self, row: int, card: Card) -> float:
        shape, (kind, wanted) = self.rows[row], divmod(card, KINDS)
        return self.promises[row][shape - ONE[wanted] if shape & ANY[wanted] else shape + ONE[kind]]

    def _wins(self, seat: Seat) -> bool:
        rate, own, side = self.promises[seat], self.rows[seat], self.sides[seat]
        pushed = [ONE[kind] for kind in range(KINDS) if own & ANY[kind]]
        return (
            any(self._after(row, card) == 1 for row in side for card in self.hands[seat])
            or any(rate[own - one] == 1 for one in pushed)
            or any(rate[self.rows[row] + one] == 1 for row in side if row != seat for one in pushed)
        )

    def outlook(self, action: Action | None) -> list[float]:
        """Each team's chance. Only a win within this very turn is certain."""
        standings = self.standings(action, len(self.teams))
        if self.turns_taken == 0:
            return standings
        even = 1 / len(standings)
        return [even + TRUST * (chance - even) for chance in standings]


def parties(state: State) -> list[Party]:
    seats = all_seats(state.options.players)
    return [
        Party(because(team_term(team)), tuple(seat for seat in seats if state.teams[seat] == team))
        for team in range(state.options.team_count)
    ]


def chances(state: State, told: Sequence[Told[Event]], rng: Rng) -> list[float]:
    """With every hand and goal known, but not the order of the deck."""
    state, teams = _at_a_turn(state, told, Rng(rng.new_seed())), state.options.team_count
    if state.phase == "over":
        assert state.focus is not None
        by_team = [float(team == state.teams[state.focus]) for team in range(teams)]
    else:
        by_team = _raced(state, told, rng)
    odds = [chance * (1 - SLIPS) + SLIPS / teams for chance in by_team]
    return [odds[team] for team in state.teams[: state.options.players]]


def _at_a_turn(state: State, told: Sequence[Told[Event]], rng: Rng) -> State:
    """Settles a toast or a full row, so that it counts for the move that brought it about."""
    while state.phase != "turn" and (seat := asked(state)) is not None:
        state, more = apply(state, {seat: normal(view(state, seat), heard(told, seat), rng)})
        told = [*told, *more]
    return state


def _raced(state: State, told: Sequence[Told[Event]], rng: Rng) -> list[float]:
    """Each team's chance, at the start of a turn."""
    seat = player(state)
    seen, world = view(state, seat), World(state.teams, state.goals)
    if seen.goal:
        moves = [_winning_move(seen, world)]
    else:
        events, guess = heard(told, seat), Rng(rng.new_seed())
        moves = [normal(seen, events, guess) for _ in range(APPRENTICE_GUESSES)]
    hands = list(chain(*(hand for owner, hand in enumerate(state.hands) if owner != seat)))
    deck, discards = sorted(state.deck), sorted(chain(state.face_up, *state.face_down))
    races = (
        GuardedRace(seen, world, hands + rng.shuffled(deck) + discards, luck)
        for luck in range(RACES_A_STEP)
    )
    by_team = zip(*(race.outlook(move) for race, move in zip(races, cycle(moves))), strict=True)
    return [fsum(team) / RACES_A_STEP for team in by_team]


def _winning_move(seen: View, world: World) -> Action | None:
    """Where teams are known. A gift from a rival's toast is not to be counted on."""
    if not seen.options.teams:
        return None
    race = Race(seen, world, unseen(seen), luck=0)
    own = (it for it in legal(seen) if not isinstance(it, Play) or it.row in seen.own_rows)
    return next((action for action in own if race.result(action, 0) == 1), None)


def trials(seen: View, events: Sequence[Event], rng: Rng) -> Iterator[Trial[Action]]:
    belief, hidden = Belief(seen, events), unseen(seen)
    while True:
        for world in belief.worlds(WORLDS_AT_ONCE, rng):
            yield partial(
                _own_chance, GuardedRace(seen, world, rng.shuffled(hidden), rng.below(60))
            )


def _own_chance(race: GuardedRace, action: Action) -> float:
    assert race.view.team is not None
    return race.outlook(action)[race.view.team]


ANALYSIS: Analysis[State, View, Action, Event] = Analysis(
    parties=parties,
    chances=chances,
    candidates=hard.candidates,
    trials=trials,
    budget=BUDGET,
    describe=reasons.describe,
    explain=reasons.explain,
    criticise=reasons.criticise,
)
