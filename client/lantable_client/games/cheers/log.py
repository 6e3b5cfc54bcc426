"""Events as sentences, which call their reader "you". A turn's first move heads its group."""

from lantable_client.games.cheers import cards, wording
from lantable_client.games.cheers.last_move import Opening
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.widgets.feed import Entry
from lantable_rules.game import Seat
from lantable_rules.games.cheers import events
from lantable_rules.games.cheers.cards import Card, big
from lantable_rules.games.cheers.options import team_term


def describe(event: events.Event, stage: Stage) -> Entry | None:
    entry = _entry(event, stage)
    return entry and entry._replace(heading=isinstance(event, Opening | events.Began))


def _entry(event: events.Event, stage: Stage) -> Entry | None:
    words = stage.words

    def did(verb: str, seat: Seat, **args: str | int) -> str:
        if seat == stage.seat:
            return words(f"cheers_table.log.by_you.{verb}", **args)
        return words(f"cheers_table.log.{verb}", name=stage.name(seat), **args)

    def ink(*rows: int) -> theme.Colour:
        """What concerns the reader stands out."""
        return theme.CREAM if stage.seat in (None, *rows) else theme.MUTED

    def moved(verb: str, seat: Seat, card: Card, row: int) -> Entry:
        owner, place = wording.owner(stage, row), wording.row_of(stage, row)
        text = did(verb, seat, card=wording.glass(words, big(card)), owner=owner, row=place)
        return Entry(text, ink(seat, row), icons=(cards.face(card),))

    match event:
        case events.Began(seat):
            return Entry(did("began", seat), theme.GOLD)
        case events.Played(seat, played, row):
            return moved("played_own" if seat == row else "played", seat, played, row)
        case events.Pushed(seat, pushed, row):
            return moved("pushed", seat, pushed, row)
        case events.Gave(seat, _, given, row):
            return moved("took" if seat == row else "gave", seat, given, row)
        case events.Trimmed(seat, trimmed, row):
            return moved("trimmed_own" if seat == row else "trimmed", seat, trimmed, row)
        case events.Toasted(_, row, _, matched):
            place, glass = wording.row_of(stage, row), wording.glass(words, big(matched))
            text = words("cheers_table.log.toasted", row=place, matched=glass)
            return Entry(text, theme.TEAL, icons=(cards.face(matched),))
        case events.Discarded(seat, 0):
            return Entry(did("passed", seat), ink(seat))
        case events.Discarded(seat, count):
            return Entry(did("discarded", seat, n=count), ink(seat), icons=(cards.face(None),))
        case events.Reshuffled(count):
            return Entry(words("cheers_table.log.reshuffled", n=count), cards.SAND)
        case events.Won(row, team):
            place = wording.row_of(stage, row)
            text = words("cheers_table.log.won", team=words(team_term(team)), row=place)
            return Entry(text, theme.BRIGHT_GOLD, "bold")
    # A draw follows nearly every turn and would crowd out the moves.
    return None
