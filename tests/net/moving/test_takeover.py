"""Guests carry on without their host."""

import pytest
from msgspec.structs import replace

from lantable_net.guest.seat_state import load_seat_state
from lantable_net.guest.takeover.candidacy import Candidacy
from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.game_codec import game_codec
from lantable_rules import Refused
from lantable_rules.catalog import GAMES
from tests.net.moving.scenes import at_one_host, gathered, in_play, lose, sent, take_over


def finish(lan):
    lan.play()
    return {client.verdict for client in lan.clients if client.joined}


@pytest.mark.parametrize("game", GAMES)
def test_hands_roles_deck_order_and_score_survive_and_the_deal_verifies(game):
    lan, (host, heir, helper, other) = in_play(4, game, steps=3)
    lan.host._table.state.seats[2].wins = 3
    lan.play(1)
    before, scores = lan.host.match, host.room.scores
    lose(lan, host)
    take_over(lan, heir, helper)
    assert at_one_host(lan, heir)
    assert (lan.host.match.state, lan.host.match.step) == (before.state, before.step)
    assert other.room.scores == scores and scores[0].wins == 3
    assert [(it.host, it.present) for it in other.room.seats[:2]] == [(False, False), (True, True)]
    host.switch_on()
    lan.work(2)
    assert at_one_host(lan, heir) and host.position.view == before.view(0) and not host.disk
    assert not any(client.room.rewound for client in lan.clients)
    assert finish(lan) == {(True, "net.verified")}


@pytest.mark.parametrize("held_back", [m.DealOffer, m.Committed])
def test_a_pending_deal_survives(held_back):
    lan, (host, heir, helper, late) = gathered()
    lan.cheat(lambda to, it: None if to is late and isinstance(it, held_back) else it)
    host.ask(m.Start())
    (offer,) = sent(heir, m.DealOffer)
    lan.cheat(None)
    lose(lan, host)
    take_over(lan, heir, helper)
    host.switch_on()
    lan.work(2)
    assert {it.commitment for it in sent(late, m.DealOffer)} == {offer.commitment}
    assert finish(lan) == {(True, "net.verified")}


def test_the_successor_has_the_last_step_that_any_of_them_saw():
    lan, (host, heir, helper, witness) = in_play()
    last = heir.position.step
    cut_off_and_play_on(lan, host, witness)
    play_side(lan, (host, witness), host, 2)
    lose(lan, host)
    lan.split()
    seen = witness.position
    take_over(lan, heir, helper)
    assert heir.position.step == seen.step > last and witness.position.view == seen.view


def test_nobody_can_offer_early_or_take_a_table_whose_host_the_others_hear():
    lan, (host, lone, *others) = in_play()
    lone.vanish()
    lan.run(limits.TAKEOVER_SECONDS - 1)
    with pytest.raises(Refused, match="host_still_here"):
        lone.standby.offer(lan.now)
    lan.run(1)
    lone.offer()
    for other in others:
        other.standby._always_agrees = True
        assert other.standby.answer(lone.standby.greeting(lan.now), lan.now) is None
    lan.run(limits.CALL_SECONDS)
    assert lone.takeover.agreed == (lone.id,) and lone.standby.recover(lan.now) is None
    lan.work(1)
    assert at_one_host(lan, host), "it goes back by itself, though it never withdrew"


def test_a_promise_lapses_once_the_host_is_heard_again():
    lan, (host, heir, helper, *_) = in_play(6)
    lan.split(heir, helper)
    lan.run(limits.TAKEOVER_SECONDS)
    take_over(lan, heir, helper)
    assert len(heir.takeover.agreed) == 2 < heir.takeover.needed
    lan.split()
    heir.connect = lambda: None  # Only the helper can reach both.
    lan.work(limits.PROMISE_SECONDS - 1)
    assert not helper.joined
    lan.work(2)
    assert helper.joined and lan.hosts == [host.hosted]


def test_a_holder_gives_its_share_to_one_successor_at_a_time():
    lan, (host, first, second, helper, *_) = in_play(6)
    lose(lan, host)
    first.offer()
    second.offer()
    for candidate in (second, first):
        lan.call(helper, candidate)
        helper.agree(candidate)
        lan.call(helper, candidate)
    assert helper.id in second.takeover.agreed and helper.id not in first.takeover.agreed
    lan.run(limits.PROMISE_SECONDS)
    assert helper.id not in second.takeover.agreed
    lan.call(helper, first)
    helper.agree(first)
    for _ in range(2):
        lan.call(helper, first)
    assert helper.id in first.takeover.agreed


def test_of_two_who_offer_at_once_the_earlier_member_goes_on():
    lan, (host, first, second, _) = in_play()
    lose(lan, host)
    second.offer()
    take_over(lan, first, second)
    assert at_one_host(lan, first)


def flipped(data):
    return data[:-1] + bytes([data[-1] ^ 1])


def longer(copy, chunks):
    """It claims more than any honest copy, so that it is tried first."""
    return replace(copy, chunks=[*chunks, chunks[-1]])


FORGERIES = {
    "damaged": lambda it, _: longer(it, [flipped(it.chunks[0]), *it.chunks[1:]]),
    "a chunk repeated": lambda it, _: longer(it, it.chunks),
    "a later start": lambda it, _: replace(it, start=it.start + 5),
    "cut, with a later start": lambda it, _: replace(it, start=it.start + 5, chunks=it.chunks[:1]),
    "a later epoch": lambda it, _: replace(it, epoch=(7, 1)),
    "another key": lambda it, _: longer(
        replace(it, wraps=tuple((id, flipped(wrap)) for id, wrap in it.wraps)), it.chunks
    ),
    "replayed": lambda _, lobby: replace(lobby, start=10**6),
    "emptied": lambda it, _: replace(it, start=10**6, chunks=[]),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_false_copy_is_refused_with_its_reason_and_another_is_tried(forgery):
    lan, (host, heir, cheat, _) = in_play()
    step, lobby = lan.host.match.step, next(x.vault for x in sent(cheat, m.Custody) if x.vault)
    cheat.standby.held.vault = FORGERIES[forgery](cheat.standby.held.vault, lobby)
    why = "net.copy_stale" if forgery in ("replayed", "emptied") else "net.copy_forged"
    assert refusals(lan, host, heir, cheat) == {cheat.id: why}
    assert lan.host.match.step == step


def refusals(lan, host, heir, *helpers):
    standby = heir.standby
    lose(lan, host)
    take_over(lan, heir, *helpers)
    assert at_one_host(lan, heir)
    return {member: why.args["term_why"] for member, why in standby.problems.items()}


def test_a_copy_that_is_shorter_than_it_claims_is_refused(monkeypatch):
    lan, (host, heir, cheat, _) = in_play()
    step, hear = lan.host.match.step, Candidacy.hear

    def shortened(candidacy, member, reply, now):
        if member == cheat.id and reply.vault:
            reply.vault.chunks.pop()
        hear(candidacy, member, reply, now)

    monkeypatch.setattr(Candidacy, "hear", shortened)
    assert refusals(lan, host, heir, cheat) == {cheat.id: "net.copy_shortened"}
    assert lan.host.match.step == step


def test_a_holder_who_cuts_its_copy_and_owns_up_is_outranked_by_any_whole_one():
    lan, (host, heir, cheat, _) = in_play()
    step = lan.host.match.step
    for client in (heir, cheat):
        client.standby.held.vault.chunks.pop()
    assert refusals(lan, host, heir, cheat) == {}
    assert lan.host.match.step == step


@pytest.mark.parametrize("share", ["damaged", "another's", "an earlier one", "short"])
def test_a_false_share_is_refused_with_its_reason_and_another_is_tried(share):
    lan, (host, heir, cheat, honest) = in_play()
    ((id, true),) = cheat.standby.held.shares.items()
    cheat.standby.held.shares[id] = {
        "damaged": flipped(true),
        "another's": honest.standby.held.shares[id],
        "an earlier one": next(it.share for it in sent(cheat, m.Custody) if it.share),
        "short": true[:3],
    }[share]
    lose(lan, host)
    take_over(lan, heir, cheat)
    assert not lan.hosts and heir.takeover.problem.args["term_why"] == "net.share_forged"
    take_over(lan, heir, honest)
    assert at_one_host(lan, heir)


def test_a_reply_to_an_earlier_offer_or_from_a_stranger_counts_for_nothing():
    lan, (host, heir, helper, _) = in_play()
    lose(lan, host)
    heir.offer()
    lan.call(helper, heir)
    helper.agree(heir)
    reply = helper.standby.answer(heir.standby.greeting(lan.now), lan.now)
    for noise in (b"", b"\xc1", flipped(reply), heir.standby.greeting(lan.now)):
        heir.standby.hear(noise, lan.now)
        assert helper.standby.answer(noise[:-1], lan.now) is None
    assert heir.takeover.agreed == (heir.id,)
    heir.standby.withdraw()
    heir.offer()
    heir.standby.hear(reply, lan.now)
    assert heir.takeover.agreed == (heir.id,)


@pytest.mark.parametrize("informed", [(), (1,), (2,), (1, 2)])
def test_a_change_of_key_that_is_on_its_way_when_the_host_dies_does_no_harm(informed):
    lan, clients = in_play(5)
    host, heir, helper, third, leaver = clients
    for index in {1, 2, 3} - set(informed):
        clients[index].vanish()
    leaver.ask(m.Leave())
    seen = max(client.position.step for client in (heir, helper, third))
    lose(lan, host)
    take_over(lan, heir, helper, third)
    assert at_one_host(lan, heir) and lan.host.match.step >= seen


def test_a_laptop_whose_key_is_out_of_date_makes_way_for_one_whose_is_not():
    lan, (host, stale, *others) = in_play(6)
    stale.vanish()
    for leaver in others[2:]:
        leaver.ask(m.Leave())
    lose(lan, host)
    others[1].standby.held.shares.pop(stale.standby.held.generations[0].id)
    take_over(lan, stale, *others[:2])
    assert stale.takeover.problem.key == "net.copy_behind" and not lan.hosts
    lan.work(limits.PROMISE_SECONDS)
    take_over(lan, *others[:2])
    assert at_one_host(lan, others[0])


def test_two_who_offer_and_do_not_know_each_other_do_not_outbid_each_other_for_ever():
    lan, (host, stale, first, second) = gathered()
    stale.vanish()
    newcomer, _ = lan.join(), lan.join()
    lose(lan, host)
    for candidate, helper in ((stale, first), (newcomer, second)):
        candidate.offer()
        lan.call(helper, candidate)
        helper.agree(candidate)
    lan.call(second, newcomer)
    lan.call(second, stale)
    assert stale.takeover.problem.key == "net.copy_behind"
    lan.work(limits.PROMISE_SECONDS)
    take_over(lan, newcomer, first)
    assert at_one_host(lan, newcomer)


def cut_off_and_play_on(lan, host, *company):
    """The small side of a partition plays on, with bots for the others."""
    lan.split(host, *company)
    lan.run(limits.TAKEOVER_SECONDS)
    for seat, member in enumerate(host.room.seats):
        if not member.present:
            host.ask(m.Cover(seat))


def play_side(lan, side, host, steps):
    goal = host.hosted.match.step + steps
    while host.hosted.match.pending and host.hosted.match.step < goal:
        asked = [client for client in side if client.position.options]
        asked[0].answer() if asked else lan.run(0.5)


@pytest.mark.parametrize(("lost", "ahead"), [(1, 0), (1, 3), (99, 0)])
def test_those_who_played_on_at_a_host_that_gives_way_are_told_and_call_nobody_a_cheat(lost, ahead):
    lan, (host, loyal, heir, helper) = in_play(choices={"length": "long"})
    cut_off_and_play_on(lan, host, loyal)
    play_side(lan, (host, loyal), host, lost)
    take_over(lan, heir, helper)
    for seat in (0, 1):
        heir.ask(m.Cover(seat))
    play_side(lan, (heir, helper), heir, ahead)
    lan.split()
    lan.work(3)
    assert at_one_host(lan, heir) and host.room.rewound and loyal.room.rewound
    loyal.restart()
    assert loyal.room.rewound and not (heir.room.rewound or helper.room.rewound)
    assert finish(lan) and {host.verdict, loyal.verdict} == {(True, "net.verified_rewound")}
    assert heir.verdict == helper.verdict == (True, "net.verified")
    heir.ask(m.Start())
    assert not loyal.room.rewound and finish(lan) == {(True, "net.verified")}


def test_a_question_from_a_game_that_the_new_host_never_dealt_cannot_be_answered():
    lan, (host, heir, helper, loyal) = gathered()
    lan.split(host, loyal)
    lan.run(limits.TAKEOVER_SECONDS)
    for absent in (heir, helper):
        host.ask(m.Remove(absent.id))
    host.ask(m.Start())
    stale = loyal.move(loyal.position.game.action_types[0](0))
    host.kill()
    take_over(lan, heir, helper)
    lan.split()
    lan.work(6)
    heir.ask(m.Remove(host.id))
    lan.cheat(lambda to, it: None if to is loyal and isinstance(it, m.Committed) else it)
    assert heir.ask(m.Start()) is None
    assert loyal.ask(stale) == "net.no_game"
    lan.cheat(None)
    loyal.reconnect()
    assert finish(lan) == {(True, "net.verified"), (True, "net.verified_rewound")}


def test_the_last_step_that_a_guest_saw_is_on_its_disk_once_the_link_is_lost():
    lan, clients = in_play(steps=0)
    idle = next(client for client in clients if not client.position.options)
    lan.play(1)
    idle.drop()
    assert load_seat_state(idle.seat_state).audit.last_step == 1


def test_a_guest_who_saw_a_later_step_and_calls_too_late_is_told():
    lan, (host, heir, helper, late) = in_play(choices={"length": "long"})
    cut_off_and_play_on(lan, host, late)
    play_side(lan, (host, late), host, 1)
    host.kill()
    take_over(lan, heir, helper)
    lan.split()
    lan.work(6)
    assert at_one_host(lan, heir) and late.room.rewound and late.position.step == 2


def test_moving_does_not_excuse_a_host_that_changes_a_step_from_before_the_move():
    lan, (host, heir, helper, victim) = in_play(steps=0)
    other_hand = victim.position.view._replace(hand=(9, 9, 9))
    packed = game_codec(victim.position.game).view.pack(other_hand)
    lan.cheat(lambda _, it: replace(it, view=packed) if isinstance(it, m.Update) else it)
    victim.restart()
    lan.cheat(None)
    lose(lan, host)
    take_over(lan, heir, helper)
    heir.ask(m.Cover(0))
    finish(lan)
    assert victim.verdict == (False, "net.other_deal")


def test_a_guest_with_no_copy_goes_back_to_the_old_host_if_the_successor_is_lost_too():
    lan, (host, heir, other) = in_play(3)
    lose(lan, host)
    take_over(lan, heir, other)
    heir.kill()
    host.switch_on()
    lan.work(limits.ABSENCE_SECONDS - 5)
    assert not other.joined
    lan.work(6)
    assert at_one_host(lan, host)


@pytest.mark.parametrize("other_is", ["lost", "undecided"])
def test_so_does_one_whose_offer_nobody_is_left_to_agree_to(other_is):
    lan, (host, heir, holder, other) = in_play()
    lose(lan, host)
    take_over(lan, heir, holder)
    if other_is == "lost":
        other.kill()
    lose(lan, heir)
    host.switch_on()
    holder.offer()
    lan.work(limits.ABSENCE_SECONDS - 1)
    assert not holder.joined
    lan.work(2)
    assert holder.joined == (other_is == "lost")


def test_a_spare_bot_that_hosts_is_not_counted_among_the_holders():
    lan, (host, spare, *others) = in_play(5)
    spare.headless = True
    lose(lan, host)
    take_over(lan, spare, *others)
    assert at_one_host(lan, spare) and spare.room.holders == tuple(it.id for it in others)
