"""The twin test on a phone: the same bytes at the same times, in worlds that differ in a secret."""

from dataclasses import replace

import pytest

from lantable_net.host.playing.open_decision import OpenDecision
from lantable_rules import Rng, seed_from
from lantable_rules.catalog import GAMES
from tests.net import test_secrets as through_the_host
from tests.net.test_secrets import CASES, match_at, shared_script, some_positions
from tests.net.world import World
from tests.rules.subject import spread, subject
from tests.rules.twins import Leak
from tests.web.handset import seated


def sent_to(seat, match, script):
    """It also reads every tip, and reloads."""
    world = World(games={match.game.id: match.game}, fragments=False)
    handset, clients = seated(world, match, seat)
    for step, answers in enumerate(script):
        for asked, action in answers.items():
            handset.run(0.25)
            (handset.phone.link if asked == seat else clients[asked]).answer(action)
        handset.run()
        while world.host.match.step == step:
            handset.run(0.25)
    for spot in spread(handset.page.state["spots"], 4):
        handset.do("hold", handset.page.aim(spot))
    handset.wake()
    handset.phone.close()
    return handset.sent


def compare(match, twin, script, seats):
    for seat in seats:
        if sent_to(seat, match, script) != sent_to(seat, twin, script):
            raise Leak(f"what the phone in seat {seat} is sent depends on a secret")


def twin_test(name, game=None):
    tested, rng, steps = subject(name), Rng(seed_from("to a phone")), 0
    positions = spread(some_positions(tested), 8)
    for position in positions:
        seat = rng.choice([*range(position.seats), None])
        worlds = [position.state, tested.probe.redeal(position.state, seat, rng)]
        script = shared_script(tested.game, tested.probe, worlds, seat, rng)
        matches = [match_at(game or tested.game, position.options, state) for state in worlds]
        compare(*matches, script, [seat])
        steps += len(script)
    assert steps >= len(positions) // 2, "the twins hardly moved"


@pytest.mark.parametrize("name", GAMES)
def test_twins_are_sent_the_same(name):
    twin_test(name)


@pytest.mark.parametrize("name", GAMES)
def test_a_view_of_the_next_seat_is_caught(name):
    honest = GAMES[name]
    leaky = replace(honest, view=lambda state, seat: honest.view(state, 0 if seat != 0 else 1))
    position = some_positions(subject(name))[0]
    twin = subject(name).probe.redeal(position.state, None, Rng(seed_from("leak")))
    with pytest.raises(Leak):
        compare(*(match_at(leaky, position.options, s) for s in (position.state, twin)), [], [None])


@pytest.fixture
def compare_holding(monkeypatch):
    """The host's own cases, as the inviter's phone and a watching one see them."""
    monkeypatch.setattr(through_the_host, "compare", lambda *it: compare(*it[:3], [0, None]))
    return through_the_host.compare_holding


@pytest.mark.parametrize("case", CASES)
def test_a_phone_cannot_tell_whether_someone_holds(case, compare_holding):
    compare_holding(*CASES[case])


def test_a_leak_planted_in_the_timing_is_caught(monkeypatch, compare_holding):
    collect = OpenDecision.collect

    def hurry(play, now):
        if play.decision.sealed and 2 in play.owing and len(options := play.match.legal(2)) == 1:
            play.held[2] = options[0]
        collect(play, now)

    monkeypatch.setattr(OpenDecision, "collect", hurry)
    with pytest.raises(Leak):
        compare_holding(*CASES["Break-up, silent"])
