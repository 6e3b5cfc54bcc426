"""The Windows app at a party, where the others find it by mDNS."""

import os
import subprocess

from tests.party.laptop import SCREENSHOTS, display
from tests.party.phones import Browsing, chromium
from tests.party.processes import eventually
from tests.party.test_lan import assert_one_result, bot, host
from tests.party.test_phones import scan
from tests.windows.wine import run_windows


def test_it_hosts_a_linux_guest_and_a_phone_and_survives_a_kill(lan):
    windows, linux, pocket = (lan.machine() for _ in range(3))
    table = "--game", "cheers", "--players", 4, "--bots", 2, "--level", "hard"
    hosting = run_windows(windows, "host", *table, "--headless", "--phones", "--pace", 0)
    url = hosting.expect(r"Phones: (\S+)")[1]
    assert url.startswith(f"http://{windows.address}:")
    guest = bot(linux, "--name", "Lin")
    with chromium(pocket) as browser:
        phone = Browsing(browser)
        phone.join(url, "Mei")

        def play(until):
            eventually(lambda: until() or phone.tap_wanted(), 300, lambda: phone.text, pause=0.1)

        play(lambda: "Your turn" in phone.text)
        hosting.kill()
        phone.sees("Reconnecting")
        hosting = run_windows(windows, "resume", "--headless", "--pace", 0)
        play(lambda: "Winners: " in hosting.output)
        assert_one_result(hosting, guest)
        assert "verified" in guest.output
        winners = guest.output.splitlines()[-1].removeprefix("Winners: ").split(", ")
        phone.until(lambda: all(name in phone.text for name in winners))


def test_it_finds_and_joins_a_linux_host_and_its_record_verifies(lan):
    table = host(lan.machine(), "--bots", 4, game="daters", players=5)
    windows = lan.machine()
    guest = run_windows(windows, "join", "--bot", "normal", "--pace", 0)
    assert_one_result(table, guest)
    run_windows(windows, "replay", guest.expect(r"Record: (.+)")[1], "--verify").finish()


def test_its_window_shows_a_code_that_a_phone_can_read(lan):
    windows, picture = lan.machine(), SCREENSHOTS / "windows-lobby.png"
    SCREENSHOTS.mkdir(exist_ok=True)
    with display("1280x800") as screen:
        env = {"DISPLAY": screen, "SDL_VIDEODRIVER": "windows"}
        table = "--game", "daters", "--name", "王堃", "--phones"
        run_windows(windows, "host", *table, program="Play Lantable.exe", env=env)

        def read():
            subprocess.run(["import", "-window", "root", picture], env=os.environ | env, check=True)
            return scan(picture)

        assert eventually(read, pause=2).startswith(f"http://{windows.address}:")
