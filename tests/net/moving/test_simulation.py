import os

import pytest

from lantable_net.guest.takeover.candidacy import Candidacy
from lantable_net.guest.takeover.standby import Standby
from lantable_net.host.copies import Copies
from lantable_net.host.host import Host
from tests.net.moving.simulation import (
    DISASTERS,
    PHASES,
    NeverEnded,
    StepLost,
    TableSplit,
    simulate_many,
)

RUNS = int(os.environ.get("LANTABLE_MOVES", "50"))


def test_no_step_is_lost_everyone_ends_at_one_host_and_a_majority_ends_the_game():
    met = simulate_many(range(RUNS))
    also = {"two offer at once", "called off", "told of a rewind", "no majority", "ended"}
    assert {*DISASTERS, *(f"lost in {phase}" for phase in PHASES), *also} <= set(met)
    assert "offer withdrawn" not in met, "an ordinary takeover got stuck"


def test_a_successor_that_takes_its_own_copy_is_caught(monkeypatch):
    open_copy = Candidacy._open

    def own(candidacy, _claimed, _copy, now):
        return open_copy(candidacy, candidacy._held.vault.revision, candidacy._held.vault, now)

    monkeypatch.setattr(Candidacy, "_open", own)
    with pytest.raises(StepLost):
        simulate_many(range(30), ["lost after a partition"], ["playing"])


def test_a_host_that_never_looks_for_rivals_is_caught(monkeypatch):
    monkeypatch.setattr(Host, "may_have_rival", False)
    with pytest.raises(TableSplit):
        simulate_many(range(30), ["host cut off"])


@pytest.mark.parametrize("broken", [(Standby, "agree"), (Copies, "follow")])
def test_an_agreement_that_carries_no_share_or_a_host_that_sends_no_copy_is_caught(
    monkeypatch, broken
):
    monkeypatch.setattr(*broken, lambda *_: None)
    with pytest.raises(NeverEnded):
        simulate_many(range(30), ["host lost"], ["playing"])
