"""The import path that programs written for version 1.0 use."""

from lantable_rules.setup import Setup

__all__ = ["Setup"]
