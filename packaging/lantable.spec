# The standalone app: uv run --group app pyinstaller --noconfirm packaging/lantable.spec
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules, copy_metadata

HERE = Path(SPECPATH)
ROOT = HERE.parent
sys.path.insert(0, str(HERE))

from licence_texts import gather  # noqa: E402

analysis = Analysis(
    [str(ROOT / "client" / "lantable_client" / "__main__.py")],
    pathex=[str(ROOT / folder) for folder in ("client", "net", "rules", "assets")],
    datas=[
        (str(ROOT / "assets" / "lantable_assets"), "lantable_assets"),
        *copy_metadata("lantable"),
    ],
    # Some of these are imported by name, and zeroconf's by its compiled modules.
    hiddenimports=[
        module
        for package in ("lantable_client", "lantable_net", "lantable_rules", "zeroconf")
        for module in collect_submodules(package)
    ],
    # The LGPL libraries stay as files that their user can replace.
    module_collection_mode={"pygame": "py", "zeroconf": "py", "bidi": "py"},
    # Nothing here is needed to play, and GNU readline would put the app under the GPL.
    excludes=["readline", "tkinter", "numpy", "setuptools", "pkg_resources", "sqlite3", "curses"],
)


def needed(name):
    path = Path(name)
    if path.parent.name == "locale-data":
        # Babel has a file for each of a thousand locales, and we speak three.
        return path.stem in ("root", "en", "en_US", "en_US_POSIX") or path.stem.startswith("zh")
    # The editable install's record of where it came from names the builder's own folders.
    return "__pycache__" not in path.parts and path.name != "direct_url.json"


program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="lantable",
    # The commands need a console. On Windows, one opened by a double click is put away.
    console=True,
    hide_console="hide-early" if sys.platform == "win32" else None,
)
datas = [entry for entry in analysis.datas if needed(entry[0])]
app = COLLECT(program, analysis.binaries, datas, name="lantable", upx=False)
gather(Path(app.name), [Path(source) for _, source, kind in analysis.binaries if kind == "BINARY"])
