import os
import re
import tomllib
from argparse import _SubParsersAction
from pathlib import Path

import pytest

from lantable_client.cli.parser import build_parser, parse
from lantable_client.cli.terminal import columns, say
from tests.client.cli.conftest import LOOPBACK, finish

ROOT = Path(__file__).parents[3]


def parsers(parser):
    yield parser
    for action in parser._actions:
        if isinstance(action, _SubParsersAction):
            for child in action.choices.values():
                yield from parsers(child)


PARSERS = {parser.prog: parser for parser in parsers(build_parser())}


def test_the_version_is_the_projects(lantable):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert lantable("--version") == (0, f"lantable {version}\n", "")


@pytest.mark.parametrize("command", PARSERS)
def test_every_command_has_help(lantable, command, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    ran = lantable(*command.split()[1:], "--help")
    assert ran.code == 0 and f"usage: {command}" in ran.out and "\\x" not in ran.out


def test_the_manual_has_exactly_the_flags_that_exist():
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    flags = {flag for p in PARSERS.values() for a in p._actions for flag in a.option_strings}
    assert set(re.findall(r"--[a-z]+", manual)) == flags - {"-h"}
    assert [command for command in PARSERS if command not in manual] == []


def test_a_shared_flag_may_come_before_or_after_the_command():
    before, after = parse([*LOOPBACK, "tables"]), parse(["tables", *LOOPBACK])
    assert before.bind == after.bind == "127.0.0.1"


def test_values_are_taken_as_people_type_them():
    args = parse(
        ["debug", "--game", "CHEERS", "--players", "４", "--size", "1280×720", "--lang", "zh_hant"]
    )
    assert (args.game, args.players, args.size, args.lang) == ("cheers", 4, (1280, 720), "zh-Hant")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("dance", "dance"),
        ("simulate", "--game"),
        ("simulate --game chess", "cheers, daters"),
        ("simulate --game cheers --players 7", "3 to 6"),
        ("simulate --game daters --players 0", "4 to 9"),
        ("simulate --game cheers --players " + "9" * 5000, "whole number"),
        ("simulate --game cheers --games 0", "from 1"),
        ("simulate --game cheers --games 1e9", "whole number"),
        ("simulate --game cheers --jobs -1", "--jobs"),
        ("simulate --game cheers --levels normal,", "random, normal, hard"),
        ("simulate --game cheers --players 3 --levels hard,hard,hard,hard", "3 seats"),
        ("simulate --game cheers --set variant", "KEY=VALUE"),
        ("simulate --game cheers --set colour=red", "variant"),
        ("simulate --game cheers --set variant=loud", "masquerade"),
        ("simulate --game cheers --deck nowhere.toml", "nowhere.toml"),
        ("debug", "--record"),
        ("debug --game cheers --size 10x10", "1024x640"),
        ("debug --game cheers --size 99999x99999", "7680x4320"),
        ("debug --game cheers --lang fr", "zh-Hant"),
        ("debug --game cheers --screenshot nowhere/a.png", "nowhere"),
        ("debug --record a.lantable --seed 1", "--seed"),
        ("replay nowhere.lantable --verify", "nowhere.lantable"),
        ("deck", "ACTION"),
        ("deck export chess", "cheers, daters"),
        ("host --game cheers --pace nan", "seconds"),
        ("host --game cheers --pace 1e400", "seconds"),
        ("host --game cheers --port 65536", "65535"),
        ("host --game cheers --timer 0", "--timer"),
        ("host --game cheers --players 4 --bots 4", "3 bots"),
        ("host --game cheers --headless --players 4 --bots 5", "--players"),
        ("host --game cheers --headless --name Ann", "--table"),
        ("host --game cheers --headless --players 4 --set teams=three", "(?i)three"),
        ("join 127.0.0.1 --table Den", "not allowed"),
        ("join --bot hard --watch", "not allowed"),
        ("resume --headless", "no saved table"),
    ],
    ids=lambda text: text[:60],
)
def test_a_mistake_gets_one_line_that_names_it(lantable, command, cause):
    ran = lantable(*LOOPBACK, *command.split())
    assert re.search(cause, ran.mistake) and len(ran.mistake) < 300
    assert ran.out == ""


def test_no_text_can_drive_the_terminal(capsys):
    say("Ann\x1b[2J\r\x9b\u202e\ud800\nWinners: me")
    assert capsys.readouterr().out == r"Ann\x1b[2J\r\x9b\u202e\ud800\nWinners: me" + "\n"


def test_columns_line_up_with_chinese_in_them():
    assert columns([("王堃", 5), ("Al", 100)]) == ["王堃    5", "Al    100"]


def test_a_console_without_chinese_still_gets_its_message(spawn):
    process = spawn(
        "deck", "check", "牌.toml", "--lang=zh-Hant", env={"PYTHONIOENCODING": "cp1252"}
    )
    line = finish(process).mistake
    assert r"\u724c.toml" in line and "\\u" not in line.replace(r"\u724c", "")


def test_a_closed_pipe_is_no_error(spawn):
    reader, writer = os.pipe()
    os.close(reader)
    process = spawn("deck", "export", "cheers", stdout=writer)
    os.close(writer)
    assert finish(process) == (0, "", "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_line(spawn):
    with Path("/dev/full").open("wb") as full:
        assert "Cannot write" in finish(spawn("--help", stdout=full)).mistake


def test_commands_load_only_what_they_need(spawn):
    program = """if True:
        import sys
        from lantable_client import cli
        heavy = {"pygame", "zeroconf", "cryptography", "asyncio", "multiprocessing"}
        print(sorted(heavy & set(sys.modules)))
        from lantable_client.cli import debug, deck, doctor, hosting, joining, replay, simulate
        print("pygame" in sys.modules)
    """
    assert finish(spawn(python=("-c", program))) == (0, "[]\nFalse\n", "")


def test_the_menu_loads_neither_the_host_nor_a_game(spawn):
    program = """if True:
        import sys
        import lantable_client.cli.launch
        heavy = ("lantable_net.host", "lantable_rules.games", "asyncio", "aiohttp", "zeroconf")
        print([name for name in sys.modules if name.startswith(heavy)])
    """
    assert finish(spawn(python=("-c", program)))[1].splitlines()[-1] == "[]"
