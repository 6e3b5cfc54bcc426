"""A bounded atheris run: python -m tests.fuzz wire|record SECONDS

Needs `pip install atheris`. An input that fails is left in the current folder as `crash-*`.
"""

import logging
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["lantable_net", "lantable_rules"]):
    from tests.fuzz import targets

name, seconds = sys.argv[1:]
logging.getLogger("lantable_net").propagate = False
with TemporaryDirectory() as corpus:
    for number, payloads in enumerate(getattr(targets, f"{name}_samples")()):
        Path(corpus, str(number)).write_bytes(targets.SEPARATOR.join(payloads))
    flags = [f"-max_total_time={int(seconds)}", "-max_len=8192", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], corpus, *flags], getattr(targets, name))
    atheris.Fuzz()
