"""Positions as text. `G/r` is a big green glass with a small red one; `G` alone means `G/g`."""

from collections import Counter
from itertools import chain

from lantable_rules import Match, seed_from
from lantable_rules.games.cheers import GAME
from lantable_rules.games.cheers.cards import Glass, card_of, cards_in
from lantable_rules.games.cheers.seating import seat_players
from lantable_rules.setup import Setup

GLASS = {glass.name[0]: glass for glass in Glass}
ROOMY_DECK = ((6,) * 5,) * 5


def card(text):
    return card_of(GLASS[text[0]], GLASS[text[-1].upper()])


def cards(text):
    return tuple(map(card, text.split()))


def goal(text):
    return tuple(sorted(GLASS[letter] for letter in text.split()))


def configure(*seats, deck=None, **table):
    """Each seat is a team letter or `-` for any, with `*` for one who wants to be master."""
    picks = tuple(
        {"team": seat[0].replace("-", "auto"), "master": "yes" if "*" in seat else "auto"}
        for seat in seats
    )
    return GAME.configure(Setup(picks, table, deck))


def deal(players=4, seed=0, **table):
    return Match.start(GAME, GAME.options(players, **table), seed_from(seed))


def position(rows=(), hands=(), goals=(), players=4, lineup=None, changes=(), **table):
    """Seat 0 is to play and teams alternate. `rows`, `hands` and `goals` map numbers to text."""
    options = GAME.options(players, **table)._replace(deck=ROOMY_DECK)
    state = GAME.start(options, seed_from("position")).state
    rows, hands = dict(rows), dict(hands)
    goals = {0: "G R B Y Y", 1: "R R B B G", 2: "P P Y Y G", **dict(goals)}
    state = state._replace(
        seating=seat_players(options, 0),
        teams=lineup or state.teams,
        goals=tuple(goal(goals[team]) for team in range(options.team_count)),
        rows=tuple(cards(rows.get(row, "")) for row in range(len(state.rows))),
        hands=tuple(cards(hands.get(seat, "P/g P/r P/b")) for seat in range(players)),
    )
    rest = Counter(cards_in(ROOMY_DECK)) - Counter(chain(*state.rows, *state.hands))
    state = state._replace(deck=tuple(rest.elements()))._replace(**dict(changes))
    return Match(GAME, options, state.seed, state, (), {}, None, 0)


def asked(match):
    return match.pending.kind, *match.pending.seats


def do(match, *actions):
    for action in actions:
        match = match.play({match.pending.seats[0]: action})
    return match


def refusal(match, action):
    return GAME.why_not(match.view(match.pending.seats[0]), action).key.removeprefix("cheers.")
