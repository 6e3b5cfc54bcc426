"""How each game looks, one folder to a game."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lantable_client.table.look import Look


def look_for(game: str) -> Look:
    """The `LOOK` of the folder named after a game in the catalog, loaded when first needed."""
    look: Look = import_module(f"{__name__}.{game}").LOOK
    return look
