"""Visits every screen of an evening at a real table, for the gallery and for the layout tests."""

from msgspec.structs import replace

from lantable_client.screens import navigation
from lantable_client.table.look import look_for
from lantable_net.protocol.messages import AddBot, Choose, Pause, Pick, Remove, Say, Vote
from lantable_rules import Reason
from tests.client.screens.at_a_table import hurry, party, portrait, room, second_display, start


def tour(window, game, names):
    """Yields a name and the window that shows it. `window(name)` opens one at the menu."""
    host, guest, late, pest = everyone = [window(name) for name in names[:4]]
    navigation.host(host.app, game.id, port=0)
    address = f"127.0.0.1:{party(host)._hosted.port}"
    navigation.join(guest.app, address)
    yield "connecting", guest
    guest.until_spot("ready", host)
    navigation.join(pest.app, address, spectator=True)
    host.until(lambda: room(host).spectators, pest)
    yield from _lobby(game, host, guest, pest)
    start(host, guest, read=False)
    if look_for(game.id).intro:
        yield "intro", guest
        guest.click("seen")
        guest.until(lambda: len(room(guest).reading) == 1, host)
        yield "reading", guest
    hurry(host, guest, until=lambda: party(guest).link.position.step >= 8)
    party(host).link.send(Pause(True))
    navigation.join(late.app, address, spectator=True)
    host.until(lambda: party(late).link.position and room(host).spectators, guest, late)
    yield from _game(game, host, guest, late)
    hurry(host)
    yield from _result(host, late)
    for driver in everyone:
        driver.app.quit()


def _lobby(game, host, guest, pest):
    link, setting = party(host).link, game.seat_settings[0]
    for _ in range(game.players[-1] - 2):
        link.send(AddBot("normal"))
    link.send(Choose(game.table_settings[1].key, game.table_settings[1].values[-1]))
    link.send(Pick(party(guest).link.member, setting.key, setting.values[-1]))
    link.send(Say("乾杯! Cheers!"))
    guest.until(lambda: party(guest).link.chat and link.chat, host, pest)
    for who, driver in (("host", host), ("guest", guest)):
        yield f"lobby-{who}", driver
        for tab in ("chat", "invite", "game"):
            if driver.scene.spot(("tab", tab)):
                driver.click(("tab", tab))
                yield f"lobby-{who}-{tab}", driver
        driver.click("table-settings")
        yield f"settings-{who}", driver
        driver.click("close", *[("tab", "players")] * portrait(driver))
    if not portrait(pest):
        yield "second-display-lobby", second_display(host)
        pest.click("tv")
        yield "tv-lobby", pest
    link.send(Remove(party(pest).link.member))
    host.until(lambda: room(host).removed)
    host.click("people")
    yield "readmit", host
    host.click("readmit", "close")


def _game(game, host, guest, late):
    link = party(guest).link
    yield "paused", guest
    if look_for(game.id).chart:
        guest.click("chart")
        yield "chart", guest
        guest.click("close")
    if portrait(guest):
        guest.click("drawer")
        yield "drawer", guest
    guest.click([spot.id for spot in guest.scene.spots if spot.id[:2] == ("log", "entry")][1])
    yield "looking-back", guest
    guest.click("now", *["close-drawer"] * portrait(guest))
    seat, real = link.position.seat, link.room
    seen = (Reason("table.nothing_disclosed"),)
    link.room = replace(real, vote=Vote(0, link.position.step, (seat,), seen, link.position.step))
    guest.app.touch()
    yield "vote", guest
    link.room = real
    if not portrait(late):
        late.click("tv")
        yield "tv", late
        yield "second-display", second_display(host)
    guest.app.quit()
    host.until(lambda: not all(member.present for member in room(host).seats), late)
    yield "absent", host
    host.click("menu")
    yield "menu", host
    host.click("party.people")
    yield "players", host
    host.click(("give", party(late).link.member))
    yield "give-seat", host
    host.click("close", ("cover", link.member), "pause", "close")


def _result(host, late):
    for driver in (host, late):
        driver.until_spot("replay")
    yield "result", host
    yield "result-watching", late
    if not portrait(host):
        host.click("see-table")
        tv = second_display(host)
        tv.until(lambda: tv.shows(tv.app.words("table.scores")))
        yield "second-display-result", tv
        host.click("result")
    host.click("deal")
    yield "result-deal", host
    if portrait(host):
        host.click("scores")
        yield "result-scores", host
    host.click("replay")
    yield "replay", host
    host.top.dismiss()
    host.click("change")
    host.until(lambda: room(host).phase == "lobby")
    yield "lobby-again", host
    host.click("scores")
    yield "scoreboard", host
