"""Takes a seat at a table on the network."""

from typing import TYPE_CHECKING

from lantable_net.protocol.link import Link, SeatLink
from lantable_net.runtime.membership import Membership
from lantable_net.runtime.route import Route
from lantable_net.runtime.session import GIVE_UP_SECONDS, Applicant, Session
from lantable_net.transport.interfaces import check_bind

if TYPE_CHECKING:
    from lantable_net.discovery.browser import FoundTable


def join_table(
    where: "str | FoundTable",
    name: str,
    *,
    bind: str | None = None,
    password: str = "",
    spectator: bool = False,
    patience: float = GIVE_UP_SECONDS,
) -> Link:
    """Joins the table at an address such as "192.168.1.20" or "[fd00::2]:24747".

    It returns at once, and after a drop tries to get back for `patience` seconds. If this machine
    holds a seat there that no running client is using, that seat is taken again. An address that
    cannot be one raises `Refused`; every other failure arrives as the link's last status.
    """
    applicant = Applicant(name, password, spectator, patience, attended=False)
    return SeatLink(connect(where, applicant, bind))


def connect(
    where: "str | FoundTable", applicant: Applicant, bind: str | None, pace: float = 1.0
) -> Membership:
    """`pace` is for the table's bots, should it move to this machine."""
    route = Route.to(where, check_bind(bind), with_password=bool(applicant.password))
    return Membership(Session(route, applicant), bind, pace)
