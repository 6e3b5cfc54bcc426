"""at_first_rules.py PROGRAM

Runs a program with every game at version 1 of its rules.
"""

import runpy
import sys

import lantable_rules

lantable_rules.GAMES = {name: game.at_version(1) for name, game in lantable_rules.GAMES.items()}
runpy.run_path(sys.argv[1], run_name="__main__")
