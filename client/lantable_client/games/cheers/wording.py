"""What glasses, cards and rows are called in a sentence, to the player who reads it."""

from collections.abc import Iterable

from lantable_client.i18n import Words
from lantable_client.table.stage import Stage
from lantable_rules.games.cheers.cards import GLASS_NAMES, Card, Glass, big, small


def glass(words: Words, kind: Glass) -> str:
    return words(f"cheers_table.glass.{GLASS_NAMES[kind]}")


def glasses(words: Words, kinds: Iterable[Glass]) -> str:
    return words.listed(glass(words, kind) for kind in kinds)


def card(words: Words, shown: Card) -> str:
    """Both of its glasses, for a tip or a screen reader."""
    return words(
        "cheers_table.card", big=glass(words, big(shown)), small=glass(words, small(shown))
    )


def owner(stage: Stage, row: int) -> str:
    if row == stage.seat:
        return stage.words("cheers_table.log.you")
    virtual = row == stage.view.virtual_row
    return stage.words("cheers_table.log.virtual") if virtual else stage.name(row)


def row_of(stage: Stage, row: int) -> str:
    if row == stage.seat:
        return stage.words("cheers_table.your_row")
    return stage.words("cheers_table.row_of", owner=owner(stage, row))
