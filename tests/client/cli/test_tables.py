"""Hosts and guests as real processes on loopback."""

import json
import shutil
import signal
import sys
import uuid
from contextlib import ExitStack, closing

import pytest

from lantable_client.cli import joining
from lantable_net.runtime.hosted_table import HostedTable
from lantable_net.runtime.opening import host_table
from tests.client.cli.conftest import LOOPBACK, PATIENCE, finish, read_until

BOT = ("--bot", "normal", "--pace", 0, *LOOPBACK)


@pytest.fixture
def host(spawn, tmp_path, monkeypatch):
    """Starts a headless host, with a home of its own, and gives the process and its address."""
    # On a busy machine, another test's table may answer well before ours.
    monkeypatch.setattr(joining, "SETTLE_SECONDS", 2)

    def start(*flags):
        home = {"LANTABLE_HOME": str(tmp_path / "host")}
        process = spawn("host", "--headless", "--port=0", "--pace=0", *LOOPBACK, *flags, env=home)
        return process, read_until(process, "Address: ")

    return start


def unique():
    # Other tests may be advertising on loopback at the same time.
    return f"乾杯 {uuid.uuid4().hex[:8]}"


@pytest.mark.loopback_mdns
def test_a_guest_finds_a_table_plays_and_keeps_a_record_that_verifies(host, lantable):
    name = unique()
    process, address = host("--game=cheers", "--players=4", "--bots=3", "--table", name)
    code = read_until(process, "Code: ")
    listed = json.loads(lantable("tables", "--json", *LOOPBACK).out)
    (table,) = (table for table in listed if table["name"] == name)
    assert (table["game"], table["players"], table["code"]) == ("cheers", 3, code)
    assert address == f"127.0.0.1:{table['port']}"

    guest = lantable("join", "--table", name.upper(), "--name", "王堃\x1b[2J", *BOT)
    hosted = finish(process)
    assert (guest.code, guest.err, hosted.code, hosted.err) == (0, "", 0, "")
    winners = hosted.out.splitlines()[-1]
    assert winners.startswith("Winners: ") and guest.out.splitlines()[-1] == winners
    assert code in guest.out and "王堃" in hosted.out and "\x1b" not in hosted.out

    (record,) = (line[8:] for line in guest.out.splitlines() if line.startswith("Record: "))
    checked = lantable("replay", record, "--verify")
    assert checked.code == 0 and checked.out.splitlines()[-1] == winners


def test_a_password_keeps_out_those_without_it(host, lantable):
    process, address = host("--game=daters", "--players=5", "--bots=4", "--password=open sesame")
    assert "password" in lantable("join", address, *BOT).mistake
    assert lantable("join", address, "--password=open sesame", *BOT).code == 0
    assert finish(process).code == 0


def test_a_table_plays_on_when_its_output_is_closed(host, lantable):
    process, address = host("--game=cheers", "--players=3", "--bots=2")
    process.stdout.close()
    assert lantable("join", address, *BOT).code == 0
    assert finish(process) == (0, "", "")


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_says_how_to_resume_and_the_guest_comes_back(host, spawn, lantable, tmp_path):
    process, address = host("--game=cheers", "--players=4", "--bots=3")
    dawdler = spawn("join", address, *BOT, "--pace=60")
    read_until(dawdler, "The game is on")
    process.send_signal(signal.SIGINT)
    stopped = finish(process)
    (line,) = stopped.err.splitlines()
    assert stopped.code == 130 and "lantable resume --headless" in line
    home = {"LANTABLE_HOME": str(tmp_path / "host")}
    resumed = spawn("resume", "--headless", "--pace=0", *LOOPBACK, env=home)
    address = read_until(resumed, "Address: ")
    read_until(dawdler, "Back at the table")
    dawdler.send_signal(signal.SIGINT)
    assert finish(dawdler)[::2] == (130, "")
    played, hosted = lantable("join", address, *BOT), finish(resumed)
    assert (hosted.code, played.code) == (0, 0)
    assert hosted.out.splitlines()[-1] == played.out.splitlines()[-1]


def test_a_lobby_that_needs_its_host_is_not_resumed_headless(lantable, tmp_path):
    with closing(host_table("cheers", "Den", player="Ann", network=False)) as table:
        assert table.link.poll(PATIENCE)
        save = shutil.copy(table.path, tmp_path)
    assert "Leave out --headless" in lantable("resume", save, "--headless", *LOOPBACK).mistake


def test_a_save_that_is_in_use_is_not_said_to_be_missing(lantable):
    with closing(host_table("cheers", "Den", player="Ann", network=False)) as table:
        assert table.link.poll(PATIENCE)
        assert "already open" in lantable("resume", "--headless", *LOOPBACK).mistake


def test_a_table_that_is_not_there_is_said_so(lantable, monkeypatch):
    monkeypatch.setattr(joining, "JOIN_SECONDS", 0.1)
    assert "No table" in lantable("join", "--table", unique(), *BOT).mistake


@pytest.mark.loopback_mdns
def test_two_tables_of_one_name_are_told_apart_by_code(host, lantable):
    name = unique()
    hosts = [host("--game=cheers", "--bots=3", "--table", name)[0] for _ in range(2)]
    codes = [read_until(process, "Code: ") for process in hosts]
    line = lantable("join", "--table", name, *BOT).mistake
    assert all(code in line for code in codes)
    assert lantable("join", "--table", codes[1].lower(), *BOT).code == 0
    assert finish(hosts[1]).code == 0 and hosts[0].poll() is None


def test_a_printed_path_works_though_the_output_cannot_spell_the_home(spawn, tmp_path):
    narrow = {"LANTABLE_HOME": str(tmp_path / "王堃"), "PYTHONIOENCODING": "cp1252"}
    table = ("--headless", "--game=cheers", "--players=4", "--port=0", "--pace=0", *LOOPBACK)
    hosting = spawn("host", *table, "--bots=3", env=narrow)
    guest = spawn("join", read_until(hosting, "Address: "), *BOT, env=narrow)
    record = read_until(guest, "Record: ")
    assert finish(spawn("replay", record, "--verify", env=narrow)).code == 0


def test_a_spare_that_cannot_serve_phones_goes_on_hosting(monkeypatch, capsys):
    monkeypatch.setattr(HostedTable, "expects_phones", True)
    with closing(host_table("cheers", "Den", player="Ann", network=False)) as table:
        joining._begin_hosting(table, ExitStack())
    out, err = capsys.readouterr()
    assert "is the host now" in out and err.startswith("Warning: phones cannot join.")
