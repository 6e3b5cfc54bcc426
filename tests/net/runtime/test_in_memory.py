import gc
from dataclasses import replace

import pytest

from lantable_net.protocol import messages as m
from lantable_net.protocol.link import Finished, Position, Standing, Status
from lantable_net.protocol.projection import position_for
from lantable_net.record.game_record import read_record
from lantable_net.runtime.in_memory import LocalTable
from lantable_rules import Match, seed_from
from tests.net.world import ALL_GAMES, NAMES, World
from tests.rules import tiny
from tests.rules.subject import play_randomly

FINISHED = play_randomly(tiny.GAME, tiny.GAME.options(3), seed_from(2))


def table_at(step):
    return LocalTable(FINISHED.history()[step], NAMES[:3])


def latest(table, seat, kind):
    return [notice for notice in table.link(seat).poll() if isinstance(notice, kind)][-1]


def answer_all(table):
    match = table.match
    for seat in match.pending.seats:
        table.link(seat).send(m.Answer(1, match.step, match.legal(seat)[-1]))


@pytest.mark.parametrize("step", [0, 3, FINISHED.step])
def test_every_seat_starts_with_its_whole_position(step):
    table = table_at(step)
    for seat in (0, 1, 2, None):
        shown = replace(latest(table, seat, Position), can_take_back=False)
        assert shown == position_for(table.match, seat, number=1, whole=True)


def test_play_goes_on_from_any_step_and_nothing_times_out():
    table = table_at(1)
    table.advance(10_000)
    assert table.match.step == 1
    while table.match.pending:
        answer_all(table)
        table.advance(10_000)
    record = read_record(latest(table, 0, Finished).file, ALL_GAMES)
    assert (record.match.state, record.names) == (table.match.state, NAMES[:3])


def test_lag_delays_each_direction():
    table = table_at(0)
    (seat,) = table.match.pending.seats
    table.set_lag(seat, 30)
    answer_all(table)
    table.advance(29)
    assert table.match.step == 0
    table.advance(30)
    assert (table.match.step, latest(table, seat, Position).step) == (1, 0)
    table.advance(60)
    assert latest(table, seat, Position).step == 1
    sent, received = table.traffic(seat)[-2:]
    assert (sent.time, sent.to_guest, type(sent.message)) == (30, False, m.Answer)
    assert (received.time, received.to_guest, received.message.step) == (60, True, 1)


def test_a_dropped_seat_comes_back_with_what_it_missed():
    table = table_at(0)
    away = (table.match.pending.seats[0] + 1) % 3
    table.drop(away)
    answer_all(table)
    table.advance(1)
    assert latest(table, away, Status).standing is Standing.RECONNECTING
    assert not latest(table, None, m.Room).seats[away].present
    table.restore(away)
    table.advance(2)
    assert latest(table, away, Position) == position_for(table.match, away, number=1, whole=True)


def test_a_table_keeps_nothing_of_earlier_games():
    def matches_alive():
        gc.collect()
        return sum(isinstance(thing, Match) for thing in gc.get_objects())

    world = World().open()
    host, _ = world.begin(2)
    before = matches_alive()
    for _ in range(5):
        world.play()
        host.ask(m.Start())
    assert matches_alive() <= before
