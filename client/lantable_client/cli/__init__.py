"""The command line. Each command's module is imported only when that command runs."""

import logging
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from lantable_client.app.logs import start_logging
from lantable_client.cli.parser import parse
from lantable_client.cli.terminal import Mistake, complain, explain, prepare_streams
from lantable_rules.reason import Refused

_FAILED = 1
_INTERNAL_ERROR = 70
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    language = None
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        language = args.lang
        start_logging()
        return _run(args)
    except SystemExit as stop:
        return int(stop.code or 0)
    except Mistake as mistake:
        complain(str(mistake))
        return _FAILED
    except Refused as refused:
        complain(explain(refused.reason, language=language))
        return _FAILED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        log = start_logging()
        logging.getLogger(__name__).exception("the command failed")
        where = f"The log is at {log}" if log else "No log could be written."
        complain(f"Something went wrong inside Lantable ({type(error).__name__}). {where}")
        return _INTERNAL_ERROR


def _run(args: Namespace) -> int:
    # Spelt out, so that PyInstaller finds every one of them.
    match args.command:
        case "host":
            from lantable_client.cli.hosting import host as command
        case "resume":
            from lantable_client.cli.hosting import resume as command
        case "join":
            from lantable_client.cli.joining import join as command
        case "tables":
            from lantable_client.cli.joining import tables as command
        case "debug":
            from lantable_client.cli.records import debug as command
        case "replay":
            from lantable_client.cli.records import replay as command
        case "simulate":
            from lantable_client.cli.simulate import simulate as command
        case "deck":
            from lantable_client.cli.deck import deck as command
        case "doctor":
            from lantable_client.cli.doctor import doctor as command
        case _:
            from lantable_client.cli.window import menu as command
    return command(args)
