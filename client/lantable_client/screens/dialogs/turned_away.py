"""What a laptop or a phone is asked when a table will not let it in."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from lantable_client.app.app import App
from lantable_client.screens.dialogs.dialog import CANCEL, Dialog, DialogButton
from lantable_client.ui.editor import Editor
from lantable_net.protocol.limits import PASSWORD_LENGTH
from lantable_rules.reason import Reason


class JoinAttempt(NamedTuple):
    password: str = ""
    watching: bool = False
    plays_next: bool = False
    """Watches only until the next game."""
    new_name: str = ""
    """To take once they are in."""


def turned_away(
    app: App, attempt: JoinAttempt, again: Callable[[JoinAttempt], object], reason: Reason
) -> None:
    if reason.key in ("net.password_needed", "net.wrong_password"):
        typed = Editor("", PASSWORD_LENGTH, secret=True)
        retry = DialogButton("menu.join", lambda: again(attempt._replace(password=typed.text)))
        app.push(Dialog(app, "party.password", reason, (retry, CANCEL), typed))
    elif reason.key in ("net.under_way", "net.table_full") and not attempt.watching:
        watch = attempt._replace(watching=True)
        buttons = [DialogButton("party.watch", partial(again, watch)), CANCEL]
        if reason.args.get("headless"):
            reason = Reason("party.only_game")
        elif reason.key == "net.under_way":
            play = partial(again, watch._replace(plays_next=True))
            buttons.insert(0, DialogButton("party.play_next", play))
        app.push(Dialog(app, "menu.no_seat", reason, buttons))
    else:
        app.push(Dialog(app, "menu.not_joined", reason))
