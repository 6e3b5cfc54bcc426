"""A seeded party at which everything goes wrong: python -m tests.net.simulation RUNS [FIRST]"""

import sys
from collections import Counter

from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.link import Position
from lantable_net.protocol.projection import position_for
from lantable_rules import Rng, seed_from
from tests.net.world import Client, World

TURN_SECONDS = 0.4
STORMY_TURNS = 40
MOST_TURNS = 5000
FAIR_ENDINGS = {"net.left", "net.removed", "net.table_closed", "net.table_full", "net.under_way"}
MISHAPS = (
    "drop", "half open", "restart", "crash", "torn write", "close", "pause", "cover", "leave",
    "outage", "rename", "take-back",
)  # fmt: skip
HONEST_FAILURES = {"net.left_out"}


class Party(World):
    """Remembers every step that any guest saw, across all of the host's lives."""

    def __init__(self, seed):
        super().__init__(seed)
        self.seed = seed
        self.faults = Counter()
        self.seen = {}
        self.tear_next_write = False
        self.latency = lambda: self.random.choice((0.0, 0.0, 0.01, 0.2, 0.9))
        self.thinking = lambda: self.random.choice((0.0, 0.1, 0.6))
        self.taste = Rng(seed_from("party", seed))

    def to_host(self, event, host=None):
        try:
            super().to_host(event, host)
        except PowerCut:
            self.crash()

    def write(self, save, host):
        if self.tear_next_write:
            self.tear_next_write = False
            if not save.replace_file:
                self.disk += save.data[: self.random.randrange(len(save.data))]
            raise PowerCut
        super().write(save, host)


class PowerCut(Exception):
    pass


class Reveller(Client):
    def note(self, notice):
        super().note(notice)
        if isinstance(notice, Position):
            key, shown = (notice.step, notice.seat), (notice.view, len(self.log))
            assert self.world.seen.setdefault(key, shown) == shown, "a step was shown two ways"


def arrive(party, name, **options):
    client = Reveller(party, name, **options)
    party.clients.append(client)
    return client


def mishap(party):
    chance = party.random
    victim = chance.choice(party.clients[1:])
    kind = chance.choice(MISHAPS)
    leader = party.clients[0]
    if kind == "drop" and victim.wire and party.host:
        victim.drop()
    elif kind == "half open":
        victim.vanish()
    elif kind == "restart" and victim.seat_state and not victim.ended:
        victim.kill()
        victim.launch()
    elif kind == "crash":
        party.crash()
    elif kind == "torn write":
        party.tear_next_write = True
    elif kind == "close" and party.host and party.host.room.phase == "playing":
        party.shut_down()
    elif kind == "pause":
        leader.feed(m.Pause(True))
    elif kind == "cover" and victim.position and victim.seat is not None:
        leader.feed(m.Cover(victim.seat))
    elif kind == "leave" and chance.random() < 0.2:
        victim.feed(m.Leave())
    elif kind == "outage" and party.host and chance.random() < 0.2:
        outage(party)
    elif kind == "rename":
        victim.feed(m.Rename(f"Guest {chance.randrange(10**6)}"))
    elif kind == "take-back" and victim.position and victim.position.can_take_back:
        victim.feed(m.AskTakeBack(victim.position.number, victim.position.step))
    else:
        return
    party.faults[kind] += 1


def outage(party):
    """Nobody can reach the table for longer than it would wait for any one of them."""
    if party.clients[0].wire:
        party.clients[0].drop()  # A link in memory has no heartbeat to miss.
    for client in party.clients:
        client.vanish()
    party.run(10)
    if party.host and party.host.room.phase == "playing":
        before = party.host.match
        party.run(2 * limits.ABSENCE_SECONDS)
        assert party.host is None or party.host.match is before, "a game went on with nobody there"


def act(party, client):
    """What a person and their reconnecting client would do next."""
    chance, room, now = party.random, client.room, client.position
    if client.ended:
        return
    if client.wire is None:
        if party.host and chance.random() < 0.7:
            client.connect()
    elif not client.joined or room is None:
        return
    elif room.phase == "lobby" and client is not party.clients[0]:
        if not any(member.ready for member in room.seats if member.id == client.id):
            client.feed(m.Ready(True))
    elif room.phase == "lobby":
        lead(party, client)
    elif room.vote and now and now.seat in room.vote.awaited:
        client.feed(m.VoteTakeBack(now.number, room.vote.step, chance.random() < 0.9))
    elif room.paused:
        client.feed(m.Pause(False))
    elif now and now.options and chance.random() < 0.9:
        answer = client.move(now.game.bots["normal"](now.view, client.log, party.taste))
        client.feed(answer)
        if chance.random() < 0.1:
            party.faults["duplicate"] += 1
            party.later(chance.random(), lambda: client.feed(answer))


def lead(party, leader):
    room = leader.room
    if room.obstacle is None:
        if party.random.random() < 0.3:
            party.faults["start against leave"] += 1
            party.random.choice(party.clients[1:]).feed(m.Leave())
        leader.feed(m.Start())
    elif room.obstacle.key == "rules.too_few_players" and party.now > 3:
        leader.feed(m.AddBot("normal"))


def mind_the_absent(party):
    """A guest that left over a dead link never said so, and the host must see to its seat."""
    leader, quitters = party.clients[0], {c.id for c in party.clients if c.ended}
    for seat, member in enumerate(leader.room.seats if leader.joined and leader.room else ()):
        lost = member.id in quitters or member.id not in {c.id for c in party.clients}
        if lost and not member.present and not member.covered:
            leader.feed(m.Remove(member.id) if leader.room.phase == "lobby" else m.Cover(seat))


def simulate(seed, game=None, *, crowded=False):
    """Plays one party to its end, and returns what went wrong on the way."""
    party = Party(seed)
    chance = party.random
    game = game or chance.choices(("tiny", "cheers", "daters"), (92, 7, 1))[0]
    seats = party.games[game].players[-1]
    party.open(game, pace=chance.choice((0.0, 0.5)), timer=chance.choice((None, 5)))
    arrive(party, "Host", hosting=True).connect()
    party.run(2)
    joiners = seats if crowded or chance.random() < 0.3 else chance.randint(1, seats - 1)
    party.faults["more joins than seats"] += joiners == seats
    for _ in range(joiners):
        arrive(party, "Guest")
    arrive(party, "TV", spectator=True)
    for turn in range(MOST_TURNS):
        storm = turn < STORMY_TURNS or turn % 25 == 0
        if storm and chance.random() < 0.3:
            mishap(party)
        if party.host is None and chance.random() < 0.5:
            party.resume(pace=0.1)
        for client in party.clients:
            act(party, client)
        mind_the_absent(party)
        party.run(TURN_SECONDS)
        if party.host and all(c.ended or caught_up(c) for c in party.clients):
            check(party)
            rest_and_return(party)
            return party.faults
    raise AssertionError("the game never ended")


def caught_up(client):
    return bool(client.records and client.position and client.position.outcome)


def check(party):
    history = party.host.match.history()
    assert history[-1].outcome is not None
    for (step, seat), (view, _) in party.seen.items():
        assert view == history[step].view(seat), "a step that was seen has been lost"
    for client in party.clients:
        if client.ended:
            assert client.ended in FAIR_ENDINGS, client.ended
            continue
        owed = position_for(history[-1], client.seat, whole=True)
        assert (client.position.view, tuple(client.log)) == (owed.view, owed.events)
        verified, key = client.verdict
        assert verified or key in HONEST_FAILURES, key
        party.faults[key] += 1


def rest_and_return(party):
    """Between games guests watch, leave or vanish and come back, and the host crashes."""
    chance, party.tear_next_write = party.random, False
    party.latency = lambda: 0.0
    party.run(2)
    scored = sorted((score.played, score.wins) for score in party.host.room.scores)
    assert sum(wins for _, wins in scored) == len(party.host.match.outcome.winners)
    here = [client for client in party.clients[1:] if client.joined]
    if not here or chance.random() < 0.7:
        return
    guest = chance.choice(here)
    (name,) = (it.name for it in (*guest.room.seats, *guest.room.spectators) if it.id == guest.id)
    own = [score for score in party.host.room.scores if score.name == name]
    guest.ask(m.Sit(False))
    guest.ask(m.Leave())
    party.crash()
    party.now += 86400
    party.resume()
    back = party.join(name, spectator=True)
    assert sorted((score.played, score.wins) for score in back.room.scores) == scored
    assert back.room.spectators[-1].wins == sum(score.wins for score in own), "a score was lost"
    party.faults["rest and return"] += 1


def simulate_many(seeds, simulate=simulate):
    faults = Counter()
    for seed in seeds:
        try:
            faults += simulate(seed)
        except Exception as error:
            error.add_note(f"in the party with seed {seed}")
            raise
    return faults


if __name__ == "__main__":
    first = int(sys.argv[2]) if len(sys.argv) > 2 else 0
    print(dict(simulate_many(range(first, first + int(sys.argv[1])))))
