"""The one state that a link keeps of its seat."""

from dataclasses import replace

import pytest
from msgspec import structs

from lantable_net.protocol.link import SeatLink, SeatModel, Standing, Status, condensed
from lantable_net.protocol.messages import Answer, Refusal, Said, Say
from lantable_net.runtime.in_memory import LocalTable
from lantable_rules import Match, Setup
from lantable_rules.catalog import GAMES
from lantable_rules.reason import Reason

NAMES = ["Ann", "Bob", "Cy", "Di"]
NO = Reason("net.stale_answer")


@pytest.fixture
def table():
    game = GAMES["cheers"]
    return LocalTable(Match.start(game, game.configure(Setup(({},) * 4)), bytes(32)), NAMES)


@pytest.fixture
def asked(table):
    link = SeatLink.of(table.link(table.match.pending.seats[0]))
    link.poll()
    assert link.options
    return link


def state(seat):
    position = seat.position and replace(seat.position, events=(), whole=False)
    return seat.status, seat.me, seat.room, position, seat.log, seat.chat, seat.finished


def folded(notices):
    seat = SeatModel()
    for notice in notices:
        seat.apply(notice)
    return seat


def test_a_refused_chat_line_does_not_reopen_an_answer_given_while_reconnecting(table, asked):
    seat, action = asked.position.seat, asked.options[-1]
    table.drop(seat)
    asked.poll()
    assert asked.status.standing is Standing.RECONNECTING
    asked.answer(action)
    asked.send(Say("am I back?"))
    assert [type(notice) for notice in asked.poll()] == [Refusal]
    assert asked.options == ()
    table.restore(seat)
    table.advance(1)
    assert table.match.answers == {seat: action}


def test_only_a_refusal_of_the_open_step_reopens_the_question(asked):
    at = asked.position
    asked.send(Answer(at.number, at.step, at.options[0]))
    asked.apply(Refusal(NO, at.step + 1))
    assert asked.options == ()
    asked.apply(Refusal(NO, at.step))
    assert asked.options == at.options


def test_an_answer_to_another_step_leaves_the_question_open(asked):
    at = asked.position
    asked.send(Answer(at.number, at.step + 1, at.options[0]))
    assert asked.options == at.options


def test_a_clock_that_crosses_the_answer_does_not_reopen_it_but_a_whole_position_does(asked):
    at = asked.position
    asked.answer(at.options[0])
    asked.apply(replace(at, events=(), whole=False, seconds_left=9))
    assert asked.options == ()
    asked.apply(replace(at, whole=True))
    assert asked.options == at.options


def test_a_pause_hides_the_options_and_the_lobby_drops_the_position(asked):
    room = asked.room
    asked.apply(structs.replace(room, paused=True))
    assert asked.options == ()
    asked.apply(room)
    assert asked.options
    asked.apply(structs.replace(room, phase="lobby"))
    assert asked.position is None


def test_condensed_notices_lead_to_the_same_state_wherever_they_start(table):
    links = [SeatLink.of(table.link(seat)) for seat in range(4)]
    notices = []
    for turn in range(12):
        notices += links[0].poll()
        for link in links[1:]:
            link.poll()
        for link in links:
            if link.options:
                link.answer(link.options[0])
        if turn == 6:
            table.drop(0)
            table.restore(0)
        notices.append(Said(1, "Bob", f"line {turn}", turn))
        table.advance(turn)
    assert folded(notices).position.step > 6
    for start in range(len(notices)):
        shorter = condensed(notices[start:])
        assert sum(not isinstance(notice, Said) for notice in shorter) <= 3
        assert state(folded(notices[:start] + shorter)) == state(folded(notices))


def test_condensing_keeps_a_refused_answer_and_invents_no_status():
    refused, ended = Refusal(NO, 3), Status(Standing.ENDED, reason=NO)
    assert condensed([refused, Refusal(NO)]) == [refused]
    assert condensed([Status(Standing.JOINED, 1), ended]) == [ended]
