"""Quick questions, the introduction and the bots' speed."""

from dataclasses import replace

import pytest

from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_rules.game import Tempo
from tests.net.world import World
from tests.rules import tiny


def at_a_bid(tempo=Tempo.QUICK, full_time=(False, False, False)):
    """Two players are asked at once. `None` is an app that states no preference."""
    game = replace(tiny.GAME, tempo=lambda view: Tempo.USUAL if view.table.lead is None else tempo)
    world = World(games={"tiny": game}).open(choices={"length": "long"})
    world.begin(3)
    (leader,) = world.asked()
    bidders = [client for client in world.clients if client is not leader]
    for client, wish in zip((*bidders, leader), full_time, strict=True):
        if wish is not None:
            client.ask(m.Prefer(wish))
    leader.answer()
    return world, leader, *bidders


def seconds_until_it_closes(world):
    start = world.now
    while world.host.match.step == 1:
        world.run(0.25)
    return world.now - start


def test_silence_answers_a_quick_question_and_is_not_held_against_the_host():
    world, *clients = at_a_bid()
    assert {(c.position.window, c.position.seconds_left) for c in clients} == {("quick", 3)}
    assert seconds_until_it_closes(world) == limits.QUICK_SECONDS
    world.play()
    assert {client.verdict for client in clients} == {(True, "net.verified")}


def test_wait_gives_the_full_time_and_does_not_say_who_asked():
    seen = []
    for who in (0, 1):
        world, leader, *bidders = at_a_bid()
        world.run(2)
        leader.ask(m.Wait(1, 1))
        assert leader.position.window == "quick", "only someone who is asked can wait"
        for _ in range(2):
            bidders[who].ask(m.Wait(1, 1))
        assert (leader.position.window, leader.position.seconds_left) == ("extended", 3)
        assert seconds_until_it_closes(world) == tiny.BID_SECONDS - 2
        seen.append(leader.transcript())
    assert seen[0] == seen[1]


@pytest.mark.parametrize("wish", [True, None])
def test_the_full_time_holds_the_table_only_until_that_player_answers(wish):
    world, _, slow, quick = at_a_bid(full_time=(wish, False, False))
    assert (slow.position.window, slow.position.seconds_left) == (None, tiny.BID_SECONDS)
    world.run(4)
    assert slow.position.options and not quick.position.options
    slow.answer()
    assert world.host.match.step == 2


def test_a_match_point_or_the_lobby_s_switch_keeps_the_full_time():
    assert seconds_until_it_closes(at_a_bid(Tempo.SLOW)[0]) == tiny.BID_SECONDS
    world, *_ = at_a_bid()
    world.clients[0].ask(m.SetQuickWindows(False))
    world.play_until(lambda: world.host.match.step == 3)
    assert {(c.position.window, c.position.seconds_left) for c in world.asked()} == {(None, 5)}


@pytest.mark.parametrize("reads", [True, False])
def test_play_starts_when_the_players_have_seen_who_they_are_or_soon_anyway(reads):
    world = World().open(bots=["normal"], timer=5)
    host, guest = world.gather(2)
    guest.ask(m.Prefer(intro=True))
    host.ask(m.Start())
    world.run(limits.INTRO_SECONDS - 1)
    assert (world.host.match.step, host.room.reading) == (0, (guest.seat,))
    guest.ask(m.Seen(1)) if reads else world.run(1)
    assert host.room.reading == ()
    world.run(5)
    assert world.host.match.step > 0


@pytest.mark.parametrize(("tempo", "least"), [(Tempo.USUAL, 0.35), (Tempo.SLOW, 2.5)])
def test_bots_follow_the_lobby_s_pace_but_leave_time_to_read(tempo, least):
    world = World(games={"tiny": replace(tiny.GAME, tempo=lambda view: tempo)})
    world.open(bots=["normal"] * 3, pace=9.0)
    host = world.join(hosting=True, spectator=True)
    host.ask(m.SetPace(0.1))
    host.ask(m.Start())
    world.run(60)
    times = [time for time, said in host.transcript() if isinstance(said, m.Update)]
    leads = [after - before for before, after in zip(times[2::2], times[3::2], strict=False)]
    assert host.room.pace == 0.1 and leads and all(least <= gap < 3 for gap in leads)
