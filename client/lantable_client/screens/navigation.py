"""The ways to come to a table: host, resume or join one, or sit down at one on this machine.

The network and the table's screens are slow to import, so that waits until one is called.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lantable_client.app.app import App
from lantable_client.screens.dialogs.dialog import CANCEL, Dialog, DialogButton, with_error_dialog
from lantable_client.screens.dialogs.turned_away import JoinAttempt, turned_away
from lantable_net.protocol.limits import NAME_LENGTH, TABLE_NAME_LENGTH
from lantable_net.protocol.text import clean_text, shortened
from lantable_net.storage.files import read_file
from lantable_net.storage.library import hold_save
from lantable_rules.catalog import GAMES
from lantable_rules.reason import Reason

if TYPE_CHECKING:
    from lantable_client.screens.offline.pass_and_play.setup import PassAndPlaySetup
    from lantable_client.screens.online.party import PartyScreen
    from lantable_net.discovery.browser import FoundTable
    from lantable_net.protocol.link import Link
    from lantable_net.runtime.hosted_table import HostedTable
    from lantable_net.runtime.session import OldSeat
    from lantable_rules.setup import Deck


def player_name(app: App) -> str:
    return app.settings.name.strip() or app.words("menu.guest")


def _take_name(app: App, given: str | None) -> str:
    """A window with no name keeps the command line's, so that Rejoin need not ask for it."""
    if given and not app.settings.name:
        app.remember(name=clean_text(given, NAME_LENGTH))
    return given or player_name(app)


def party_screen(
    app: App,
    link: Link,
    turned_away: Callable[[Reason], object] | None = None,
) -> PartyScreen:
    """The screen for a stay at a table, with the ways that lead on from it."""
    from lantable_client.screens.online.party import PartyScreen

    def move(table: FoundTable, known_as: str, watching: bool) -> None:
        name = app.settings.name.strip() or known_as
        with_error_dialog(app, partial(join, app, table, name, spectator=watching))

    return PartyScreen(
        app,
        link,
        turned_away,
        learn=partial(learn, app),
        edit_deck=None if app.remote else partial(edit_deck, app),
        join=None if app.remote else move,
    )


def hosting_screen(app: App, hosted: HostedTable) -> PartyScreen:
    from lantable_net.runtime.membership import Membership

    def refused(reason: Reason) -> None:
        """The table has moved on without its host, who is asked what any latecomer is."""
        if hosted.moved:
            with_error_dialog(app, partial(join, app, str(hosted.moved), hosted.player))
        else:
            app.push(Dialog(app, "party.left_table", reason))

    return party_screen(app, Membership(hosted, app.launch.bind, app.pace), refused)


def host(app: App, game: str, table: str = "", name: str | None = None, **options: Any) -> None:
    from lantable_net.runtime.opening import host_table

    name = _take_name(app, name)
    table = table.strip() or usual_table_name(app, name)
    hosted = host_table(game, table, player=name, bind=app.launch.bind, pace=app.pace, **options)
    app.push(hosting_screen(app, hosted))


def usual_table_name(app: App, host_name: str | None = None) -> str:
    name = app.words("menu.table_of", name=host_name or player_name(app))
    return shortened(name, TABLE_NAME_LENGTH)


def play_with_bots(app: App, game: str) -> None:
    bots = ("normal",) * (GAMES[game].usual_players - 1)
    with_error_dialog(
        app, partial(host, app, game, app.words("menu.bots"), network=False, bots=bots)
    )


def pass_and_play(app: App, game: str, before: PassAndPlaySetup | None = None) -> PassAndPlaySetup:
    """Given what it returned `before`, it carries on with the same names and scores."""
    from lantable_client.screens.offline.pass_and_play.setup import PassAndPlaySetup

    setup = before or PassAndPlaySetup(app, game)
    setup.choose_game(game)
    app.push(setup)
    return setup


def learn(app: App, game: str) -> None:
    from lantable_client.screens.offline.lesson import LessonScreen

    # A phone may open no table on the host's laptop, so its tutorial only leads back.
    play_on = (lambda: None) if app.remote else partial(play_with_bots, app, game)
    app.push(LessonScreen(app, game, play_on))


def edit_deck(
    app: App,
    game: str,
    deck: Deck | None = None,
    use: Callable[[Deck], object] | None = None,
    players: int = 0,
    choices: Mapping[str, str] = {},
) -> None:
    from lantable_client.screens.offline.deck_editor.screen import DeckEditor

    app.push(DeckEditor(app, game, deck, use, players, choices))


def replay(app: App, source: Path | bytes) -> None:
    """A damaged record plays as far as it goes, and says so."""
    from lantable_client.screens.review.screen import ReplayScreen, report_damage

    screen = ReplayScreen(app, read_file(source) if isinstance(source, Path) else source)
    app.push(screen)
    report_damage(app, screen.record)


def open_record(app: App, source: Path | bytes) -> None:
    with_error_dialog(app, partial(replay, app, source), "replay.unreadable")


def resume(app: App, path: Path) -> None:
    from lantable_net.runtime.opening import resume_table

    hosted = resume_table(path, bind=app.launch.bind, pace=app.pace)
    app.push(hosting_screen(app, hosted))


def resume_pass_and_play(app: App, path: Path, before: PassAndPlaySetup | None) -> PassAndPlaySetup:
    """It joins the scores of `before` if they are the same evening's, or would be lost."""
    from lantable_client.screens.offline.pass_and_play.setup import PassAndPlaySetup
    from lantable_net.record.journal import read_journal
    from lantable_net.record.pass_and_play import read_pass_and_play

    with ExitStack() as undo:
        file = hold_save(path, undo)
        sitting, record = read_pass_and_play(read_journal(read_file(path)))
        if before and before.evening.id != sitting.evening and not before.evening.unsaved:
            before = None
        setup = before or PassAndPlaySetup(app, record.match.game.id)
        setup.resume(sitting, record, file)
        undo.pop_all()
    return setup


def join(
    app: App,
    where: str | FoundTable,
    name: str | None = None,
    password: str = "",
    spectator: bool = False,
    old_seat: OldSeat = "ask",
) -> None:
    name = (name or player_name(app)) if spectator else _take_name(app, name)
    _try_to_join(app, where, name, old_seat, JoinAttempt(password, spectator))


def _try_to_join(
    app: App, where: str | FoundTable, name: str, old_seat: OldSeat, attempt: JoinAttempt
) -> None:
    from lantable_client.screens.online.next_game import play_next
    from lantable_net.protocol.messages import Rename
    from lantable_net.runtime.join import connect
    from lantable_net.runtime.session import Applicant

    def again(attempt: JoinAttempt, old_seat: OldSeat = old_seat, name: str = name) -> None:
        with_error_dialog(app, partial(_try_to_join, app, where, name, old_seat, attempt))

    def refused(reason: Reason) -> None:
        if reason.key == "link.old_seat":
            # They come in under the old name, which finds their score even if the seat has gone.
            as_before = partial(
                again, attempt._replace(new_name=name), "leave", str(reason.args["name"])
            )
            take = DialogButton("party.old_seat_take", as_before)
            leave = DialogButton("party.old_seat_leave", partial(again, attempt, "leave"))
            question = Reason("party.old_seat_help", reason.args)
            app.push(Dialog(app, "party.old_seat", question, (take, leave, CANCEL)))
        else:
            turned_away(app, attempt, again, reason)

    applicant = Applicant(name, attempt.password, attempt.watching, old_seat=old_seat)
    link = connect(where, applicant, app.launch.bind, app.pace)
    screen = party_screen(app, link, turned_away=refused)
    app.push(screen)
    if attempt.new_name:
        link.send(Rename(attempt.new_name))
    if attempt.plays_next:
        play_next(app, screen.link)
