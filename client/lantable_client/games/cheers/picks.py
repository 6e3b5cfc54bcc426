"""The clicks that make each move.

A pick is `("hand", index)`, `("toast", index)`, `("card", row, index)`, `("row", row)`
or one of the names below.
"""

from collections.abc import Iterator

from lantable_client.table.picker import Path, Pick
from lantable_rules.games.cheers.actions import Action, Clink, Discard, Give, Play, Push, Trim
from lantable_rules.games.cheers.cards import Card, Cards
from lantable_rules.games.cheers.view import View

NEW_HAND = "new-hand"
CONFIRM = "confirm"
DISCARDS = "discards"


def _places(cards: Cards, card: Card) -> list[int]:
    return [index for index, other in enumerate(cards) if other == card]


def paths(view: View, action: Action) -> Iterator[Path]:
    match action:
        case Play(card, row):
            for index in _places(view.hand, card):
                yield ("hand", index), ("row", row)
        case Push(card, row) if view.seat is not None:
            for index in _places(view.rows[view.seat], card):
                yield ("card", view.seat, index), ("row", row)
        case Discard():
            yield NEW_HAND, CONFIRM
            yield NEW_HAND, DISCARDS
        case Clink(card) if view.focus is not None:
            for index in _places(view.rows[view.focus], card):
                yield (("card", view.focus, index),)
        case Give(card, row) if view.toast is not None:
            # The shortest way comes first: it is the one that a hint or a lesson rings.
            if len(view.toast.cards) == 1:
                yield (("row", row),)
            for index in _places(view.toast.cards, card):
                yield ("toast", index), ("row", row)
        case Trim(card) if view.focus is not None:
            for index in _places(view.rows[view.focus], card):
                yield ("card", view.focus, index), CONFIRM
                yield ("card", view.focus, index), DISCARDS


def _card_at(view: View, pick: Pick) -> Card | None:
    match pick:
        case ("hand", int(index)):
            return view.hand[index]
        case ("toast", int(index)) if view.toast is not None:
            return view.toast.cards[index]
        case ("card", int(row), int(index)):
            return view.rows[row][index]
    return None


def _absent(view: View) -> Card:
    """A card that the row in question lacks, so that a click in the wrong row is refused."""
    row = view.rows[view.player if view.focus is None else view.focus]
    return next(card for card in Card if card not in row)


def attempt(view: View, clicks: Path) -> Action | None:
    held, last = _card_at(view, clicks[0]), _card_at(view, clicks[-1])
    match view.phase, clicks[0], clicks[-1]:
        case "turn", ("card", _, _), ("row", int(row)) if held is not None:
            return Push(held, row)
        case "turn", _, ("card", int(row), _) if row != view.seat:
            return Push(_absent(view), row)
        case "turn", _, pick if pick == DISCARDS and held is not None:
            return Trim(held)
        case "give", _, ("row", int(row)) if view.toast is not None:
            return Give(view.toast.cards[0] if held is None else held, row)
        case "clink" | "trim", _, ("card", int(row), _) if last is not None:
            card = last if row == view.focus else _absent(view)
            return Clink(card) if view.phase == "clink" else Trim(card)
        case "clink" | "give" | "trim", _, _:
            return Discard()  # Its refusal says what must be settled first.
    return None
