"""The skill cards of a player's own turn, all House. Cut In is an objection: see `date`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from lantable_rules.game import Seat
from lantable_rules.games.daters.actions import PlaySkill
from lantable_rules.games.daters.cards import Kind
from lantable_rules.games.daters.events import Cause, SawHand, SkillPlayed
from lantable_rules.games.daters.mechanics.draft import Draft, replaced
from lantable_rules.games.daters.mechanics.zodiac import GAINS_BELOW, TALENTS
from lantable_rules.games.daters.roles import LEAST_CHARM
from lantable_rules.games.daters.state import Glimpse
from lantable_rules.games.daters.view import View


class Skill(NamedTuple):
    effect: Callable[[Draft, Seat, Any], None]
    """Gets the player's seat and the target, which is `None` unless the skill is aimed."""
    obstacle: Callable[[View, Seat, Any], str | None]
    """The key of what stands in the way, if anything does."""
    aimed: bool = False
    daters_only: bool = False


def _shopping_trip(draft: Draft, seat: Seat, target: None) -> None:
    draft.draw(seat, 2, Cause.SHOPPING_TRIP)


def _gossip(draft: Draft, seat: Seat, target: Seat) -> None:
    cards = draft.hands[target]
    kept = (glimpse for glimpse in draft.glimpses[seat] if glimpse.seat != target)
    latest = Glimpse(target, draft.turn.round, cards)
    draft.glimpses = replaced(draft.glimpses, seat, (*kept, latest))
    draft.whisper(SawHand(seat, target, None), SawHand(seat, target, cards), seat)


def _sweet_talk(draft: Draft, seat: Seat, target: Seat) -> None:
    draft.steal(seat, target, Cause.SWEET_TALK)


def _jealousy(draft: Draft, seat: Seat, target: Seat) -> None:
    draft.change_charm(target, -1, Cause.JEALOUSY)


def _makeover(draft: Draft, seat: Seat, target: None) -> None:
    draft.change_charm(seat, +1, Cause.MAKEOVER)


def _needs_cards(view: View, seat: Seat, target: Seat) -> str | None:
    return None if view.hand_sizes[target] else "daters.empty_hand"


def _needs_a_rival(view: View, seat: Seat, target: Seat) -> str | None:
    if target == view.matchmaker:
        return "daters.jealous_of_matchmaker"
    if view.charm[target] < view.charm[seat]:
        return "daters.less_charm"
    return "daters.least_charm" if view.charm[target] == LEAST_CHARM else None


def _needs_low_charm(view: View, seat: Seat, target: None) -> str | None:
    return None if view.charm[seat] < GAINS_BELOW else "daters.too_charming"


SKILLS = {
    Kind.SHOPPING_TRIP: Skill(_shopping_trip, lambda view, seat, target: None),
    Kind.GOSSIP: Skill(_gossip, _needs_cards, aimed=True),
    Kind.SWEET_TALK: Skill(_sweet_talk, _needs_cards, aimed=True),
    Kind.JEALOUSY: Skill(_jealousy, _needs_a_rival, aimed=True, daters_only=True),
    Kind.MAKEOVER: Skill(_makeover, _needs_low_charm, daters_only=True),
}


def obstacle(view: View, seat: Seat, skill: Skill, target: Seat | None) -> str | None:
    """The key of why the skill cannot be played, given a target of the right sort."""
    if skill.daters_only and seat == view.matchmaker:
        return "daters.daters_only"
    if target is not None and TALENTS[view.signs[target]].aloof:
        return "daters.aloof"
    return skill.obstacle(view, seat, target)


def play_skill(draft: Draft, seat: Seat, action: PlaySkill) -> None:
    draft.spend(seat, action.card)
    draft.announce(SkillPlayed(seat, action.card, action.target))
    SKILLS[action.card.kind].effect(draft, seat, action.target)
