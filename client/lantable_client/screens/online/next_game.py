"""What the result offers to do next."""

from collections.abc import Callable
from functools import partial

from lantable_client.app.app import App
from lantable_client.table.result import Next
from lantable_client.table.sheets.scoreboard import scores_of
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.widgets.controls import Press
from lantable_net.protocol.link import SeatLink, Standing
from lantable_net.protocol.messages import Room, Sit, Start, ToLobby
from lantable_rules.reason import Reason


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
        rematch = None if room.obstacle else partial(send, Start())
        offered += [
            Next("change", words("party.change_game"), "swap", partial(send, ToLobby())),
            Next("rematch", words("party.rematch"), "play", rematch, primary=True),
        ]
    elif link.me in room.spectators:
        offered.append(
            Next("sit", words("party.play_next"), "cards", partial(play_next, app, link))
        )
    return offered


def footnote(canvas: Canvas, link: SeatLink, room: Room) -> str:
    """Why there is no next game yet, and the lead where the scoreboard is out of sight."""
    words, lines = canvas.words, []
    if canvas.portrait and (leaders := [score for score in scores_of(room)[:3] if score.wins]):
        score = " · ".join(f"{leader.name}\u00a0×{leader.wins}" for leader in leaders)
        lines.append(words("party.score", n=room.games_played, score=score))
    if link.status.standing is Standing.RECONNECTING:
        return words("party.reconnecting")
    if reason := link.status.reason or room.obstacle:
        return words.reason(reason, link.names)
    return "\n".join(lines if link.hosting else [words("party.host_chooses"), *lines])


def play_next(app: App, link: SeatLink) -> None:
    link.send(Sit(True))
    app.flash(Reason("party.will_play"))
