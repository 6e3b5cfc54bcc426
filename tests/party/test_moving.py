"""A table outlives its host, across a LAN with real windows and a phone."""

import shutil

from tests.party.laptop import Laptop
from tests.party.phones import Browsing, chromium
from tests.party.processes import eventually
from tests.party.test_phones import play, scan

SHARED = "--lang", "en", "--pace", "0"


def follow(phone, laptop, machine, picture):
    """One scan of the new host's window, and one press."""
    url = eventually(lambda: scan(laptop.screenshot(picture)), pause=0.5)
    assert url.startswith(f"http://{machine.address}:")
    phone.page.goto(url)
    phone.tap("Join", lambda: "Ann" in phone.text)
    laptop.click("'close'")


def test_a_guest_takes_over_and_later_hands_the_table_on(lan):
    first, second, third, pocket = (lan.machine() for _ in range(4))
    table = "--game", "daters", "--name", "Ann", "--phones"
    with (
        Laptop(first, "host", *table, *SHARED) as ann,
        Laptop(second, "join", "--name", "Ben", *SHARED) as ben,
        Laptop(third, "join", "--name", "Cai", *SHARED) as cai,
        chromium(pocket) as browser,
    ):
        mei = Browsing(browser)
        mei.join(eventually(lambda: scan(ann.screenshot("moving-lobby")), pause=0.5), "Mei")
        for guest in (ben, cai):
            guest.click("'ready'")
        ann.sees("can carry on without its host")
        play([], [mei], lambda: "'start'" in ann.sight["spots"])
        ann.click("'start'")

        def step():
            return cai.sight.get("progress", [0, 0])[1]

        play([ann, ben, cai], [mei], lambda: step() >= 4)
        ann.process.kill()
        shutil.rmtree(first.home)

        ben.sees("Carry on without Ann")
        ben.screenshot("moving-offer")
        ben.click("'carry-on'")
        cai.sees("Ben offers to host")
        cai.screenshot("moving-agree")
        cai.click("'agree'")
        follow(mei, ben, second, "moving-invitation")
        for spot in ("'people'", "('cover'", "'close'"):
            ben.click(spot)
        before = step()
        play([ben, cai], [mei], lambda: step() >= before + 2)

        for spot in ("'menu'", "'moving.hand_over_menu'"):
            ben.click(spot)
        ben.sees("Make host")
        ben.screenshot("moving-hand-over")
        ben.click("('moving.give'")
        cai.sees("Will you host?")
        cai.screenshot("moving-accept")
        cai.click("'moving.accept'")
        follow(mei, cai, third, "moving-invitation")
        assert not cai.sight.get("winners")

        play([ben, cai], [mei], lambda: ben.sight.get("winners") and cai.sight.get("winners"))
        winners = cai.sight["winners"]
        assert ben.sight["winners"] == winners
        mei.sees("Leave")
        assert all(name in mei.text for name in winners)
        for laptop in (ben, cai):
            laptop.sees("Deal verified")
        ben.screenshot("moving-result")
