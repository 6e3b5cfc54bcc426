from dataclasses import replace

import pytest

from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.projection import position_for
from lantable_net.record.game_record import read_record
from tests.net.world import ALL_GAMES, Stranger, World
from tests.rules import tiny


@pytest.fixture
def world():
    return World().open()


def to_the_bids(world):
    world.play_until(lambda: world.host.match.pending.sealed)
    return world.asked()


def with_bot(bot):
    return World(games={"tiny": replace(tiny.GAME, bots={"normal": bot})})


@pytest.mark.parametrize("name", ALL_GAMES)
def test_a_whole_game_shows_each_guest_its_own_projection_and_is_verified(name):
    game = ALL_GAMES[name]
    world = World().open(name, bots=["normal"] * (game.players[0] - 2))
    players = world.begin(2)
    watcher = world.join(spectator=True)
    while world.host.match.pending:
        world.play(30)
        for client in [*players, watcher]:
            owed = position_for(world.host.match, client.seat, whole=True)
            assert (client.position.view, tuple(client.log)) == (owed.view, owed.events)
    assert {client.verdict for client in players} == {(True, "net.verified")}
    assert watcher.verdict == (True, "net.verified_as_seen")
    assert (watcher.seat, watcher.position.outcome) == (None, world.host.match.outcome)
    assert read_record(watcher.records[0].file, ALL_GAMES).match.state == world.host.match.state


def test_each_bad_answer_is_refused_with_its_reason_and_changes_nothing(world):
    clients = world.begin(4)
    watcher = world.join(spectator=True)
    bidder, *_ = bidders = to_the_bids(world)
    (leader,) = set(clients) - set(bidders)
    good = bidder.move()
    match, disk = world.host.match, world.disk
    assert bidder.ask(m.Answer(good.game, good.step - 1, good.action)) == "net.stale_answer"
    assert bidder.ask(m.Answer(good.game, good.step + 1, good.action)) == "net.stale_answer"
    assert bidder.ask(m.Answer(good.game + 1, good.step, good.action)) == "net.stale_answer"
    assert bidder.answer(tiny.Lay(99)) == "tiny.cannot_lay"
    assert bidder.answer(tiny.Lay(True)) == "net.not_a_move"
    assert bidder.answer(tiny.Lay(float(good.action.card))) == "net.not_a_move"
    assert bidder.answer(match.state) == "net.not_a_move"
    assert leader.ask(good) == "rules.not_asked"
    assert watcher.ask(good) == "net.only_watching"
    assert bidder.ask(good) is None
    assert bidder.ask(good) == "net.already_answered"
    assert (world.host.match, world.disk) == (match, disk)
    world.play()
    assert bidder.answer(good.action) == "rules.game_over"
    assert {client.verdict for client in clients} == {(True, "net.verified")}


def test_an_answer_in_the_lobby_is_refused(world):
    stranger = Stranger(world).hello().send(m.Answer(0, 0, ("Lay", 1)))
    assert stranger.messages[-1].reason.key == "net.no_game"


def test_nobody_else_hears_of_a_sealed_answer(world):
    clients = [*world.begin(4), world.join(spectator=True)]
    first, *_ = to_the_bids(world)
    counts = {client: len(client.sent) for client in clients if client is not first}
    first.answer()
    assert counts == {client: len(client.sent) for client in counts}
    assert (first.position.options, first.position.events) == ((), ())


def test_silence_at_the_deadline_is_the_fallback(world):
    clients = world.begin(3)
    quick, silent = to_the_bids(world)
    before, chosen = world.host.match, quick.position.options[-1]
    assert silent.position.seconds_left == tiny.BID_SECONDS
    quick.answer(chosen)
    world.run(tiny.BID_SECONDS - 0.01)
    assert world.host.match is before
    world.run(0.02)
    assert world.host.match.answers == {
        quick.seat: chosen,
        silent.seat: before.legal(silent.seat)[0],
    }
    world.play()
    assert silent.verdict == (True, "net.verified_stood_in")
    assert {c.verdict for c in clients if c is not silent} == {(True, "net.verified")}


@pytest.mark.parametrize("alone", [True, False])
def test_a_forced_answer_is_given_early_only_for_a_person_who_is_alone(alone):
    for seed in range(20):
        world = World(seed).open(bots=["normal", "normal"], pace=1.0)
        company = None if alone else world.join(spectator=True)
        (person,) = world.begin(1)
        world.play_until(lambda w=world: w.host.match.step == 5)
        if person.seat in world.host.match.pending.seats:
            break
    assert len(world.host.match.legal(person.seat)) == 1
    world.run(1.5)
    assert (world.host.match.step == 6) is alone
    world.run(tiny.BID_SECONDS)
    assert person.verdict == (True, "net.verified")
    assert company is None or company.verdict[0]


@pytest.mark.parametrize(("thinking", "delay"), [(0.0, 1.0), (0.3, 1.0), (0.99, 1.0), (1.2, 2.0)])
def test_a_bot_answers_after_whole_paces_however_long_it_thinks(thinking, delay):
    world = World()
    world.thinking = lambda: thinking
    world.open(bots=["normal"] * 3, start_at=3, pace=1.0)
    watcher = world.join(spectator=True)
    world.run(20)
    times = [time for time, message in watcher.transcript() if isinstance(message, m.Update)]
    assert times == [step * delay for step in range(7)]


@pytest.mark.parametrize(
    "bot", [lambda *_: 1 / 0, lambda *_: tiny.Lay(99), lambda *_: "pass", lambda *_: None]
)
def test_a_faulty_bot_plays_the_fallback(bot):
    world = with_bot(bot).open(bots=["normal"] * 2, start_at=2)
    world.run()
    for after in world.host.match.history()[1:]:
        assert after.answers == {seat: after.previous.legal(seat)[0] for seat in after.answers}
    assert world.host.room.phase == "over"


def test_a_bot_that_never_returns_is_not_waited_for():
    world = World()
    world.thinking = lambda: 10_000
    world.open(bots=["normal"] * 2, start_at=2)
    world.run(limits.THINKING_SECONDS + 0.1)
    assert world.host.match.step == 1


def test_a_bot_is_given_its_own_view_and_log():
    given = []
    world = with_bot(lambda view, events, rng: given.append((view, events)))
    world.open(bots=["normal"] * 3, start_at=3).run()
    asked = [(p, seat) for p in world.host.match.history()[:-1] for seat in p.pending.seats]
    assert given == [(p.view(seat), p.log(seat)) for p, seat in asked]


def test_a_fault_in_the_rules_pauses_the_table_and_loses_nothing():
    faults = [ZeroDivisionError()]

    def apply(state, answers):
        if faults:
            raise faults.pop()
        return tiny.apply(state, answers)

    world = World(games={"tiny": replace(tiny.GAME, apply=apply)}).open()
    host, guest = world.begin(2)
    world.asked()[0].answer()
    assert (guest.room.paused, guest.room.warning.key) == (True, "net.rules_fault")
    host.ask(m.Pause(False))
    world.play()
    assert (guest.room.warning, guest.verdict) == (None, (True, "net.verified"))


def test_the_turn_timer_plays_the_fallback_and_can_change_in_mid_turn(world):
    host, guest = world.begin(2)
    world.run(100)
    assert (world.host.match.step, guest.position.seconds_left) == (0, None)
    assert host.ask(m.SetTimer(1)) == "net.bad_timer"
    host.ask(m.SetTimer(30))
    assert (guest.room.timer, guest.position.seconds_left, guest.position.events) == (30, 30, ())
    world.run(29.9)
    assert world.host.match.step == 0
    world.run(0.2)
    assert world.host.match.step == 1
    world.run(200)
    assert host.verdict[0] and guest.verdict[0]


def test_a_pause_stops_clocks_bots_and_answers():
    world = World().open(bots=["normal"], pace=3.0)
    host, guest, _ = world.begin(3)
    bidder, *_ = to_the_bids(world)
    step = world.host.match.step
    world.run(2)
    host.ask(m.Pause(True))
    world.run(600)
    assert (world.host.match.step, guest.room.paused) == (step, True)
    assert (bidder.position.seconds_left, bidder.answer()) == (None, "net.paused")
    host.ask(m.Pause(False))
    assert bidder.position.seconds_left == pytest.approx(tiny.BID_SECONDS - 2, abs=0.6)
    assert bidder.answer() is None


def test_a_bot_covers_an_absent_seat_until_its_owner_returns():
    world = World().open(choices={"length": "long"})
    host, guest = world.begin(2)
    assert host.ask(m.Cover(1)) == "net.not_absent"
    assert host.ask(m.Cover(-1)) == "net.no_such_seat"
    guest.drop()
    host.ask(m.Cover(1))
    assert host.room.seats[1].covered
    world.play(4)
    guest.reconnect()
    assert not host.room.seats[1].covered
    assert tuple(guest.log) == world.host.match.log(1)
    world.play()
    assert guest.verdict == (True, "net.verified_stood_in")


def test_an_owner_who_returns_takes_back_the_open_question(world):
    host, *_ = world.begin(4)
    guest = next(client for client in to_the_bids(world) if client is not host)
    guest.drop()
    host.ask(m.Cover(guest.seat))
    guest.reconnect()
    assert guest.answer() is None
    world.play()
    assert guest.verdict == (True, "net.verified")


def test_a_seat_is_handed_to_a_spectator_for_good(world):
    host, guest, other = world.begin(3)
    heir = world.join(spectator=True)
    world.play(2)
    assert host.ask(m.HandOver(1, heir.id)) == "net.not_absent"
    guest.drop()
    assert host.ask(m.HandOver(1, other.id)) == "net.not_a_spectator"
    assert host.ask(m.HandOver(1, heir.id)) is None
    assert (heir.seat, tuple(heir.log)) == (1, world.host.match.log(1))
    phone_s_token = guest.seat_state
    guest.reconnect()
    assert (guest.ended, guest.seat_state) == ("net.seat_given", b"")
    assert world.join(seat_state=phone_s_token, spectator=True).joined
    world.play()
    assert (heir.verdict, other.verdict) == ((True, "net.verified_as_seen"), (True, "net.verified"))
    assert read_record(heir.records[0].file, ALL_GAMES).names == ("Ann", "Dee", "Cai")


def test_a_bot_finishes_the_game_of_a_player_who_leaves(world):
    host, guest, _ = world.begin(3)
    guest.ask(m.Leave())
    assert (guest.ended, guest.seat_state) == ("net.left", b"")
    world.play()
    assert [member.name for member in host.room.seats] == ["Ann", "Ben", "Cai"]
    host.ask(m.Start())
    assert [member.name for member in host.room.seats] == ["Ann", "Cai"]


def test_with_nobody_hosting_a_bot_covers_a_seat_after_a_minute():
    world = World().open(start_at=2)
    stays, goes = world.join(), world.join()
    goes.kill()
    world.run(limits.ABSENCE_SECONDS)
    assert not stays.room.seats[1].covered
    world.run(10)
    assert stays.room.seats[1].covered
    world.play()
    assert stays.verdict[0]


def test_spectators_share_one_encoding(world):
    world.begin(2)
    watchers = [world.join(spectator=True) for _ in range(3)]
    world.play(1)
    assert len({id(watcher.sent[-1][1]) for watcher in watchers}) == 1
