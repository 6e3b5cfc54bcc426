"""Promises of secrecy, fairness and saving that an ordinary game never puts to the test."""

import pytest
from msgspec import structs

from lantable_net.host.save_format import last_snapshot
from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.commit_reveal import commitment
from lantable_net.protocol.events import Thought
from lantable_net.record.game_record import Move
from lantable_net.record.journal import entry, read_journal
from tests.net.guest.test_audit import STACKED, VERIFIED, finish, held_at, record_of
from tests.net.host.test_play import to_the_bids, with_bot
from tests.net.host.test_saving import refusal, resumed
from tests.net.world import World


def told(client, kind):
    return [message for _, message in client.transcript() if isinstance(message, kind)]


def test_the_last_sealed_answer_is_acknowledged_like_the_others():
    world = World().open()
    world.begin(4)
    bidders = to_the_bids(world)
    held = m.AnswerHeld(1, world.host.match.step)
    for bidder in bidders:
        bidder.answer()
    assert [told(bidder, m.AnswerHeld) for bidder in bidders] == [[held]] * 3


def test_coming_back_does_not_show_whether_another_has_answered():
    world = World().open()
    clients = [*world.begin(4), world.join(spectator=True)]
    first, *_ = to_the_bids(world)
    first.answer()
    for client in clients:
        client.reconnect()
    assert [client for client in clients if told(client, m.Update)[-1].answered] == [first]


def test_a_bot_s_luck_does_not_follow_from_the_game_s_seed():
    draws = []
    world = with_bot(lambda view, events, rng: draws.append(rng.new_seed()))
    dealt = world.open(bots=["normal"] * 2, start_at=2).disk
    world.crash()
    world.run()
    draws.clear()
    seeds = set()
    for world.disk in (dealt, dealt):
        world.resume()
        world.run()
        seeds.add(world.host.match.seed)
    assert len(seeds) == 1
    assert len(set(draws)) == len(draws) == 2 * world.host.match.step > 0


def test_a_thought_about_another_question_is_not_played():
    world = World()
    world.thinking = lambda: 10_000
    world.open(bots=["normal"] * 2, start_at=2)
    (turn,) = world.host._table.phase.question.bots.values()
    world.run(limits.THINKING_SECONDS + 0.1)
    match = world.host.match
    world.to_host(Thought(turn.ticket, match.legal(match.pending.seats[0])[-1]))
    assert world.host.match.step == match.step == 1


def test_the_host_brings_a_fresh_value_to_each_deal():
    world = World().open()
    host, guest = world.begin(2)
    world.play()
    first = record_of(guest).deal.host_value
    host.ask(m.Start())
    world.play()
    assert record_of(guest).deal.host_value != first


def test_a_guest_cannot_commit_again_once_others_reveal():
    world, host, guest, _ = held_at(m.Committed)
    terms = world.host._table.phase.pending.terms
    guest.ask(m.Commit(1, commitment(terms, 1, STACKED)))
    guest.ask(m.Reveal(1, STACKED))
    world.run(limits.DEAL_SECONDS)
    assert finish(world, host) == {(True, "net.verified_withheld")}


def test_a_commitment_to_another_game_is_ignored():
    _, host, guest, _ = held_at(m.DealOffer)
    guest.ask(m.Commit(2, STACKED))
    assert not told(host, m.Committed)


def test_a_slow_first_round_leaves_the_second_its_whole_time():
    world, host, guest, other = held_at(m.DealOffer)
    world.cheat(lambda end, x: None if end is other and isinstance(x, m.Committed) else x)
    world.run(limits.DEAL_SECONDS - 1)
    guest.reconnect()
    world.run(limits.DEAL_SECONDS - 1)
    world.tamper = None
    other.reconnect()
    assert finish(world, host, guest, other) == {VERIFIED}


def test_a_sealed_answer_cannot_be_changed_by_joining_again():
    world = World().open()
    world.begin(3)
    first, last = to_the_bids(world)
    chosen, *_, regretted = first.position.options
    earlier = first.seat_state
    first.answer(chosen)
    first.seat_state = earlier
    first.restart()
    assert first.answer(regretted) == "net.already_answered"
    last.answer()
    assert world.host.match.answers[first.seat] == chosen


def test_an_heir_is_not_bound_by_the_sealed_answer_of_the_seat_s_last_owner():
    world = World().open()
    host, *_ = world.begin(4)
    heir = world.join(spectator=True)
    owner = next(client for client in to_the_bids(world) if client is not host)
    owner.answer()
    owner.drop()
    host.ask(m.HandOver(owner.seat, heir.id))
    assert heir.position.options and heir.answer() is None


def test_a_resumed_game_remembers_which_moves_the_clock_made():
    world = World().open(timer=5)
    clients = world.begin(2)
    world.run(11)
    world.crash()
    world.resume()
    for client in clients:
        client.reconnect()
    assert finish(world, *clients) == {(True, "net.verified_stood_in")}


def test_a_save_with_an_illegal_move_is_refused_and_not_rewound():
    world = World().open()
    world.begin(2)
    move = entry(Move(((world.host.match.pending.seats[0], ("Lay", 99)),)))
    assert refusal(resumed, world.disk + move) == "net.illegal_move"


@pytest.mark.parametrize("flaw", ["a seat too few", "over too soon", "a value too few"])
def test_a_save_that_contradicts_itself_is_refused(flaw):
    world, *_ = held_at(m.Committed)
    if flaw != "a value too few":
        world.run(limits.DEAL_SECONDS)
    snapshot = last_snapshot(read_journal(world.disk))
    assert resumed(world.disk + entry(snapshot)).room.phase == world.host.room.phase
    match flaw:
        case "a seat too few":
            snapshot.state = structs.replace(snapshot.state, seats=snapshot.state.seats[:-1])
        case "over too soon":
            snapshot.state.phase = "over"
        case "a value too few":
            snapshot.dealing.deal.values.pop()
    assert refusal(resumed, world.disk + entry(snapshot)) == "net.unreadable_file"
