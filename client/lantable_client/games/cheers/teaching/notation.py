"""A short way to write the cards of examples: `Gr` is a big green glass with a small red one."""

from lantable_rules.games.cheers.cards import Card, Cards, Glass, card_of
from lantable_rules.games.cheers.goals import Goal

_KINDS = {kind.name[0]: kind for kind in Glass}


def card(text: str) -> Card:
    big, small = (_KINDS[letter] for letter in text.upper())
    return card_of(big, small)


def card_list(text: str) -> Cards:
    return tuple(map(card, text.split()))


def goal(text: str) -> Goal:
    return tuple(sorted(_KINDS[letter] for letter in text))
