"""`lantable debug`."""

import secrets
from argparse import Namespace
from collections.abc import Sequence

from lantable_client.cli.table_flags import chosen_table
from lantable_client.cli.terminal import Mistake, complain, explain, say
from lantable_net.record.position_file import read_position
from lantable_net.storage.files import read_file
from lantable_rules import Match, seed_from
from lantable_rules.bots import play_out
from lantable_rules.editing import on_bench


def debug(args: Namespace) -> int:
    if args.screenshot and not args.screenshot.parent.is_dir():
        raise Mistake(f"There is no folder {args.screenshot.parent} for the screenshot.")
    match, names = _recorded(args) if args.record else (_dealt(args), None)
    from lantable_client.cli import launch

    launch.debug(args, match, names)
    return 0


def _dealt(args: Namespace) -> Match:
    if args.game is None:
        raise Mistake("debug needs --game for a new game, or --record for a recorded one.")
    table = chosen_table(args)
    options, seed = table.options(), args.seed
    if seed is None:
        seed = secrets.randbelow(1_000_000)
        say(f"Add --seed {seed} to get this deal again.")
    match = Match.start(on_bench(table.game, typed_seed=str(seed)), options, seed_from(seed))
    return play_out(match, [table.game.bots["normal"]] * table.players, args.steps or 0)


def _recorded(args: Namespace) -> tuple[Match, Sequence[str]]:
    for flag in ("players", "seed", "set", "deck"):
        if getattr(args, flag) not in (None, []):
            raise Mistake(f"A record already fixes what --{flag} would choose. Leave one out.")
    record = read_position(read_file(args.record))
    match = record.match
    if args.game not in (None, match.game.id):
        raise Mistake(f"That is a record of {match.game.id.title()}, not of {args.game.title()}.")
    if args.steps is not None and args.steps > match.step:
        raise Mistake(f"The record has no step {args.steps}. Its last is {match.step}.")
    if record.damage:
        complain(explain(record.damage, record.names, args.lang))
    return match.history()[-1 if args.steps is None else args.steps], record.names
