"""Seven people at seven windows of either version, with its host, on a supplied clock.

The model of a person, the same on both versions:

- A move takes a median 4 s of thought, and an objection prompt 2 s (5 s at most). Each time is
  drawn from a log-normal with sigma 0.5. Every press then takes 0.4 s.
- With no wish to object they press Pass, unless the window is a quick one.
- An objector who would be too slow for a quick window presses Wait after 2 s.
- An intro takes 6 s and a press. The release has none, and is charged nothing for it.

That is the `varied` table. At the `distracted` one, the last seat never presses Pass to an
objection prompt. At the `brisk` one, every thought takes just its median.
"""

import json
import random
import sys
from collections import deque
from importlib.util import find_spec
from statistics import mean

import lantable_rules
from lantable_rules import Rng, seed_from
from tests.client.driver import NAMES, Driver

IS_RELEASE = find_spec("lantable_client.table") is None
if IS_RELEASE:
    from lantable_client.screens.party import PartyScreen

    from lantable_client.games import look_for
    from lantable_net import messages
    from lantable_net import signals as events
    from lantable_net.guest import Guest
    from lantable_net.host import Host

    GAME, HOSTING = lantable_rules.GAMES["daters"], {"hosting": True}
    party_screen = PartyScreen
else:
    from lantable_client.screens.navigation import party_screen
    from lantable_client.table.look import look_for
    from lantable_net.guest.guest import Guest
    from lantable_net.host.host import Host
    from lantable_net.protocol import events, messages

    GAME, HOSTING = lantable_rules.GAMES["daters"].at_version(1), {"origin": events.Origin.HOSTING}

SEATS = 7
FRAME = 0.1
MOVE, OBJECTION, SLOWEST_OBJECTION, SIGMA = 4.0, 2.0, 5.0, 0.5
PRESS, WAIT_AFTER, INTRO = 0.4, 2.0, 6.0
LONGEST_GAME = 2 * 3600


def entropy(*whose):
    """The same bytes however often it is drawn on, so that both versions deal alike."""
    return lambda size: (seed_from("pace", *whose) * 4)[:size]


class Window(Driver):
    def tick(self, seconds=0.0):
        """The table keeps the time, and a screen is laid out only when someone looks for a spot."""
        self.app.update(self.table.now)


class Person:
    """A guest's link to the table, their window and their hand on the mouse."""

    def __init__(self, table, seat):
        self.table, self.seat, self.notices, self.presses = table, seat, [], 0
        self.guest = Guest(NAMES[seat], entropy=entropy(table.number, seat))
        self.window = Window(name=NAMES[seat])
        self.window.table = table
        self.window.app.push(party := party_screen(self.window.app, self))
        self.screen, self.model = party.table, party.sitting if IS_RELEASE else party.link
        self._step, self._clicks, self._due, self._reading = None, [], 0.0, False

    def send(self, request):
        self.table.to_guest(self, request)

    def poll(self, timeout=0):
        notices, self.notices = self.notices, []
        return notices

    def close(self):
        pass

    def act(self):
        self.window.tick()
        at, now = self.model.position, self.table.now
        if getattr(self.screen, "intro_open", False):
            if not self._reading:
                self._reading, self._clicks, self._due = True, ["seen"], now + INTRO + PRESS
        elif not self.screen.picker.actions or getattr(self.model.room, "reading", ()):
            return
        elif at.step != self._step:
            self._step = at.step
            self._plan(at)
        elif self._clicks == ["pass"] and getattr(at, "window", None) == "quick":
            return
        if self._clicks and now >= self._due - FRAME / 2:
            click = self._clicks.pop(0)
            self.window.click(click)
            self.presses += 1
            self._due = max(now, self._decided if click == "wait" else now) + PRESS

    def _plan(self, at):
        table, sealed = self.table, at.decision.sealed
        action = table.choice(at, self.model)
        self._clicks = list(min(look_for("daters").paths(at.view, action), key=len))
        spread = random.Random(f"{table.number} {at.step} {self.seat}").lognormvariate(0, SIGMA)
        thought = (OBJECTION if sealed else MOVE) * (1 if table.kind == "brisk" else spread)
        thought = min(thought, SLOWEST_OBJECTION) if sealed else thought
        self._decided = table.now + thought
        self._due = self._decided + PRESS
        if sealed and self._clicks == ["pass"]:
            if table.kind == "distracted" and self.seat == SEATS - 1:
                self._clicks = []
        elif getattr(at, "window", None) == "quick" and thought > WAIT_AFTER:
            self._clicks.insert(0, "wait")
            self._due = table.now + WAIT_AFTER + PRESS

    def drop_wait(self):
        """Someone else has asked for time already."""
        if self._clicks[:1] == ["wait"] and self.model.position.window != "quick":
            self._clicks, self._due = self._clicks[1:], self._decided + PRESS


class Table:
    def __init__(self, kind, number, moves):
        self.kind, self.number, self.moves = kind, number, moves
        self.now, self._wire = 0.0, deque()
        self.host = Host.new("daters", "Attic", entropy=entropy(number), games={"daters": GAME})
        self.people = [Person(self, seat) for seat in range(SEATS)]
        for person in self.people:
            self._to_host(events.Opened(person.seat, **(HOSTING if person.seat == 0 else {})))
            self.to_guest(person, events.Opened(person.seat))
            self._frame()
            person.send(messages.Ready(True))

    def choice(self, at, model):
        key = f"{at.step} {at.seat}"
        if key not in self.moves:
            assert IS_RELEASE, f"the release never asked {key}"
            move = at.game.bots["normal"](at.view, tuple(model.log), Rng(seed_from(key)))
            self.moves[key] = repr(move)
        return next(option for option in at.options if repr(option) == self.moves[key])

    def play(self):
        """From the host's Start to the end of the game."""
        self._frame()
        self.people[0].send(messages.Start())
        began = self.now
        while not (self.host.match and self.host.match.outcome):
            assert self.now < LONGEST_GAME, self.people[0].window.texts()
            self._frame()
        match = self.host.match
        daters = [each for each in self.people if each.seat != match.view(None).matchmaker]
        for person in self.people:
            person.window.app.quit()
        return {
            "moves": self.moves,
            "played": [repr(sorted(step.answers.items())) for step in match.history()[1:]],
            "presses": mean(person.presses for person in daters),
            "seconds": self.now - began,
        }

    def _frame(self):
        self.now += FRAME
        self._to_host(events.Tick())
        for person in self.people:
            self.to_guest(person, events.Tick())
        while self._wire:
            to_guest, person, data = self._wire.popleft()
            if to_guest:
                self.to_guest(person, events.Received(person.seat, data))
            else:
                self._to_host(events.Received(person.seat, data))
        for person in self.people:
            person.drop_wait()
            person.act()

    def to_guest(self, person, event):
        for output in person.guest.handle(event, self.now):
            if isinstance(output, events.Send):
                self._wire.append((False, person, output.data))
            elif not isinstance(output, events.Save):
                person.notices.append(output)

    def _to_host(self, event):
        for output in self.host.handle(event, self.now):
            if isinstance(output, events.Send):
                self._wire.append((True, self.people[output.connection], output.data))


if __name__ == "__main__":
    script = json.load(sys.stdin)
    print(json.dumps([Table(sys.argv[1], *game).play() for game in enumerate(script)]))
