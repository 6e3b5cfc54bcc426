"""What a journal holds. A record is an opening and its moves; a save adds snapshots."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from lantable_net.deal import Deal, Dealing
from lantable_net.journal import entry
from lantable_net.lobby import Lobby
from lantable_net.messages import Count, Packed, Secret
from lantable_net.packing import packer
from lantable_rules.match import Match


class Entry(Struct, tag_field="t", tag=str.lower, omit_defaults=True):
    pass


class Opening(Entry):
    game: str
    rules_version: Count
    options: Packed
    seed: Secret
    names: tuple[str, ...]
    deal: Deal | None = None
    steps: Count | None = None
    """How many moves follow. A save, which is still growing, does not say."""


class Move(Entry):
    answers: tuple[tuple[Count, Packed], ...]
    stood_in: tuple[Count, ...] = ()
    """People's seats for which the clock or a covering bot answered."""


class Snapshot(Entry):
    """The table around the game. The last one counts."""

    identity: bytes
    lobby: Lobby
    dealing: Dealing | None = None


def opening_entry(
    match: Match, names: Sequence[str], deal: Deal | None, steps: int | None = None
) -> bytes:
    game = match.game
    options = packer(game).options.pack(match.options)
    return entry(Opening(game.id, game.rules_version, options, match.seed, (*names,), deal, steps))


def move_entry(match: Match, stood_in: Collection[int] = ()) -> bytes:
    """The move that led to this position."""
    actions = packer(match.game).actions.pack(match.answers.values())
    return entry(Move(tuple(zip(match.answers, actions, strict=True)), tuple(sorted(stood_in))))
