"""The command line.

`parser` reads the arguments, and `main` imports the one command that they name, so that a headless
table never loads pygame. A command that fails raises `Mistake` or `Refused`, printed as one line.

Commands share `values` and `table_flags` to read their flags, `terminal` and `results` to print,
and `launch` to open the window.
"""

import logging
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from lantable_client.app.logs import start_logging
from lantable_client.cli.parser import parse
from lantable_client.cli.terminal import (
    Mistake,
    complain,
    explain,
    nobody_reads_errors,
    prepare_streams,
)
from lantable_client.i18n import system_language
from lantable_rules.reason import Refused

_COMMANDS = {
    None: "launch:open_window",
    "host": "hosting:host",
    "resume": "hosting:resume",
    "join": "joining:join",
    "tables": "joining:tables",
    "debug": "debug:debug",
    "replay": "replay:replay",
    "review": "review:review",
    "simulate": "simulate:simulate",
    "deck": "deck:deck",
    "doctor": "doctor:doctor",
}
_FAILED = 1
_INTERNAL_ERROR = 70
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    arguments = sys.argv[1:] if argv is None else argv
    double_clicked = not arguments and nobody_reads_errors()
    report = _show_in_a_box if double_clicked else complain
    language = system_language() if double_clicked else None
    try:
        args = parse(arguments)
        language = args.lang or language
        start_logging()
        return _run(args)
    except SystemExit as stop:
        return int(stop.code or 0)
    except Mistake as mistake:
        report(str(mistake))
        return _FAILED
    except Refused as refused:
        report(explain(refused.reason, language=language))
        return _FAILED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        log = start_logging()
        logging.getLogger(__name__).exception("the command failed")
        where = f"The log is at {log}" if log else "No log could be written."
        report(f"Something went wrong inside Lantable ({type(error).__name__}). {where}")
        return _INTERNAL_ERROR


def _run(args: Namespace) -> int:
    module, function = _COMMANDS[args.command].split(":")
    return int(getattr(import_module(f"{__name__}.{module}"), function)(args))


def _show_in_a_box(sentence: str) -> None:
    with suppress(Exception):  # pygame itself, or the display, may be what failed.
        import pygame

        pygame.display.message_box("Lantable", sentence, message_type="error")
