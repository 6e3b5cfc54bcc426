"""Calls the player when the table wants them, and says who has arrived."""

from lantable_client.app.app import Screen
from lantable_client.screens.online.notices import has_host
from lantable_client.screens.online.players import latecomers
from lantable_client.table.table_view import TableScreen
from lantable_net.protocol.link import Standing
from lantable_net.protocol.messages import GameNumber, Room
from lantable_rules.reason import Reason

_WAITING_FOR_GUESTS = ("net.waiting_for_ready", "net.waiting_for_absent")


class Attention:
    def __init__(self, screen: Screen, table: TableScreen) -> None:
        self._app = screen.app
        self._screen = screen
        self._table = table
        self._link = table.link
        self._room: Room | None = None
        self._number: GameNumber | None = None
        self._step: int | None = None
        self._unseen: str | None = None
        """What has happened since the player last had this screen in front of them."""

    def update(self, *, covered: bool) -> None:
        before, room, position = self._room, self._link.room, self._link.position
        self._room = room
        if room and room is not before:
            self._compare(before, room)
        if position and position.number != self._number and not position.outcome:
            already_on = self._number is None and position.step > 0
            self._unseen = "table.call.game_on" if already_on else "table.call.new_game"
            self._number = position.number
        if not covered:
            self._unseen = None
        # The table does not nag about a quick question, but out of sight it would pass unnoticed.
        asked_unseen = (covered or self._table.drawer_open) and bool(self._link.options)
        step, self._step = self._step, position.step if position else None
        if asked_unseen and step != self._step:
            self._app.release_player(self._screen)  # So that each question is heard.
        key = self._table.call or ("ui.call" if asked_unseen else self._unseen)
        status = self._link.status
        if key and status.standing is not Standing.ENDED and not status.takeover:
            self._app.call_player(self._screen, key)
        else:
            self._app.release_player(self._screen)

    def _compare(self, before: Room | None, room: Room) -> None:
        if room.rewound and not (before and before.rewound):
            self._app.flash(Reason("party.rewound"))
        if before is None:
            if self._link.me in latecomers(room) and has_host(room) and not self._link.hosting:
                self._app.flash(Reason("party.seat_to_be_had"))
            return
        if room.phase == "lobby" and before.phase != "lobby":
            self._unseen = "party.call.lobby"
            cut_short = before.phase == "playing" and room.games_played == before.games_played
            if cut_short and not self._link.hosting:
                self._app.flash(Reason("party.abandoned"))
        elif room.phase == "over" and before.phase == "playing":
            self._unseen = "party.call.over"
        me = self._link.me
        if me and me.plays_next and me.id in [each.id for each in before.seats]:
            self._app.flash(Reason("party.no_seat_left"))
        if self._link.hosting:
            self._call_host(before, room)
        known = {member.id for member in before.members if not member.left}
        others = (member for member in room.members if member.id != self._link.member)
        new = [member for member in others if member.id not in known and member.present]
        if new:
            self._app.sound("join")
        if people := [member.name for member in new if not member.level]:
            words = self._app.words
            self._app.flash(words("party.arrived", names=words.listed(people), n=len(people)))

    def _call_host(self, before: Room, room: Room) -> None:
        """Guests wait for a new host to show its code, and for any host to start."""
        waited = before.obstacle and before.obstacle.key in _WAITING_FOR_GUESTS
        if before.host and before.host.id != self._link.member:
            self._unseen = "party.call.hosting"
        elif room.phase == "lobby" and waited and room.obstacle is None:
            self._unseen = "party.call.ready"
        elif room.obstacle and self._unseen == "party.call.ready":
            self._unseen = None
