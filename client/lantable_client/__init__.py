"""The command line and the window. Nothing here is offered to other programs."""

__all__: list[str] = []
