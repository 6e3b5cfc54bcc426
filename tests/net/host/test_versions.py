"""Old and new apps at one table, shown with two versions of the tiny game."""

from dataclasses import replace

import pytest

from lantable_net.protocol import messages as m
from lantable_net.protocol import versions
from lantable_net.record import journal
from lantable_net.record.game_record import read_record, verify, write_record
from lantable_rules import Refused, seed_from
from tests.net.world import ALL_GAMES, Stranger, World
from tests.rules import tiny
from tests.rules.subject import play_randomly

OLD = ALL_GAMES
NEW = {**ALL_GAMES, "tiny": tiny.SECOND_VERSION}
ONLY_NEW = {"tiny": replace(tiny.SECOND_VERSION, earlier=())}
VERIFIED = (True, "net.verified")


@pytest.fixture
def world():
    return World(games=NEW).open()


def played_version(world, host, *guests):
    for guest in guests:
        guest.ask(m.Ready(True))
    assert host.ask(m.Start()) is None
    world.play()
    assert {client.verdict for client in (host, *guests)} == {VERIFIED}
    return read_record(host.records[-1].file, NEW).match.game.rules_version


def test_a_table_deals_the_newest_version_that_everyone_present_knows(world):
    host, new, old = world.join(hosting=True), world.join(), world.join(games=OLD)
    assert [member.old_app for member in host.room.seats] == [False, False, True]
    assert played_version(world, host, new, old) == 1
    old.ask(m.Leave())
    assert played_version(world, host, new) == 2


def test_a_new_guest_plays_old_rules_at_an_old_table():
    world = World(games=OLD).open()
    assert played_version(world, world.join(hosting=True), world.join(games=NEW)) == 1


def test_a_choice_that_old_rules_lack_waits_for_the_old_app_to_go(world):
    host = world.join(hosting=True)
    assert host.ask(m.Choose("length", "quick")) is None
    welcome, *rooms = Stranger(world).hello().messages
    assert welcome.rules["tiny"] == 1 and welcome.versions["tiny"] == (1, 2)
    assert [(room.rules_version, room.choices) for room in rooms] == [(1, {})]
    assert host.ask(m.Choose("length", "quick")) == "rules.unknown_value"
    world.resume()
    host.reconnect()
    host.ask(m.Remove(welcome.member))
    assert (host.room.rules_version, host.room.choices) == (2, {"length": "quick"})


def test_a_guest_that_does_not_say_is_taken_for_the_first_release(world):
    assert Stranger(world).hello(versions=None).goodbye == "net.unknown_game"
    assert not Stranger(World().open("cheers")).hello(versions=None).closed


@pytest.mark.parametrize("spectator", [False, True])
def test_a_guest_that_cannot_play_is_refused_before_it_has_a_place(world, spectator):
    host = world.join(hosting=True, games=ONLY_NEW | {"cheers": OLD["cheers"]})
    assert world.join(games=OLD, spectator=spectator).ended == "net.other_rules"
    assert world.join(games={}, spectator=spectator).ended == "net.unknown_game"
    assert {len(room.seats + room.spectators) for room in host.heard(m.Room)} == {1}
    assert played_version(world, host, world.join()) == 2


def test_a_game_keeps_its_version_and_a_seat_waits_for_the_right_app(world):
    _, guest = world.begin(2)
    assert world.join(games=OLD, spectator=True).ended == "net.other_rules"
    assert guest.room.warning.key == "net.old_app_waiting"
    guest.options = {"games": OLD}
    guest.restart()
    assert guest.ended == "net.other_rules"
    guest.options = {}
    guest.restart()
    world.play()
    assert guest.verdict == VERIFIED


def test_a_game_that_a_guest_lacks_cannot_be_chosen(world):
    host, guest = world.join(hosting=True), world.join(games=ONLY_NEW)
    assert host.ask(m.ChooseGame("cheers")) == "net.guest_lacks_game"
    assert guest.joined and guest.room.game == "tiny"


def test_each_record_replays_by_its_own_version():
    differed = 0
    for seed in range(8):
        one = play_randomly(tiny.GAME, tiny.GAME.options(4), seed_from(seed))
        two = play_randomly(tiny.SECOND_VERSION, one.options, one.seed)
        differed += one.state != two.state
        for match in (one, two):
            record = read_record(write_record(match, "abcd"), NEW)
            assert (record.match.state, verify(record)[0]) == (match.state, True)
    assert differed
    with pytest.raises(Refused, match="other_version"):
        read_record(write_record(two, "abcd"), OLD)


def test_an_old_save_resumes_by_its_rules_and_the_next_game_moves_on():
    world = World(games=OLD).open()
    host, guest = world.begin(2)
    world.play(2)
    world.crash()
    world.games = NEW
    world.resume()
    for client in (host, guest):
        client.restart()
    world.play()
    assert (world.host.match.game, guest.verdict) == (tiny.GAME, VERIFIED)
    assert played_version(world, host, guest) == 2


def test_a_save_has_a_new_format_only_while_it_needs_one(world, monkeypatch):
    world.join(hosting=True)
    newer = world.disk
    world.join(games=OLD)
    monkeypatch.setattr(journal, "FORMAT", 1)
    assert journal.read_journal(world.disk).entries
    with pytest.raises(Refused, match="newer_file"):
        journal.read_journal(newer)


def test_a_message_that_needs_a_feature_goes_only_to_a_peer_that_named_it(world, monkeypatch):
    monkeypatch.setattr(m.Reacted, "feature", "waving")
    monkeypatch.setattr(m.Say, "feature", "waving")
    old = world.join()
    monkeypatch.setattr(versions, "FEATURES", (*versions.FEATURES, "waving"))
    world.host._table._published = None, None  # No real host gains a feature as it runs.
    new = world.join()
    new.ask(m.React("wow"))
    assert (len(new.heard(m.Reacted)), old.heard(m.Reacted)) == (1, [])
    assert [member.old_app for member in new.room.seats] == [True, False]
    # The first was welcomed by a host that had no such feature.
    assert (old.ask(m.Say("hi")), new.ask(m.Say("hi"))) == ("net.host_too_old", None)
