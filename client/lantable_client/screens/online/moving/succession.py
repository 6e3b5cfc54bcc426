"""Brings up the questions about who is to host, and says when that has changed."""

from collections.abc import Callable

from lantable_client.app.app import App, Screen
from lantable_client.screens.dialogs.dialog import Dialog, DialogButton
from lantable_client.screens.online.moving.hand_over import HandOverScreen, possible_hosts
from lantable_client.screens.online.moving.takeover import TakeoverScreen
from lantable_net.protocol.link import SeatLink, Standing
from lantable_net.protocol.messages import AcceptHosting, Member, MemberId, OfferHosting, Room
from lantable_net.runtime.membership import Membership
from lantable_rules.reason import Reason, because

_ACCEPT = DialogButton("moving.accept")


class Succession:
    """A phone has no membership, and is only told."""

    def __init__(self, app: App, link: SeatLink, membership: Membership | None) -> None:
        self._app = app
        self._link = link
        self._membership = membership
        self._host: Member | None = None
        self._spare: list[str] = []
        self._shown: set[MemberId | None] = set()
        """The offers that have been put to the player since the host was lost."""
        self._takeover: TakeoverScreen | None = None
        self._hand_over: Screen | None = None
        self._question: Screen | None = None

    @property
    def can_hand_over(self) -> bool:
        room, hosted = self._link.room, self._membership and self._membership.hosted
        return bool(hosted and room and possible_hosts(room))

    def open_hand_over(self, leave: Callable[[], object] | None = None) -> None:
        self._hand_over = HandOverScreen(self._app, self._link, self._membership, leave)
        self._app.push(self._hand_over)

    def open_takeover(self) -> None:
        if self._membership and self._takeover not in self._app.screens:
            self._takeover = TakeoverScreen(self._app, self._link, self._membership)
            self._app.push(self._takeover)

    def update(self, network_trouble: Reason | None) -> None:
        if room := self._link.room:
            self._announce(room)
            self._offer_takeover()
            if self._takeover:
                self._takeover.own_trouble = network_trouble
            self._call_off_unseen_offer()
            self._ask_to_host()

    def _announce(self, room: Room) -> None:
        spare = [it.name for it in room.seats if room.holders == (it.id,)]
        if spare and spare != self._spare:
            self._app.flash(because("moving.spare_named", name=spare[0]))
        before, self._host, self._spare = self._host, room.host, spare
        if before and self._host and before.id != self._host.id:
            key = "moving.you_host" if self._link.hosting else "moving.new_host"
            self._app.flash(because(key, name=self._host.name))

    def _offer_takeover(self) -> None:
        if (takeover := self._link.status.takeover) is None:
            self._shown.clear()
        elif takeover.offered_by not in self._shown:
            self._shown |= {None, takeover.offered_by}
            self.open_takeover()
            if self._takeover and takeover.offered_by != self._link.member:
                self._app.release_player(self._takeover)
                self._app.call_player(self._takeover, "moving.host_gone")

    def _call_off_unseen_offer(self) -> None:
        """Nobody must be left waiting on a sheet that the host has closed.

        A host who leaves calls nothing off: their save would outrank the table that plays on.
        """
        if self._hand_over and self._hand_over not in self._app.screens:
            self._hand_over = None
            if self._membership and self._membership.hosted:
                self._membership.send(OfferHosting(None))

    @property
    def _asked_to_host(self) -> bool:
        link, room = self._link, self._link.room
        joined = link.status.standing is Standing.JOINED
        return joined and room is not None and room.successor == link.member

    def _ask_to_host(self) -> None:
        if self._asked_to_host and self._membership and self._question is None:
            self._question = _HostingQuestion(self._app, self._host, self._answer)
            self._app.push(self._question)
            self._app.call_player(self._question, "moving.accept_title")
        elif self._question and not self._asked_to_host:
            self._question.dismiss()
            self._question = None

    def _answer(self, accept: bool) -> None:
        if self._membership and self._asked_to_host:
            self._membership.send(AcceptHosting(accept))


class _HostingQuestion(Dialog):
    """Closing it in any other way than by accepting declines."""

    def __init__(self, app: App, host: Member | None, answer: Callable[[bool], None]) -> None:
        body = because("moving.accept_help", name=host.name if host else "")
        super().__init__(
            app, "moving.accept_title", body, (_ACCEPT, DialogButton("moving.decline"))
        )
        self._answer = answer
        self._accepted = False

    def _press(self, pressed: DialogButton) -> None:
        self._accepted = pressed is _ACCEPT
        super()._press(pressed)

    def close(self) -> None:
        self._answer(self._accepted)
