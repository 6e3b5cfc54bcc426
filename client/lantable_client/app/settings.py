"""What this machine's player prefers, kept between runs."""

from itertools import count
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from lantable_net.storage.files import write_private
from lantable_net.storage.paths import config_folder
from lantable_rules.reason import Reason, because


class Settings(msgspec.Struct, frozen=True):
    format: Literal[1] = 1
    name: str = ""
    language: Literal["en", "zh-Hant", "zh-Hans"] | None = None
    """`None` follows the system."""
    volume: Annotated[int, msgspec.Meta(ge=0, le=10)] = 7
    muted: bool = False
    reduced_motion: bool = False
    large_text: bool = False
    fullscreen: bool = False
    hide_secrets: bool = False
    last_address: str = ""
    full_time: bool = False
    """Never be given a quick window to answer in."""
    tv_layout: bool = False
    guesses: dict[str, dict[str, str]] = {}
    """What the player has noted of the others, under a name for their latest game and seat."""


def settings_path() -> Path:
    return config_folder() / "settings.json"


def load_settings() -> tuple[Settings, Reason | None]:
    """The settings, or the defaults and a notice. A file that cannot be read is never lost."""
    path = settings_path()
    try:
        # Notepad may have put a byte-order mark in front.
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=Settings), None
    except (FileNotFoundError, NotADirectoryError):
        return Settings(), None
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        names = (path.with_name(f"settings-damaged-{number}.json") for number in count(1))
        try:
            aside = path.rename(next(name for name in names if not name.exists()))
        except OSError:
            return Settings(), because("ui.settings_unreadable")
        return Settings(), because("ui.settings_damaged", file=aside.name)


def save_settings(settings: Settings) -> Reason | None:
    try:
        settings_path().parent.mkdir(parents=True, exist_ok=True)
        write_private(settings_path(), msgspec.json.format(msgspec.json.encode(settings)) + b"\n")
    except OSError:
        return because("ui.settings_unsaved")
    return None
