"""Addresses as people type them, and as we show them."""

import ipaddress
import re
import unicodedata
from typing import NamedTuple

from lantable_net.protocol.text import clean_text
from lantable_rules.reason import Refused, because

USUAL_PORT = 24747

# What a Chinese input method gives for these keys, beyond the forms that NFKC folds.
_PUNCTUATION = str.maketrans("。,、【「〔】」〕;", "...[[[]]]:")
_SCHEME = re.compile(r"^[a-z]+://", re.IGNORECASE)
_BRACKETS = re.compile(r"\[([^\]]*)\](?::(.*))?")
_DOTTED = re.compile(r"[0-9.]+")
_LABEL = r"[a-z0-9_](?:[a-z0-9_-]{0,61}[a-z0-9])?"
_HOST_NAME = re.compile(rf"{_LABEL}(?:\.{_LABEL})*\.?")


class Endpoint(NamedTuple):
    host: str
    port: int = USUAL_PORT

    def __str__(self) -> str:
        """The shortest text that `parse_address` reads back."""
        return self.url_host if self.port == USUAL_PORT else f"{self.url_host}:{self.port}"

    @property
    def url_host(self) -> str:
        return f"[{self.host}]" if ":" in self.host else self.host

    @property
    def numeric(self) -> bool:
        """Only these are taken from another machine, which must not make us look a name up."""
        try:
            ipaddress.ip_address(self.host)
        except ValueError:
            return False
        return True


def parse_address(typed: str) -> Endpoint:
    text = unicodedata.normalize("NFKC", clean_text(typed, 300)).translate(_PUNCTUATION).strip()
    if not text:
        raise Refused(because("link.no_address"))
    text = re.sub(r"\s*([.:\[\]/])\s*", r"\1", text)
    host, port = _split(_SCHEME.sub("", text).rstrip("/"))
    try:
        host = _host(host)
    except ValueError:
        raise Refused(because("link.bad_address", address=clean_text(typed, 60))) from None
    return Endpoint(host, _port(port)) if port else Endpoint(host)


def check_port(port: int) -> int:
    if not 0 < port < 2**16:
        raise Refused(because("link.bad_port", port=str(port)))
    return port


def _split(text: str) -> tuple[str, str | None]:
    if bracketed := _BRACKETS.fullmatch(text):
        return bracketed[1], bracketed[2]
    if text.count(":") > 1:
        return text, None
    host, *port = re.split(r":|\s+(?=[0-9]+$)", text, maxsplit=1)
    return host, port[0] if port else None


def _host(text: str) -> str:
    if ":" in text or _DOTTED.fullmatch(text):
        if ":" not in text:
            # People pad with zeros, which the system would read as octal.
            text = ".".join(str(int(part)) for part in text.removesuffix(".").split("."))
        ip = ipaddress.ip_address(text)
        if ip.is_unspecified or ip.is_multicast:
            raise ValueError(text)
        return str(ip)
    name = text.encode("idna").decode("ascii").lower()
    if len(name) > 253 or not _HOST_NAME.fullmatch(name):
        raise ValueError(text)
    return name


def _port(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", text):
        raise Refused(because("link.bad_port", port=text[:20]))
    return check_port(int(text))
