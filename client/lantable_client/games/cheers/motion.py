"""A step's events as flying cards, moments and sounds."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from lantable_client.games.cheers import banners, cards
from lantable_client.games.cheers.picks import DISCARDS
from lantable_client.table.look import Anchors
from lantable_client.table.stage import Stage
from lantable_client.ui.animation import FLIGHT, Cue, Flight, Moment, Part
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Picture
from lantable_rules.games.cheers import events
from lantable_rules.games.cheers.cards import Card

_STAGGER = 0.05
_SHUFFLED_CARDS = 5


def motion(
    told: Sequence[events.Event], before: Anchors, after: Anchors, stage: Stage
) -> list[Part]:
    if "centre" not in after:
        return []
    script = _Script(before, after, stage.words.language)
    if any(isinstance(event, events.Began) for event in told):
        script.deal()
    else:
        for event in told:
            script.follow(event)
        script.close_gaps()
    return script.parts


def _by_place(anchors: Anchors) -> defaultdict[Hashable, list[cards.CardTag]]:
    places = defaultdict(list)
    for tag in anchors:
        if isinstance(tag, cards.CardTag):
            places[tag.place].append(tag)
    return places


class _Script:
    """Follows each card from the old layout to the new one."""

    def __init__(self, before: Anchors, after: Anchors, language: str) -> None:
        self.parts: list[Part] = []
        self._before, self._after, self._language = before, after, language
        self._staying, self._final = _by_place(before), _by_place(after)
        self._arrived: defaultdict[Hashable, int] = defaultdict(int)
        self._now = 0.0
        self._room = after["moment"]
        self._low = self._room.w > 2.4 * self._room.h

    def deal(self) -> None:
        """One card to each player in turn."""
        self.parts.append(Cue("shuffle"))
        dealt = sorted((t for tags in self._final.values() for t in tags), key=lambda t: t.position)
        for number, tag in enumerate(dealt):
            start = 0.15 + number * 0.7 / len(dealt)
            picture = cards.face(tag.card)
            self.parts.append(Flight(picture, self._card_on("deck"), self._after[tag], start, tag))
        self.parts += [Cue("deal", 0.3), Cue("deal", 0.55), Cue("deal", 0.8)]

    def follow(self, event: events.Event) -> None:
        match event:
            case events.Played(seat, card, row, toast):
                self._move(card, ("hand-of", seat), "centre" if toast else ("row", row), "card")
            case events.Pushed(seat, card, row):
                self._move(card, ("row", seat), ("row", row), "card")
            case events.Gave(_, _, card, row):
                self._move(card, "centre", ("row", row), "card")
            case events.Trimmed(_, card, row):
                self._move(card, ("row", row), DISCARDS, "discard")
            case events.Toasted(_, row, _, matched):
                self._now = min(self._now, 2 * _STAGGER)
                self._move(matched, ("row", row), "centre", None)
                self.parts.append(Cue("toast", self._now))
                self._celebrate(banners.toast_banner(self._language, low=self._low), 1.0)
            case events.Discarded(seat):
                self._discard(("hand-of", seat))
            case events.Drew(seat, count):
                self._draw(("hand-of", seat), count)
            case events.Reshuffled(count):
                self._reshuffle(count)
            case events.Won(_, team):
                self._win(team)

    def close_gaps(self) -> None:
        """Cards that stay where they are slide up to fill a gap or make room."""
        for place, staying in self._staying.items():
            for old, new in zip(staying, self._final[place], strict=False):
                source, target = self._before[old], self._after[new]
                if old.card == new.card and source != target:
                    self.parts.insert(0, Flight(cards.face(new.card), source, target, 0, new))

    def _anchor(self, place: Hashable) -> Rect:
        return self._after.get(place, self._after["centre"])

    def _card_on(self, place: Hashable) -> Rect:
        """Room for a card at a place, for when the card itself is not to be found."""
        rect = self._anchor(place)
        return cards.upright(rect.middle(rect.w, min(rect.h, 96)))[0]

    def _take(self, card: Card | None, place: Hashable) -> Rect:
        staying = self._staying[place]
        tag = next((tag for tag in staying if tag.card in (card, None)), None)
        if tag is None:
            return self._card_on(place)
        staying.remove(tag)
        return self._before[tag]

    def _next_at(self, place: Hashable) -> cards.CardTag | None:
        """What the next card to arrive turns into. Cards always join at the end."""
        position, final = len(self._staying[place]) + self._arrived[place], self._final[place]
        self._arrived[place] += 1
        return final[position] if position < len(final) else None

    def _move(self, card: Card, source: Hashable, place: Hashable, sound: str | None) -> None:
        start, tag = self._take(card, source), self._next_at(place)
        if tag and tag.card != card:
            tag = None  # The old layout was more than a step behind.
        end = self._after[tag] if tag else self._card_on(place)
        self.parts.append(Flight(cards.face(card), start, end, self._now, tag, waits=True))
        if sound:
            self.parts.append(Cue(sound, self._now + FLIGHT / 2))
        self._now += FLIGHT

    def _discard(self, hand: Hashable) -> None:
        self.parts.append(Cue("discard", self._now))
        for tag in self._staying.pop(hand, []):
            picture, source = cards.face(tag.card), self._before[tag]
            self.parts.append(
                Flight(picture, source, self._card_on(DISCARDS), self._now, waits=True)
            )
            self._now += _STAGGER
        self._now += FLIGHT / 2

    def _draw(self, hand: Hashable, count: int) -> None:
        self.parts.append(Cue("deal", self._now))
        for _ in range(count):
            tag = self._next_at(hand)
            picture = cards.face(tag.card if tag else None)
            end = self._after[tag] if tag else self._card_on(hand)
            self.parts.append(Flight(picture, self._card_on("deck"), end, self._now, tag))
            self._now += _STAGGER

    def _reshuffle(self, count: int) -> None:
        self.parts.append(Cue("shuffle", self._now))
        back, source, target = cards.face(None), self._card_on(DISCARDS), self._card_on("deck")
        for _ in range(min(count, _SHUFFLED_CARDS)):
            self.parts.append(Flight(back, source, target, self._now))
            self._now += _STAGGER / 2
        self._now += FLIGHT / 2

    def _win(self, team: int) -> None:
        self._celebrate(banners.victory_banner(team, self._language, low=self._low), 1.3)
        sides = self._room.columns(8)[::7]
        for number, place in enumerate(place for side in sides for place in side.rows(3)):
            spark = place.fitted(banners.sparkle().size)
            self.parts.append(Moment(banners.sparkle(), spark, self._now + number * 0.07, 0.7))

    def _celebrate(self, picture: Picture, seconds: float) -> None:
        self.parts.append(Moment(picture, self._room.fitted(picture.size), self._now, seconds))
