"""A seat's log as lines."""

from collections.abc import Callable, Iterator
from functools import partial

from lantable_client.table.look import look_for
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.widgets.feed import Entry
from lantable_net.protocol.link import Position, SeatModel
from lantable_net.protocol.messages import GameNumber, Member, Vote
from lantable_rules.reason import Reason, because


class Log:
    """It keeps each event's line, because the whole log is laid out again at every step."""

    def __init__(self) -> None:
        self._reader: object = None
        self._lines: dict[int, tuple[object, Entry | None]] = {}
        self._number: GameNumber | None = None
        self._holders: tuple[Member, ...] = ()
        self._new_names: list[tuple[int, Reason]] = []
        """Each with the log's length then. Earlier lines name a seat by who holds it now."""

    def follow_seats(self, seat: SeatModel) -> None:
        before, self._holders = self._holders, seat.players
        number = seat.position.number if seat.position else None
        if number != self._number or number is None:
            self._number, self._new_names = number, []
        elif len(before) == len(seat.players):
            self._new_names += [
                (len(seat.log), _change_of_name(old, new))
                for old, new in zip(before, seat.players, strict=True)
                if old.name != new.name
            ]

    def entries(
        self, seat: SeatModel, stage: Stage, look_back: Callable[[int], object] | None = None
    ) -> Iterator[Entry]:
        """Newest first. `look_back` is given the index in `seat.history` of a pressed line."""
        reader = stage.words.language, stage.seat, stage.secrets_hidden, stage.players
        if reader != self._reader:
            self._reader, self._lines = reader, {}
        history, then = seat.history, len(seat.history) - 1
        for count in range(len(seat.log), -1, -1):
            for at, reason in reversed(self._new_names):
                if min(at, len(seat.log)) == count:
                    yield Entry(stage.words.reason(reason), theme.GOLD)
            for taken in reversed([taken for taken in seat.take_backs if taken.at == count]):
                key = "table.you_took_back" if taken.seat == stage.seat else "table.took_back"
                yield Entry(stage.words(key, name=stage.name(taken.seat)), theme.ROSE)
            while then > 0 and history[then - 1][0] >= count:
                then -= 1
            if count and (entry := self._line(seat, count - 1, stage)):
                if look_back and then >= 0 and _was_seen(count, *history[then]):
                    entry = entry._replace(press=partial(look_back, then))
                yield entry

    def _line(self, seat: SeatModel, index: int, stage: Stage) -> Entry | None:
        assert seat.position is not None
        event, kept = seat.log[index], self._lines.get(index)
        if kept is None or kept[0] is not event:
            line = look_for(seat.position.game.id).describe(event, stage)
            kept = self._lines[index] = event, line
        return kept[1]


def undone_move(seat: SeatModel, stage: Stage, vote: Vote) -> str:
    """The first line that a take-back would remove from the log, unless the move has none."""
    assert seat.position is not None
    describe = look_for(seat.position.game.id).describe
    undone = seat.log[-vote.events :] if vote.events else ()
    lines = ((event, entry) for event in undone if (entry := describe(event, stage)))
    event, entry = next(lines, (None, None))
    if entry and getattr(event, "seat", vote.seat) == vote.seat:
        return entry.text
    return stage.words("table.played_nothing")


def _change_of_name(old: Member, new: Member) -> Reason:
    key = "table.new_name" if old.id == new.id else "table.new_holder"
    return because(key, name=new.name, old=old.name)


def _was_seen(count: int, length: int, position: Position) -> bool:
    """After an absence the log is whole again, but the tables in between were never sent."""
    missed = position.whole and position.step > 0
    return length - (1 if missed else len(position.events)) < count <= length
