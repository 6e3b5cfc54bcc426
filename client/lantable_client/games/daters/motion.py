"""A step's events as flying cards, moments and sounds."""

from collections import Counter
from collections.abc import Hashable, Sequence

from lantable_client.games.daters import cards
from lantable_client.games.daters.banners import banner_for, charm_badge
from lantable_client.games.daters.board.hand import held
from lantable_client.games.daters.phone.centre import SMALL_CENTRE
from lantable_client.table.look import Anchors
from lantable_client.table.stage import Stage
from lantable_client.ui.animation import Cue, Flight, Moment, Part
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Picture
from lantable_rules.game import Seat
from lantable_rules.games.daters import events as ev
from lantable_rules.games.daters.cards import Card

_BETWEEN_CARDS = 0.08
_BETWEEN_DEALT = 0.028
_SOUNDS: dict[type[ev.Event], str] = {
    ev.GameBegan: "shuffle",
    ev.Reshuffled: "shuffle",
    ev.Discarded: "discard",
    ev.SkillPlayed: "card",
    ev.Took: "card",
    ev.Attached: "card",
    ev.Gave: "grace",
    ev.Petitioned: "invite",
    ev.PetitionRefused: "busy",
    ev.Invited: "invite",
    ev.Accepted: "click",
    ev.Declined: "busy",
    ev.Objected: "break-up",
    ev.Sheltered: "grace",
    ev.SteppedIn: "invite",
    ev.DateSucceeded: "date",
}


def motion(events: Sequence[ev.Event], before: Anchors, after: Anchors, stage: Stage) -> list[Part]:
    script = _Script(before, after, stage)
    small = after[SMALL_CENTRE][2:] if SMALL_CENTRE in after else None
    if (banner := banner_for(events, stage, small)) and "centre" in after:
        place = after["centre"].fitted(banner.picture.size)
        script.parts.append(Moment(banner.picture, place, 0, banner.seconds))
    for event in events:
        script.follow(event)
    return script.parts


class _Script:
    def __init__(self, before: Anchors, after: Anchors, stage: Stage) -> None:
        self.parts: list[Part] = []
        self._before, self._after, self._stage = before, after, stage
        self._now = 0.0
        self._landed: Counter[tuple[Seat, Card]] = Counter()
        self._charm_shown: Counter[Seat] = Counter()

    def follow(self, event: ev.Event) -> None:
        if sound := _SOUNDS.get(type(event)):
            decisive = getattr(event, "match_point", False) and sound == "invite"
            self.parts.append(Cue("match-point" if decisive else sound, self._now))
        match event:
            case ev.Drew(seat, count, drawn, cause):
                self.parts.append(Cue("deal", self._now))
                pause = _BETWEEN_DEALT if cause is ev.Cause.DEAL else _BETWEEN_CARDS
                for card in drawn or (None,) * count:
                    self._fly(card, self._after.get("deck"), self._arrival(seat, card), pause)
            case ev.Reshuffled(count):
                for _ in range(min(count, 4)):
                    self._fly(None, self._after.get("discards"), "deck", _BETWEEN_DEALT)
            case ev.Took(taker, giver, card) | ev.Gave(giver, taker, card):
                self._fly(card, self._source(giver, card), self._arrival(taker, card))
            case ev.Attached(seat, card):
                # With nobody to object, the date is over before its add-on could land.
                if ("addon", seat) in self._after:
                    self._fly(card, self._source(seat, card), ("addon", seat))
            case ev.Detached(seat, card):
                source = self._before.get(("addon", seat)) or self._source(seat, card)
                self._fly(card, source, "discards")
            case ev.CharmChanged(seat, change):
                self._show_charm(seat, change)
            case (
                ev.Discarded(seat=seat, card=card)
                | ev.SkillPlayed(seat=seat, card=card)
                | ev.Petitioned(seat=seat, card=card)
                | ev.PetitionRefused(seat=seat, card=card)
                | ev.Invited(seat=seat, card=Card() as card)
                | ev.Declined(seat=seat, card=card)
                | ev.Objected(seat=seat, card=card)
                | ev.SteppedIn(seat=seat, card=card)
            ):
                self._fly(card, self._source(seat, card), "discards")

    def _source(self, seat: Seat, card: Card | None) -> Rect | None:
        in_sight = self._before.get(held(seat, card)) if card else None
        return in_sight or self._after.get(("hand-of", seat))

    def _arrival(self, seat: Seat, card: Card | None) -> Hashable:
        if card is None:
            return "hand-of", seat
        tag = held(seat, card, self._landed[seat, card])
        self._landed[seat, card] += 1
        return tag if tag in self._after else ("hand-of", seat)

    def _fly(
        self, card: Card | None, source: Rect | None, to: Hashable, pause: float = _BETWEEN_CARDS
    ) -> None:
        if source and (target := self._after.get(to)):
            self.parts.append(Flight(self._picture(card), source, target, self._now, to))
            self._now += pause

    def _picture(self, card: Card | None) -> Picture:
        if card is None:
            return cards.back()
        small = SMALL_CENTRE in self._after
        return cards.icon(card) if small else cards.face(card, self._stage.words.language)

    def _show_charm(self, seat: Seat, change: int) -> None:
        start = self._now + 0.15 + 0.25 * self._charm_shown[seat]
        self._charm_shown[seat] += 1
        self.parts.append(Cue("charm-up" if change > 0 else "charm-down", start))
        if hearts := self._after.get(("charm", seat)):
            place = hearts.middle(hearts.h * 4, hearts.h * 2)
            self.parts.append(Moment(charm_badge(change), place, start, 0.8, hearts.h * 2))
