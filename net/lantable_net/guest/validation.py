"""A guest trusts its host no more than the host trusts it. What types cannot check is here."""

from collections.abc import Mapping

from msgspec.structs import replace

from lantable_net.protocol import limits, vault
from lantable_net.protocol.game_codec import find_game
from lantable_net.protocol.link import Position
from lantable_net.protocol.messages import Copy, Custody, Member, Room, Said
from lantable_net.protocol.serialization import Malformed
from lantable_net.protocol.settings import check_choices
from lantable_net.protocol.text import clean_text
from lantable_rules.game import AnyGame
from lantable_rules.reason import Reason, Refused, because

_KEY_LENGTH = 80
_ARGUMENTS = 12
_ARGUMENT_LENGTH = 300


def validated_room(room: Room, games: Mapping[str, AnyGame]) -> Room:
    """The room with its text cleaned. Raises `Refused` for a game that we cannot play."""
    game = find_game(games, room.game).versions.get(room.rules_version)
    if game is None:
        raise Refused(because("net.other_rules"))
    members = room.seats + room.spectators
    ids = {each.id for each in members}
    require(len(members) <= limits.CONNECTIONS and len(room.seats) <= game.players[-1])
    require(room.capacity <= game.players[-1])
    require(len(ids) == len(members))
    require(room.timer is None or room.timer in limits.TIMER_SECONDS)
    require(room.phase == "lobby" or len(room.seats) in game.players)
    require(all(each.level is None or each.level in game.bots for each in members))
    vote = room.vote
    named = (*room.reading, *((vote.seat, *vote.awaited) if vote else ()))
    require(all(seat < len(room.seats) for seat in named))
    require(len(room.scores) <= limits.MEMBERS + limits.FORMER_MEMBERS)
    if vote is not None:
        require(len(vote.disclosed) <= limits.DISCLOSURES)
        vote = replace(vote, disclosed=tuple(map(validated_reason, vote.disclosed)))
    try:
        check_choices(game, [each.picks for each in members], room.choices, room.deck)
    except Refused as refused:
        raise Malformed(refused.reason.key) from None
    return replace(
        room,
        name=_text(room.name, limits.TABLE_NAME_LENGTH),
        seats=tuple(map(_member, room.seats)),
        spectators=tuple(map(_member, room.spectators)),
        vote=vote,
        scores=tuple(replace(it, name=_text(it.name, limits.NAME_LENGTH)) for it in room.scores),
        obstacle=room.obstacle and validated_reason(room.obstacle),
        warning=room.warning and validated_reason(room.warning),
    )


def check_position(position: Position, room: Room, seat: int | None) -> None:
    decision, outcome = position.decision, position.outcome
    named = decision.seats if decision else outcome.winners if outcome else ()
    require(room.phase in ("playing", "over") and position.seat == seat)
    require((decision is None) != (outcome is None))
    require(decision is None or room.phase == "playing")
    require(not named or 0 <= min(named) <= max(named) < len(room.seats))
    require(bool(position.options) == (decision is not None and seat in named))
    require(position.game.fits(position.view, position.events, len(room.seats)))
    require(all(it.seat < len(room.seats) for it in position.take_backs))
    if decision is not None:
        require(len(decision.kind) <= _KEY_LENGTH and decision.kind.isprintable())
    if outcome is not None:
        require(validated_reason(outcome.reason) == outcome.reason)


def validated_said(said: Said) -> Said:
    name, text = _text(said.name, limits.NAME_LENGTH), _text(said.text, limits.CHAT_LENGTH)
    return replace(said, name=name, text=text)


def validated_custody(message: Custody | Copy) -> Custody | Copy:
    if isinstance(message, Copy):
        return message
    require(len(message.peers) <= limits.MEMBERS)
    require(not message.generations or len(message.share) == vault.KEY_BYTES)
    peers = (replace(it, name=_text(it.name, limits.NAME_LENGTH)) for it in message.peers)
    return replace(message, peers=tuple(peers))


def validated_reason(reason: Reason) -> Reason:
    require(len(reason.args) <= _ARGUMENTS)
    for key in (reason.key, *reason.args):
        require(len(key) <= _KEY_LENGTH and key.isascii() and key.isprintable())
    args = {
        name: clean_text(value[:_ARGUMENT_LENGTH], _ARGUMENT_LENGTH)
        if isinstance(value, str)
        else value
        for name, value in reason.args.items()
    }
    return Reason(reason.key, args)


def require(condition: bool) -> None:
    if not condition:
        raise Malformed("no honest host sends this")


def _member(member: Member) -> Member:
    return replace(member, name=_text(member.name, limits.NAME_LENGTH))


def _text(text: str, longest: int) -> str:
    require(len(text) <= longest)
    return clean_text(text, longest) or "?"
