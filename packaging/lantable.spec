# The standalone app: uv run --group app pyinstaller --noconfirm packaging/lantable.spec
import shutil
import sys
from importlib.metadata import version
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
    excludes=[
        "readline", "tkinter", "numpy", "PIL", "setuptools", "pkg_resources", "sqlite3", "curses"
    ],
)


def needed(name):
    path = Path(name)
    # The editable install's record of where it came from names the builder's own folders.
    return "__pycache__" not in path.parts and path.name != "direct_url.json"


def icon():
    import pygame

    picture = Path(workpath, "icon.png")
    drawing = ROOT / "assets" / "lantable_assets" / "art" / "common" / "icon.svg"
    pygame.image.save(pygame.image.load_sized_svg(drawing, (512, 512)), picture)
    return str(picture)


def program(name, *, console):
    return EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=icon() if sys.platform == "win32" else None,
    )


modules = PYZ(analysis.pure)
# On macOS a "console" program would get no Dock icon, and the other kind prints to a terminal too.
programs = [program("lantable", console=sys.platform != "darwin")]
if sys.platform == "win32":
    # The commands need a console, which Windows Terminal cannot be made to hide from a player.
    programs.append(program("Play Lantable", console=False))

datas = [entry for entry in analysis.datas if needed(entry[0])]
libraries = [Path(source) for _, source, kind in analysis.binaries if kind == "BINARY"]
folder = COLLECT(*programs, analysis.binaries, datas, name="lantable", upx=False)
gather(Path(folder.name), libraries)

if sys.platform == "darwin":
    # They go in before the bundle is signed; a file added later would break its seal.
    notices = Path(workpath, "notices")
    shutil.rmtree(notices, ignore_errors=True)
    gather(notices, libraries)
    BUNDLE(
        folder,
        Tree(str(notices)),
        name="Lantable.app",
        icon=icon(),
        bundle_identifier="app.lantable",
        version=version("lantable"),
        info_plist={
            # Without these two, macOS keeps the app off the local network.
            "NSLocalNetworkUsageDescription": (
                "Lantable finds and joins your friends' tables. 用來尋找並加入朋友的牌桌。"
            ),
            "NSBonjourServices": ["_lantable._tcp"],
            "NSHighResolutionCapable": True,
            "LSApplicationCategoryType": "public.app-category.board-games",
        },
    )
