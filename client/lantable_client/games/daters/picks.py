"""The clicks that make each action, and what wrong clicks were meant to do."""

from collections.abc import Iterator
from itertools import product

from lantable_client.table.picker import Path, Pick, Picker
from lantable_rules.game import Seat
from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters.cards import ADDONS, Card, Kind
from lantable_rules.games.daters.legal import legal
from lantable_rules.games.daters.mechanics.skills import SKILLS
from lantable_rules.games.daters.mechanics.victory import is_match_point
from lantable_rules.games.daters.mechanics.zodiac import TALENTS
from lantable_rules.games.daters.state import Phase
from lantable_rules.games.daters.view import View

# Buttons on the prompt line.
CONFIRM, END, ACCEPT, GRANT, PASS = "confirm", "end", "accept", "grant", "pass"
BUSY, BREAK_UP = "busy", "break_up"
# The place to drop a card on.
CENTRE = "centre"
# Powers, which are picked before the card that pays for them.
PETITION, STAND_IN, SWAP = "petition", "stand_in", "swap"
REFUSE, GRACE, WRATH = "refuse", "grace", "wrath"


def paths(view: View, action: act.Action) -> Iterator[Path]:
    match action:
        case act.Invite(card, target, addon):
            last = _onto_guest(view, target)
            yield from ((*picked, *last) for picked in _invitation_cards(view, card, addon))
        case act.Petition(card, target):
            last = _onto_guest(view, target)
            yield from ((PETITION, held, *last) for held in _copies(view, card))
        case act.Grace(card, target):
            first = (GRACE,) if view.phase is Phase.PLAY else ()
            yield from ((*first, held, ("seat", target)) for held in _copies(view, card))
        case act.PlaySkill(card, int() as target):
            yield from ((held, ("seat", target)) for held in _copies(view, card))
        case act.Redraw(card):
            yield from ((SWAP, held) for held in _copies(view, card))
        case act.Discard(card):
            # End turn was the first click, as a power's button is for the card that pays for it.
            yield from ((held,) for held in _copies(view, card))
        case act.Refuse(card) | act.Wrath(card):
            power = REFUSE if isinstance(action, act.Refuse) else WRATH
            yield from _played(view, card)
            yield from ((power, held) for held in _copies(view, card))
        case act.Decline(card):
            yield from _played(view, card)
            if card == _first(view, Kind.BUSY):
                yield (BUSY,)
        case act.BreakUp(card):
            yield from _played(view, card)
            # Only a match point gets the button: an ordinary date should not tempt anyone to press.
            if view.date and view.date.match_point and card == _first(view, Kind.BREAK_UP):
                yield (BREAK_UP,)
        case act.PlaySkill(card) | act.CutIn(card):
            yield from _played(view, card)
        case act.Attach(addon) | act.Accept(Card() as addon):
            yield from _played(view, addon)
        case act.Accept():
            yield (ACCEPT,)
        case act.Grant():
            yield (GRANT,)
        case act.EndTurn():
            yield (END,)
        case act.Pass():
            yield (PASS,)
            if view.phase is Phase.OBJECTION:
                # With the clock running, one key must pass even when a card is already picked.
                others = (other for other in legal(view) if other != action)
                ways = (path for other in others for path in paths(view, other))
                begun = dict.fromkeys(path[0] for path in ways if len(path) > 1)
                yield from ((first, PASS) for first in begun)


def _copies(view: View, card: Card) -> list[Pick]:
    return [("hand", index) for index, held in enumerate(view.hand) if held == card]


def _played(view: View, card: Card) -> list[Path]:
    return [(held, last) for held in _copies(view, card) for last in (CONFIRM, CENTRE)]


def _onto_guest(view: View, target: Seat) -> Path:
    """The guest comes last and sends the request, unless the date may end the game."""
    decisive = is_match_point(view.sides, view.charm, view.turn.seat, target)
    return (("seat", target), CONFIRM) if decisive else (("seat", target),)


def _invitation_cards(view: View, card: Card, addon: Card | None) -> Iterator[Path]:
    # A skill card dropped on a player is that skill, so as an Invite it needs the sign's button.
    firsts: list[Path] = [] if card.kind in SKILLS else [()]
    if card.kind is not Kind.INVITE:
        firsts.append((STAND_IN,))
    for first, held in product(firsts, _copies(view, card)):
        if addon is None:
            yield *first, held
        else:
            yield from ((*first, held, other) for other in _copies(view, addon) if other != held)
    if addon and card.kind is Kind.INVITE and not _invites_with(view, addon):
        # An add-on can only go with an Invite, so it may come first, and then brings one along.
        yield from product(_copies(view, addon), _copies(view, card))
        if card == _first(view, Kind.INVITE):
            yield from product(_copies(view, addon))


def _invites_with(view: View, card: Card) -> bool:
    return TALENTS[view.signs[view.turn.seat]].invites_with(card)


def _first(view: View, kind: Kind) -> Card | None:
    return next((card for card in view.hand if card.kind is kind), None)


def underway(picker: Picker, *further: Pick) -> list[act.Action]:
    """The actions that the clicks so far can still become, other than passing."""
    clicks = (*picker.selection, *further)
    if not clicks:
        return []
    found = (action for path, action in picker.actions.items() if path[: len(clicks)] == clicks)
    return [action for action in found if not isinstance(action, act.Pass)]


def numbers(clicks: Path, kind: str) -> list[int]:
    """The numbers of one kind of click, such as the places in the hand."""
    return [pick[1] for pick in clicks if isinstance(pick, tuple) and pick[0] == kind]


def seats_in(clicks: Path) -> list[Seat]:
    return [Seat(number) for number in numbers(clicks, "seat")]


def attempt(view: View, clicks: Path) -> act.Action | None:
    if view.seat is None:
        return None
    last = clicks[-1]
    cards = [view.hand[index] for index in numbers(clicks, "hand")]
    seats = seats_in(clicks)
    # Where the clicks name no player or card yet, one that is not the trouble stands in.
    anyone = next(seat for seat in view.ring if seat not in (view.seat, view.matchmaker))
    target = seats[-1] if seats else anyone
    if last in (PETITION, STAND_IN, SWAP, REFUSE, GRACE, WRATH):
        suited = sorted(view.hand, key=lambda card: card.yang == (last == WRATH))
        return _with_power(last, suited[0], target) if suited else None
    if not cards:
        return None
    if view.phase is Phase.PLAY and clicks[0] not in (PETITION, SWAP, GRACE):
        if cards[0].kind in ADDONS and seats and (invite := _first(view, Kind.INVITE)):
            return act.Invite(invite, target, cards[0])
        if len(cards) > 1 and _invites_with(view, cards[0]):
            return act.Invite(cards[0], target, cards[-1])
    if isinstance(clicks[0], str):
        return _with_power(clicks[0], cards[-1], target)
    return _with_card(view, view.seat, cards[-1], target, aimed=last == ("seat", target))


def _with_power(power: Pick, card: Card, target: Seat) -> act.Action:
    tries: dict[Pick, act.Action] = {
        PETITION: act.Petition(card, target),
        STAND_IN: act.Invite(card, target),
        SWAP: act.Redraw(card),
        REFUSE: act.Refuse(card),
        GRACE: act.Grace(card, target),
        WRATH: act.Wrath(card),
    }
    return tries[power]


def _with_card(view: View, seat: Seat, card: Card, target: Seat, *, aimed: bool) -> act.Action:
    match view.phase:
        case Phase.PLAY if card.kind in SKILLS:
            return act.PlaySkill(card, target if aimed or SKILLS[card.kind].aimed else None)
        case Phase.PLAY if _invites_with(view, card):
            return act.Invite(card, target)
        case Phase.PLAY:
            return act.PlaySkill(card)
        case Phase.PETITION:
            return act.Refuse(card)
        case Phase.ATTACH:
            return act.Attach(card)
        case Phase.ANSWER:
            return act.Decline(card)
        case Phase.GRACE:
            return act.Grace(card, target)
        case Phase.OBJECTION if card.kind is Kind.BREAK_UP:
            return act.BreakUp(card)
        case Phase.OBJECTION if seat == view.matchmaker:
            return act.Wrath(card)
        case Phase.OBJECTION:
            return act.CutIn(card)
        case _:
            return act.Discard(card)
