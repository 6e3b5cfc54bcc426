import asyncio
import logging
import os
import stat
import threading

import pytest

from lantable_client.app.logs import LOG_BYTES, start_logging
from lantable_rules.reason import Refused, because

SECRET = "queen-of-hearts"
log = logging.getLogger("lantable_net.example")


def fail():
    try:
        raise KeyError(SECRET)
    except KeyError as error:
        error.add_note(SECRET)
        raise Refused(because("rules.not_asked", card=SECRET)) from error


def test_a_traceback_keeps_types_and_places_but_no_arguments():
    path = start_logging()
    try:
        fail()
    except Refused as error:
        log.exception("step %d: %r, %s, %s", 7, error, SECRET.encode(), {"hand": SECRET})
    text = path.read_text("utf-8")
    assert "step 7: 'Refused(rules.not_asked)', <bytes>, <dict>" in text
    assert "caused by KeyError" in text and "in fail" in text
    assert SECRET not in text


def test_a_failed_asyncio_callback_is_logged_without_its_arguments():
    path = start_logging()

    async def scenario():
        asyncio.get_running_loop().call_soon(int, SECRET)
        await asyncio.sleep(0)

    asyncio.run(scenario())
    text = path.read_text("utf-8")
    assert "ValueError" in text and SECRET not in text


def test_a_thread_fails_into_the_log_and_not_onto_the_terminal(capsys):
    path = start_logging()
    thread = threading.Thread(target=fail)
    thread.start()
    thread.join()
    assert "in fail" in path.read_text("utf-8")
    assert capsys.readouterr().err == ""


def test_a_name_cannot_forge_a_line_or_drive_a_terminal():
    path = start_logging()
    log.info("%s joined", "王堃\nERROR \x1b[2J\u202e\ud800")
    (line,) = path.read_text("utf-8").splitlines()
    assert line.endswith(r"王堃\nERROR \x1b[2J\u202e\ud800 joined")


def test_starting_twice_writes_each_record_once():
    start_logging()
    path = start_logging()
    log.info("once")
    assert path.read_text("utf-8").count("once") == 1


def test_the_log_stays_small_and_private():
    path = start_logging()
    for _ in range(3 * LOG_BYTES // 500):
        log.info("%s", "x" * 5000)
    files = list(path.parent.iterdir())
    assert len(files) == 2
    assert all(file.stat().st_size <= LOG_BYTES * 1.01 for file in files)
    if os.name == "posix":
        assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


@pytest.fixture
def blocked_home(home):
    # A file in the folder's place stops even root from writing.
    home.write_bytes(b"")


def test_a_home_that_cannot_be_written_stops_nothing(blocked_home, lantable):
    assert start_logging() is None
    ran = lantable("simulate", "--game", "cheers", "--games", 1)
    assert (ran.code, ran.err) == (0, "")


def test_an_unexpected_error_is_one_line_that_names_the_log(lantable, monkeypatch):
    monkeypatch.setattr("lantable_client.cli.simulate.tally", lambda *_: {}[SECRET])
    ran = lantable("simulate", "--game", "cheers")
    path = start_logging()
    assert ran.code == 70
    assert ran.err.count("\n") == 1 and str(path) in ran.err
    assert "KeyError" in path.read_text("utf-8")
    assert SECRET not in ran.err + path.read_text("utf-8")
