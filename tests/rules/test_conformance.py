import ast
import sys
from pathlib import Path

import pytest

import lantable_rules
from lantable_rules.catalog import GAMES
from tests.rules.conformance import CHECKS
from tests.rules.subject import subject

NAMES = [*GAMES, "tests.rules.tiny"]
VERSIONS = [(name, version) for name in NAMES for version in subject(name).game.versions]


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize(("name", "version"), VERSIONS)
def test_conformance(name, version, check):
    check(subject(name, version))


def test_the_rules_import_only_the_standard_library():
    imported = set()
    for path in Path(lantable_rules.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module)
    packages = {name.partition(".")[0] for name in imported}
    assert packages - sys.stdlib_module_names == {"lantable_rules"}
