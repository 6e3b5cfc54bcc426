"""Puts the licence of everything that the standalone app bundles into its folder."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement

HERE = Path(__file__).parent
ROOT = HERE.parent


def gather(app: Path, libraries: Iterable[Path]) -> None:
    """Fails the build if a bundled package has no licence text."""
    folder = app / "licences"
    app.mkdir(parents=True, exist_ok=True)
    for name in ("LICENSE", "NOTICES.md"):
        shutil.copy(ROOT / name, app)
    shutil.copytree(HERE / "licences", folder)
    shutil.copytree(ROOT / "assets" / "lantable_assets" / "licences", folder / "fonts")
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    # conda gives the file another name.
    names = ("LICENSE.txt", "LICENSE_PYTHON.txt")
    _copy([home / name for home in homes for name in names], folder / "python")
    for name in dependencies("lantable") | {"pyinstaller"}:
        files = distribution(name).files or ()
        texts = [file for file in files if re.match("LICEN[CS]E|COPYING|NOTICE", file.name)]
        _copy([Path(str(file.locate())) for file in texts], folder / name)
    for package_name in _debian_packages(libraries):
        text = Path("/usr/share/doc", package_name, "copyright")
        if text.exists():
            _copy([text], folder / "system" / package_name)
    if (folder / "system").exists():
        # Debian's copyright files refer to these instead of quoting them.
        shutil.copytree("/usr/share/common-licenses", folder / "system" / "common-licenses")


def dependencies(name: str) -> set[str]:
    """All that a package needs on this system, directly or not."""
    found = set()
    for requirement in map(Requirement, distribution(name).requires or ()):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            found |= {requirement.name} | dependencies(requirement.name)
    return found


def _copy(texts: Iterable[Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for text in filter(Path.is_file, texts):
        shutil.copy(text, folder)
    if not any(folder.iterdir()):
        raise SystemExit(f"No licence text for {folder.name}: add one under packaging/licences.")


def _debian_packages(libraries: Iterable[Path]) -> set[str]:
    """The owners of the libraries that PyInstaller took from the system, such as OpenSSL."""
    patterns = [f"*/{path.name}" for path in libraries if path.parts[1] in ("lib", "usr")]
    if not patterns or not shutil.which("dpkg-query"):
        return set()
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True)
    return {line.partition(":")[0] for line in owners.stdout.splitlines()}
