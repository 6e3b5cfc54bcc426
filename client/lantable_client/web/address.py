"""Where a table's phones find it, and how that stays the same when the table is resumed."""

import hmac
import logging
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from lantable_net.storage.files import remove, write_private
from lantable_net.transport.identity import Identity, table_code

log = logging.getLogger(__name__)

_SUFFIX = ".phones"
_LOOK_ALIKES = str.maketrans("OIL", "011", "- ")


class PhoneAddress(msgspec.Struct, frozen=True):
    """How a table was last open to phones. It is kept beside the save."""

    format: Literal[1]
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)]
    https: bool


def secret_of(identity: Identity) -> str:
    """Forty bits that follow from the table's key, and so go wherever its save goes."""
    return plain_secret(table_code(hmac.digest(identity.key, b"phones", "sha256").hex()))


def plain_secret(typed: str) -> str:
    return typed.upper().translate(_LOOK_ALIKES)


def usual_port(identity: Identity) -> int:
    return identity.port % 65535 + 1


def saved_address(save: Path) -> PhoneAddress | None:
    try:
        return msgspec.json.decode(_beside(save).read_bytes(), type=PhoneAddress)
    except (OSError, ValueError, RecursionError):
        return None


def save_address(save: Path, address: PhoneAddress) -> None:
    """Without it a resumed table needs `--phones` again, so a failure only goes in the log."""
    try:
        write_private(_beside(save), msgspec.json.encode(address))
    except OSError as error:
        log.warning("The phones' port cannot be saved: %s", error.strerror)


def tidy_addresses(folder: Path) -> None:
    """Deletes those whose saves have gone."""
    for path in folder.glob(f"*.lantable{_SUFFIX}"):
        if not path.with_suffix("").exists():
            remove(path)


def _beside(save: Path) -> Path:
    return save.with_name(save.name + _SUFFIX)
