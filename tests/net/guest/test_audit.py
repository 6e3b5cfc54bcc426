"""The verifiable deal, with honest hosts in trouble and hosts that cheat."""

from dataclasses import replace

import pytest
from msgspec import structs

from lantable_net.host.dealing import Dealing
from lantable_net.host.playing.open_decision import OpenDecision
from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.commit_reveal import Deal, commitment, terms_of
from lantable_net.record.game_record import read_record, verify
from lantable_rules import seed_from
from tests.net.world import ALL_GAMES, World
from tests.rules import tiny

VERIFIED = (True, "net.verified")
STACKED = seed_from("aces")


def record_of(client):
    return read_record(client.records[-1].file, ALL_GAMES)


def held_at(kind):
    """A table whose deal waits, because one guest has not been sent that message."""
    world = World().open()
    host, guest, other = world.gather(3)
    world.cheat(lambda end, x: None if end is guest and isinstance(x, kind) else x)
    host.ask(m.Start())
    world.tamper = None
    assert host.room.phase == "dealing"
    return world, host, guest, other


def finish(world, *clients):
    world.play()
    return {client.verdict for client in clients}


def test_every_player_s_value_changes_the_seed_and_the_host_s_stays_hidden():
    world = World().open(bots=["normal"])
    host, guest = world.begin(2)
    world.play()
    record = record_of(guest)
    deal, seed = record.deal, record.match.seed
    terms = terms_of(tiny.GAME, record.match.options)
    assert [value is not None for value in deal.values] == [True, False, True]
    for seat in (0, 2):
        values = [bytes(32) if s == seat else value for s, value in enumerate(deal.values)]
        assert structs.replace(deal, values=values).seed(terms) != seed
    before_the_record = b"".join(data for _, data in guest.sent[:-1])
    for secret in (deal.host_value, deal.values[host.seat], seed):
        assert secret not in before_the_record


def test_nobody_is_asked_to_reveal_before_all_have_committed():
    _, host, _, _ = held_at(m.DealOffer)
    assert not any(isinstance(message, m.Committed) for _, message in host.transcript())
    assert host.ask(m.ToLobby()) == "net.not_during_game"


@pytest.mark.parametrize("kind", [m.DealOffer, m.Committed])
@pytest.mark.parametrize("trouble", ["rejoin", "restart", "resume"])
def test_a_deal_survives_trouble_in_either_round(kind, trouble):
    world, host, guest, other = held_at(kind)
    if trouble == "resume":
        world.crash()
        world.resume()
    for client in (other, host, guest):
        client.vanish()
        client.restart() if trouble == "restart" else client.reconnect()
    assert finish(world, host, guest, other) == {VERIFIED}


@pytest.mark.parametrize(
    ("kind", "others"), [(m.DealOffer, "net.verified"), (m.Committed, "net.verified_withheld")]
)
def test_the_deal_goes_on_without_a_guest_who_stalls_and_says_so(kind, others):
    world, host, guest, other = held_at(kind)
    world.cheat(lambda end, x: None if end is guest and isinstance(x, m.Committed) else x)
    world.run(limits.DEAL_SECONDS)
    assert host.position.number == 1
    assert finish(world, host, other) == {(True, others)}
    assert guest.verdict == (False, "net.left_out")


def test_a_guest_who_leaves_in_mid_deal_is_not_waited_for():
    world, host, guest, other = held_at(m.DealOffer)
    guest.ask(m.Leave())
    assert finish(world, host, other) == {VERIFIED}


def test_a_reveal_that_breaks_its_commitment_is_left_out():
    world, host, guest, _ = held_at(m.Committed)
    guest.ask(m.Reveal(1, bytes(32)))
    world.run(limits.DEAL_SECONDS)
    assert finish(world, host) == {(True, "net.verified_withheld")}


def test_verification_survives_restarts_and_resumes_in_mid_game():
    world = World().open(choices={"length": "long"})
    clients = world.begin(4)
    for client in clients:
        world.play(2)
        client.restart()
        world.crash()
        world.resume()
        for each in clients:
            each.reconnect()
    assert finish(world, *clients) == {VERIFIED}


def test_a_false_view_is_remembered_across_a_restart():
    def tamper(end, message):
        return structs.replace(message, events=()) if isinstance(message, m.Update) else message

    world = World().open()
    _, guest = world.begin(2)
    world.cheat(tamper)
    world.play(1)
    world.tamper = None
    world.run(limits.HEARTBEAT_SECONDS)
    guest.restart()
    assert finish(world, guest) == {(False, "net.other_view")}


def test_a_guest_who_missed_the_end_still_gets_the_record():
    world = World().open(timer=5)
    host, guest = world.begin(2)
    guest.drop()
    world.run(60)
    host.ask(m.ToLobby())
    guest.reconnect()
    assert (guest.records[0].file, guest.verdict[0]) == (host.records[0].file, True)


def test_an_abandoned_game_is_mentioned():
    world = World().open()
    host, guest = world.begin(2)
    host.ask(m.ToLobby())
    host.ask(m.Start())
    assert finish(world, guest) == {(True, "net.verified_abandoned")}
    host.ask(m.Start())
    assert finish(world, guest) == {VERIFIED}


def test_a_host_that_picks_the_seed_is_caught(monkeypatch):
    world = World().open()
    with monkeypatch.context() as patch:
        patch.setattr(Deal, "seed", lambda self, terms: STACKED)
        _, guest = world.begin(2)
    assert finish(world, guest) == {(False, "net.wrong_seed")}
    assert not verify(record_of(guest))[0]


@pytest.mark.parametrize(
    ("recommit", "key"), [(False, "net.host_broke_commitment"), (True, "net.other_commitments")]
)
def test_a_host_that_changes_its_value_afterwards_is_caught(monkeypatch, recommit, key):
    advance = Dealing.advance

    def grind(phase, now):
        dealing = phase.pending
        if dealing.revealing:
            dealing.deal.host_value = STACKED
            if recommit:
                dealing.deal.host_commitment = commitment(dealing.terms, None, STACKED)
        return advance(phase, now)

    monkeypatch.setattr(Dealing, "advance", grind)
    world = World().open()
    _, guest = world.begin(2)
    assert finish(world, guest) == {(False, key)}


def test_a_host_that_deals_again_unseen_is_caught_at_once():
    world = World().open()
    host, guest = world.gather(2)
    in_the_lobby = world.disk
    world.cheat(lambda end, message: None if isinstance(message, m.Update) else message)
    host.ask(m.Start())
    world.crash()
    world.disk, world.tamper = in_the_lobby, None
    world.resume()
    host.reconnect()
    guest.reconnect()
    host.ask(m.Start())
    assert guest.room.warning.key == "net.redealt"
    assert finish(world, guest) == {(False, "net.redealt")}


def test_a_host_that_stacks_the_deck_is_caught():
    stacked = replace(tiny.GAME, start=lambda options, seed: tiny.start(options, STACKED))
    world = World(games={"tiny": stacked}).open()
    host, guest = world.join(hosting=True), world.join(games=ALL_GAMES)
    guest.ask(m.Ready(True))
    host.ask(m.Start())
    ((verified, key),) = finish(world, guest)
    assert not verified and key in ("net.other_deal", "net.illegal_move")


def cheated(apply):
    """What the guest in seat 1 concludes, when the host plays by `apply`."""
    world = World(games={"tiny": replace(tiny.GAME, apply=apply)}).open()
    host, guest = world.join(hosting=True), world.join(games=ALL_GAMES)
    guest.ask(m.Ready(True))
    host.ask(m.Start())
    world.play()
    return guest.records[-1]


def test_a_host_that_swaps_a_card_in_mid_game_is_caught():
    def apply(state, answers):
        step = tiny.apply(state, answers)
        after = step.state
        if len(after.table.played) == 2:
            better = next(card for card in after.stock if card not in after.hands[0])
            after = after._replace(hands=((better, *after.hands[0][1:]), after.hands[1]))
        return step._replace(state=after)

    finished = cheated(apply)
    assert (finished.verified, finished.verdict.key) == (False, "net.illegal_move")


def test_a_host_that_shows_a_card_that_is_not_there_is_caught_at_that_step():
    def tamper(end, message):
        if isinstance(message, m.Update) and message.step == 3:
            seat, table, hand, *rest = message.view
            return structs.replace(message, view=(seat, table, (99, *hand[1:]), *rest))
        return message

    world = World().open()
    _, guest = world.begin(2)
    world.cheat(tamper)
    assert finish(world, guest) == {(False, "net.other_view")}
    assert guest.records[-1].verdict.args == {"step": 3}


@pytest.mark.parametrize("excuse", [False, True], ids=["as the guest's own", "as a stand-in's"])
def test_a_host_that_forges_a_move_is_caught(monkeypatch, excuse):
    collect, forged = OpenDecision.collect, []

    def forge(play, now):
        collect(play, now)
        if not play.complete:
            return
        others = [a for a in play.match.legal(1) if a != play.held[1]]
        if others and not forged:
            forged.append(play.match.step + 1)
            play.held[1] = others[-1]
            play.stood_in |= {1} if excuse else set()

    monkeypatch.setattr(OpenDecision, "collect", forge)
    world = World().open(choices={"length": "long"})
    host, guest = world.begin(2)
    assert finish(world, guest) == {(False, "net.forged_move")}
    assert (guest.records[-1].verdict.args, host.verdict) == ({"step": forged[0]}, VERIFIED)


def test_a_host_that_plays_other_options_than_the_room_shows_is_caught():
    world = World().open(choices={"length": "long"})
    host, guest = world.gather(2)
    world.cheat(
        lambda end, x: structs.replace(x, choices={}) if end is guest and type(x) is m.Room else x
    )
    host.ask(m.Start())
    world.run(limits.DEAL_SECONDS)
    assert finish(world, guest) == {(False, "net.other_terms")}
