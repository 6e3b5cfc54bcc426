"""Three laptops on a LAN of their own, played through real windows by a real mouse.

Screenshots of the way are left in `screenshots/`.
"""

import sys

from tests.party.laptop import Laptop, play


def introduce(laptop, name):
    laptop.click("'name'")
    (laptop.type if name.isascii() else laptop.paste)(name)
    laptop.sees(name)


def test_guests_find_the_table_and_all_three_name_the_same_winner(lan):
    machines = [lan.machine() for _ in range(3)]
    with (
        Laptop(machines[0], "--lang", "en", "--pace", "0") as host,
        Laptop(machines[1], "--lang", "zh-Hant") as first,
        Laptop(machines[2], "--lang", "zh-Hans") as second,
    ):
        laptops = {"host": host, "first": first, "second": second}
        introduce(host, "Mei")
        host.click("'menu.host'")
        host.click("('game', 'cheers')")
        host.sees(machines[0].address)
        for guest, name in ((first, "王堃"), (second, "Zhe")):
            introduce(guest, name)
            guest.sees("Mei's table")
            guest.screenshot(f"menu-{'first' if guest is first else 'second'}")
            guest.click("('join', ")
            guest.click("'ready'")
            host.sees(name)
        host.until(lambda sight: "'start'" in sight["spots"])
        host.screenshot("lobby-host")
        first.screenshot("lobby-guest")
        host.click("'start'")

        play(laptops.values(), lambda sight: sight.get("progress", [0, 0])[1] >= 4)
        for name, laptop in laptops.items():
            laptop.screenshot(f"table-{name}")

        # A laptop dies in mid-game, and its owner opens Lantable again.
        second.process.kill()
        host.sees("Zhe is away")
        host.screenshot("table-absent")
        second.open("--lang", "zh-Hans")
        second.sees("回到座位")
        second.click("('join', ")

        play(laptops.values(), lambda sight: sight.get("winners"))
        winners = host.sight["winners"]
        for (name, laptop), verified in zip(
            laptops.items(), ("Deal verified", "發牌已驗證", "发牌已验证"), strict=True
        ):
            assert laptop.sight["winners"] == winners
            laptop.sees(verified)
            laptop.screenshot(f"result-{name}")

        host.click("'rematch'")
        for laptop in laptops.values():
            laptop.until(lambda sight: sight.get("progress", [0])[0] == 2)


def test_the_window_can_be_resized_and_worked_by_keyboard(computer):
    with Laptop(computer, "--bind", "127.0.0.1", "--lang", "en", size="1280x800") as laptop:
        before = laptop.until(lambda sight: sight.get("spots"))["'menu.host'"]
        laptop.click("'name'")
        laptop.key("F2")
        laptop.sees("Larger text")
        laptop.key("Escape")
        laptop.until(lambda sight: "'menu.host'" in sight["spots"])
        laptop.resize(1024, 640)
        laptop.until(lambda sight: sight["spots"]["'menu.host'"] != before)
        laptop.click("'menu.learn'")
        laptop.sees("Start the tutorial")


def test_with_no_display_it_names_the_headless_commands(computer, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    driver = "" if sys.platform == "linux" else "none-such"
    run = computer.lantable("--bind", "127.0.0.1", "--lang", "en", env={"SDL_VIDEODRIVER": driver})
    (line,) = run.finish(code=1).splitlines()
    assert "no display" in line and "host --headless" in line
