"""Each test has a host that only one of the guest's checks can catch."""

import pytest
from msgspec import structs

from lantable_net.guest.seat_state import SeatState, SeatStateWriter, load_seat_state
from lantable_net.host.dealing import Dealing
from lantable_net.host.playing.open_decision import OpenDecision
from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.codec import decode_to_host
from lantable_net.protocol.commit_reveal import commitment
from lantable_net.protocol.projection import update_for
from lantable_net.record.game_record import write_record
from tests.net.guest.test_audit import STACKED, VERIFIED, finish, held_at, record_of
from tests.net.world import NAMES, World

FORGED = (False, "net.forged_move")


def said(client, kind):
    messages = (decode_to_host(data[4:]) for data in client.said)
    return [message for message in messages if isinstance(message, kind)]


def changing(kind, change):
    """Changes the fields that `change` returns, in every message of that kind."""
    return lambda _, x: structs.replace(x, **change(x)) if isinstance(x, kind) else x


def test_a_host_that_ignores_our_revealed_value_is_caught(monkeypatch):
    contribute = Dealing.contribute

    def ignore(phase, person, message):
        unwelcome = isinstance(message, m.Reveal) and not person.host
        return not unwelcome and contribute(phase, person, message)

    monkeypatch.setattr(Dealing, "contribute", ignore)
    world = World().open()
    _, guest = world.begin(2)
    world.run(limits.DEAL_SECONDS)
    assert said(guest, m.Reveal)
    assert finish(world, guest) == {(False, "net.left_out")}


def test_a_commitment_that_changes_after_our_reveal_is_caught():
    world, _, slow, revealed = held_at(m.Committed)
    dealing = world.host._table.phase.pending
    dealing.deal.values[0] = STACKED
    dealing.deal.commitments[0] = commitment(dealing.terms, 0, STACKED)
    for client in (revealed, slow):
        client.reconnect()
    assert finish(world, revealed) == {(False, "net.other_commitments")}
    assert slow.verdict == VERIFIED


def test_we_do_not_reveal_unless_our_commitment_is_listed():
    world = World().open()
    world.cheat(changing(m.Committed, lambda x: {"commitments": (x.commitments[0], None)}))
    host, guest = world.begin(2)
    assert (len(said(host, m.Reveal)), len(said(guest, m.Reveal))) == (1, 0)


def test_a_revealed_value_is_never_used_for_another_offer():
    world, _, _, revealed = held_at(m.Committed)
    world.cheat(changing(m.DealOffer, lambda _: {"commitment": STACKED}))
    revealed.reconnect()
    first, second = said(revealed, m.Commit)
    assert first.game == second.game and first.commitment != second.commitment


@pytest.mark.parametrize("ruse", ["another move than the fallback", "a clock that we never saw"])
def test_a_host_that_abuses_the_deadline_is_caught(monkeypatch, ruse):
    world = World().open(choices={"length": "long"}, timer=5)
    if ruse == "another move than the fallback":
        monkeypatch.setattr(
            OpenDecision, "legal_or_fallback", lambda open, seat, _: open.match.legal(seat)[-1]
        )
    else:
        world.cheat(changing(m.Update, lambda _: {"seconds_left": None}))
    _, guest = world.begin(2)
    world.run(60)
    assert guest.verdict == FORGED


@pytest.mark.parametrize("answered", [False, True], ids=["unanswered", "answered, then restarted"])
def test_a_move_put_in_our_name_is_not_taken_for_one_that_we_forgot(answered):
    world = World().open(choices={"length": "long"})
    world.begin(3)
    world.play(1)
    guest, other = world.asked()
    chosen, *_, forged = guest.position.options
    if answered:
        guest.answer(chosen)
        guest.restart()
    world.host._table.phase.question.held[guest.seat] = forged
    other.answer()
    assert finish(world, guest) == {FORGED}


def test_a_host_that_hides_a_legal_move_is_caught():
    world = World().open()
    world.cheat(changing(m.Update, lambda x: {"options": x.options[:1]}))
    _, guest = world.begin(2)
    assert finish(world, guest) == {(False, "net.other_deal")}


def test_a_record_that_stops_before_the_end_is_not_verified():
    def stop_early(_):
        deal = record_of(host).deal
        return {"file": write_record(world.host.match.previous, NAMES[:2], deal)}

    world = World().open()
    host, guest = world.begin(2)
    world.cheat(lambda end, x: None if end is guest and isinstance(x, m.GameRecord) else x)
    world.play()
    world.cheat(changing(m.GameRecord, stop_early))
    guest.reconnect()
    assert guest.verdict == (False, "net.unfinished_record")


def test_being_shown_another_seat_than_we_dealt_for_is_caught():
    world = World().open()
    host, guest = world.begin(2)
    assert finish(world, guest) == {VERIFIED}
    audit = load_seat_state(guest.seat_state).audit
    audit.saw(update_for(world.host.match, host.seat, audit.number, whole=True))
    verified, reason = audit.verdict(record_of(guest))
    assert (verified, reason.key) == (False, "net.other_terms")


def test_a_restarted_guest_has_its_latest_answer():
    writer, seat_state = SeatStateWriter(), SeatState(bytes(32))
    data = writer.save(seat_state).data
    for answer in (m.Answer(1, 0, ("Lay", 1)), None, m.Answer(1, 2, ("Lay", 3))):
        seat_state.answer = answer
        data += writer.save(seat_state).data
        assert load_seat_state(data).answer == answer
