"""Writes the current formats' fixtures: python -m tests.net.make_fixtures

Run it when a format's version rises, and keep the older folders: they are what users have.
"""

from pathlib import Path

from lantable_net.protocol import messages as m
from lantable_net.record.journal import FORMAT
from lantable_rules import Rng, seed_from
from lantable_rules.catalog import GAMES
from tests.net.moving.laptops import Lan
from tests.net.moving.scenes import hand_over

FIXTURES = Path(__file__).parent / "fixtures"
SAVED_AT_STEP = 10
GUEST_NAME = "王堃"


def guest_entropy():
    """With the same randomness, a guest takes the same part in the deal of v1's transcript."""
    rng = Rng(seed_from("fixture guest"))
    return lambda size: rng.new_seed()[:size]


def files_of(game):
    """A game in which a move is taken back and the table is then handed over."""
    lan, rng = Lan(fragments=False).open(game.id), Rng(seed_from("fixture moves"))
    host, heir, *_ = lan.gather(3)
    guest = lan.join(GUEST_NAME)
    guest.ask(m.Ready(True))
    host.ask(m.Start())

    def play_until(done):
        while not done():
            player = lan.asked()[0]
            player.answer(game.bots["normal"](player.position.view, player.log, rng))

    play_until(lambda: any(it.position.can_take_back for it in lan.clients))
    asker = next(it for it in lan.clients if it.position.can_take_back)
    moment = asker.position.number, asker.position.step
    asker.ask(m.AskTakeBack(*moment))
    for voter in lan.clients:
        voter.ask(m.VoteTakeBack(*moment, agree=True))
    hand_over(lan, host, heir)
    play_until(lambda: lan.host.match.step >= SAVED_AT_STEP)
    files = {"save.lantable": heir.disk, "seat.bin": guest.seat_state}
    play_until(lambda: lan.host.match.outcome)
    return files | {"replay.lantable": guest.records[0].file}


if __name__ == "__main__":
    folder = FIXTURES / f"v{FORMAT}"
    folder.mkdir()  # It fails if they have been made already.
    for game in GAMES.values():
        for name, data in files_of(game).items():
            (folder / f"{game.id}-{name}").write_bytes(data)
