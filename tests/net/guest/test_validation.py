"""A view or an event of the right types, with numbers that no window could draw."""

from dataclasses import replace

import pytest
from msgspec import structs

from lantable_net.protocol import messages as m
from lantable_rules.catalog import GAMES
from tests.client.positions import TABLES, games_at
from tests.net.world import World

FIELDS = {"cheers": ("player", "deck_count", "ring"), "daters": ("first", "pile_size", "ring")}


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_what_an_honest_host_sends_fits_its_own_table_only(game, players):
    fits = GAMES[game].fits
    for match in games_at(game, players):
        for position in (*match.history()[::11], match):
            view = position.view(position.step % players)
            assert fits(view, (), players) and not fits(view, (), players - 1)
        log = match.log(0)
        assert fits(match.view(None), log, players)
        seated = next(event for event in log if hasattr(event, "seat"))
        assert not fits(match.view(None), [replace(seated, seat=players)], players)


@pytest.mark.parametrize(("game", "field"), [(g, f) for g in FIELDS for f in FIELDS[g]])
def test_a_guest_leaves_a_host_whose_view_does_not_fit(game, field):
    def lie(_, message):
        if not isinstance(message, m.Update):
            return message
        view = list(message.view)
        view[GAMES[game].view_type._fields.index(field)] = (0, 1) if field == "ring" else 10**9
        return structs.replace(message, view=tuple(view))

    world = World().open(game)
    host, guest, *_ = world.gather(4)
    world.cheat(lie)
    host.ask(m.Start())
    assert (guest.ended, guest.position) == ("net.bad_host", None)
