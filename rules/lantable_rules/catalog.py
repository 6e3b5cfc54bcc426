"""Every game there is, by id."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from lantable_rules.game import AnyGame


class _Catalog(Mapping[str, AnyGame]):
    """A game is the `GAME` of the folder with its id. It loads when first looked up, because
    the menu needs none and a table needs one."""

    def __init__(self, *ids: str, version: int | None = None) -> None:
        self._ids, self._version = ids, version

    def __getitem__(self, id: str) -> AnyGame:
        if id not in self._ids:
            raise KeyError(id)
        return _load(id) if self._version is None else _load(id).at_version(self._version)

    def __contains__(self, id: object) -> bool:
        return id in self._ids

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)


@cache
def _load(id: str) -> AnyGame:
    game: AnyGame = import_module(f"lantable_rules.games.{id}").GAME
    return game


GAMES: Mapping[str, AnyGame] = _Catalog("cheers", "daters")
"""At their newest rules."""

FIRST_GAMES: Mapping[str, AnyGame] = _Catalog("cheers", "daters", version=1)
"""Offered to programs as `lantable_rules.GAMES`, so that their stored games still replay."""

FIRST_RELEASE: Mapping[str, tuple[int, ...]] = {"cheers": (1,), "daters": (1,)}
"""The rules versions that Lantable 1.0 knows. Later apps say for themselves."""
