"""The list of servers on the local network, for the Join screen and `--list-servers`."""

import threading
import time
from dataclasses import dataclass

from game.core.columns import in_columns
from game.protocol.advert import SEARCHED_PORTS, Advert
from game.protocol.version import PROTOCOL
from netcode.discovery import lan
from netcode.discovery.search import FoundServer, ServerSearch
from netcode.transport.udp import describe

MODES = {"ffa": "Free-for-all", "teams": "Teams", "coop": "Co-operative"}
NONE_FOUND = "No server answered. Check the host's firewall, or join by its address."

_POLL_SECONDS = 0.002  # it adds to every ping
_UNREADABLE = Advert("", 0, 0, 0, "", "", password=False)


@dataclass(frozen=True, slots=True)
class Listing:
    address: str  # as it would be typed
    advert: Advert
    compatible: bool
    ping_ms: int

    @staticmethod
    def of(found: FoundServer) -> "Listing":
        host, port, *flow_and_scope = found.address
        if flow_and_scope and flow_and_scope[1]:  # a link-local address means nothing without its interface
            host = f"{host.partition('%')[0]}%{flow_and_scope[1]}"
        advert = Advert.unpack(found.description)
        compatible = found.compatible and advert is not None
        return Listing(describe((host, port)), advert or _UNREADABLE, compatible, round(found.ping * 1000))

    @property
    def name(self) -> str:
        return self.advert.name or "Unnamed"

    @property
    def players(self) -> str:
        advert = self.advert
        bots = f" + {advert.bots} bot{'s' * (advert.bots > 1)}" if advert.bots else ""
        return f"{advert.people}/{advert.seats}{bots}"

    @property
    def mode(self) -> str:
        return MODES.get(self.advert.mode, self.advert.mode.capitalize())

    @property
    def hurdle(self) -> str:
        """What could keep the player from joining, if anything."""
        if not self.compatible:
            return "Other version"
        return "Full" if self.advert.people >= self.advert.seats else "Password" if self.advert.password else ""


class ServerBrowser:
    """Searches the local network for a second after each `refresh`, and sends nothing otherwise."""

    def __init__(self) -> None:
        self.listings: list[Listing] = []
        self._thread: threading.Thread | None = None

    @property
    def asked(self) -> bool:
        return self._thread is not None

    @property
    def searching(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def refresh(self) -> None:
        """Search on a thread, so that a slow frame is not counted as ping."""
        if not self.searching:
            self._thread = threading.Thread(target=self.search, daemon=True)
            self._thread.start()

    def search(self) -> list[Listing]:
        search = ServerSearch(lan.open_outlets(SEARCHED_PORTS), PROTOCOL)
        while not search.done:
            search.poll(time.perf_counter())
            self.listings = [Listing.of(found) for found in search.found]
            time.sleep(_POLL_SECONDS)
        return self.listings


def tabulate(listings: list[Listing]) -> list[str]:
    """A line for each server, in columns."""
    rows = [
        (each.address, each.name, each.players, each.advert.planet, each.mode, f"{each.ping_ms} ms", each.hurdle)
        for each in sorted(listings, key=lambda each: (each.name.casefold(), each.address))
    ]
    return in_columns(rows)
