"""A quick model of the next few turns in one guessed world, with everyone chasing their goal."""

from itertools import cycle, islice
from math import fsum

from lantable_rules.game import Seat
from lantable_rules.games.cheers.actions import Action, Clink, Give, Play, Push, Trim
from lantable_rules.games.cheers.bots.belief import World
from lantable_rules.games.cheers.bots.shapes import ANY, ONE, OVERFULL, kinds_in, promise, shape_of
from lantable_rules.games.cheers.cards import KINDS, Card
from lantable_rules.games.cheers.seating import excused, seat_players
from lantable_rules.games.cheers.view import View


class Race:
    """Set up once for a world; `result` then tries one action after another on the same cards."""

    def __init__(self, view: View, world: World, unseen: list[Card], luck: int) -> None:
        self.view = view
        self.luck = luck
        self.hand_sizes = seat_players(view.options, view.order[0]).hand_sizes
        self.teams = teams = world.teams
        allowances = excused(view.options, teams, view.version)
        self.promises = [promise(world.goals[team], allowances[team]) for team in teams]
        rows = range(len(teams))
        if view.options.teams:
            self.sides = [[other for other in rows if teams[other] == team] for team in teams]
        else:
            self.sides = [[row] for row in rows]
        self.rivals = [[other for other in rows if other not in side] for side in self.sides]
        cards = iter(unseen)
        self.first_hands = [
            view.hand if seat == view.seat else tuple(islice(cards, count))
            for seat, count in enumerate(view.hand_counts)
        ]
        self.stock = list(cards)
        self.first_rows = list(map(shape_of, view.rows))

    def result(self, action: Action, turns: int) -> float:
        """The chance that the viewer's team wins, judged that many turns after this one."""
        assert self.view.team is not None
        return self.standings(action, turns)[self.view.team]

    def standings(self, action: Action | None, turns: int) -> list[float]:
        """The same for every team. With no action, the viewer takes a turn as the others do."""
        seat = self.view.seat
        assert seat is not None
        self.rows = list(self.first_rows)
        self.hands = list(map(list, self.first_hands))
        self.deck = cycle(self.stock)
        self.winner: int | None = None
        if action is None:
            self._take_turn(seat)
        else:
            self._finish_turn(seat, action)
        order, now = self.view.order, self.view.turn
        self.turns_taken = 0
        while self.winner is None and self.turns_taken < turns:
            self.turns_taken += 1
            self._take_turn(order[(now + self.turns_taken) % len(order)])
        strengths = [0.0] * self.view.options.team_count
        if self.winner is not None:
            strengths[self.winner] = 1.0
            return strengths
        for team, rate, shape in zip(self.teams, self.promises, self.rows, strict=True):
            strengths[team] += rate[shape]
        total = fsum(strengths)
        return [strength / total for strength in strengths]

    def _finish_turn(self, seat: Seat, action: Action) -> None:
        view = self.view
        held = [card // KINDS for card in view.toast.cards] if view.toast else []
        given_to = view.toast.given_to if view.toast else None
        match action:
            case Play(card, row):
                self._play(seat, card, row)
            case Push(card, row):
                self._push(seat, card // KINDS, row)
            case Give(card, row):
                held.remove(card // KINDS)
                given_to = row
                self._change(row, ONE[card // KINDS])
            case Trim(card) | Clink(card) if view.focus is not None:
                held += [card // KINDS] if isinstance(action, Clink) else []
                self._change(view.focus, -ONE[card // KINDS])
            case _:
                self.hands[seat].clear()
        if view.toast:
            self._give(view.toast.row, held, given_to)
        self._refill(view.player)

    def _take_turn(self, seat: Seat) -> None:
        """Plays or pushes for the greatest gain to the seat's side; with none, a new hand."""
        rows, rate, side = self.rows, self.promises[seat], self.sides[seat]
        best, card_played, kind_pushed, target = 0.0, None, None, None
        for row in side:
            shape = rows[row]
            before = rate[shape]
            for card in self.hands[seat]:
                kind, wanted = divmod(card, KINDS)
                after = shape - ONE[wanted] if shape & ANY[wanted] else shape + ONE[kind]
                if (gain := rate[after] - before) > best:
                    best, card_played, target = gain, card, row
        own = rows[seat]
        for kind in kinds_in(own):
            relief = rate[own - ONE[kind]] - rate[own]
            if relief > best:
                best, kind_pushed, target = relief, kind, None
            for row in side:
                if row != seat:
                    gain = relief + rate[rows[row] + ONE[kind]] - rate[rows[row]]
                    if gain > best:
                        best, kind_pushed, target = gain, kind, row
        if kind_pushed is not None:
            self._push(seat, kind_pushed, self._victim(seat) if target is None else target)
        elif card_played is not None and target is not None:
            self._play(seat, card_played, target)
        else:
            self.hands[seat].clear()
        self._refill(seat)

    def _play(self, seat: Seat, card: Card, row: int) -> None:
        self.hands[seat].remove(card)
        kind, wanted = divmod(card, KINDS)
        if self.rows[row] & ANY[wanted]:
            self._change(row, -ONE[wanted])
            self._give(row, [kind, wanted], None)
        else:
            self._change(row, ONE[kind])

    def _push(self, seat: Seat, kind: int, row: int) -> None:
        self._change(seat, -ONE[kind])
        self._change(row, ONE[kind])

    def _give(self, owner: int, kinds: list[int], given_to: int | None) -> None:
        """One card goes to a teammate who can use it, or who must take it; the rest to rivals."""
        rows, rate, side = self.rows, self.promises[owner], self.sides[owner]
        gifts = [
            (rate[rows[row] + ONE[kind]] - rate[rows[row]], kind, row)
            for kind in kinds
            for row in side
            if row != owner and given_to not in side
        ]
        places = len(self.rivals[owner]) - (given_to in self.rivals[owner])
        if gifts and (max(gifts)[0] > 0 or places < len(kinds)):
            _, kind, row = max(gifts)
            kinds.remove(kind)
            self._change(row, ONE[kind])
        for kind in kinds:
            given_to = self._victim(owner, given_to)
            self._change(given_to, ONE[kind])

    def _victim(self, owner: int, spared: int | None = None) -> int:
        """Who gets an unwanted card. Aiming it would use a goal that the seat cannot see."""
        rivals = [row for row in self.rivals[owner] if row != spared]
        return rivals[(self.luck + owner) % len(rivals)]

    def _change(self, row: int, added: int) -> None:
        shape, rate = self.rows[row] + added, self.promises[row]
        self.rows[row] = rate.trimmed(shape) if shape >= OVERFULL else shape
        if rate[shape] == 1 and self.winner is None:
            self.winner = self.teams[row]

    def _refill(self, seat: Seat) -> None:
        hand = self.hands[seat]
        hand += islice(self.deck, self.hand_sizes[seat] - len(hand))
