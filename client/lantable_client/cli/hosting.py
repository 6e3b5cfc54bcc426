"""`lantable host` and `lantable resume`."""

import time
from argparse import Namespace
from pathlib import Path
from typing import Any

from lantable_client.cli.results import Commentary
from lantable_client.cli.table_flags import chosen_table
from lantable_client.cli.terminal import (
    Mistake,
    can_print,
    explain,
    say,
    terminal_words,
    usable_path,
    warn,
)
from lantable_client.cli.values import chosen_pace
from lantable_client.web import phones_for
from lantable_net.host.save_format import describe_save
from lantable_net.protocol.link import Finished, Standing, Status
from lantable_net.runtime.hosted_table import LAST_CALL_SECONDS, HostedTable
from lantable_net.runtime.opening import host_table, resume_table
from lantable_net.storage.files import read_file
from lantable_net.storage.library import saved_tables, saves_in_use
from lantable_net.transport.addresses import Endpoint
from lantable_rules.reason import Refused

# Windows delivers Ctrl-C only between waits.
_WAIT = 0.25
_LAST_MOVE_SECONDS = 2.0
"""Phones are drawn here, so they need the table open while their last cards land."""


def host(args: Namespace) -> int:
    table = chosen_table(args)
    options: dict[str, Any] = {
        "port": args.port,
        "password": args.password,
        "bots": [args.level] * args.bots,
        "choices": table.choices,
        "deck": table.deck,
        "timer": args.timer,
    }
    game = table.game.id
    if not args.headless:
        most = (args.players or table.game.players[-1]) - 1
        if args.bots > most:
            raise Mistake(f"Beside your own seat there is room for {most} bots, not {args.bots}.")
        from lantable_client.cli.launch import open_window
        from lantable_client.screens import navigation

        options |= {"table": args.table or "", "name": args.name, "start_at": args.players}
        return open_window(args, lambda app: navigation.host(app, game, **options))
    if args.name is not None:
        raise Mistake("A headless host has no seat for --name. The table's name is --table.")
    if args.bots > table.players:
        raise Mistake(f"{table.players} seats cannot hold {args.bots} bots. Raise --players.")
    options |= {"bind": args.bind, "pace": chosen_pace(args), "start_at": table.players}
    return _serve(host_table(game, args.table or game.title(), player=None, **options), args)


def resume(args: Namespace) -> int:
    path = args.file or _latest_save(headless=args.headless)
    if args.headless:
        saved = describe_save(read_file(path))
        if saved.pass_and_play:
            raise Mistake("That is a game of pass and play, for a window. Leave out --headless.")
        if saved.phase in ("lobby", "over") and not saved.unattended:
            raise Mistake("Only its host can start that table's next game. Leave out --headless.")
        table = resume_table(path, bind=args.bind, pace=chosen_pace(args), headless=True)
        return _serve(table, args)
    from lantable_client.cli import launch

    return launch.resume(args, path)


def _latest_save(*, headless: bool) -> Path:
    for saved in sorted(saved_tables(), key=lambda saved: saved.between_games):
        if saved.damage:
            warn(f"Passing over {saved.path}: {explain(saved.damage)}")
        elif not (headless and saved.info and saved.info.pass_and_play):
            return saved.path
    if saves_in_use():
        raise Mistake("The saved table is already open, in another window or terminal.")
    raise Mistake("There is no saved table to resume. `lantable host` opens a new one.")


def _serve(table: HostedTable, args: Namespace) -> int:
    """Runs a table with no window until its game has ended."""
    phones = None
    try:
        phones = phones_for(table, args.phones, https=args.https)
        say(*(f"Address: {address}" for address in table.addresses))
        if table.code:
            say(f"Code: {table.code}")
        if phones:
            invite_phones(phones.url)
            table.announce_phones(phones.url if table.reaches_phones else "")
        _follow(table)
        if phones and phones.in_use:
            deadline = time.monotonic() + LAST_CALL_SECONDS
            time.sleep(_LAST_MOVE_SECONDS)
            while phones.has_sleepers and time.monotonic() < deadline and not table.moved:
                time.sleep(_LAST_MOVE_SECONDS)
    except KeyboardInterrupt:
        table.close()
        # A table that closes between games leaves nothing to resume.
        if table.path.exists():
            warn(f'Stopped. To carry on: lantable resume --headless "{usable_path(table.path)}"')
        raise
    finally:
        table.close()
        if phones:
            phones.close()
    return 0


def invite_phones(url: str) -> None:
    import segno

    say(f"Phones: {url}")
    # Light on dark, as most terminals are. Cameras read it either way round.
    rows = [[not dark for dark in row] for row in segno.make_qr(url).matrix_iter(border=2)]
    pairs = zip(rows[::2], [*rows[1::2], [False] * len(rows)], strict=False)
    lines = ["".join(" ▄▀█"[2 * a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
    if not can_print("▄▀█"):
        lines = ["".join("##" if light else "  " for light in row) for row in rows]
    say(*lines, terminal_words("en")("phone.warns" if url.startswith("https") else "phone.plain"))


def _follow(table: HostedTable) -> None:
    commentary, trouble = Commentary(), None
    while True:
        for notice in table.link.poll(_WAIT):
            commentary.hear(notice)
            match notice:
                case Finished():
                    return
                case Status(moved=(address, port)):
                    say(f"The guests have carried on at {Endpoint(address, port)}.")
                    return
                case Status(standing=Standing.ENDED, reason=reason):
                    raise Refused(reason) if reason else Mistake("The table has closed.")
        commentary.remind(time.monotonic())
        before, trouble = trouble, table.trouble
        if trouble and trouble != before:
            warn(f"Warning: {explain(trouble)}")
