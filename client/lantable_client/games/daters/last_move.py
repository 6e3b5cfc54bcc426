"""The latest thing that anyone did, which stays on the table until the next."""

from typing import NamedTuple

from lantable_client.games.daters import log
from lantable_client.table.stage import Stage
from lantable_rules.game import Seat
from lantable_rules.games.daters import events as ev
from lantable_rules.games.daters.cards import Card


class LastMove(NamedTuple):
    text: str
    art: str | Card
    seat: Seat
    target: Seat | None = None


def last_move(stage: Stage) -> LastMove | None:
    for event in reversed(stage.log):
        if (parts := parts_of(event)) and (entry := log.describe(event, stage)):
            return LastMove(entry.text, *parts)
    return None


def parts_of(event: ev.Event) -> tuple[str | Card, Seat, Seat | None] | None:
    """The picture, the player and the target, if the event is a move."""
    match event:
        case (
            ev.SkillPlayed(seat=seat, card=card, target=target)
            | ev.Invited(seat=seat, card=Card() as card, target=target)
            | ev.Declined(seat=seat, card=card, inviter=target)
            | ev.SteppedIn(seat=seat, card=card, replaced=target)
        ):
            return card, seat, target
        case ev.Objected(seat, card, wrath):
            return "daters/wrath" if wrath else card, seat, None
        case ev.Discarded(seat, card):
            return card, seat, None
        case ev.Sheltered(seat):
            return "daters/card-hideaway", seat, None
        case (
            ev.Petitioned(seat, other)
            | ev.PetitionGranted(seat, other)
            | ev.PetitionRefused(seat, other)
        ):
            return "daters/petition", seat, other
        case ev.Accepted(seat, inviter):
            return "daters/knot", seat, inviter
        case ev.Gave(seat, receiver):
            return "daters/grace", seat, receiver
        case ev.DateSucceeded(inviter, guest):
            return "daters/heart-full", inviter, guest
        case _:
            return None
