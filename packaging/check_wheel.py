"""Builds the wheel, installs it into a clean environment and plays both games with it.

    python packaging/check_wheel.py

It needs `uv` on the path, and leaves nothing behind.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from check_install import check, expect

ROOT = Path(__file__).parent.parent


def uv(*arguments: str | Path) -> None:
    subprocess.run(["uv", "--quiet", *arguments], check=True)


def left_out(wheel: Path) -> set[str]:
    """The files of our packages, art and sounds included, that the wheel lacks."""
    wanted = {
        path.relative_to(package.parent).as_posix()
        for package in ROOT.glob("*/lantable_*")
        if (package / "__init__.py").exists()
        for path in package.rglob("[!.]*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with ZipFile(wheel) as archive:
        return wanted - set(archive.namelist())


def main() -> None:
    with TemporaryDirectory() as scratch:
        dist, environment = Path(scratch, "dist"), Path(scratch, "environment")
        # The wheel is built from the source archive, which checks that too.
        uv("build", "--out-dir", dist, ROOT)
        (wheel,) = dist.glob("*.whl")
        expect(not (missing := left_out(wheel)), f"the wheel lacks {sorted(missing)}")
        uv("venv", "--python", sys.executable, environment)
        uv("pip", "install", "--python", environment, wheel)
        check(environment / ("Scripts/lantable.exe" if os.name == "nt" else "bin/lantable"))


if __name__ == "__main__":
    main()
