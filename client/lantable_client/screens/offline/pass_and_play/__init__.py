"""People share one laptop, with a cover between seats."""

from lantable_client.screens.offline.pass_and_play.setup import PassAndPlaySetup

__all__ = ["PassAndPlaySetup"]
