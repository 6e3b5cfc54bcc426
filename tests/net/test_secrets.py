"""The twin test through the host: the same decoded messages, at the same times."""

import pytest

from lantable_net.host.playing.open_decision import OpenDecision
from lantable_net.protocol import messages as m
from lantable_net.protocol.events import NetworkState, PhonesAt
from lantable_rules import Match, Rng, seed_from
from lantable_rules.catalog import GAMES
from lantable_rules.games.daters.actions import (
    Accept,
    EndTurn,
    Grant,
    Invite,
    Pass,
    Petition,
    PlaySkill,
)
from tests.net.world import World
from tests.rules.games.daters.positions import Scene, card
from tests.rules.subject import play_randomly, spread, subject
from tests.rules.twins import Leak

STEPS_TOGETHER = 3


def match_at(game, options, state):
    return Match(game, options, bytes(32), state, (), {}, None, 0)


def outage(client):
    client.world.to_host(NetworkState(offline=True))
    client.drop()
    client.world.run(60)
    client.reconnect()


def act_out(world, clients, script):
    """A step's seats act at fixed times, each with a game's action, a request or a mishap."""
    for step, answers in enumerate(script):
        for seat, action in answers.items():
            world.run(0.25)
            client = clients[seat]
            if callable(action):
                action(client)
            else:
                send = client.ask if isinstance(action, m.Message) else client.answer
                assert send(action) is None
        while world.host.match.step == step:
            assert world.now < 1000, "the table is stuck"
            world.run(1)


def transcripts(match, script):
    """What each seat, and last a spectator, is sent. Seat 3 alone wants the full time."""
    world = World(games={match.game.id: match.game}, fragments=False)
    clients = world.seat_at(match)
    for seat, client in enumerate(clients):
        client.ask(m.Prefer(full_time=seat == 3, hide_secrets=seat == 1))
    world.to_host(PhonesAt("http://127.0.0.1:8080/#ABCD2345"))
    act_out(world, clients, script)
    for client in clients:
        client.restart()
    return [client.transcript() for client in clients]


def compare(match, twin, script, seats):
    one, other = transcripts(match, script), transcripts(twin, script)
    for seat in seats:
        if one[-1 if seat is None else seat] != other[-1 if seat is None else seat]:
            raise Leak(f"what seat {seat} is sent depends on a secret")


def shared_script(game, probe, worlds, seat, rng):
    """Answers that are legal in both worlds, up to the first that reveals something."""
    script = []
    while len(script) < STEPS_TOGETHER and (decision := game.pending(worlds[0])):
        answers = {}
        for asked in decision.seats:
            one, other = (game.legal(game.view(state, asked)) for state in worlds)
            if not (shared := [action for action in one if action in other]):
                return script
            answers[asked] = rng.choice(shared)
        after = [game.apply(state, answers).state for state in worlds]
        if any(probe.reveals(b, answers, a, seat) for b, a in zip(worlds, after, strict=True)):
            break
        script.append(answers)
        worlds = after
    return script


def twin_test(name, game=None):
    tested, rng, steps = subject(name), Rng(seed_from("through the host")), 0
    positions = some_positions(tested)
    for position in positions:
        seat = rng.choice([*range(position.seats), None])
        worlds = [position.state, tested.probe.redeal(position.state, seat, rng)]
        script = shared_script(tested.game, tested.probe, worlds, seat, rng)
        matches = [match_at(game or tested.game, position.options, state) for state in worlds]
        compare(*matches, script, [seat])
        steps += len(script)
    assert steps >= len(positions) // 2, "the twins hardly moved"


def some_positions(tested):
    """A few of each kind of decision."""
    kinds = {}
    for options in spread(tested.options, 3):
        for position in play_randomly(tested.game, options, seed_from("twins")).history()[:-1]:
            kinds.setdefault(position.pending.kind, []).append(position)
    return [position for kind in kinds.values() for position in spread(kind, 3)]


@pytest.mark.parametrize("name", [*GAMES, "tests.rules.tiny"])
def test_twins_are_sent_the_same(name):
    twin_test(name)


@pytest.mark.parametrize("leak", ["all hands in the view", "the stock in an event"])
def test_a_leak_planted_in_the_rules_is_caught(leak):
    with pytest.raises(Leak):
        twin_test("tests.rules.tiny", subject("tests.rules.tiny").probe.LEAKS[leak])


INVITE = {0: Invite(card("invite+"), 1)}
PASSES = {2: Pass(), 3: Pass(), 4: Pass()}
ACCEPTED = [INVITE, {1: Accept()}]
UNDO = {0: m.AskTakeBack(1, 1), **dict.fromkeys(range(1, 5), m.VoteTakeBack(1, 1, True))}
CASES = {
    "Busy": (1, "busy-", [INVITE, {1: Accept()}, PASSES]),
    "Break-up": (2, "break_up-", [INVITE, {1: Accept()}, PASSES]),
    "Break-up, silent": (2, "break_up-", [INVITE, {1: Accept()}, {3: Pass(), 4: Pass()}]),
    "Yang": (4, "roses+", [{0: Petition(card("invite+"), 1)}, {4: Grant()}]),
}
WITH_REQUESTS = {
    "Break-up, someone waits": (2, "break_up-", [*ACCEPTED, {4: m.Wait(1, 2), 3: Pass()}]),
    "Break-up, its holder waits": (2, "break_up-", [*ACCEPTED, {2: m.Wait(1, 2)}]),
    "Break-up, with the full time": (3, "break_up-", [*ACCEPTED, {}]),
    "Break-up, its holder cut off": (2, "break_up-", [*ACCEPTED, {3: Pass(), 2: outage}]),
    "Busy, the invitation taken back": (1, "busy-", [INVITE, UNDO, INVITE]),
}


def compare_holding(holder, held, script):
    """One seat holds that card, or a useless one that otherwise lies under the pile."""
    game, matches = GAMES["daters"], []
    useless = "movie_tickets-" if holder != 4 else "roses-"
    for in_hand, in_pile in ((held, useless), (useless, held)):
        seats = ["ML invite+", "FL gossip-", "MS gossip-", "FS gossip-", "MM gossip-"]
        seats[holder] = f"{seats[holder].split()[0]} {in_hand}"
        state = Scene(" | ".join(seats), pile="gossip- " * 5 + in_pile).state
        matches.append(match_at(game, game.options(5), state))
    compare(*matches, script, [seat for seat in (*range(5), None) if seat != holder])


@pytest.mark.parametrize("case", CASES | WITH_REQUESTS)
def test_others_cannot_tell_whether_someone_holds(case):
    compare_holding(*(CASES | WITH_REQUESTS)[case])


def test_others_cannot_tell_whether_someone_answered_before_an_outage():
    def pass_first(client):
        client.answer(Pass())
        outage(client)

    def pass_after(client):
        outage(client)
        client.answer(Pass())

    game = GAMES["daters"]
    state = Scene("ML invite+ | FL gossip- | MS gossip- | FS gossip- | MM gossip-").state
    scripts = ([*ACCEPTED, {3: Pass(), 2: it}] for it in (pass_first, pass_after))
    one, other = (transcripts(match_at(game, game.options(5), state), it) for it in scripts)
    assert one[3] == other[3] and one[-1] == other[-1]


def test_a_leak_planted_in_the_host_s_timing_is_caught(monkeypatch):
    collect = OpenDecision.collect

    def hurry(play, now):
        for seat in play.owing:
            if play.decision.sealed and len(options := play.match.legal(seat)) == 1 and seat == 2:
                play.held[seat] = options[0]
        return collect(play, now)

    monkeypatch.setattr(OpenDecision, "collect", hurry)
    with pytest.raises(Leak):
        compare_holding(*CASES["Break-up, silent"])


def test_a_wait_that_works_only_with_a_card_is_caught(monkeypatch):
    extend = OpenDecision.extend_for

    def if_it_helps(question, seat):
        return len(question.match.legal(seat)) > 1 and extend(question, seat)

    monkeypatch.setattr(OpenDecision, "extend_for", if_it_helps)
    with pytest.raises(Leak):
        compare_holding(*WITH_REQUESTS["Break-up, its holder waits"])


def test_a_vote_says_how_many_cards_were_seen_and_never_which():
    game, matches = GAMES["daters"], []
    for pile in ("busy+ busy+ roses- roses-", "roses- roses- busy+ busy+"):
        state = Scene("ML | FL | MS | FS | MM", pile=pile).state
        matches.append(match_at(game, game.options(5), state))
    script = [{0: EndTurn()}, UNDO]
    compare(*matches, script, [0, 2, 3, 4, None])
    rooms = [said for _, said in transcripts(matches[0], script)[-1] if isinstance(said, m.Room)]
    assert any(room.vote and room.vote.disclosed for room in rooms)


def test_coming_back_says_nothing_of_a_sealed_question_that_passed_meanwhile():
    def sent(hand, pile):
        game, world = GAMES["daters"], World(fragments=False)
        state = Scene(f"ML invite+ | FL | MS {hand} | FS roses+", pile=f"busy+ busy+ {pile}").state
        clients = world.seat_at(match_at(game, game.options(4), state))
        clients[3].drop()
        act_out(world, clients, [INVITE, {1: Accept()}, {}])
        clients[3].reconnect()
        return clients[3].transcript()

    assert (one := sent("break_up+", "roses-")) == sent("roses-", "break_up+")
    assert not any(isinstance(said, m.Refusal) for _, said in one)


def test_a_player_who_leaves_and_comes_back_to_watch_gives_nothing_away():
    def sent(hand, pile):
        game, world = GAMES["daters"], World(fragments=False)
        state = Scene(f"ML invite+ | FL | MS {hand} | FS roses+", pile=f"busy+ busy+ {pile}").state
        clients = world.seat_at(match_at(game, game.options(4), state))
        name = clients[2].room.seats[2].name
        clients.pop(2).ask(m.Leave())
        clients.append(back := world.join(name, spectator=True))
        assert back.room.seats[2].left and back.room.spectators[-1].only_seat == 2
        return [client.transcript() for client in clients]

    assert sent("break_up+", "roses-") == sent("roses-", "break_up+")


def test_whoever_is_turned_away_in_mid_game_learns_nothing_of_it():
    def sent(hand, pile):
        game, world = GAMES["daters"], World(fragments=False)
        state = Scene(f"ML invite+ | FL | MS {hand} | FS roses+", pile=f"busy+ busy+ {pile}").state
        world.seat_at(match_at(game, game.options(4), state))
        late = world.join("Late")
        assert late.ended == "net.under_way"
        return late.transcript()

    assert sent("break_up+", "roses-") == sent("roses-", "break_up+")


def test_what_one_seat_was_shown_is_its_alone_after_a_rejoin():
    game = GAMES["daters"]
    state = Scene("ML gossip- | FL busy+ | MS | FS").state
    world = World()
    looker, _, *others = world.seat_at(match_at(game, game.options(4), state))
    looker.answer(PlaySkill(card("gossip-"), 1))
    for client in (looker, *others):
        client.restart()
    assert looker.position.view.glimpses[0].cards == (card("busy+"),)
    assert looker.log[-1].cards == (card("busy+"),)
    for client in others:
        assert not client.position.view.glimpses and not client.log[-1].cards
