"""Agreeing on a deal."""

from lantable_net.protocol.messages.base import CheckedGame, Message, Secret


class DealOffer(Message, frozen=True, tag="frozen"):
    """The room as last sent is what will be played, and the host is bound to its value."""

    game: CheckedGame
    commitment: Secret
    previous: bytes | None = None
    """A spectator's last view of the previous game, in a rematch."""


class Commit(Message, frozen=True, tag="commit"):
    game: CheckedGame
    commitment: Secret


class Committed(Message, frozen=True, tag="committed"):
    """Every seat's commitment. No more are taken, so it is safe to reveal."""

    game: CheckedGame
    commitments: tuple[Secret | None, ...]


class Reveal(Message, frozen=True, tag="reveal"):
    game: CheckedGame
    value: Secret


class RecordAck(Message, frozen=True, tag="settled"):
    """The guest has this game's record, so a table that is closing need not wait for it."""

    game: CheckedGame
