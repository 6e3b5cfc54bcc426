"""Trouble at the table, and what leaving it would mean, in words that are true."""

from lantable_client.i18n import Words
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_net.protocol.link import SeatModel, Standing
from lantable_net.protocol.messages import Member, Room
from lantable_net.protocol.messages.news import trouble_in
from lantable_rules.reason import Reason

_GAME_UNSAVED = ("link.disk_full", "link.disk_in_use", "link.disk_read_only", "link.disk_failed")
_SEAT_UNSAVED = "link.seat_unsaved"


def absent(room: Room) -> list[Member]:
    """The players whose seats nobody is playing."""
    gone = [member for member in room.seats if not (member.present or member.covered)]
    return gone if room.phase == "playing" else []


def _holds_up(link: SeatModel, player: Member) -> bool:
    """They are asked something, and no clock will answer for them."""
    at = link.position
    asked = at.decision.seats if at and at.decision and at.seconds_left is None else ()
    return link.players.index(player) in asked


def is_away(link: SeatModel, member: Member) -> bool:
    members = link.room.members if link.room else ()
    return any(each.id == member.id and not each.present for each in members)


def network_trouble(link: SeatModel, trouble: Reason | None) -> Reason | None:
    """This machine's trouble, while a host awaits guests or if it is why someone is cut off."""
    if link.hosting and link.position is None:
        return trouble
    away = any(not (each.present or each.left) for each in link.players)
    cut_off = away or link.status.standing is Standing.RECONNECTING
    return trouble if cut_off and trouble and trouble.key == "link.no_network" else None


def reconnecting(words: Words, link: SeatModel) -> str:
    """Why the host cannot be heard, as far as it has said."""
    room, status = link.room, link.status
    if status.moved:
        return words("moving.moving")
    if status.reason and status.reason.key == "net.host_away":
        return words.reason(status.reason)
    kept = room is not None and link.me in room.seats and not trouble_in(room)
    return words("party.reconnecting_kept" if kept else "party.reconnecting")


def has_host(room: Room) -> bool:
    """Someone can give out seats and start another game, as nobody can at a headless table."""
    return room.host is not None and room.host.present


def under_way(link: SeatModel) -> bool:
    return link.room is not None and link.room.phase in ("dealing", "playing")


def old_apps(words: Words, room: Room) -> str:
    """Who holds the table back, if anyone."""
    names = [member.name for member in room.members if member.old_app]
    return words("party.old_app", names=words.listed(names)) if names else ""


def in_game(link: SeatModel) -> bool:
    return link.room is not None and link.room.phase == "playing" and link.me in link.room.seats


def warnings(words: Words, link: SeatModel, *, own_pause: bool = False) -> str:
    room, status = link.room, link.status
    if room is None:
        return ""
    if status.moved or status.standing is Standing.RECONNECTING:
        return reconnecting(words, link)
    if status.reason:
        return words.reason(status.reason)
    lines = [words("party.paused")] if room.paused and not own_pause else []
    if gone := absent(room):
        key = {1: "party.absent_one", 2: "party.absent_two"}.get(len(gone), "party.absent")
        lines.append(words(key, name=gone[0].name, other=gone[-1].name, n=len(gone)))
        if not room.paused and (awaited := [it for it in gone if _holds_up(link, it)]):
            lines.append(words("party.absent_awaited", name=awaited[0].name))
    if room.warning:
        lines.append(words.reason(room.warning, link.names))
    if room.rewound and room.phase != "over":
        lines.append(words("party.rewound"))
    return "\n".join(lines)


def cost_of_leaving(link: SeatModel, *, runs_table: bool, remote: bool) -> Reason | None:
    """`None` if there is none. A room has one warning, so any other may be hiding a failed save."""
    room = link.room
    if room is None or link.status.standing is Standing.ENDED:
        return None
    warning = trouble.key if (trouble := trouble_in(room)) else None
    has_guests = any(not (member.host or member.level) for member in room.members)
    if runs_table and room.phase == "playing":
        if warning in _GAME_UNSAVED:
            return Reason("party.leave_unsaved")
        if warning:
            return Reason("party.leave_maybe_saved")
        return Reason("party.leave_hosting" if has_guests else "party.leave_saved")
    if runs_table:
        if has_guests:
            return Reason("party.leave_closing")
        return Reason("party.leave_scores") if room.games_played else None
    out_of_reach = link.status.standing is Standing.RECONNECTING and not link.status.moved
    if out_of_reach and link.member in room.holders:
        return Reason("party.leave_holding")
    if not in_game(link):
        # A rematch may be dealt before they are back, and a phone's Leave comes up under the thumb.
        seated = room.phase == "over" and link.me in room.seats
        if seated and has_host(room):
            return Reason("party.leave_next")
        return Reason("party.leave_result") if seated and remote else None
    if warning == _SEAT_UNSAVED:
        return Reason("party.leave_seat_unsaved")
    if warning:
        return Reason("party.leave_maybe_kept")
    if out_of_reach:
        return Reason("party.leave_host_lost")
    return Reason("party.leave_phone" if remote else "party.leave_playing")


def draw_notice(canvas: Canvas, room: Rect, text: str, most: float = 170) -> Rect:
    """Takes what it needs off the top, and returns the room that is left."""
    if not text:
        return room
    tall = min(most, canvas.text_height(text, room.w - 46, theme.SMALL, "bold") + 16)
    rect, room = room.cut_top(tall, 6)
    canvas.box(rect, theme.rgb(0x5A2233), 10, border=theme.ROSE)
    mark, words = rect.inset(9, 4).cut_left(20, 8)
    canvas.icon(mark, "warning")
    canvas.text(words, text, theme.SMALL, weight="bold")
    return room
