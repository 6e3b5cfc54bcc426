"""A LAN of network namespaces on one bridge, with no default route and no way out.

with Lan(tmp_path) as lan:
    host, guest = lan.machine(), lan.machine()
    table = host.lantable("host", "--game", "cheers", "--headless")
    guest.lantable("tables").finish()
"""

import secrets
import subprocess
from contextlib import ExitStack

from tests.party.needs import needs
from tests.party.processes import Computer

__all__ = ["Lan", "Machine", "needs"]

_SUBNET = "10.77.0"


def _run(*command, text=None):
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    assert done.returncode == 0, f"{' '.join(command)}: {done.stderr}"


class Lan:
    def __init__(self, folder):
        needs("root", "ip")
        self._folder = folder
        self._name = f"lantable-{secrets.token_hex(4)}"
        self._count = 0
        self._cleanup = ExitStack()

    def __enter__(self):
        self._add_namespace(self._name)
        try:
            # With snooping on and nobody querying, a bridge may forget who wants multicast.
            _run("ip", "-n", self._name, "link", "add", "br0", "up", "type", "bridge",
                 "mcast_snooping", "0")  # fmt: skip
        except BaseException:
            self._cleanup.close()
            raise
        return self

    def __exit__(self, *error):
        self._cleanup.close()

    def machine(self, address=True):
        """A new machine, at 10.77.0.N unless given its own `address/prefix`, or `None`."""
        self._count += 1
        name, port = f"{self._name}-{self._count}", f"port{self._count}"
        self._add_namespace(name)
        _run("ip", "-n", self._name, "link", "add", port, "up", "master", "br0",
             "type", "veth", "peer", "name", "eth0", "netns", name)  # fmt: skip
        machine = Machine(self._folder / f"machine-{self._count}", name)
        self._cleanup.callback(machine.close)
        machine.ip("link", "set", "lo", "up")
        # No automatic IPv6 address, so that a machine has only the one that a test gives it.
        machine.ip("link", "set", "eth0", "addrgenmode", "none")
        if address:
            machine.move_to(f"{_SUBNET}.{self._count}/24" if address is True else address)
        return machine

    def _add_namespace(self, name):
        _run("ip", "netns", "add", name)
        self._cleanup.callback(_run, "ip", "netns", "delete", name)


class Machine(Computer):
    def __init__(self, folder, namespace):
        super().__init__(folder, prefix=("ip", "netns", "exec", namespace))
        self.namespace = namespace
        self.address = None

    def ip(self, *arguments):
        _run("ip", "-n", self.namespace, *arguments)

    def move_to(self, address):
        """Joins the network with this `address/prefix` alone."""
        self.ip("address", "flush", "dev", "eth0")
        self.ip("address", "add", address, "dev", "eth0", *(["nodad"] if ":" in address else []))
        self.ip("link", "set", "eth0", "up")
        self.address = address.partition("/")[0]

    def lose(self, percent, matching=""):
        """Drops that share of the packets that arrive, or of those that match an nft expression."""
        needs("nft")
        chance = f"numgen random mod 100 < {percent}" if percent < 100 else ""
        rule = f'iifname "eth0" {matching} {chance} drop' if percent else ""
        rules = f"""
            flush ruleset
            table inet lan {{
                chain arriving {{
                    type filter hook input priority 0
                    {rule}
                }}
            }}
        """
        _run("ip", "netns", "exec", self.namespace, "nft", "-f", "-", text=rules)

    def avahi_browse(self, service):
        """What Debian's own mDNS client resolves from here, in its parsable form."""
        needs("avahi")
        script = f"""
            mount -t tmpfs tmpfs /run && mkdir /run/dbus || exit
            dbus-daemon --system --nofork --nopidfile &
            for try in $(seq 300); do [ -S /run/dbus/system_bus_socket ] || sleep 0.1; done
            avahi-daemon --no-drop-root --no-chroot --no-rlimits &
            for try in $(seq 40); do
                avahi-browse --resolve --terminate --parsable {service} | grep '^=' && exit
                sleep 0.5
            done
            exit 1
        """
        # The daemons have a process namespace of their own, so they end with the script.
        alone = ("unshare", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc")
        output = self.start(*alone, "sh", "-c", script).finish()
        return [line for line in output.splitlines() if line.startswith("=")]
