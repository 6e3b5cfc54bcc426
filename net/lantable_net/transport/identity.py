"""A table's self-signed certificate, known to guests by its fingerprint alone."""

import datetime
import functools
import hashlib
import os
import ssl
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from lantable_rules.reason import Refused, because

OFFER = "lantable-offer"
"""The ALPN name by which a laptop that offers to take over says that it is no table yet."""
# Without I, L, O and U, which are misread.
_CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"


class Identity(msgspec.Struct, frozen=True):
    """What lets waiting guests find and trust a resumed table. It is saved with the table."""

    key: bytes
    """PKCS #8 in PEM."""
    certificate: bytes
    """DER."""
    port: int

    def __repr__(self) -> str:
        return f"<Identity {table_code(self.fingerprint)}>"

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self.certificate)

    def pack(self) -> bytes:
        return msgspec.msgpack.encode(self)

    @classmethod
    def unpack(cls, data: bytes) -> "Identity":
        try:
            return msgspec.msgpack.decode(data, type=cls)
        except msgspec.DecodeError:
            raise Refused(because("link.bad_identity")) from None


def fingerprint_of(certificate: bytes) -> str:
    return hashlib.sha256(certificate).hexdigest()


def table_code(fingerprint: str) -> str:
    """The fingerprint's first 40 bits, for people to compare."""
    bits = int(fingerprint[:10], 16)
    letters = "".join(_CODE_LETTERS[bits >> shift & 31] for shift in range(35, -1, -5))
    return f"{letters[:4]}-{letters[4:]}"


def new_identity(port: int) -> Identity:
    # Guests never need this library, and it is slow to load.
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Lantable")])
    # Guests pin the certificate and ignore its dates, so a wrong clock does no harm.
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime.datetime(2020, 1, 1),
        not_valid_after=datetime.datetime(9999, 12, 31),
    ).sign(key, hashes.SHA256())
    pem = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return Identity(pem, certificate.public_bytes(serialization.Encoding.DER), port)


def server_context(identity: Identity) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    pem = identity.key + ssl.DER_cert_to_PEM_cert(identity.certificate).encode("ascii")
    try:
        with _as_file(pem) as path:
            context.load_cert_chain(path, password="")
    except ssl.SSLError:
        raise Refused(because("link.bad_identity")) from None
    except OSError as error:
        raise Refused(because("link.no_room_for_key", detail=error.strerror or "")) from None
    return context


@functools.cache
def client_context() -> ssl.SSLContext:
    """Accepts any certificate: the caller checks the fingerprint before it sends anything."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    context.set_alpn_protocols([OFFER])
    return context


@contextmanager
def _as_file(data: bytes) -> Iterator[Path]:
    """`ssl` loads keys only by path. Linux can give one that needs no room on any disk."""
    if sys.platform == "linux" and hasattr(os, "memfd_create") and Path("/proc/self/fd").is_dir():
        with os.fdopen(os.memfd_create("key"), "wb", buffering=0) as memory:
            memory.write(data)
            yield Path(f"/proc/self/fd/{memory.fileno()}")
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "key.pem")
        path.write_bytes(data)
        yield path
