"""What cards, roles, signs and turns are called, wide or in portrait."""

from collections.abc import Iterable

from lantable_client.games.daters.knowledge import next_seat
from lantable_client.i18n import Words
from lantable_client.table.stage import Stage
from lantable_rules.game import Seat
from lantable_rules.games.daters.cards import BASICS, Card
from lantable_rules.games.daters.roles import Role, Sign


def mark(words: Words, card: Card) -> str:
    return words(f"daters.deck.{card.polarity.name.lower()}")


def card_name(words: Words, card: Card) -> str:
    return words("daters_table.card", name=words(card.kind.term), mark=mark(words, card))


def card_names(words: Words, cards: Iterable[Card]) -> str:
    return words.listed(card_name(words, card) for card in cards)


def gist(words: Words, card: Card) -> str:
    """What it does, in a few words."""
    return words(f"daters_table.gist.{card.kind.name.lower()}")


def footnote(words: Words, card: Card) -> str:
    """Its class and mark, and whether it is a published card or our own."""
    key = "daters_table.published_card" if card.kind in BASICS else "daters_table.house_card"
    return words(key, kind=words(card.kind.class_term), mark=mark(words, card))


def role_tip(stage: Stage, seat: Seat, role: Role) -> str:
    words, view = stage.words, stage.view
    playing = view.seat is not None and not stage.outcome
    private = playing and not stage.secrets_hidden and seat not in (*view.revealed, view.matchmaker)
    key = "daters_table.role_private" if private else "daters_table.role_public"
    return words(key, role=words(role.term), goal=words(role.goal_term))


def sign_tip(words: Words, sign: Sign) -> str:
    return words("daters_table.sign_tip", sign=words(sign.term), skill=words(sign.text_term))


def whose_turn(stage: Stage) -> str:
    seat = stage.view.turn.seat
    key = "daters_table.your_turn" if seat == stage.view.seat else "daters_table.turn"
    return stage.words(key, name=stage.name(seat))


def round_and_next(stage: Stage) -> str:
    seat = next_seat(stage.view)
    key = "daters_table.you_are_next" if seat == stage.view.seat else "daters_table.next"
    number = stage.words("daters_table.round", round=stage.view.turn.round)
    return f"{number} · {stage.words(key, name=stage.name(seat))}"
