"""What a move does, in one sentence that can be checked. Hints and reviews both use these."""

from lantable_rules.game import Seat
from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters.cards import Card, Kind, without
from lantable_rules.games.daters.legal import legal
from lantable_rules.games.daters.mechanics.victory import is_match_point
from lantable_rules.games.daters.mechanics.zodiac import GAINS_BELOW
from lantable_rules.games.daters.odds import Odds, lead_chance, stakes
from lantable_rules.games.daters.roles import FULL_CHARM, LEADS, Sign
from lantable_rules.games.daters.state import Date, Phase
from lantable_rules.games.daters.view import View
from lantable_rules.reason import Reason, because

_WORTH_KEEPING = (Kind.CUT_IN, Kind.BREAK_UP, Kind.HIDEAWAY, Kind.INVITE, Kind.BUSY)
"""Each has a sentence of its own. The dearest is first."""
_WORTH_CITING = 0.2
"""A smaller chance of something good would read as a reason against the move."""


def percent(chance: float) -> int:
    """Never 0 or 100 for what is only very likely."""
    return 100 if _is_sure(chance) else 0 if not chance else min(99, max(1, round(100 * chance)))


def _is_sure(chance: float) -> bool:
    return chance > 1 - 1e-12


def _said(name: str, **args: int | str) -> Reason:
    return because(f"daters.hint.{name}", **args)


def _by_chance(name: str, chance: float, **args: int | str) -> Reason:
    if _is_sure(chance):
        return _said(f"{name}_sure", **args)
    return _said(name, percent=percent(chance), **args)


class Reasons:
    """For one asked seat, from what it knows and believes."""

    def __init__(self, view: View, odds: Odds) -> None:
        assert view.seat is not None, "only a seat has moves"
        self.view, self.seat, self.odds = view, view.seat, odds
        self.is_lead = view.roles[view.seat] in LEADS

    @property
    def date(self) -> Date:
        assert self.view.date is not None, "only the steps of a date read it"
        return self.view.date

    def chance(self, seat: Seat) -> float:
        return lead_chance(self.odds, seat)

    def is_match_point(self, partner: Seat) -> bool:
        return is_match_point(self.view.sides, self.view.charm, self.seat, partner)

    def is_idle_date(self, partner: Seat) -> bool:
        """For a Lead with full charm, it only raises someone who is most likely a Suitor."""
        view = self.view
        rises = view.sides[partner] is not view.sides[self.seat] and not self.is_match_point(
            partner
        )
        full = view.charm[self.seat] == FULL_CHARM
        return self.is_lead and full and rises and self.chance(partner) < _WORTH_CITING

    def partner(self, action: act.Action) -> Seat | None:
        """Whom the move would put this seat on a date with."""
        match action:
            case act.Invite(target=guest) | act.Petition(target=guest):
                return guest
            case act.Accept() | act.Attach():
                return self.date.partner_of(self.seat)
            case act.CutIn():
                sides = self.view.sides
                return next(s for s in self.date.partners if sides[s] is not sides[self.seat])
        return None

    def why(self, action: act.Action) -> Reason:
        partner = self.partner(action)
        match action:
            case act.Invite(_, guest, addon):
                return self.for_date(guest, addon)
            case act.Petition(_, guest):
                return self.for_date(guest)
            case act.Accept(Card() as addon) | act.Attach(addon):
                return self.for_addon(addon, self.date.partner_of(self.seat))
            case act.Accept():
                return self.for_accepting()
            case act.Decline():
                return self.for_declining()
            case act.CutIn() if partner is not None and self.gains_by_cutting_in(partner):
                return self.for_date(partner)
            case act.BreakUp() | act.Wrath() | act.Refuse() | act.CutIn():
                return self.for_stopping()
            case act.PlaySkill(card, target):
                return self.for_skill(card, target)
            case act.Grace(card, target):
                return self.for_gift(card, target)
            case act.Redraw(card):
                return _said("redraw", term=card.kind.term)
            case act.Discard(card):
                return self.for_keeping(min(without(self.view.hand, card), key=self.cheapness))
            case act.Pass() if self.view.phase is Phase.ATTACH:
                return self.for_attaching_nothing()
            case act.Pass() if self.view.phase is Phase.GRACE:
                return _said("no_second_gift")
            case act.EndTurn():
                return self.for_ending_the_turn()
            case _:
                return self.for_allowing()

    def for_date(self, partner: Seat, addon: Card | None = None) -> Reason:
        view, mine, chance = self.view, self.view.charm[self.seat], self.chance(partner)
        if view.sides[partner] is view.sides[self.seat]:
            return _said("same_side", seat=partner)
        if self.is_match_point(partner):
            if chance:
                return _by_chance("likely_lead", chance, seat=partner)
            return self.against_date(partner)
        if mine < FULL_CHARM:
            after = self.charm_after(self.seat, partner, addon)
            return _said("build_charm", seat=partner, before=mine, charm=after)
        theirs = dict(view.date.addons).get(partner) if view.date else None
        after = self.charm_after(partner, self.seat, theirs)
        if self.is_idle_date(partner):
            return _said("harmless", seat=partner)
        if self.is_lead or chance > 0.5:
            return _by_chance("raise_lead", chance, seat=partner, charm=after)
        return _by_chance("raise_ally", 1 - chance, seat=partner, charm=after)

    def charm_after(self, seat: Seat, partner: Seat, addon: Card | None) -> int:
        charm = self.view.charm
        if addon is None and self.view.date:
            addon = dict(self.view.date.addons).get(seat)
        roses = addon is not None and addon.kind is Kind.ROSES
        libra = self.view.signs[seat] is Sign.LIBRA and charm[partner] > charm[seat]
        return min(FULL_CHARM, charm[seat] + 1 + roses + libra)

    def for_addon(self, addon: Card, partner: Seat) -> Reason:
        if addon.kind is Kind.HIDEAWAY:
            return _said("hideaway")
        if addon.kind is Kind.ROSES or self.is_match_point(partner):
            return self.for_date(partner, addon)
        return _said(addon.kind.name.lower(), seat=partner)

    def for_accepting(self) -> Reason:
        inviter = self.date.inviter
        refusals = [action.card for action in legal(self.view) if isinstance(action, act.Decline)]
        if not refusals:
            return _said("must_accept")
        if self.is_idle_date(inviter):
            return _said("no_match_point", term=min(refusals, key=self.cheapness).kind.term)
        return self.for_date(inviter)

    def for_attaching_nothing(self) -> Reason:
        partner = self.date.partner_of(self.seat)
        addons = [action.addon for action in legal(self.view) if isinstance(action, act.Attach)]
        if addons and self.chance(partner) < _WORTH_CITING:
            return self.for_keeping(min(addons, key=self.cheapness))
        return self.for_date(partner)

    def for_declining(self) -> Reason:
        inviter = self.date.inviter
        charm = self.view.charm[inviter]
        if self.view.signs[inviter] is Sign.LEO and charm < GAINS_BELOW:
            return _said("decline_leo", seat=inviter, charm=charm + 1)
        return self.against_date(inviter)

    def against_date(self, partner: Seat) -> Reason:
        view, chance = self.view, self.chance(partner)
        if self.is_match_point(partner):
            name = "losing_partner" if self.is_lead else "wrong_partner"
            return _by_chance(name, 1 - chance, seat=partner)
        if view.sides[partner] is view.sides[self.seat]:
            return _said("no_card_for", seat=partner)
        return self.for_holding("hold_back", partner, view.charm[partner])

    def for_holding(self, name: str, seat: Seat, charm: int) -> Reason:
        """Names the likelier role of a dater whose charm is kept down."""
        chance = self.chance(seat)
        role, chance = ("lead", chance) if chance >= 0.4 else ("suitor", 1 - chance)
        return _by_chance(name, chance, seat=seat, term=f"daters.hint.a_{role}", charm=charm)

    def gains_by_cutting_in(self, partner: Seat) -> bool:
        if self.is_match_point(partner):
            lose = stakes(self.view, self.odds, self.seat, *self.date.partners).lose
            return self.chance(partner) > 0 and self.chance(partner) >= lose / 2
        return not self.date.match_point

    def for_stopping(self) -> Reason:
        one, other = self.date.partners
        if not self.date.match_point:
            return _said("stop_date", seat=one, seat_other=other)
        lose = stakes(self.view, self.odds, self.seat, one, other).lose
        return _by_chance("stop_loss", lose, seat=one, seat_other=other)

    def for_allowing(self) -> Reason:
        view, (one, other) = self.view, self.date.partners
        win, lose = stakes(view, self.odds, self.seat, one, other)
        if self.date.match_point and win > max(lose, _WORTH_CITING):
            return _by_chance("let_win", win, seat=one, seat_other=other)
        unplayed = [action.card for action in legal(view) if hasattr(action, "card")]
        if not unplayed:
            return _said("must_grant" if view.phase is Phase.PETITION else "cannot_object")
        card = min(unplayed, key=self.cheapness)
        kept = card.kind.term
        if not self.date.match_point:
            if self.seat == view.matchmaker:
                return self.for_keeping(card)
            return _said("no_match_point", term=kept)
        if win and not lose:
            return _said("no_risk", term=kept)
        if not lose:
            return _said("two_suitors", seat=one, seat_other=other, term=kept)
        if view.phase is Phase.OBJECTION and view.asked[-1] != self.seat:
            return _said("leave_to_others", percent=percent(lose), term=kept)
        return _said("small_risk", percent=percent(lose), term=kept)

    def for_skill(self, card: Card, target: Seat | None) -> Reason:
        charm = self.view.charm
        if card.kind is Kind.MAKEOVER:
            return _said("makeover", before=charm[self.seat], charm=charm[self.seat] + 1)
        if target is None:
            return _said("shopping_trip")
        if card.kind is Kind.JEALOUSY:
            return self.for_holding("jealousy", target, charm[target] - 1)
        return _said(card.kind.name.lower(), seat=target)

    def for_gift(self, card: Card, target: Seat) -> Reason:
        if self.view.roles[target] not in LEADS:
            return _said("give_decoy", seat=target)
        if card.kind in (Kind.CUT_IN, Kind.HIDEAWAY):
            return _said(f"give_{card.kind.name.lower()}", seat=target)
        return _said("give", seat=target, term=card.kind.term)

    def for_ending_the_turn(self) -> Reason:
        view = self.view
        if self.seat == view.matchmaker:
            return _said("no_gift" if view.charm[self.seat] and view.hand else "cannot_give")
        if view.turn.invited:
            return _said("has_invited")
        guests = [guest for guest in map(self.partner, legal(view)) if guest is not None]
        if not guests:
            return _said("cannot_invite")
        guests = [guest for guest in guests if view.sides[guest] is not view.sides[self.seat]]
        ready = list(filter(self.is_match_point, guests))
        if ready and self.chance(likeliest := max(ready, key=self.chance)) < 0.5:
            return self.against_date(likeliest)
        if not any(isinstance(action, act.Invite) for action in legal(view)):
            return self.for_keeping(min((c for c in view.hand if c.yang), key=self.cheapness))
        return self.against_date(max(guests, key=self.chance))

    def cheapness(self, card: Card) -> int:
        """Orders cards by how much there is to say for keeping them."""
        if self.seat == self.view.matchmaker:
            return 0 if card.kind is Kind.BREAK_UP else 1 + card.yang
        return (*_WORTH_KEEPING, card.kind).index(card.kind)

    def for_keeping(self, card: Card) -> Reason:
        if self.seat == self.view.matchmaker and card.kind is not Kind.BREAK_UP:
            can_pay = card.yang or self.view.charm[self.seat]
            use = f"keep_{card.polarity.name.lower()}" if can_pay else "keep"
            return _said(use, term=card.kind.term)
        if card.kind in _WORTH_KEEPING:
            return _said(f"keep_{card.kind.name.lower()}")
        return _said("keep", term=card.kind.term)
