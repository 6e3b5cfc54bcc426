"""Clicks narrow the legal actions down to one, so the client needs no rules of its own."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeAlias

Pick: TypeAlias = Hashable
"""One thing to click, such as `("hand", 2)`. It is also that spot's id."""
Path: TypeAlias = tuple[Pick, ...]


@dataclass(frozen=True)
class Picker:
    actions: Mapping[Path, Any] = field(default_factory=dict)
    """The clicks that make each action. No path is the start of another."""
    selection: Path = ()

    @cached_property
    def offered(self) -> frozenset[Pick]:
        """What may be clicked next."""
        depth = len(self.selection)
        paths = (path for path in self.actions if len(path) > depth)
        return frozenset(path[depth] for path in paths if path[:depth] == self.selection)

    @property
    def action(self) -> Any:
        """The action that the selection spells out, if it is complete."""
        return self.actions.get(self.selection)

    def uses(self, pick: Pick) -> bool:
        """Whether it has been clicked, or may be next."""
        return pick in self.offered or pick in self.selection

    def completes(self, pick: Pick) -> Any:
        """The action that this click would make, if it would make one."""
        return self.actions.get((*self.selection, pick))

    def towards(self, action: Any) -> Pick:
        """The next click on the way to an action, or `None` if the selection has left that way."""
        done = self.selection
        paths = (path for path, each in self.actions.items() if each == action)
        return next((path[len(done)] for path in paths if path[: len(done)] == done), None)

    def after(self, pick: Pick) -> Picker | None:
        """Goes on, takes a click back or swaps one for another; `None` if it leads nowhere."""
        if pick in self.offered:
            return replace(self, selection=(*self.selection, pick))
        if pick in self.selection:
            return replace(self, selection=self.selection[: self.selection.index(pick)])
        for depth in reversed(range(len(self.selection))):
            changed = replace(self, selection=(*self.selection[:depth], pick))
            # Changing one's mind only selects: it must never make a move by surprise.
            if changed.offered:
                return changed
        return None

    def back(self) -> Picker:
        return replace(self, selection=self.selection[:-1])
