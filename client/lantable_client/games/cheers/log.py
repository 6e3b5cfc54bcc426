"""Events as sentences."""

from lantable_client.games.cheers import cards
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.widgets.feed import Entry
from lantable_rules.game import Seat
from lantable_rules.games.cheers import events
from lantable_rules.games.cheers.cards import GLASS_NAMES, Card, big
from lantable_rules.games.cheers.options import team_term


def describe(event: events.Event, stage: Stage) -> Entry | None:
    words = stage.words

    def card(card: Card) -> str:
        return words(f"cheers_table.glass.{GLASS_NAMES[big(card)]}")

    def owner(row: int) -> str:
        virtual = row == stage.view.virtual_row
        return words("cheers_table.log.virtual") if virtual else stage.name(row)

    def moved(key: str, seat: Seat, moving: Card, row: int) -> Entry:
        return Entry(words(key, name=stage.name(seat), card=card(moving), owner=owner(row)))

    match event:
        case events.Began(seat):
            return Entry(words("cheers_table.log.began", name=stage.name(seat)), theme.GOLD)
        case events.Played(seat, played, row) if seat == row:
            return moved("cheers_table.log.played_own", seat, played, row)
        case events.Played(seat, played, row):
            return moved("cheers_table.log.played", seat, played, row)
        case events.Pushed(seat, pushed, row):
            return moved("cheers_table.log.pushed", seat, pushed, row)
        case events.Gave(seat, _, given, row) if seat == row:
            return moved("cheers_table.log.took", seat, given, row)
        case events.Gave(seat, _, given, row):
            return moved("cheers_table.log.gave", seat, given, row)
        case events.Trimmed(seat, trimmed, row) if seat == row:
            return moved("cheers_table.log.trimmed_own", seat, trimmed, row)
        case events.Trimmed(seat, trimmed, row):
            return moved("cheers_table.log.trimmed", seat, trimmed, row)
        case events.Toasted(_, row, _, matched):
            text = words("cheers_table.log.toasted", owner=owner(row), matched=card(matched))
            return Entry(text, theme.TEAL, "bold")
        case events.Discarded(seat, 0):
            return Entry(words("cheers_table.log.passed", name=stage.name(seat)))
        case events.Discarded(seat, count):
            return Entry(words("cheers_table.log.discarded", name=stage.name(seat), n=count))
        case events.Reshuffled(count):
            return Entry(words("cheers_table.log.reshuffled", n=count), cards.SAND)
        case events.Won(row, team):
            text = words("cheers_table.log.won", team=words(team_term(team)), owner=owner(row))
            return Entry(text, theme.BRIGHT_GOLD, "bold")
    # A draw follows nearly every turn and would crowd out the moves.
    return None
