"""Which of a table's hosts outranks which, and where their games part."""

from collections.abc import Sequence
from itertools import zip_longest

from lantable_net.protocol.messages import Epoch, Fork, GameNumber, MemberId

_TAKEOVER = 1000
"""A majority made it, so it outranks whatever a host that was cut off has done meanwhile."""

# What stands in a `Fork` for the step, when no game is being played.
COMMITTING = -2
REVEALING = -1
BETWEEN_GAMES = 2**31


def handed_over(epoch: Epoch, successor: MemberId) -> Epoch:
    return epoch[0] + 1, successor


def called_off(epoch: Epoch) -> Epoch:
    """Above the hand-over's, in case the other laptop has opened the table after all."""
    return epoch[0] + 2, 0


def taken_over(epoch: Epoch, successor: MemberId) -> Epoch:
    return (epoch[0] // _TAKEOVER + 1) * _TAKEOVER, successor


def parting(ours: Sequence[Fork], theirs: Sequence[Fork]) -> tuple[GameNumber, int] | None:
    """The last game and step that two hosts have in common, unless they are the same host."""
    for forks in zip_longest(ours, theirs):
        if forks[0] != forks[1]:
            return min((fork.game, fork.step) for fork in forks if fork)
    return None
