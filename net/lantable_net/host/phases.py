"""The phases of a table, and every way from one to another."""

from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from lantable_net.host.dealing import Dealing
from lantable_net.host.playing import Playing
from lantable_net.protocol.messages import Phase
from lantable_rules.match import Match


class Lobby:
    name: ClassVar[Phase] = "lobby"


@dataclass(frozen=True)
class Over:
    name: ClassVar[Phase] = "over"
    match: Match


AnyPhase: TypeAlias = Lobby | Dealing | Playing | Over

TRANSITIONS: dict[type[AnyPhase], tuple[type[AnyPhase], ...]] = {
    Lobby: (Lobby, Dealing),  # Another game is chosen, or the host starts.
    Dealing: (Playing, Lobby),  # Every value is in or late, or the rules fail to deal.
    Playing: (Over, Lobby),  # The game ends, or the host abandons it.
    Over: (Lobby,),  # A rematch passes through the lobby, where the seats are settled.
}

BETWEEN_GAMES = (Lobby, Over)
UNDER_WAY = (Dealing, Playing)
ALWAYS = (*BETWEEN_GAMES, *UNDER_WAY)
