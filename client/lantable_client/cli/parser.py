"""Every command and flag, and its help."""

from argparse import SUPPRESS, Action, ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Any, NoReturn

from lantable_client.cli import values
from lantable_client.cli.terminal import say, warn
from lantable_client.i18n import LANGUAGES
from lantable_net.protocol.limits import TIMER_SECONDS
from lantable_rules.catalog import GAMES
from lantable_rules.game import LEVELS

_SHARED: dict[str, dict[str, Any]] = {
    "--bind": {"metavar": "ADDRESS", "help": "use only the interface that has this address"},
    "--lang": {
        "type": values.one_of(LANGUAGES),
        "metavar": "|".join(LANGUAGES),
        "help": "the language to use",
    },
    "--pace": {
        "type": values.pace,
        "metavar": "SECONDS",
        "help": "how long bots wait before a move; 0 for no wait",
    },
    "--size": {"type": values.size, "metavar": "WxH", "help": "the window's size in pixels"},
}
_GAME: dict[str, Any] = {"type": values.one_of(GAMES), "metavar": "|".join(GAMES)}
_LEVEL: dict[str, Any] = {"type": values.one_of(LEVELS), "metavar": "|".join(LEVELS)}
_COUNT = values.whole(0, 99)


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break when a flag is added.
        super().__init__(allow_abbrev=False, **options)
        # Python 3.14 would colour the help with escapes, which `say` shows as text.
        self.color = False

    def error(self, message: str) -> NoReturn:
        warn(f"{self.prog}: {message}. See `{self.prog} --help`.")
        self.exit(2)

    def print_help(self, file: object = None) -> None:
        say(*self.format_help().splitlines())

    def shared(self, *flags: str) -> None:
        # No default here, or it would overwrite a value given before the command's name.
        for flag in flags:
            self.add_argument(flag, default=SUPPRESS, **_SHARED[flag])

    def phones(self) -> None:
        add = self.add_argument
        add("--phones", action="store_true", help="open the table to browsers, with a QR code")
        add("--https", action="store_true", help="--phones, encrypted; each browser warns first")

    def table(self, *, game_required: bool = True) -> None:
        """The flags that say what is to be played."""
        add = self.add_argument
        add("--game", required=game_required, help="the game to play", **_GAME)
        sizes = "; ".join(
            f"{game.id} {game.players[0]}-{game.players[-1]}, usually {game.usual_players}"
            for game in GAMES.values()
        )
        add("--players", type=_COUNT, metavar="N", help=f"all seats, bots included ({sizes})")
        offered = "; ".join(
            f"{game.id} has "
            + ", ".join(f"{each.key}={'|'.join(each.values)}" for each in game.table_settings)
            for game in GAMES.values()
        )
        add(
            "--set",
            type=values.setting,
            action="append",
            default=[],
            metavar="KEY=VALUE",
            help=f"a table setting; may be repeated. The first value is the default: {offered}",
        )
        add("--deck", type=values.file, metavar="FILE", help="play with a house deck")


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version

        say(f"lantable {version('lantable')}")
        parser.exit()


def parse(argv: Sequence[str]) -> Namespace:
    """The arguments, or `SystemExit` once help, the version or a mistake has been printed."""
    unset = Namespace(command=None, bind=None, lang=None, pace=None, size=None)
    unset.phones = unset.https = False
    args = build_parser(argv).parse_args(argv, unset)
    args.phones |= args.https
    return args


def build_parser(argv: Sequence[str] | None = None) -> ArgumentParser:
    """Given the arguments, it spares the commands not named: their help loads every game."""
    parser = _Parser(
        prog="lantable",
        description="Card games for a LAN party. With no command, opens the window.",
        epilog="`lantable COMMAND --help` describes a command.",
    )
    parser.add_argument(
        "--version", action=_Version, nargs=0, default=SUPPRESS, help="show the version and exit"
    )
    parser.shared(*_SHARED)
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, summary, flags in (
        ("host", "host a table", _host),
        ("join", "join a table", _join),
        ("tables", "list the tables on this network", _tables),
        ("resume", "carry on with a saved table", _resume),
        ("replay", "show or check a finished game", _replay),
        ("review", "say which moves decided a recorded game", _review),
        ("debug", "play every seat in one window, with no network", _debug),
        ("simulate", "play games between bots and report the results", _simulate),
        ("deck", "write or check a house deck", _deck),
        ("doctor", "check this machine's display, sound and network", _doctor),
    ):
        command = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        if argv is None or name in argv:
            flags(command)
    return parser


def _host(parser: _Parser) -> None:
    add = parser.add_argument
    parser.table()
    add("--bots", type=_COUNT, default=0, metavar="N", help="how many of the seats bots take")
    add("--level", default="normal", help="how well they play (default: normal)", **_LEVEL)
    add("--table", metavar="NAME", help="the table's name")
    add("--name", help="your own name at the table")
    add("--password", default="", help="what guests must type to join")
    add(
        "--timer",
        type=values.whole(TIMER_SECONDS[0], TIMER_SECONDS[-1]),
        metavar="SECONDS",
        help="play a default move for anyone who takes longer",
    )
    add("--port", type=values.whole(0, 65535), metavar="P", help="the TCP port; 0 for any free one")
    add(
        "--headless",
        action="store_true",
        help="no window and no seat: start when the seats are full, print the result and exit",
    )
    parser.phones()
    parser.shared(*_SHARED)


def _join(parser: _Parser) -> None:
    add = parser.add_argument
    where = parser.add_mutually_exclusive_group().add_argument
    where(
        "address",
        nargs="?",
        metavar="ADDRESS",
        help="as the host's screen shows it (default: look for a table for up to 15 s)",
    )
    where("--table", metavar="NAME", help="the table to look for, by its name or its code")
    add("--name", help="your name at the table")
    add("--password", default="", help="the table's password")
    how = parser.add_mutually_exclusive_group().add_argument
    how("--bot", help="no window: a bot plays the seat, prints the result and exits", **_LEVEL)
    how("--watch", action="store_true", help="join as a spectator")
    add("--spare", action="store_true", help="with --bot, host the game if its host goes")
    add(
        "--wait",
        type=values.whole(1, 86400),
        metavar="SECONDS",
        help="with --bot, how long to try to get back to a lost table (default: 120)",
    )
    parser.shared(*_SHARED)


def _tables(parser: _Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print a JSON list")
    parser.shared("--bind")


def _resume(parser: _Parser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=values.kept_file, metavar="FILE", help="a save; else the latest")
    add("--headless", action="store_true", help="no window: print the result and exit")
    parser.phones()
    parser.shared(*_SHARED)


def _replay(parser: _Parser) -> None:
    add = parser.add_argument
    add("file", type=values.kept_file, metavar="FILE", help="a .lantable record")
    add(
        "--verify",
        action="store_true",
        help="no window: check the deal and every move, and exit 1 on a mismatch",
    )
    parser.shared("--lang", "--size")


def _debug(parser: _Parser) -> None:
    add = parser.add_argument
    parser.table(game_required=False)
    add("--seed", metavar="S", help="a number or word that fixes the deal (default: a new one)")
    add("--record", type=values.file, metavar="FILE", help="open a record or save, not a new game")
    add(
        "--steps",
        type=values.whole(0, 1_000_000),
        metavar="K",
        help="let bots play K decisions first; with --record, the step to open (default: its last)",
    )
    add(
        "--screenshot",
        type=values.file,
        metavar="FILE",
        help="save the acting seat's table as a PNG and exit",
    )
    parser.shared("--lang", "--pace", "--size")


def _review(parser: _Parser) -> None:
    parser.add_argument("file", type=values.kept_file, metavar="FILE", help="a game's record")
    parser.add_argument("--json", action="store_true", help="print a JSON object")
    parser.shared("--lang")


def _simulate(parser: _Parser) -> None:
    add = parser.add_argument
    parser.table()
    add(
        "--games",
        type=values.whole(1, 1_000_000),
        default=100,
        metavar="K",
        help="how many games (default: 100)",
    )
    add("--seed", default="0", metavar="S", help="a number or word that fixes them (default: 0)")
    add(
        "--levels",
        type=values.levels,
        default=("normal",),
        metavar="L,L",
        help=f"any of {', '.join(LEVELS)}, dealt round the seats in turn (default: normal)",
    )
    add("--jobs", type=values.whole(1, 1024), metavar="N", help="processes (default: one a core)")
    add("--json", action="store_true", help="print a JSON object")


def _deck(parser: _Parser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, title="actions", metavar="ACTION")
    summary = "print a game's default deck, to save and edit"
    export = actions.add_parser("export", help=summary, description=f"{summary.capitalize()}.")
    export.add_argument("game", help="the game", **_GAME)
    summary = "print a deck file's totals, or what is wrong with it"
    check = actions.add_parser("check", help=summary, description=f"{summary.capitalize()}.")
    check.add_argument("file", type=values.file, metavar="FILE", help="the deck file")
    check.shared("--lang")


def _doctor(parser: _Parser) -> None:
    parser.shared("--bind", "--lang")
