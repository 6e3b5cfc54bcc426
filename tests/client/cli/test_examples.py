import re
from pathlib import Path

from tests.client.cli.conftest import LOOPBACK, finish, read_until

EXAMPLES = Path(__file__).parents[3] / "examples"


def test_a_game_through_the_rules(spawn):
    ran = finish(spawn(python=[EXAMPLES / "play_a_game.py"]))
    assert ran.code == 0 and re.fullmatch(r"Seats \(\d, \d\) won after \d+ steps\.\n", ran.out)


def test_a_custom_bot_at_a_table(spawn):
    flags = ("--game=cheers", "--players=4", "--bots=3", "--headless", "--port=0", "--pace=0")
    host = spawn("host", *flags, *LOOPBACK)
    address = read_until(host, "Address: ")
    bot = finish(spawn(address, *LOOPBACK, python=[EXAMPLES / "custom_bot.py"]))
    won = "Custom bot" in read_until(host, "Winners: ")
    assert bot == (0, "We won.\n" if won else "We lost.\n", "")
