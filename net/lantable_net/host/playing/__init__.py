"""A game being played: its phase, its open question, its bots and its take-backs."""

from lantable_net.host.playing.phase import Playing

__all__ = ["Playing"]
