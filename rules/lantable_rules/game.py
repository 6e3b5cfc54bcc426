"""The one interface that every game offers, and all that the host knows about any of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, NewType, TypeAlias, TypeVar

from lantable_rules.reason import Reason, Refused, because
from lantable_rules.rng import Rng
from lantable_rules.setup import Deck, DeckShape, Setting, Setup, completed

OptionsT = TypeVar("OptionsT")
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")
ActionT = TypeVar("ActionT")
EventT = TypeVar("EventT")

Seat = NewType("Seat", int)
"""A place in one game, counted from 0."""

LEVELS = ("random", "normal", "hard")


class Decision(NamedTuple):
    """Who the game is waiting for. It is public, so it never depends on a hidden card."""

    kind: str
    seats: tuple[Seat, ...]
    sealed: bool = False
    """Nobody may learn who has answered until the decision closes."""
    seconds: int | None = None
    """After this long, silence counts as the fallback move."""


class Told(NamedTuple, Generic[EventT]):
    """An event and its audience. A seat in `private` hears that form instead of the public one."""

    public: EventT | None
    private: Mapping[Seat, EventT]


class Step(NamedTuple, Generic[StateT, EventT]):
    state: StateT
    events: tuple[Told[EventT], ...]


class Outcome(NamedTuple):
    winners: tuple[Seat, ...]
    reason: Reason


class Summary(NamedTuple):
    """A finished game in the terms that balance is measured in."""

    rounds: int
    traits: tuple[Mapping[str, str], ...]
    """For each seat, what it was dealt, such as its role."""


class Tempo(Enum):
    """How a table should pace a position. It is public, like the decision."""

    QUICK = auto()
    """Silence is the usual answer, so the question need not stay open for its whole time."""
    USUAL = auto()
    SLOW = auto()
    """The game may turn on this, so it is never rushed."""


class Hint(NamedTuple, Generic[ActionT]):
    action: ActionT
    reason: Reason


class Party(NamedTuple):
    """Seats that win or lose together: one line of a review's curve."""

    name: Reason
    seats: tuple[Seat, ...]


Trial: TypeAlias = Callable[[ActionT], float]
"""One guess at all that a seat cannot see. It gives the seat's chance to win after a move,
with the same luck for every move."""


@dataclass(frozen=True, kw_only=True)
class Analysis(Generic[StateT, ViewT, ActionT, EventT]):
    """What a game can tell a review. `review/defaults.py` stands in for whatever is left out.

    The curve may know everything. A verdict gets only a view and that seat's events.
    """

    parties: Callable[[StateT], Sequence[Party]] | None = None
    chances: Callable[[StateT, Sequence[Told[EventT]], Rng], Sequence[float]] | None = None
    """Each seat's chance to win an unfinished game, given all that has been told so far."""
    evidence: Callable[[StateT, Sequence[Told[EventT]]], Mapping[Seat, float]] | None = None
    """How strongly the public events so far point at each seat's secret role, from 0 to 1."""

    candidates: Callable[[ViewT], Sequence[ActionT]] | None = None
    """The legal moves that are worth comparing. With fewer than two, nothing is judged."""
    trials: Callable[[ViewT, Sequence[EventT], Rng], Iterator[Trial[ActionT]]] | None = None
    """Guesses without end, which must take any legal move. A game that works its values out
    exactly repeats one."""
    budget: int = 200
    """About how many times trials are called for one verdict. A count repeats on any machine."""

    describe: Callable[[ViewT, ActionT], Reason] | None = None
    """A move as an order with no full stop, such as "Push a red glass to Mei"."""
    explain: Callable[[ViewT, Sequence[EventT], ActionT, ActionT], Reason] | None = None
    """(view, events, better, worse): one sentence on what the better move does."""
    criticise: Callable[[ViewT, Sequence[EventT], ActionT, ActionT], Reason] | None = None
    """The same for a mistake, so it may speak of "the move played" instead."""


def heard(events: Iterable[Told[EventT]], seat: Seat | None) -> tuple[EventT, ...]:
    """The events as one seat hears them. `None` is a spectator."""
    forms = (e.public if seat is None else e.private.get(seat, e.public) for e in events)
    return tuple(form for form in forms if form is not None)


def all_seats(count: int) -> tuple[Seat, ...]:
    return tuple(map(Seat, range(count)))


def seen_cards(shown: int, drawn: Mapping[Seat, int]) -> list[Reason]:
    """How many cards have come out of hands for all to see, and how many each seat has gained."""
    by_each = [because("rules.seen_cards", seat=seat, n=n) for seat, n in drawn.items() if n]
    return [because("rules.shown_cards", n=shown), *by_each] if shown else by_each


def check_asked(decision: Decision | None, answers: Mapping[Seat, object]) -> None:
    """Refuses answers unless they come from exactly the seats that were asked."""
    if decision is None:
        raise Refused(because("rules.game_over"))
    for seat in answers:
        if seat not in decision.seats:
            raise Refused(because("rules.not_asked"))
    if len(answers) != len(decision.seats):
        raise Refused(because("rules.answer_missing"))


@dataclass(frozen=True, slots=True)
class RandomBot(Generic[ViewT, ActionT]):
    """Plays any legal move. It reads no events, so a runner need not gather them."""

    legal: Callable[[ViewT], Sequence[ActionT]]

    def __call__(self, view: ViewT, events: Sequence[Any], rng: Rng) -> ActionT:
        return rng.choice(self.legal(view))


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Game(Generic[OptionsT, StateT, ViewT, ActionT, EventT]):
    """A game as a bundle of pure functions over immutable data.

    Whatever takes a view cannot leak or cheat: a view holds only what its seat may know.
    """

    id: str
    rules_version: int
    """Rises when the same options, seed and answers would give another game."""
    earlier: tuple["AnyGame", ...] = ()
    """Every older version of these rules, so that old records replay and old apps can play.

    Each is usually this game with another `arrange`, so that the options carry the difference.
    """
    players: range
    usual_players: int

    table_settings: tuple[Setting, ...]
    seat_settings: tuple[Setting, ...]
    deck: DeckShape
    check_deck: Callable[[Deck, int], None]
    """Refuses a deck with which that many players could not start or finish a game."""
    arrange: Callable[[Setup], OptionsT]
    """Options from a set-up that `configure` has checked and completed; may refuse it."""

    options_type: type[OptionsT]
    view_type: type[ViewT]
    action_types: tuple[type[ActionT], ...]
    event_types: tuple[type[EventT], ...]

    seats: Callable[[OptionsT], int]
    start: Callable[[OptionsT, bytes], Step[StateT, EventT]]
    """Deals. Options may come from a file, so it refuses any that `arrange` could not give."""
    pending: Callable[[StateT], Decision | None]
    apply: Callable[[StateT, Mapping[Seat, ActionT]], Step[StateT, EventT]]
    """Takes one answer from every asked seat, or raises `Refused`."""
    outcome: Callable[[StateT], Outcome | None]
    summary: Callable[[StateT], Summary]
    view: Callable[[StateT, Seat | None], ViewT]
    open_view: Callable[[StateT], ViewT]
    """A spectator's view with every secret shown, for replays and debugging."""

    legal: Callable[[ViewT], Sequence[ActionT]]
    """Empty unless the view's seat is asked."""
    why_not: Callable[[ViewT, ActionT], Reason | None]
    """`None` exactly when the action is legal."""
    fallback: Callable[[ViewT], ActionT]
    sample: Callable[[ViewT, Rng], StateT]
    """A world that fits the view."""
    fits: Callable[[ViewT, Sequence[EventT], int], bool] = lambda view, events, seats: True
    """Whether the seats and counts in what a host sent are possible with that many seats."""
    tempo: Callable[[ViewT], Tempo] = lambda view: Tempo.USUAL
    """From a spectator's view."""
    disclosed: Callable[[Sequence[EventT]], Sequence[Reason]] = lambda events: ()
    """What these public events say that players have seen, which a take-back cannot undo."""
    bots: Mapping[str, Callable[[ViewT, Sequence[EventT], Rng], ActionT]]
    """By level. A bot gets its seat's view and all that the seat has heard in this game."""
    hint: Callable[[ViewT, Sequence[EventT], Rng], Hint[ActionT]]
    analysis: Analysis[StateT, ViewT, ActionT, EventT] = field(default_factory=Analysis)

    def __repr__(self) -> str:
        return f"<Game {self.id}>"

    @property
    def versions(self) -> dict[int, "AnyGame"]:
        return {game.rules_version: game for game in (*self.earlier, self)}

    def at_version(self, version: int) -> "AnyGame":
        if version not in self.versions:
            raise Refused(because("rules.other_version", version=version))
        return self.versions[version]

    def configure(self, setup: Setup) -> OptionsT:
        """The options for a lobby's choices, or `Refused` with why the game cannot start."""
        count, fewest, most = len(setup.seats), self.players[0], self.players[-1]
        if count < fewest:
            raise Refused(because("rules.too_few_players", fewest=fewest, n=fewest - count))
        if count > most:
            raise Refused(because("rules.too_many_players", most=most))
        deck = self.deck.default if setup.deck is None else setup.deck
        self.deck.check(deck)
        self.check_deck(deck, count)
        seats = tuple(completed(seat, self.seat_settings) for seat in setup.seats)
        table = completed(setup.table, self.table_settings)
        return self.arrange(replace(setup, seats=seats, table=table, deck=deck))

    def options(self, players: int, **table: str) -> OptionsT:
        """The options for that many players who leave their own settings alone."""
        return self.configure(Setup(({},) * players, table))


AnyGame: TypeAlias = Game[Any, Any, Any, Any, Any]
