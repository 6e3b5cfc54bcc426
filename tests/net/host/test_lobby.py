from typing import get_args

import pytest

from lantable_net.host.save_format import describe_save
from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.events import Listing
from lantable_rules import Refused
from tests.net.world import World


@pytest.fixture
def world():
    return World().open()


def names(members):
    return [member.name for member in members]


def test_blank_and_duplicate_names_are_resolved():
    world = World().open("daters")
    for name in ("王堃", "王堃", " \u200b", "", "ANN", "ａｎｎ", "x" * 40, "x" * 40):
        client = world.join(name)
    expected = ["王堃", "王堃 2", "Kiwi", "Mango", "ANN", "ａｎｎ 2", "x" * 16, "x" * 14 + " 2"]
    assert names(client.room.seats) == expected
    client.ask(m.Rename("ann\u202e"))
    assert client.room.seats[-1].name == "ann 3"
    client.ask(m.Rename(""))
    assert client.room.seats[-1].name == "ann 3"


def test_the_lobby_says_why_a_game_cannot_start(world):
    host = world.join(hosting=True)
    assert host.ask(m.Start()) == host.room.obstacle.key == "rules.too_few_players"
    guest = world.join()
    assert host.ask(m.Start()) == "net.waiting_for_ready"
    assert guest.room.obstacle.args == {"names": "Ben"}
    guest.ask(m.Ready(True))
    assert host.room.obstacle is None
    host.ask(m.UseDeck(((1,),) * 6))
    assert host.ask(m.Start()) == "tiny.deck_too_small"
    host.ask(m.UseDeck(None))
    guest.drop()
    assert host.ask(m.Start()) == "net.waiting_for_absent"


def test_the_lobby_s_choices_are_the_game_s_options():
    world = World().open("cheers")
    host, guest, third = world.gather(3)
    host.ask(m.AddBot("random"))
    host.ask(m.Choose("variant", "master"))
    assert guest.ask(m.Pick(guest.id, "master", "yes")) is None
    assert guest.ask(m.Pick(third.id, "master", "yes")) == "net.host_only"
    assert host.ask(m.Pick(third.id, "master", "auto")) is None
    host.ask(m.Reseat(guest.id, 3))
    host.ask(m.SetLevel(host.room.seats[2].id, "normal"))
    assert names(guest.room.seats) == ["Ann", "Cai", "Bo", "Ben"]
    assert guest.room.seats[2].level == "normal"
    host.ask(m.Start())
    assert (guest.seat, world.host.match.options.variant) == (3, "master")
    assert 3 in world.host.match.options.masters


HOST_REQUESTS = [
    m.Readmit(),
    m.SetPace(1.0),
    m.SetQuickWindows(False),
    m.SetTakeBacks(False),
    m.ShowReview(0),
    m.ChooseGame("cheers"),
    m.Choose("length", "long"),
    m.UseDeck(((9,),) * 6),
    m.NameSpare(None),
    m.SetTimer(30),
    m.SetPassword("x"),
    m.Reseat(1, 1),
    m.AddBot("normal"),
    m.SetLevel(1, "hard"),
    m.Remove(1),
    m.Start(),
    m.ToLobby(),
    m.Pause(True),
    m.Cover(0),
    m.HandOver(0, 2),
]


def test_every_host_request_is_refused_from_a_guest(world):
    assert {type(request) for request in HOST_REQUESTS} == set(get_args(m.HostRequest))
    _, guest = world.gather(2)
    disk = world.disk
    assert {guest.ask(request) for request in HOST_REQUESTS} == {"net.host_only"}
    assert world.disk == disk


@pytest.mark.parametrize(
    ("request_", "key"),
    [
        (m.ChooseGame("chess"), "net.unknown_game"),
        (m.Choose("speed", "fast"), "rules.unknown_setting"),
        (m.Choose("length", "endless"), "rules.unknown_value"),
        (m.Pick(1, "team", "a"), "rules.unknown_setting"),
        (m.UseDeck(((1, 1),)), "rules.deck_shape"),
        (m.UseDeck(((-1,),) * 6), "rules.deck_count"),
        (m.UseDeck(((1,),) * 20_000), "net.too_large"),
        (m.SetTimer(-5), "net.bad_timer"),
        (m.SetPassword("x" * 65), "net.long_password"),
        (m.Reseat(1, -1), "net.no_such_seat"),
        (m.Reseat(9, 0), "net.no_such_member"),
        (m.AddBot("genius"), "net.unknown_level"),
        (m.SetLevel(2, "hard"), "net.not_a_bot"),
        (m.Remove(1), "net.host_stays"),
        (m.Pause(True), "net.no_game"),
        (m.Cover(1), "net.no_game"),
        (m.Say("\u200b"), "net.empty_chat"),
        (m.Say("x" * 201), "net.long_chat"),
    ],
)
def test_a_bad_request_is_refused_and_changes_nothing(world, request_, key):
    host, _ = world.gather(2)
    before = (world.host.room, world.disk)
    assert host.ask(request_) == key
    assert (world.host.room, world.disk) == before


def test_the_set_up_cannot_change_during_a_game(world):
    host, guest = world.begin(2)
    changes = [
        *HOST_REQUESTS[5:8],
        m.Reseat(1, 1),
        m.AddBot("normal"),
        m.Start(),
        m.Pick(1, "", ""),
    ]
    assert {host.ask(request) for request in changes} == {"net.not_during_game"}
    world.play()
    assert host.ask(m.Reseat(guest.id, 0)) == "net.only_in_lobby"


@pytest.mark.parametrize(
    ("options", "key"),
    [
        ({"game": "chess"}, "net.unknown_game"),
        ({"start_at": 1}, "rules.too_few_players"),
        ({"start_at": 10**12}, "rules.too_many_players"),
        ({"start_at": 2, "bots": ["normal"] * 3}, "net.too_many_bots"),
        ({"choices": {"length": "no"}}, "rules.unknown_value"),
        ({"timer": 0}, "net.bad_timer"),
    ],
)
def test_a_table_that_could_never_start_is_not_opened(options, key):
    with pytest.raises(Refused) as refused:
        World().open(**options)
    assert refused.value.reason.key == key


def test_a_full_table_and_a_game_under_way_each_get_their_own_message(world):
    host, *_ = world.gather(4)
    assert world.join().ended == host.ask(m.AddBot("normal")) == "net.table_full"
    watcher = world.join(spectator=True)
    assert watcher.ask(m.Sit(True)) == "net.table_full"
    host.ask(m.Start())
    assert world.join().ended == "net.under_way"
    assert world.join(spectator=True).position.seat is None


def test_a_removed_guest_is_told_even_if_it_was_away(world):
    host, present, away = world.gather(3)
    away.drop()
    for client in (present, away):
        host.ask(m.Remove(client.id))
    away.reconnect()
    assert (present.ended, away.ended) == ("net.removed", "net.removed")
    assert names(host.room.seats) == ["Ann"]


def test_seated_members_have_different_avatars(world):
    host = world.join(hosting=True)
    for _ in range(30):
        host.ask(m.AddBot("normal"))
        assert len({member.avatar for member in host.room.seats}) == 2
        host.ask(m.Remove(host.room.seats[1].id))


def test_a_rematch_needs_no_rejoining_or_ready_and_keeps_the_score(world):
    clients = world.begin(3)
    wins = [0, 0, 0]
    for _ in range(3):
        world.play()
        for seat in world.host.match.outcome.winners:
            wins[seat] += 1
        assert clients[0].ask(m.Start()) is None
    room = clients[2].room
    assert ([member.wins for member in room.seats], room.games_played) == (wins, 3)
    assert [(r.number, r.verified) for r in clients[1].records] == [(n, True) for n in (1, 2, 3)]


def test_a_rematch_is_arranged_from_the_last_game():
    world = World().open("daters", bots=["normal"] * 3, timer=5)
    (host,) = world.begin(1)
    first = host.position.view.first
    while not host.records:
        if host.position.options:
            host.answer(host.position.game.fallback(host.position.view))
        world.run(0.01)
    host.ask(m.Start())
    assert world.host.match.options != world.host.match.game.options(4)
    assert host.position.view.first != first


def test_seats_stand_still_after_a_game_and_change_for_the_next(world):
    host, guest, _ = world.begin(3)
    watcher = world.join(spectator=True)
    watcher.ask(m.Sit(True))
    world.play()
    guest.ask(m.Sit(False))
    latecomer = world.join()
    assert names(latecomer.room.seats) == ["Ann", "Ben", "Cai"]
    assert host.ask(m.Start()) is None
    assert (names(host.room.seats), names(host.room.spectators)) == (
        ["Ann", "Cai", "Dee", "Eve"],
        ["Ben"],
    )
    world.play()
    assert (latecomer.verdict, guest.verdict[0]) == ((True, "net.verified"), True)


def test_switching_game_moves_surplus_players_to_watching_and_back():
    world = World().open("daters", bots=["hard"], choices={"zodiac": "on"})
    host, *guests = world.gather(5)
    host.ask(m.Pick(host.id, "side", "men"))
    host.ask(m.ChooseGame("tiny"))
    room = guests[-1].room
    assert (names(room.seats), names(room.spectators)) == (["Ann", "Ben", "Cai", "Dee"], ["Eve"])
    assert (room.choices, room.seats[0].picks, room.capacity) == ({}, {}, 4)
    host.ask(m.Start())
    world.play()
    host.ask(m.ChooseGame("cheers"))
    assert (len(host.room.seats), host.ask(m.Start())) == (5, None)
    assert guests[-1].position.game.id == "cheers"


def test_an_unattended_table_starts_when_full_and_forgets_who_wanders_off():
    world = World().open(start_at=3, bots=["normal"], password="key")
    own = world.join(own=True, spectator=True)
    world.join(password="key").kill()
    assert (own.room.obstacle.args, own.room.spectators) == ({"n": 1}, ())
    world.run(limits.ABSENCE_SECONDS + 10)
    for _ in range(2):
        world.join(password="key")
    world.play()
    assert (describe_save(world.disk).unattended, own.verdict[0]) == (True, True)
    assert own.ask(m.Sit(True)) == "net.only_watching"


def test_with_a_hosting_player_a_seat_count_is_only_a_cap():
    world = World().open(start_at=3)
    host, *_ = world.gather(3)
    assert (host.room.phase, host.room.capacity, describe_save(world.disk).unattended) == (
        "lobby",
        3,
        False,
    )
    assert world.join().ended == "net.table_full"


def test_the_listing_follows_the_table(world):
    assert world.listing == Listing("Attic", "tiny", "lobby", 0, 4, False)
    host, _ = world.begin(2)
    host.ask(m.SetPassword("key"))
    assert world.listing == Listing("Attic", "tiny", "playing", 2, 4, True)


def test_chat_is_cleaned_limited_and_caught_up_on_once(world):
    host, guest = world.gather(2)
    guest.ask(m.Say(" 乾杯\x00\n\u202e!\ud800 "))
    host.ask(m.React("cheers"))
    assert guest.heard(m.Reacted) == [m.Reacted(host.id, "cheers")]
    guest.drop()
    host.ask(m.Say("missed"))
    guest.reconnect()
    for client in (guest, world.join(spectator=True)):
        assert [(s.name, s.text) for s in client.heard(m.Said)] == [
            ("Ben", "乾杯 !"),
            ("Ann", "missed"),
        ]
    assert [guest.ask(m.Say("hi")) for _ in range(10)][-2:] == [None, "net.slow_down"]
