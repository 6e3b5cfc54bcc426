"""`lantable deck export` and `lantable deck check`."""

from argparse import Namespace

from lantable_client.cli.terminal import columns, in_file, say, terminal_words
from lantable_client.decks.deck_file import export_deck, obstacles, read_deck
from lantable_client.i18n import Words
from lantable_rules.catalog import GAMES
from lantable_rules.game import AnyGame
from lantable_rules.reason import Refused
from lantable_rules.setup import Deck


def deck(args: Namespace) -> int:
    if args.action == "export":
        say(*export_deck(GAMES[args.game]).splitlines())
        return 0
    words = terminal_words(args.lang)
    try:
        game, cards = read_deck(args.file)
    except Refused as refused:
        raise in_file(args.file, refused.reason, words) from None
    say(words("deck.totals", game=words(f"{game.id}.name"), n=sum(map(sum, cards))), "")
    say(*_grid(game, cards, words), "")
    refusals = obstacles(game, cards)
    sizes = ", ".join(str(players) for players in game.players if players not in refusals)
    say(words("deck.plays", sizes=sizes))
    for players, reason in refusals.items():
        say(words("deck.does_not_play", players=players, why=words.reason(reason)))
    return 0


def _grid(game: AnyGame, cards: Deck, words: Words) -> list[str]:
    total = words("deck.total")
    names = [*(words(f"{game.id}.deck.{row}") for row in game.deck.rows), total]
    rows = [*cards, tuple(map(sum, zip(*cards, strict=True)))]
    head = ["", *(words(f"{game.id}.deck.{column}") for column in game.deck.columns), total]
    return columns([head, *([name, *row, sum(row)] for name, row in zip(names, rows, strict=True))])
