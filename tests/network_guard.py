"""Keeps the suite off the real network: loopback only, unless inside a namespace a test made.

As a pytest plugin it guards the test process and, through a `sitecustomize` on `PYTHONPATH`,
every Python process started from it. A breach is stopped before it reaches the system. It is also
written to a file, so the test fails even if the code under test swallows the exception.
"""

import ipaddress
import os
import socket
import sys
from pathlib import Path

BREACHES = "LANTABLE_GUARD_BREACHES"
OUTER_NETWORK = "LANTABLE_GUARD_NETWORK"
UNKNOWN = "unknown"  # Not empty, since Windows drops an empty variable.
IP_MULTICAST_ALL = 49
LOOKUPS = {"socket.getaddrinfo", "socket.gethostbyname"}
REVERSE_LOOKUPS = {"socket.gethostbyaddr", "socket.getnameinfo"}
METHODS = ("bind", "listen", "connect", "connect_ex", "sendto", "sendmsg", "setsockopt")


class Breach(RuntimeError):
    pass


def _ip(host):
    try:
        return ipaddress.ip_address(host.decode() if isinstance(host, bytes) else host)
    except ValueError:
        return None


def _is_loopback(host):
    ip = _ip(host)
    return host in ("localhost", b"localhost") or (ip is not None and ip.is_loopback)


def _is_group(sock, host):
    ip = _ip(host)
    return sock.family == socket.AF_INET and ip is not None and ip.is_multicast


def _may_bind(sock, host):
    if not _is_group(sock, host):
        return _is_loopback(host)
    # A socket on a group's address hears only the interfaces it joins, and joins are checked.
    return sys.platform != "linux" or not sock.getsockopt(socket.IPPROTO_IP, IP_MULTICAST_ALL)


def _may_send(sock, host):
    if not _is_group(sock, host):
        return _is_loopback(host)
    interface = sock.getsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, 4)
    return _is_loopback(socket.inet_ntoa(interface))


def _may_set(level, option, value):
    if (level, option) == (socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP):
        return _is_loopback(socket.inet_ntoa(value[4:8]))
    return (level, option) != (socket.IPPROTO_IPV6, socket.IPV6_JOIN_GROUP)


def allows_call(method, sock, *args):
    """Whether this call of a socket's method stays on loopback."""
    if sock.family not in (socket.AF_INET, socket.AF_INET6):
        return sock.family == getattr(socket, "AF_UNIX", None) or method == "setsockopt"
    if method == "setsockopt":
        return _may_set(*args[:3])
    if method == "listen":
        return _is_loopback(sock.getsockname()[0])
    if method == "bind":
        return _may_bind(sock, args[0][0])
    if method == "sendmsg" and (len(args) < 4 or args[3] is None):
        return True
    return _may_send(sock, args[-1][0])


def allows_lookup(event, host):
    """Whether this look-up can be answered without asking the network."""
    if isinstance(host, tuple):
        host = host[0]
    return _is_loopback(host) or (event in LOOKUPS and (host is None or _ip(host) is not None))


def network_id():
    try:
        return str(Path("/proc/thread-self/ns/net").readlink())
    except OSError:
        return UNKNOWN


def _stop(what):
    if network_id() not in (UNKNOWN, os.environ.get(OUTER_NETWORK, network_id())):
        return
    if BREACHES in os.environ:
        with Path(os.environ[BREACHES]).open("a", encoding="utf-8") as breaches:
            print(what, file=breaches)
    raise Breach(f"{what} would leave loopback: bind to 127.0.0.1 or use tests.party.lan")


def _guarded(method):
    real = getattr(socket.socket, method)

    def call(sock, *args):
        if not allows_call(method, sock, *args):
            _stop(f"{method}{args[-1:]}")
        return real(sock, *args)

    return call


def _pass_on(env):
    """Puts the guard into an environment that a child process is about to get."""
    for name in (BREACHES, OUTER_NETWORK):
        env.setdefault(name, os.environ[name])
    folder = str(Path(os.environ[BREACHES]).parent)
    paths = [path for path in env.get("PYTHONPATH", "").split(os.pathsep) if path]
    if folder not in paths:
        env["PYTHONPATH"] = os.pathsep.join([folder, *paths])


def _audit(event, args):
    if event in LOOKUPS or event in REVERSE_LOOKUPS:
        if not allows_lookup(event, args[0]):
            _stop(f"{event}({args[0]!r})")
    elif event == "subprocess.Popen" and BREACHES in os.environ:
        _pass_on(os.environ if args[3] is None else args[3])


def install():
    # Methods are wrapped, because their audit events come after a host name has been looked up.
    if not getattr(socket.socket, "guarded", False):
        socket.socket.guarded = True
        for method in METHODS:
            if hasattr(socket.socket, method):
                setattr(socket.socket, method, _guarded(method))
        sys.addaudithook(_audit)


def take_breaches():
    path = Path(os.environ[BREACHES])
    found = path.read_text(encoding="utf-8").splitlines()
    if found:
        path.write_bytes(b"")
    return found


def pytest_configure(config):
    # Imported here, because every child process loads this file.
    import shutil
    import tempfile

    import pytest

    folder = Path(tempfile.mkdtemp(prefix="lantable-guard-"))
    config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))
    source = Path(__file__).read_text(encoding="utf-8")
    (folder / "sitecustomize.py").write_text(f"{source}\ninstall()\n", encoding="utf-8")
    (folder / "breaches").touch()
    os.environ[BREACHES] = str(folder / "breaches")
    os.environ[OUTER_NETWORK] = network_id()
    _pass_on(os.environ)
    install()

    class Verdict:
        @pytest.fixture(autouse=True)
        def _stayed_on_loopback(self):
            yield
            if breaches := take_breaches():
                pytest.fail(f"The test tried to leave loopback: {breaches}", pytrace=False)

    config.pluginmanager.register(Verdict())
