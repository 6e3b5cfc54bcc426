"""One member of a table."""

from collections.abc import Container

from msgspec import Struct, field

from lantable_net.protocol.messages import CheckedMember, Count, Epoch, Member, MemberId
from lantable_net.protocol.settings import on_offer
from lantable_net.protocol.text import is_namesake
from lantable_rules.game import AnyGame


class Person(Struct, omit_defaults=True, eq=False):
    """A guest or a bot."""

    id: CheckedMember
    name: str
    avatar: Count
    token: bytes = b""
    level: str | None = None
    host: bool = False
    ready: bool = False
    covered: bool = False
    wants_seat: bool = True
    gone: bool = False
    """Left for good, but keeps its place until the table is back in the lobby."""
    left_with: bytes = b""
    """The token of someone who is gone. It holds no place, but finds their score again."""
    picks: dict[str, str] = field(default_factory=dict)
    wins: Count = 0
    played: Count = 0
    latecomer: bool = False
    """Asked for a seat outside the lobby, where the host cannot make room by hand."""
    quick: bool = False
    """Their window can ask for time, so they may be given quick questions."""
    intro: bool = False
    hides_secrets: bool = False
    knows_take_backs: bool = False
    """Their app has said so. Nobody in a save from Lantable 1.0 has, until they return."""
    address: str = ""
    """Where their laptop last was. Empty for a phone, an old app or the host."""
    phone: tuple[str, Epoch] | None = None
    """Where their phone last was, and at which host."""

    @property
    def is_human(self) -> bool:
        """Neither a bot nor someone who has left for good."""
        return bool(self.token) and self.level is None

    @property
    def plays_in_person(self) -> bool:
        return self.is_human and not self.covered

    @property
    def laptop(self) -> bool:
        return bool(self.address and self.token) and not self.host

    @property
    def bars_take_backs(self) -> bool:
        """Even while away, since their app could not come back to a game that had one."""
        return bool(self.token) and not (self.gone or self.knows_take_backs)

    @property
    def has_score(self) -> bool:
        return bool(self.played or self.wins)

    def may_be(self, other: "Person") -> bool:
        """The same guest on another device: they asked for that name, and have yet to play."""
        return other.level is None and not self.has_score and is_namesake(self.name, other.name)

    def shown(
        self, game: AnyGame, connected: Container[MemberId], old: Container[MemberId] = ()
    ) -> Member:
        return Member(
            self.id,
            self.name,
            self.avatar,
            self.level,
            self.host,
            ready=self.ready or self.host or self.level is not None,
            present=self.level is not None or self.id in connected,
            covered=self.covered,
            picks=on_offer(self.picks, game.seat_settings),
            wins=self.wins,
            old_app=self.id in old,
            laptop=self.laptop,
            left=self.gone,
        )
