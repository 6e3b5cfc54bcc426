"""The ways into the deck editor."""

from lantable_client.screens.offline.deck_editor.screen import DeckEditor
from lantable_rules.catalog import GAMES
from tests.client.screens.at_a_table import room


def test_it_opens_from_the_menu(open_window):
    driver = open_window()
    driver.click("deck.editor.name", ("game", "daters"))
    assert isinstance(driver.top, DeckEditor) and driver.top.deck == GAMES["daters"].deck.default


def test_the_host_edits_the_tables_deck_and_a_guest_cannot(host, knock):
    guest = knock("Noor")
    guest.click("table-settings")
    assert guest.scene.spot(("deck", "edit")) is None
    host.click("table-settings", ("deck", "edit"), ("plus", 0, 1))
    edited = host.top.deck
    host.click("use")
    host.until(lambda: room(guest).deck, guest)
    assert room(guest).deck == edited != GAMES["cheers"].deck.default
    host.click(("deck", "edit"))
    assert host.top.deck == edited


def test_the_chart_starts_at_the_table_that_it_was_opened_from(host):
    for seats in (2, 3):
        host.click("add-bot")
        host.until(lambda seats=seats: len(room(host).seats) == seats)
    host.click(("variant", "masquerade"))
    host.until(lambda: room(host).choices.get("variant") == "masquerade")
    host.click("table-settings", ("deck", "edit"))
    chart = host.top.chart
    host.click(("count", 3), ("variant", "masquerade"))
    assert host.top.chart is chart, "choosing what is chosen already does not restart it"
    host.click(("count", 4))
    assert host.top.chart is not chart
