"""What each side of a connection knows. The protocol number stays 1 as these grow."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from lantable_net.protocol.messages import Hello, Message, Room, Welcome
from lantable_rules.catalog import FIRST_RELEASE
from lantable_rules.game import AnyGame
from lantable_rules.reason import because

FEATURES: tuple[str, ...] = ("pacing", "take_backs", "takeover")
"""The optional parts of the protocol that this app knows. A message names the one it needs."""

_FIRST_RELEASE_WARNINGS = {
    "link.disk_in_use": because("link.disk_read_only"),
    "net.hosting_declined": None,
    "net.old_app_waiting": None,
}
"""What Lantable 1.0 is told in place of each warning that it has no sentence for."""


class Abilities(NamedTuple):
    features: tuple[str, ...] = ()
    versions: Mapping[str, tuple[int, ...]] = FIRST_RELEASE
    """Each game's rules versions."""

    @classmethod
    def of(cls, greeting: Hello | Welcome) -> "Abilities":
        said = greeting.versions
        return cls(greeting.features, FIRST_RELEASE if said is None else said)

    def plays(self, game: AnyGame) -> bool:
        return game.rules_version in self.versions.get(game.id, ())

    def understands(self, message: Message) -> bool:
        return message.feature is None or message.feature in self.features

    def holds_back(self, newest: AnyGame) -> bool:
        return not (self.plays(newest) and set(FEATURES) <= set(self.features))


def for_first_release(message: Message) -> Message:
    key = message.warning.key if isinstance(message, Room) and message.warning else None
    if key in _FIRST_RELEASE_WARNINGS:
        return replace(message, warning=_FIRST_RELEASE_WARNINGS[key])
    return message


def versions_of(games: Mapping[str, AnyGame]) -> dict[str, tuple[int, ...]]:
    return {name: tuple(game.versions) for name, game in games.items()}


def newest_shared(game: AnyGame, peers: Iterable[Abilities]) -> AnyGame | None:
    shared = list(game.versions.values())
    for peer in peers:
        shared = list(filter(peer.plays, shared))
    return max(shared, key=lambda version: version.rules_version, default=None)
