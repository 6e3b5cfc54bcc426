"""The folders in which this machine keeps Lantable's files."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

from lantable_rules.reason import Refused, because

_FOLDERS = PlatformDirs("Lantable", appauthor=False)


def _override() -> Path | None:
    folder = os.environ.get("LANTABLE_HOME")
    try:
        return Path(folder).expanduser().absolute() if folder else None
    except RuntimeError:
        raise Refused(because("link.bad_home", path=folder or "")) from None


def home() -> Path:
    return _override() or _FOLDERS.user_data_path


def config_folder() -> Path:
    return _override() or _FOLDERS.user_config_path


def log_folder() -> Path:
    return home() / "logs" if _override() else _FOLDERS.user_log_path


def saves_folder() -> Path:
    return home() / "saves"
