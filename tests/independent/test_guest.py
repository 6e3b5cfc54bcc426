"""The guest that was written from the manual, at real tables."""

import ast
import copy
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import msgpack
import pytest

from lantable_net.protocol.commit_reveal import terms_of
from lantable_net.protocol.messages import Room, Sit, Start
from lantable_net.runtime.opening import host_table
from lantable_rules.catalog import GAMES
from lantable_rules.reason import Refused
from lantable_rules.setup import Setup
from tests.release.apps import LOCAL, PATIENCE, Process

from . import guest
from .guest import Broken, Guest

HOUSE_DECK = 'format = 1\ngame = "cheers"\n[cards]\n' + "".join(
    f"{glass} = {{ green = 3, red = 1, blue = 2, yellow = 2, purple = 2 }}\n"
    for glass in ("green", "red", "blue", "yellow", "purple")
)


@pytest.fixture
def play(tmp_path):
    """Plays one game at a headless host, with a guest for each set of picks and bots for the rest.

    The table starts when the last guest comes, so that one has no time to pick.
    """

    def play(game, players, *flags, picks=({},), password=""):
        table = ("--game", game, "--players", players, "--bots", players - len(picks), *flags)
        how = ("--headless", *LOCAL, "--port", 0, "--pace", 0, "--password", password)
        command = [sys.executable, "-m", "lantable_client", "host", *table, *how]
        host = Process(command, tmp_path / "host.txt", {})
        with ExitStack() as stack:
            stack.callback(host.kill)
            address = "127.0.0.1", int(host.expect(r"Address: \S+:(\d+)\n")[1])
            threads = stack.enter_context(ThreadPoolExecutor(len(picks)))
            playing = []
            for number, own in enumerate(picks):
                player = Guest(address, f"Guest {number}", picks=own, password=password)
                stack.callback(player.close)
                playing.append(threads.submit(player.play))
            games = [future.result() for future in playing]
            host.finish()
        for played in games:
            opening = played.record[0]
            assert opening["deal"]["values"][played.seat] == played.value
            assert played.answers and played.winners
            announced = host.expect(r"Winners: .*")[0]
            assert all(opening["names"][seat] in announced for seat in played.winners)
        return games[0]

    return play


def test_it_plays_cheers_and_would_notice_a_false_record(play):
    game = play("cheers", 4)
    assert game.options == ["classic", 4, 2, [0, 1, 0, 1], [], guest.CHEERS_DECK]

    for forge, complaint in [
        (lambda opening: opening.update(seed=bytes(32)), "another seed"),
        (lambda opening: opening["options"].reverse(), "other terms"),
        (lambda opening: opening["deal"].update(values=[None] * 4), "left out"),
        (lambda opening: opening["deal"].update(host_value=bytes(32)), "broken commitment"),
    ]:
        forged = copy.deepcopy(game)
        forge(forged.record[0])
        with pytest.raises(Broken, match=complaint):
            forged.check_record()


def test_it_plays_cheers_with_settings_picks_a_house_deck_and_a_password(play, tmp_path):
    deck = tmp_path / "deck.toml"
    deck.write_text(HOUSE_DECK, encoding="utf-8")
    flags = ("--set", "variant=master", "--set", "teams=three", "--deck", deck)
    picks = ({"team": "b", "master": "yes"}, {})
    game = play("cheers", 6, *flags, picks=picks, password="乾杯")
    assert game.options == ["master", 6, 3, [0, 2, 0, 1, 1, 2], [0, 4, 1], [[3, 1, 2, 2, 2]] * 5]


def test_it_plays_daters(play):
    game = play("daters", 5)
    assert game.options == [[0, 1, 0, 1, 0], True, False, True, 8, None, guest.DATERS_DECK]


def test_it_plays_daters_with_settings_and_picks(play):
    flags = ("--set", "zodiac=on", "--set", "seating=listed", "--set", "objection=20")
    game = play("daters", 7, *flags, picks=({"side": "matchmaker"}, {}))
    assert game.options[:6] == [[0, 1, 0, 1, 0, 2, 1], False, True, False, 20, None]


def test_it_takes_part_in_the_deal_of_a_rematch():
    # A headless table plays one game, so this one has a hosting player, who watches.
    table = host_table(
        "daters", "Table", player="Host", bind="127.0.0.1", port=0, pace=0, bots=["normal"] * 3
    )
    with closing(table):
        table.link.send(Sit(False))
        give_up = time.monotonic() + PATIENCE
        while not any(isinstance(it, Room) and it.spectators for it in table.link.poll(1)):
            assert time.monotonic() < give_up
        with closing(Guest(("127.0.0.1", table.port), "Guest")) as player:
            firsts = []
            for _ in range(2):
                table.link.send(Start())
                firsts.append(player.play().options[5])
    assert firsts[0] is None and firsts[1] in range(4)


def test_it_is_turned_away_unseated_unless_it_knows_the_rules():
    table = host_table("cheers", "Table", player="Host", bind="127.0.0.1", port=0)
    with closing(table):
        address = "127.0.0.1", table.port
        with pytest.raises(Broken, match=r"net\.other_rules"):
            Guest(address, "Too new", versions={"cheers": [999]})
        with pytest.raises(Broken, match=r"net\.unknown_game"):
            Guest(address, "Other game", versions={"daters": [1]})
        with closing(Guest(address, "Says nothing", versions=None)) as player:
            assert [it["name"] for it in player.room["seats"]] == ["Host", "Says nothing"]
            assert "spectators" not in player.room and "rules_version" not in player.room


@pytest.mark.parametrize("name", GAMES)
def test_it_works_out_the_same_terms_for_any_room(name):
    game, rng, agreed = GAMES[name].at_version(max(guest.VERSIONS[name])), random.Random(1), 0

    def some(settings):
        return {it.key: rng.choice(it.values) for it in settings if rng.random() < 0.4}

    for _ in range(3000):
        choices = some(game.table_settings)
        picks = tuple(some(game.seat_settings) for _ in range(rng.choice(game.players)))
        try:
            options = game.configure(Setup(picks, choices))
        except Refused:
            continue
        room = {"choices": choices, "seats": [{"picks": own} for own in picks]}
        theirs = guest.OPTIONS[name](room, None)
        assert guest.digest("terms", name, game.rules_version, theirs) == terms_of(game, options)
        agreed += 1
    assert agreed > 1000


def test_it_imports_only_the_standard_library_and_msgpack():
    imported = set()
    for node in ast.walk(ast.parse(Path(guest.__file__).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported.add("." * node.level + (node.module or ""))
    assert imported - sys.stdlib_module_names == {msgpack.__name__}
    assert "importlib" not in imported
