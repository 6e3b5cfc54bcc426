"""Lantable's games as pure functions. Standard library only: no clock, files or display text."""

from lantable_rules.catalog import FIRST_GAMES as GAMES
from lantable_rules.catalog import GAMES as NEWEST_GAMES
from lantable_rules.match import Match
from lantable_rules.reason import Reason, Refused
from lantable_rules.rng import Rng, seed_from
from lantable_rules.setup import Setup

__all__ = ["GAMES", "NEWEST_GAMES", "Match", "Reason", "Refused", "Rng", "Setup", "seed_from"]
