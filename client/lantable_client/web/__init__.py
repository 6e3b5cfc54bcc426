"""Phones: a browser as a second window onto a guest's screens.

Each phone has an `App` on the hosting machine (`phone`). `server` sends it scenes (`scenes`) and
takes its input (`inputs`). The page, in the assets, only paints and reports.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from lantable_rules.reason import Refused, because

if TYPE_CHECKING:
    from lantable_client.web.server import PhoneServer
    from lantable_net.runtime.hosted_table import HostedTable


def phones_for(table: HostedTable, asked: bool, *, https: bool = False) -> PhoneServer | None:
    """Serves phones if `asked`, or if the table was open to them before it was resumed.

    Only then does it load the server's libraries. Raises `Refused`.
    """
    from lantable_client.web.address import saved_address

    before = saved_address(table.path)
    if not (asked or before):
        return None
    if table.listening is None:
        raise Refused(because("phone.no_network"))
    from lantable_client.web.server import PhoneServer

    server = PhoneServer(table)
    server.start(https=https or (before.https if before else table.phones_use_https))
    return server
