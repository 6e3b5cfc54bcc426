"""The way from the command line to the window. Importing this loads pygame."""

from argparse import Namespace

from lantable_client.cli import launch

__all__ = ["launch", "launch_of", "menu"]


def launch_of(args: Namespace) -> launch.Launch:
    return launch.Launch(lang=args.lang, bind=args.bind, pace=args.pace, size=args.size)


def menu(args: Namespace) -> int:
    launch.menu(launch_of(args))
    return 0
