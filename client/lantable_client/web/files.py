"""The fixed list of files that the page may fetch. Every page fetches all of them.

The art is one file, since asking for a picture by name would tell the network which card it is.
"""

import gzip
import hashlib
from functools import cache
from typing import NamedTuple

import msgspec

from lantable_assets import ROOT

_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "json": "application/json",
    "svg": "image/svg+xml",
    "wav": "audio/wav",
    "woff": "font/woff",
}


class File(NamedTuple):
    type: str
    data: bytes
    gzipped: bool
    etag: str


@cache
def served_files() -> dict[str, File]:
    """By path."""
    page = (path for path in (ROOT / "web").iterdir() if path.suffix[1:] in _TYPES)
    contents = {f"/{path.name}": path.read_bytes() for path in page}
    sounds = sorted((ROOT / "sounds").glob("*.wav"))
    contents |= {f"/sounds/{path.name}": path.read_bytes() for path in sounds}
    art = {
        path.relative_to(ROOT / "art").with_suffix("").as_posix(): path.read_text("utf-8")
        for path in sorted((ROOT / "art").rglob("*.svg"))
    }
    contents["/assets.json"] = msgspec.json.encode({"art": art, "sounds": [s.stem for s in sounds]})
    contents["/icon.svg"] = art["common/icon"].encode()
    files = {path: _file(path.rpartition(".")[2], data) for path, data in contents.items()}
    files["/"] = files.pop("/index.html")
    return files


def _file(suffix: str, data: bytes) -> File:
    gzipped = suffix not in ("wav", "woff")
    etag = f'"{hashlib.sha256(data).hexdigest()[:16]}"'
    return File(_TYPES[suffix], gzip.compress(data, mtime=0) if gzipped else data, gzipped, etag)
