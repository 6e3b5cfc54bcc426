"""The twelve zodiac skills, all House. Each says only how it departs from having no sign."""

from collections.abc import Callable
from dataclasses import dataclass

from lantable_rules.game import Seat
from lantable_rules.games.daters.actions import Redraw
from lantable_rules.games.daters.cards import Card, Kind
from lantable_rules.games.daters.events import Cause, Discarded
from lantable_rules.games.daters.mechanics.draft import Draft
from lantable_rules.games.daters.roles import Sign
from lantable_rules.games.daters.state import HAND_LIMIT, TURN_DRAW

GAINS_BELOW = 5
"""Leo, Capricorn and Makeover stop here: the last point of charm takes a date."""


def _nothing(draft: Draft, seat: Seat, detail: int = 0) -> None:
    pass


def _usual_draw(draft: Draft, seat: Seat) -> None:
    draft.draw(seat, TURN_DRAW, Cause.TURN)


@dataclass(frozen=True, slots=True)
class Talent:
    hand_limit: int = HAND_LIMIT
    invites_with: Callable[[Card], bool] = lambda card: card.kind is Kind.INVITE
    declines_with: Callable[[Card], bool] = lambda card: card.kind is Kind.BUSY
    may_redraw: bool = False
    aloof: bool = False
    """No skill card may name this dater."""
    at_turn_start: Callable[[Draft, Seat], None] = _usual_draw
    at_turn_end: Callable[[Draft, Seat], None] = _nothing
    after_declining: Callable[[Draft, Seat], None] = _nothing
    when_declined: Callable[[Draft, Seat], None] = _nothing
    when_broken_up: Callable[[Draft, Seat, Seat], None] = _nothing
    """Also gets the objector's seat."""
    after_date: Callable[[Draft, Seat, int], None] = _nothing
    """Also gets how much more charm the partner had before the date."""


def _invite_or_yang(card: Card) -> bool:
    return card.kind is Kind.INVITE or card.yang


def _invite_or_busy(card: Card) -> bool:
    return card.kind is Kind.INVITE or card.kind is Kind.BUSY


def _cancer(draft: Draft, seat: Seat) -> None:
    draft.draw(seat, 1, Cause.CANCER)


def _leo(draft: Draft, seat: Seat) -> None:
    if draft.charm[seat] < GAINS_BELOW:
        draft.change_charm(seat, +1, Cause.LEO)


def redraw(draft: Draft, seat: Seat, action: Redraw) -> None:
    draft.turn = draft.turn._replace(redrawn=True)
    draft.spend(seat, action.card)
    draft.announce(Discarded(seat, action.card, Cause.VIRGO))
    draft.draw(seat, 1, Cause.VIRGO)


def _libra(draft: Draft, seat: Seat, partner_ahead: int) -> None:
    sides = draft.table.sides
    if partner_ahead > 0 and sides[seat] is not sides[draft.date.partner_of(seat)]:
        draft.change_charm(seat, +1, Cause.LIBRA)


def _scorpio(draft: Draft, seat: Seat, objector: Seat) -> None:
    draft.steal(seat, objector, Cause.SCORPIO)


def _sagittarius(draft: Draft, seat: Seat) -> None:
    nearly_empty = len(draft.hands[seat]) <= 1
    _usual_draw(draft, seat)
    if nearly_empty:
        draft.draw(seat, 1, Cause.SAGITTARIUS)


def _capricorn(draft: Draft, seat: Seat) -> None:
    if not draft.turn.invited and draft.charm[seat] < GAINS_BELOW:
        draft.change_charm(seat, +1, Cause.CAPRICORN)


def _pisces(draft: Draft, seat: Seat, partner_ahead: int) -> None:
    if seat == draft.date.guest:
        draft.draw(seat, 1, Cause.PISCES)


TALENTS: dict[Sign | None, Talent] = {
    None: Talent(),
    Sign.ARIES: Talent(invites_with=_invite_or_yang),
    Sign.TAURUS: Talent(hand_limit=5),
    Sign.GEMINI: Talent(invites_with=_invite_or_busy, declines_with=_invite_or_busy),
    Sign.CANCER: Talent(after_declining=_cancer),
    Sign.LEO: Talent(when_declined=_leo),
    Sign.VIRGO: Talent(may_redraw=True),
    Sign.LIBRA: Talent(after_date=_libra),
    Sign.SCORPIO: Talent(when_broken_up=_scorpio),
    Sign.SAGITTARIUS: Talent(at_turn_start=_sagittarius),
    Sign.CAPRICORN: Talent(at_turn_end=_capricorn),
    Sign.AQUARIUS: Talent(aloof=True),
    Sign.PISCES: Talent(after_date=_pisces),
}


def talent(draft: Draft, seat: Seat) -> Talent:
    return TALENTS[draft.table.signs[seat]]
