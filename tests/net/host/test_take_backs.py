from pathlib import Path

import pytest
from msgspec import structs

from lantable_net.host.playing.take_backs import TakeBacks
from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.record import journal
from lantable_net.record.game_record import read_record
from lantable_rules import Refused
from lantable_rules.catalog import GAMES
from tests.net.world import ALL_GAMES, Stranger, World

VERIFIED = (True, "net.verified")


def after_a_move(players=3):
    """A game of Cheers in which one player has just played a card and drawn another."""
    world = World().open("cheers")
    clients = world.begin(players)
    (mover,) = world.asked()
    before = mover.position.view, list(mover.log)
    mover.answer(mover.position.options[0])
    return world, mover, [client for client in clients if client is not mover], before


def ask(client):
    return client.ask(m.AskTakeBack(client.position.number, client.position.step))


def vote(client, agree=True):
    return client.ask(m.VoteTakeBack(client.position.number, client.position.step, agree))


def test_with_everyone_s_consent_the_move_comes_back_and_the_game_still_verifies():
    world, mover, others, before = after_a_move()
    assert [c.position.can_take_back for c in (mover, *others)] == [True, False, False]
    assert ask(mover) is None
    shown, seen = others[0].room.vote.disclosed
    assert (shown.key, shown.args) == ("rules.shown_cards", {"n": 1})
    assert (seen.key, seen.args) == ("rules.seen_cards", {"seat": mover.seat, "n": 1})
    assert others[0].room.vote.events == len(mover.log) - len(before[1])
    vote(others[0])
    assert world.host.match.step == 1
    vote(others[1])
    assert (mover.position.step, mover.position.view, mover.log) == (2, *before)
    assert mover.position.take_backs == (m.TakenBack(mover.seat, len(mover.log)),)
    assert mover.position.options and mover.room.vote is None
    world.play()
    assert {client.verdict for client in world.clients} == {VERIFIED}
    assert read_record(mover.records[0].file).match.history()[2].took_back.to.step == 0


def test_a_vote_and_a_take_back_survive_a_resume():
    world, mover, others, before = after_a_move()
    ask(mover)
    for voter in others:
        vote(voter)
        world.crash()
        world.resume()
        for client in world.clients:
            client.restart()
    assert (mover.position.step, mover.position.view, mover.log) == (2, *before)
    world.play()
    assert {client.verdict for client in world.clients} == {VERIFIED}


@pytest.mark.parametrize("how", ["declined", "unanswered", "withdrawn"])
def test_without_consent_the_move_stands_and_only_silence_lets_it_be_asked_for_again(how):
    world, mover, others, _ = after_a_move()
    ask(mover)
    if how == "unanswered":
        world.run(limits.VOTE_SECONDS + 1)
    else:
        vote(mover if how == "withdrawn" else others[0], False)
    told = [refusal.reason.key for refusal in mover.heard(m.Refusal)]
    assert told == ([] if how == "withdrawn" else [f"net.take_back_{how}"])
    assert (world.host.match.step, mover.room.vote) == (1, None)
    assert ask(mover) == (None if how == "unanswered" else "net.take_back_asked")


def test_it_is_too_late_once_another_person_has_moved():
    world, mover, _, _ = after_a_move()
    world.play_until(lambda: mover.seat not in world.host.match.answers)
    assert not mover.position.can_take_back and ask(mover) == "net.nothing_to_take_back"


def cover(world, absentee):
    absentee.drop()
    world.run()
    assert world.clients[0].ask(m.Cover(absentee.seat)) is None


def after_the_host_s_move(players):
    world = World().open("cheers", bots=["normal"] * (3 - players), pace=1.0)
    host, *guests = world.begin(players)
    world.play_until(lambda: host.position.options)
    host.answer()
    world.thinking = lambda: 10.0
    return world, host, *guests


def test_a_person_s_move_still_stands_once_a_bot_covers_for_them():
    world, host, guest = after_the_host_s_move(2)
    world.play_until(lambda: guest.seat in world.host.match.answers)
    cover(world, guest)
    assert ask(host) == "net.nothing_to_take_back"


@pytest.mark.parametrize("who", ["a latecomer", "someone who was covered for"])
def test_whoever_sits_down_during_a_vote_has_a_say(who):
    world, host, voter, newcomer = after_the_host_s_move(3)
    step = host.position.step
    cover(world, newcomer)
    assert ask(host) is None
    if who == "a latecomer":
        seat, newcomer = newcomer.seat, world.join("Late", spectator=True)
        assert host.ask(m.HandOver(seat, newcomer.id)) is None
    else:
        newcomer.reconnect()
    vote(voter)
    assert (host.position.step, host.room.vote.awaited) == (step, (newcomer.seat,))
    vote(newcomer)
    assert world.host.match.took_back
    world.play()
    assert newcomer.verdict[0]


def test_a_request_ends_when_its_seat_is_given_to_someone_else():
    world, host, mover, voter = after_the_host_s_move(3)
    world.play_until(lambda: mover.seat in world.host.match.answers)
    assert ask(mover) is None
    mover.drop()
    assert host.ask(m.HandOver(mover.seat, world.join("Late", spectator=True).id)) is None
    assert voter.room.vote is None and not world.host.match.took_back


@pytest.mark.parametrize("game", GAMES)
def test_against_bots_it_is_at_once_and_undoes_their_moves_too(game):
    world = World().open(game, bots=["hard"] + ["normal"] * 2, pace=1.0)
    (me,) = world.begin(1)
    for _ in range(3):
        while len(me.position.options) < 2:
            me.answer() if me.position.options else world.run(0.5)
        before, step = (me.position.view, list(me.log)), me.position.step
        me.answer(me.position.game.fallback(me.position.view))
        while me.position.step < step + 2 and not me.position.options:
            world.run(0.5)
        assert ask(me) is None
        assert (me.position.view, me.log) == before
        me.answer(me.position.game.fallback(me.position.view))
    world.play()
    assert me.verdict == VERIFIED


def test_a_sealed_answer_stays_at_a_shared_table():
    world = World().open()
    world.begin(3)
    world.play(2)
    assert {ask(client) for client in world.clients} == {"net.nothing_to_take_back"}


def test_the_lobby_or_an_old_app_switches_them_off():
    world, mover, _, _ = after_a_move()
    host = world.clients[0]
    host.ask(m.SetTakeBacks(False))
    assert (mover.room.take_backs, ask(mover)) == (False, "net.take_backs_off")
    host.ask(m.SetTakeBacks(True))
    versions = {"cheers": (*GAMES["cheers"].versions,)}
    old = Stranger(world).hello(spectator=True, features=(), versions=versions)
    assert (mover.room.take_backs, ask(mover)) == (False, "net.take_backs_off")
    old.send(m.Leave())
    assert ask(mover) is None


def test_they_are_off_while_a_save_from_the_first_release_waits_for_its_guests():
    world = World()
    world.disk = (Path(__file__).parents[1] / "fixtures/v1/cheers-save.lantable").read_bytes()
    world.resume()
    assert not world.host.room.take_backs
    people = [member for member in world.host.room.seats if not member.level]
    assert people and all(member.old_app and not member.present for member in people)


def test_what_an_old_app_would_misread_is_kept_from_it(monkeypatch):
    world = World().open()
    clients = world.begin(2)
    (mover,) = world.asked()
    mover.answer()
    ask(mover)
    vote(clients[1 - mover.seat])
    assert Stranger(world).hello(spectator=True, features=()).goodbye == "net.other_rules"
    world.play()
    monkeypatch.setattr(journal, "FORMAT", 1)
    for file in (world.disk, mover.records[0].file):
        with pytest.raises(Refused, match="newer_file"):
            read_record(file, ALL_GAMES)


def test_a_host_that_takes_back_without_consent_is_caught(monkeypatch):
    world, mover, others, _ = after_a_move()
    honest = TakeBacks.ask
    monkeypatch.setattr(TakeBacks, "ask", lambda *a, needs_consent: honest(*a, needs_consent=False))
    ask(mover)
    world.play()
    assert {client.verdict for client in others} == {(False, "net.forced_take_back")}


def test_a_guest_leaves_a_host_whose_vote_names_no_seat():
    world, mover, others, _ = after_a_move()
    lie = m.Vote(9, 1, (), ())
    world.cheat(lambda _, x: structs.replace(x, vote=lie) if isinstance(x, m.Room) else x)
    ask(mover)
    assert others[0].ended == "net.bad_host"
