"""The states of the application, each with its data, and the transitions between them."""

from concurrent.futures import Future
from dataclasses import dataclass

from game.client.app.child_server import ChildServer
from game.client.client import Client
from game.client.replay.player import ReplayPlayer
from game.client.settings.preferences import Preferences
from netcode.transport.udp import Address, UdpPort


@dataclass
class AtTitle:
    child: ChildServer | None = None  # on a first start, until it has compiled


@dataclass
class StartingServer:
    child: ChildServer


@dataclass
class Resolving:
    address: Future[Address]


@dataclass
class InGame:
    client: Client
    port: UdpPort
    child: ChildServer | None
    configured: Preferences | None = None  # as the client last got them


@dataclass
class InReplay:
    player: Future[ReplayPlayer]
    watching: ReplayPlayer | None = None  # once the file is open and the kernels are loaded


@dataclass
class Ended:
    reason: str
    failed: bool  # by an error, not by the player's or the host's choice
    child: ChildServer | None  # kept for a retry: others may be on it


State = AtTitle | StartingServer | Resolving | InGame | InReplay | Ended

TRANSITIONS: dict[type[State], set[type[State]]] = {
    AtTitle: {AtTitle, Ended, StartingServer, Resolving, InReplay},
    StartingServer: {AtTitle, Ended, InGame},
    Resolving: {AtTitle, Ended, InGame},
    InGame: {AtTitle, Ended},
    InReplay: {AtTitle, Ended},
    Ended: {AtTitle, Ended, StartingServer, Resolving, InReplay},
}


def child_of(state: State) -> ChildServer | None:
    return None if isinstance(state, Resolving | InReplay) else state.child
