"""holding_guest.py ADDRESS NAME GO_FILE

A guest that makes a move and then holds the game still until GO_FILE exists, so that a test can
kill a table in mid-game without racing it.
"""

import sys
import time
from contextlib import closing
from pathlib import Path

from lantable_net import join_table, play_seat
from lantable_rules import Rng, seed_from

address, name, go = sys.argv[1:]
rng, moved, names = Rng(seed_from(name)), False, []


def choose(position, events):
    global moved
    # A question with a deadline would go on without us.
    if moved and position.seconds_left is None and not Path(go).exists():
        print(f"Holding: {place(position)}")
        deadline = time.monotonic() + 300
        while not Path(go).exists() and time.monotonic() < deadline:
            time.sleep(0.02)
    moved = True
    return position.game.bots["normal"](position.view, events, rng)


def place(position):
    return f"step {position.step}, seat {position.seat} of {names}"


def hear(notice):
    match type(notice).__name__:
        case "Room":
            names[:] = [member.name for member in notice.seats]
        case "Position" if notice.whole:
            print(f"Seated: {place(notice)}")
        case "Finished" if notice.verified:
            print("Deal verified")


with closing(join_table(address, name, bind="127.0.0.1")) as link:
    end = play_seat(link, choose, on_notice=hear)
print("Winners:", ", ".join(names[seat] for seat in end.outcome.winners))
