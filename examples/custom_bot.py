"""Seats a bot of your own at a table on the network.

python examples/custom_bot.py ADDRESS [--bind ADDRESS]
"""

from argparse import ArgumentParser
from contextlib import closing

from lantable_net import join_table, play_seat
from lantable_rules import Rng, seed_from

rng = Rng(seed_from("custom bot"))


def choose(position, events):
    """Tries each move in one world that fits what this seat knows, and takes any that wins."""
    game, seat = position.game, position.seat
    if position.decision.seats == (seat,):
        world = game.sample(position.view, rng)
        for action in position.options:
            outcome = game.outcome(game.apply(world, {seat: action}).state)
            if outcome and seat in outcome.winners:
                return action
    return game.bots["normal"](position.view, events, rng)


parser = ArgumentParser()
parser.add_argument("address", help="as the host's screen shows it")
parser.add_argument("--bind", help="use only the interface that has this address")
args = parser.parse_args()

with closing(join_table(args.address, "Custom bot", bind=args.bind)) as link:
    end = play_seat(link, choose)
print("We won." if end.seat in end.outcome.winners else "We lost.")
