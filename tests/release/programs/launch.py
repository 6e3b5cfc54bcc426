"""launch.py release|ours RELEASE_FOLDER lantable|SCRIPT [ARGUMENT ...]

Both versions have the same package names, so a wrong path would quietly test one against itself.
"""

import runpy
import sys
from importlib import import_module
from pathlib import Path

version, release, *sys.argv = sys.argv[1:]
for name in ("lantable_rules", "lantable_net", "lantable_client", "lantable_assets"):
    file = Path(import_module(name).__file__).resolve()
    if file.is_relative_to(Path(release).resolve()) != (version == "release"):
        sys.exit(f"Wrong version: {version} imported {file}")

if sys.argv[0] == "lantable":
    runpy.run_module("lantable_client", run_name="__main__")
else:
    runpy.run_path(sys.argv[0], run_name="__main__")
