"""Phones on a LAN of their own, at an address that is not loopback and so not a secure context."""

import os
import subprocess
import sys

import pytest

from tests.party.laptop import ROOT, SCREENSHOTS, Laptop, display
from tests.party.needs import needs
from tests.party.phones import SHORT_DATERS, Browsing, chromium
from tests.party.processes import eventually
from tests.party.webkit import GAME_SECONDS


def scan(picture):
    needs("zbarimg")
    command = "zbarimg", "--quiet", "--raw", "--nodbus", picture
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def keep_cards_still(machine):
    """A window then paints once a step. `test_windows.py` plays with them flying."""
    machine.home.mkdir(exist_ok=True)
    (machine.home / "settings.json").write_text('{"reduced_motion": true}', encoding="utf-8")


def play(laptops, phones, until):
    def moved():
        for laptop in laptops:
            laptop.move_if_asked()
        for phone in phones:
            phone.follow_hint()
        return until()

    def explain():
        return "\n".join([*(str(it.sight) for it in laptops), *(it.text for it in phones)])

    eventually(moved, 400, explain, pause=0.1)


TABLES = {"cheers": ("--bots", 2), "daters": ("--deck", SHORT_DATERS)}


@pytest.mark.parametrize("game", TABLES)
def test_phones_scan_the_host_s_window_and_finish_a_game_beside_a_laptop(lan, game):
    hosting, visiting, pocket = (lan.machine() for _ in range(3))
    for machine in (hosting, visiting):
        keep_cards_still(machine)
    shared = "--lang", "en", "--pace", "0"
    table = "--game", game, "--name", "Ann", *TABLES[game], "--level", "hard"
    with Laptop(hosting, "host", *table, *shared) as host, chromium(pocket) as browser:
        host.click("'invite-phones'")
        host.sees("Not encrypted")
        url = eventually(lambda: scan(host.screenshot(f"{game}-invitation")), pause=0.5)
        assert url.startswith(f"http://{hosting.address}:")

        phones = mei, kun = Browsing(browser), Browsing(browser, (360, 600), "zh-TW")
        mei.join(url, "Mei")
        kun.join(url, "王堃")
        assert not mei.page.evaluate("isSecureContext")
        joining = "join", hosting.address, "--name", "Zhe", *shared
        with Laptop(visiting, *joining) as guest:
            # On a very busy machine a window can start too slowly for the host's handshake.
            guest.until(lambda sight: {"'ready'", "'ui.ok'"} & sight.get("spots", {}).keys())
            if "too slow" in guest.sight["text"]:
                guest.process.kill()
                guest.open(*joining)
            guest.click("'ready'")
            for name in ("Mei", "王堃", "Zhe"):
                host.sees(name)
            mei.screenshot(f"{game}-phone-lobby")
            play([], phones, lambda: "'start'" in host.sight["spots"])
            host.click("'start'")

            def reach(step):
                play([host, guest], phones, lambda: progress() >= step or over())

            def progress():
                return guest.sight.get("progress", [0, 0])[1]

            def over():
                return guest.sight.get("winners")

            reach(1)
            kun.page.reload()
            kun.sees("王堃")
            kun.screenshot(f"{game}-phone-table")
            assert not over()
            host.process.kill()
            mei.sees("Reconnecting")
            host.open("resume", *shared)
            mei.until(lambda: "Reconnecting" not in mei.text)
            reach(float("inf"))

            winners = over()
            assert host.until(lambda sight: sight.get("winners")) == winners
            for phone, leave in ((mei, "Leave"), (kun, "離開")):
                phone.sees(leave)
                assert all(name in phone.text for name in winners)
            assert any(phone.hints_followed for phone in phones)
            assert "verified" not in mei.text.lower()
            mei.screenshot(f"{game}-phone-result")


def test_a_game_finishes_in_webkit(lan):
    needs("WebKitWebDriver")
    hosting, pocket = lan.machine(), lan.machine()
    table = "--game", "cheers", "--players", 4, "--bots", 3, "--level", "hard", "--pace", 0
    host = hosting.lantable("host", *table, "--headless", "--phones")
    url = host.expect(r"Phones: (\S+)")[1]
    SCREENSHOTS.mkdir(exist_ok=True)
    # In a process namespace of their own, the driver and the browser end together.
    alone = "unshare", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"
    script = sys.executable, "-m", "tests.party.webkit", url, SCREENSHOTS / "webkit.png"
    env = {
        "PYTHONPATH": os.pathsep.join((os.environ.get("PYTHONPATH", ""), str(ROOT))),
        "HOME": str(pocket.home),
        "no_proxy": "*",
    }
    with display("600x1000") as screen:
        shown = pocket.start(*alone, *script, env=env | {"DISPLAY": screen}).finish(
            GAME_SECONDS + 60
        )
    winners = host.expect(r"Winners: (.*)")[1]
    host.finish()
    assert "Safari" in shown and "Looking back" not in shown
    assert winners.split(",")[0].split()[0] in shown
