"""What the result offers to do next."""

from collections.abc import Callable
from functools import partial

from lantable_client.app.app import App
from lantable_client.screens.dialogs.dialog import ask_first
from lantable_client.screens.online.notices import has_host, is_away, reconnecting
from lantable_client.screens.online.players import ask_to_remove, heir_of
from lantable_client.table.result import Next
from lantable_client.table.sheets.scoreboard import scores_of
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.widgets.controls import Press
from lantable_net.protocol.link import SeatLink, Standing
from lantable_net.protocol.messages import Member, Remove, Room, Sit, Start, ToLobby
from lantable_rules.reason import Reason, because

_LEADERS = 3


def choices(
    app: App,
    link: SeatLink,
    room: Room,
    leave: Callable[[], object],
    replay: Press,
) -> list[Next]:
    words, send = app.words, link.send
    offered = [
        Next("leave", words("party.leave"), "home", leave),
        Next("replay", words("party.replay"), "replay", replay),
    ]
    if link.status.standing is Standing.ENDED:
        return offered
    if link.hosting:
        change = Next("change", words("party.change_game"), "swap", partial(send, ToLobby()))
        offered += [change, _rematch(app, link, room)]
    elif link.me in room.spectators and has_host(room):
        offered.append(seat_choice(app, link))
    return offered


def _rematch(app: App, link: SeatLink, room: Room) -> Next:
    """Or, while it waits for someone who has gone, a way to go on without them."""
    if member := _awaited(room):
        cost = because("party.stop_waiting_help", name=member.name)
        remove = partial(link.send, Remove(member.id, if_absent=True))
        away = partial(is_away, link, member)
        ask = partial(ask_first, app, "party.stop_waiting", cost, remove, away)
        if heir_of(link, member):
            ask = partial(ask_to_remove, app, link, member)
        return Next("stop-waiting", app.words("party.stop_waiting"), "people", ask)
    start = None if room.obstacle else partial(link.send, Start())
    return Next("rematch", app.words("party.rematch"), "play", start, primary=True)


def _awaited(room: Room) -> Member | None:
    if room.obstacle is None or room.obstacle.key != "net.waiting_for_absent":
        return None
    name = room.obstacle.args.get("name")
    return next((each for each in room.members if each.name == name and not each.left), None)


def seat_choice(app: App, link: SeatLink) -> Next:
    """A spectator's switch, which shows whether they are down for the next game."""
    if link.me and link.me.plays_next:
        return Next("sit", app.words("party.playing_next"), "check", partial(link.send, Sit(False)))
    return Next("sit", app.words("party.play_next"), "cards", partial(play_next, app, link))


def footnote(canvas: Canvas, link: SeatLink, room: Room) -> str:
    """Why there is no next game yet, and the lead where the scoreboard is out of sight."""
    words, lines = canvas.words, []
    if canvas.portrait and (winners := [score for score in scores_of(room) if score.wins]):
        named = winners if len(winners) <= _LEADERS else winners[: _LEADERS - 1]
        parts = [f"{leader.name}\u00a0×{leader.wins}" for leader in named]
        if more := len(winners) - len(named):
            parts.append(words("party.score_more", n=more))
        lines.append(words("party.score", n=room.games_played, score=" · ".join(parts)))
    if link.status.standing is Standing.RECONNECTING:
        return reconnecting(words, link)
    if reason := link.status.reason or room.obstacle:
        for_host = link.hosting and not (link.status.reason or _awaited(room))
        why = words.reason(reason, link.names)
        return f"{why}\n{words('party.mend_in_lobby')}" if for_host else why
    return "\n".join(
        lines if link.hosting or not has_host(room) else [words("party.host_chooses"), *lines]
    )


def play_next(app: App, link: SeatLink) -> None:
    link.send(Sit(True))
    app.flash(Reason("party.will_play"))
