from typing import get_args

import pytest

from lantable_net.host.phases import TRANSITIONS, Over
from lantable_net.host.requests import PERMISSIONS, Who
from lantable_net.host.table import Table
from lantable_net.protocol import messages as m
from tests.net.world import World


def test_every_request_has_a_permission_and_only_the_host_s_are_the_host_s():
    assert set(PERMISSIONS) == set(get_args(m.Request))
    hosts = {kind for kind, (who, _) in PERMISSIONS.items() if who is Who.HOST}
    assert hosts == set(get_args(m.HostRequest))


def test_an_evening_takes_the_listed_transitions_and_no_other_is_allowed(monkeypatch):
    enter, taken = Table._enter, set()

    def noted(table, phase):
        taken.add((table.phase.name, phase.name))
        enter(table, phase)

    monkeypatch.setattr(Table, "_enter", noted)
    world = World().open()
    host, _ = world.begin(2)
    world.play()
    host.ask(m.Start())
    host.ask(m.ToLobby())
    listed = {(a.name, b.name) for a, after in TRANSITIONS.items() for b in after}
    assert listed - taken == {("dealing", "lobby")}
    with pytest.raises(AssertionError):
        world.host._table._enter(Over(None))
