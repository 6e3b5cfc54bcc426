"""`lantable join` and `lantable tables`."""

import json
import secrets
import time
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from lantable_client.cli.results import Commentary
from lantable_client.cli.terminal import Mistake, columns, explain, say, warn
from lantable_client.cli.values import chosen_pace
from lantable_net.discovery.browser import Browser, FoundTable
from lantable_net.protocol.link import Notice, Position
from lantable_net.runtime.autoplay import play_seat
from lantable_net.runtime.join import connect
from lantable_net.runtime.session import Applicant
from lantable_net.transport.addresses import Endpoint
from lantable_rules import Rng
from lantable_rules.reason import Refused
from lantable_rules.rng import SEED_BYTES

if TYPE_CHECKING:
    from lantable_net.runtime.hosted_table import HostedTable

JOIN_SECONDS = 15.0
LIST_SECONDS = 3.0
SETTLE_SECONDS = 0.7
"""After one table has answered, how long the others get."""
_BOT_PATIENCE = 120
"""Nobody watches a bot, so it must not wait long for a table that has ended without it."""
_WHAT_TO_TRY = (
    "Check that this machine is on the host's Wi-Fi and that no firewall or guest isolation"
    " is in the way, or use `lantable join ADDRESS` with the address on the host's screen."
)


def join(args: Namespace) -> int:
    if args.bot:
        return _play(args)
    if args.spare:
        raise Mistake("--spare goes with --bot. A window offers to carry on by itself.")
    if args.wait is not None:
        raise Mistake("--wait goes with --bot. A window waits until you leave, or for an hour.")
    from lantable_client.app.window import open_display
    from lantable_client.cli.launch import open_window
    from lantable_client.screens import navigation

    # Better to hear that there is no display now than after looking for a table.
    open_display()
    where, name, password = _where(args), args.name, args.password
    return open_window(args, lambda app: navigation.join(app, where, name, password, args.watch))


def tables(args: Namespace) -> int:
    found = _look(args.bind, LIST_SECONDS, lambda table: True)
    if args.json:
        say(*json.dumps([_facts(table) for table in found], indent=2).splitlines())
    elif found:
        head = ("Table", "Game", "Seats", "State", "Address", "Code")
        say(*columns([head, *map(_row, found)], left=len(head)))
    else:
        say(f"No tables found. {_WHAT_TO_TRY}")
    return 0


def _play(args: Namespace) -> int:
    rng, commentary = Rng(secrets.token_bytes(SEED_BYTES)), Commentary(guest=True)

    def choose(position: Position, events: Sequence[Any]) -> Any:
        return position.game.bots[args.bot](position.view, events, rng)

    name = args.name or f"{args.bot.title()} bot"
    patience = args.wait or _BOT_PATIENCE
    applicant = Applicant(name, args.password, patience=patience, attended=False, spare=args.spare)
    link = connect(_where(args), applicant, args.bind, chosen_pace(args))
    with ExitStack() as serving, closing(link):
        hosted = None

        def hear(notice: Notice) -> None:
            nonlocal hosted
            if link.hosted is not hosted:
                serving.close()  # Any phones have been told that the table has moved on.
                if hosted := link.hosted:
                    _begin_hosting(hosted, serving)
            commentary.hear(notice)

        play_seat(link, choose, pace=chosen_pace(args), on_notice=hear)
    return 0 if commentary.verified else 1


def _begin_hosting(table: "HostedTable", serving: ExitStack) -> None:
    from lantable_client.cli.hosting import invite_phones
    from lantable_client.web import phones_for

    say("This machine is the host now.", *(f"Address: {each}" for each in table.addresses))
    try:
        phones = phones_for(table, asked=table.expects_phones)
    except Refused as refused:
        # Ending here would take the table from the laptops too.
        warn(f"Warning: phones cannot join. {explain(refused.reason)}")
        return
    if phones:
        serving.callback(phones.close)
        invite_phones(phones.url)


def _where(args: Namespace) -> str | FoundTable:
    if args.address is not None:
        return str(args.address)

    def wanted(table: FoundTable) -> bool:
        names = (_folded(table.listing.name), _folded(table.code))
        return args.table is None or _folded(args.table) in names

    found = _look(args.bind, JOIN_SECONDS, wanted)
    matching = list(filter(wanted, found))
    if found and not matching:
        raise Mistake(f"No table is called {args.table}. There is {_listed(found)}.")
    if not matching:
        raise Mistake(f"No table found in {JOIN_SECONDS:g} s. {_WHAT_TO_TRY}")
    if len(matching) > 1:
        raise Mistake(f"Choose a table with --table and its name or code: {_listed(matching)}.")
    return matching[0]


def _look(
    bind: str | None, seconds: float, wanted: Callable[[FoundTable], bool]
) -> tuple[FoundTable, ...]:
    """The tables that have answered soon after a wanted one did, or when the time is up."""
    deadline = time.monotonic() + seconds
    with closing(Browser(bind)) as browser:
        while time.monotonic() < deadline:
            if any(map(wanted, browser.tables())):
                time.sleep(SETTLE_SECONDS)
                break
            time.sleep(0.05)
        if browser.trouble and not browser.tables():
            raise Refused(browser.trouble)
        return browser.tables()


def _folded(name: str) -> str:
    return "".join(name.casefold().replace("-", " ").split())


def _listed(found: Sequence[FoundTable]) -> str:
    return ", ".join(f"{table.listing.name} ({table.code})" for table in found)


def _facts(table: FoundTable) -> dict[str, object]:
    return {
        **asdict(table.listing),
        "addresses": list(table.addresses),
        "port": table.port,
        "code": table.code,
        "compatible": table.compatible,
    }


def _row(table: FoundTable) -> tuple[str, ...]:
    listing = table.listing
    state = listing.phase if table.compatible else "other version"
    return (
        listing.name,
        listing.game,
        f"{listing.players}/{listing.capacity}",
        f"{state}, password" if listing.locked else state,
        str(Endpoint(table.addresses[0], table.port)),
        table.code,
    )
