"""Writes the current formats' fixtures: python -m tests.net.make_fixtures

Run it when a format's version rises, and keep the older folders: they are what users have.
"""

from pathlib import Path

from lantable_net.protocol import messages as m
from lantable_net.record.journal import FORMAT
from lantable_rules import GAMES, Rng, seed_from
from tests.net.world import World

FIXTURES = Path(__file__).parent / "fixtures"
SAVED_AT_STEP = 10
GUEST_NAME = "王堃"


def guest_entropy():
    """With the same randomness, a guest takes the same part in the transcript's deal."""
    rng = Rng(seed_from("fixture guest"))
    return lambda size: rng.new_seed()[:size]


def files_of(game):
    world, rng = World(fragments=False), Rng(seed_from("fixture moves"))
    world.open(game.id, bots=["normal"] * 2)
    host = world.join("Ann", hosting=True)
    guest = world.join(GUEST_NAME, entropy=guest_entropy())
    guest.ask(m.Ready(True))
    guest.ask(m.Say("乾杯!"))
    host.ask(m.Start())
    files = {}
    while world.host.match.pending:
        if world.host.match.step >= SAVED_AT_STEP and not files:
            files = {"save.lantable": world.disk, "seat.bin": guest.seat_state}
        player = world.asked()[0]
        player.answer(game.bots["normal"](player.position.view, player.log, rng))
    return files | {
        "replay.lantable": guest.records[0].file,
        "to-guest.bin": b"".join(data for _, data in guest.sent),
        "to-host.bin": b"".join(guest.said),
    }


if __name__ == "__main__":
    folder = FIXTURES / f"v{FORMAT}"
    folder.mkdir(parents=True, exist_ok=True)
    for game in GAMES.values():
        for name, data in files_of(game).items():
            (folder / f"{game.id}-{name}").write_bytes(data)
