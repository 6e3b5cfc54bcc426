"""A seeded party whose table keeps moving: python -m tests.net.moving.simulation RUNS [FIRST]

It checks three promises:

1. A successor has every step that was seen by a laptop which answered its offer. Any other step
   that is lost was seen only by those who had no part in the takeover, and each of them is told.
2. Once the network is mended, everyone is at one host.
3. The game ends, unless neither a host nor a majority of the holders is left.
"""

import sys
from collections import Counter
from dataclasses import replace

from lantable_net.protocol import messages as m
from lantable_net.protocol.link import Position
from lantable_rules.setup import DeckShape
from tests.net import simulation
from tests.net.moving.laptops import Lan, Laptop
from tests.rules import tiny

PHASES = ("lobby", "dealing", "playing", "over")
DISASTERS = (
    "host lost", "host returns", "successor lost", "host cut off", "host with a minority",
    "host with the majority", "hand-over", "lost in a hand-over", "split in a hand-over",
    "holder leaves", "holder removed", "holder arrives", "holder restarts",
    "lost after a partition",
)  # fmt: skip
CALM_TURNS = 800
PATIENCE_SECONDS = 120
"""A player whose offer has got nowhere for so long withdraws it."""
FAIR_ENDINGS = {None, "net.left", "net.removed", "net.table_full", "net.under_way"}
ROOMY = replace(
    tiny.GAME, players=range(2, 8), deck=DeckShape(tuple("abcdef"), ("copies",), ((6,),) * 6)
)


class StepLost(AssertionError):
    pass


class TableSplit(AssertionError):
    pass


class NeverEnded(AssertionError):
    pass


class Player(Laptop):
    """Remembers each step that it saw, until it is told that the table was rewound."""

    def __init__(self, *arguments, **options):
        self.seen, self.offered_to = {}, {}
        self.rewinds, self.to_be_told = 0, False
        self.offered_at, self.stands_back_until = 0.0, 0.0
        super().__init__(*arguments, **options)

    def note(self, notice):
        super().note(notice)
        if isinstance(notice, Position):
            self.seen.setdefault((notice.step, notice.seat), notice.view)
        elif isinstance(notice, m.Room) and self.to_be_told:
            assert notice.rewound, "it lost a step, and was not told"
            self.world.faults["told of a rewind"] += 1
            self.to_be_told = False
        elif (audit := self.guest._tracker.seat_state.audit) and audit.rewinds > self.rewinds:
            self.seen, self.rewinds, self.to_be_told = {}, audit.rewinds, True

    def take_on(self):
        epoch, witnesses = self.inherited.epoch, [self.latest()]
        by_takeover = self.inherited.key is not None
        super().take_on()
        if self.hosted and by_takeover:
            self.world.faults["takeover"] += 1
            witnesses += [it.offered_to.get(epoch) for it in self.world.clients]
            witnesses = [each for each in witnesses if each]
            # Steps of an outranked host do not count: its guests are told that they are lost.
            latest = max((host for host, _ in witnesses), default=None)
            for host, seen in witnesses:
                if host == latest:
                    check_kept(self.hosted, seen)

    def latest(self):
        return self.standby.held.vault and (self.standby.held.vault.epoch, dict(self.seen))


class Party(Lan):
    laptop = Player
    checks_rooms = False

    def __init__(self, seed):
        super().__init__(seed, fragments=False)
        self.faults = Counter()
        self.latency = lambda: self.random.choice((0.0, 0.0, 0.01, 0.2, 0.6))
        self.may_start = True

    def call(self, caller, candidate):
        if self.random.random() < 0.1:
            return
        super().call(caller, candidate)
        standing = candidate.standby._candidacy
        if standing and caller.standby.member in standing.copies:
            caller.offered_to[standing.epoch] = caller.latest()

    @property
    def living(self):
        return [client for client in self.clients if client.guest and not client.ended]

    @property
    def leader(self):
        return next((it for it in self.clients if it.hosted and it.hosted is self.host), None)

    def turns(self, count, until=lambda: False):
        for _ in range(count):
            if until():
                return True
            for client in self.living:
                act(self, client)
            self.work()
        return until()


def check_kept(host, seen):
    history = host.match.history() if host.match else []
    for (step, seat), view in seen.items():
        if step >= len(history) or history[step].view(seat) != view:
            raise StepLost(f"step {step}, as seat {seat} saw it")


def act(party, client):
    """What a person would do next."""
    chance, room, now = party.random, client.room, client.position
    if not client.joined:
        return carry_on(party, client)
    if room is None:
        return None
    if client.hosted and not client.headless:
        lead(party, client)
    if room.successor == client.id:
        client.feed(m.AcceptHosting(True))
    elif room.phase == "lobby":
        if any(member.id == client.id and not member.ready for member in room.seats):
            client.feed(m.Ready(True))
    elif now and now.options and chance.random() < 0.7:
        client.feed(client.move())
    return None


def carry_on(party, client):
    takeover, chance = client.takeover, party.random
    if takeover is None or client.hosted:
        return
    if client.standby.offering and party.now - client.offered_at > PATIENCE_SECONDS:
        party.faults["offer withdrawn"] += 1
        client.standby.withdraw()
        client.stands_back_until = party.now + chance.random() * PATIENCE_SECONDS
    elif takeover.offered_by is None:
        if party.now >= client.stands_back_until and chance.random() < (
            0.02 if takeover.problem else 0.4
        ):
            others = (it for it in party.living if it.standby.offering and it.reaches(client))
            party.faults["two offer at once"] += any(others)
            client.offer()
            client.offered_at = party.now
    elif chance.random() < 0.6:
        client.standby.agree(takeover.offered_by, party.now)


def lead(party, leader):
    """A host does not wait for anybody for long, even on the small side of a partition."""
    room, chance = leader.room, party.random
    absent = [(s, it) for s, it in enumerate(room.seats) if not (it.present or it.covered)]
    if room.successor:
        if chance.random() < 0.05:
            party.faults["called off"] += 1
            leader.feed(m.OfferHosting(None))
    elif absent and chance.random() < 0.2:
        seat, member = chance.choice(absent)
        leader.feed(m.Remove(member.id) if room.phase == "lobby" else m.Cover(seat))
    elif room.phase == "lobby" and len(room.seats) < 3 and party.may_start:
        leader.feed(m.AddBot("normal"))
    elif room.phase == "lobby" and room.obstacle is None and party.may_start:
        leader.feed(m.Start())


def strike(party, kind):
    chance, leader = party.random, party.leader
    guests = [it for it in party.living if it.joined and not it.hosted]
    if not (leader and guests):
        return
    guest = chance.choice(guests)
    party.faults[kind] += 1
    if "hand-over" in kind:
        leader.feed(m.OfferHosting(guest.id))
        party.turns(chance.randrange(6))
    elif kind == "holder leaves":
        guest.feed(m.Leave())
    elif kind == "holder removed":
        leader.feed(m.Remove(guest.id))
    elif kind == "holder restarts":
        guest.kill()
        guest.switch_on()
    elif kind == "holder arrives":
        party.add().connect()
    elif kind == "lost after a partition":
        party.split(leader, guest)
        party.turns(chance.randrange(10, 28))
    elif "lost" in kind:
        for deaf in chance.sample(guests, len(guests) // 2):
            deaf.vanish()
        party.turns(chance.randrange(4))
    party.run(chance.random() * 0.7)  # So that some have the latest news and some have not.
    if kind == "split in a hand-over":
        party.split(*chance.choice(([guest], [leader], [leader, guest])))
    elif kind in ("host cut off", "host with a minority", "host with the majority"):
        company = {"host cut off": 0, "host with a minority": (len(guests) - 1) // 2}
        party.split(leader, *chance.sample(guests, company.get(kind, len(guests) // 2 + 1)))
    elif kind != "hand-over" and leader.hosted:
        party.faults[f"lost in {leader.hosted.room.phase}"] += 1
        leader.kill()
        party.split()
    if kind == "successor lost" and party.turns(60, lambda: party.host):
        party.turns(chance.randrange(5))
        (party.leader or guest).kill()
    party.turns(chance.choice((4, 34, 40, 60)), lambda: kind == "hand-over" and settled(party))
    if kind == "host returns" and leader.guest is None:
        leader.switch_on()
    party.split()


def could_open(party, standby):
    """Some key to its copy has a majority among the laptops that it knows, and that know it."""
    known = [it.standby for it in party.living if it.standby.member in standby.held.peers]
    team = [standby, *(it for it in known if standby.member in it.held.peers)]
    return any(
        sum(generation.id in it.held.shares for it in team) > len(generation.holders) / 2
        for generation in standby.held.generations
    )


def told_it_would_survive(party):
    """A majority of some room's holders is left. It does not trust the keys to say so."""
    rooms = Counter(
        (it.standby.epoch, it.room.holders)
        for it in party.living
        if it.room and it.id in it.room.holders
    )
    return any(left > len(holders) / 2 for (_, holders), left in rooms.items())


def could_go_on(party):
    with_keys = (could_open(party, client.standby) for client in party.living)
    return told_it_would_survive(party) or any(with_keys)


def settled(party):
    if len(party.hosts) != 1 or party.host._table.successor:
        return False
    wires = [it.joined and it.wire for it in party.living]
    return all(wire and wire.host is party.host and not wire.dead for wire in wires)


def ended(party):
    if not (settled(party) and phase_of(party) == "over"):
        return False
    return all(it.records and it.position and it.position.outcome for it in here(party))


def phase_of(party):
    return party.host._table.phase.name


def here(party):
    return [client for client in party.living if client.joined]


def simulate(seed, disasters=DISASTERS, phases=(*PHASES, "playing", "playing")):
    """Plays one party to its end, and returns what went wrong on the way."""
    party = Party(seed)
    chance = party.random
    game = chance.choices(("tiny", "cheers"), (97, 3))[0]
    party.games = {**party.games, "tiny": ROOMY}
    party.open(game, choices={"length": "long"} if game == "tiny" else {})
    for _ in range(chance.choice((2, 3, 3, 3, 4, 5))):
        party.add(holds=chance.random() < 0.95).connect()
    if chance.random() < 0.2:
        party.add("TV", spectator=True).connect()
    phase = chance.choice(phases)
    party.may_start = False
    party.turns(5)
    party.may_start = phase != "lobby"
    party.turns(2000, lambda: phase_of(party) in PHASES[PHASES.index(phase) :])
    party.turns(chance.randrange(6) if phase == "playing" else 0)
    for _ in range(chance.choice((1, 1, 2, 3))):
        party.may_start |= chance.random() < 0.5
        strike(party, chance.choice(disasters))
        party.turns(chance.randrange(6))
    party.may_start = True
    check(party, CALM_TURNS * (1 if game == "tiny" else 10))
    return +party.faults


def check(party, turns):
    if not party.turns(turns, lambda: ended(party) or not (party.host or could_go_on(party))):
        if party.host and not settled(party):
            raise TableSplit([(it.name, it.status, bool(it.hosted)) for it in party.living])
        raise NeverEnded(party.host and party.host.room)
    if party.host is None:
        party.faults["no majority"] += 1
        return
    bots_only = all(member.level for member in party.host.room.seats)
    for client in here(party):
        check_kept(party.host, client.seen)
        verified, key = client.verdict
        assert verified or key == ("net.moves_only" if bots_only else "net.left_out"), key
        party.faults[key] += 1
    for client in party.clients:
        # A newcomer may knock at a host just as it gives way.
        assert client.ended in FAIR_ENDINGS or (client.ended, client.id) == (
            "net.table_closed",
            None,
        )
    party.faults["ended"] += 1


def simulate_many(seeds, *only):
    return simulation.simulate_many(seeds, lambda seed: simulate(seed, *only))


if __name__ == "__main__":
    first = int(sys.argv[2]) if len(sys.argv) > 2 else 0
    print(dict(simulate_many(range(first, first + int(sys.argv[1])))))
