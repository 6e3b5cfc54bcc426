"""A seat's log as lines."""

from collections.abc import Callable, Iterator
from functools import partial

from lantable_client.table.look import look_for
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.widgets.feed import Entry
from lantable_net.protocol.link import Position, SeatModel


def log_entries(
    seat: SeatModel, stage: Stage, look_back: Callable[[int], object] | None = None
) -> Iterator[Entry]:
    """Newest first. `look_back` is given the index in `seat.history` of a pressed line."""
    assert seat.position is not None
    describe, history = look_for(seat.position.game.id).describe, seat.history
    then = len(history) - 1
    for count in range(len(seat.log), -1, -1):
        for taken in reversed([taken for taken in seat.take_backs if taken.at == count]):
            key = "table.you_took_back" if taken.seat == stage.seat else "table.took_back"
            yield Entry(stage.words(key, name=stage.name(taken.seat)), theme.ROSE)
        while then > 0 and history[then - 1][0] >= count:
            then -= 1
        if count and (entry := describe(seat.log[count - 1], stage)):
            if look_back and then >= 0 and _was_seen(count, *history[then]):
                entry = entry._replace(press=partial(look_back, then))
            yield entry


def sentence_for(seat: SeatModel, stage: Stage, step: int) -> str:
    """The log's first line for a step. Empty if it has none, or this seat was away."""
    for _, position in seat.history:
        if position.step == step and not position.whole:
            describe = look_for(position.game.id).describe
            entries = filter(None, (describe(event, stage) for event in position.events))
            return next((entry.text for entry in entries), "")
    return ""


def _was_seen(count: int, length: int, position: Position) -> bool:
    """After an absence the log is whole again, but the tables in between were never sent."""
    missed = position.whole and position.step > 0
    return length - (1 if missed else len(position.events)) < count <= length
