"""Running a client against the real clock, with a window or without."""

import gc
import threading
import time
from typing import Protocol

from game.client.child_server import ChildServer
from game.client.client import Client
from game.client.controls import Controls
from game.client.frame import Frame, Status
from game.client.warm_up import warm_up
from game.core.progress import COMPILING, compiling
from netcode.identity import Identity
from netcode.link import PROFILES, SimulatedLink
from netcode.udp import Address, UdpPort

_MIN_FRAME_SECONDS = 1 / 250  # for a driver that ignores the request to wait for the display


class Screen(Protocol):
    """A window with a person at it, or the scripted pilot."""

    @property
    def closed(self) -> bool: ...
    def controls(self) -> Controls: ...
    def draw(self, frame: Frame, now: float) -> None: ...
    def show_progress(self, text: str, share: float, /) -> None: ...


def prepare(screen: Screen, stop: threading.Event) -> None:
    """Compile before connecting: a server would not wait so long."""

    def show(share: float) -> None:
        screen.show_progress(COMPILING, share)
        if screen.closed:
            stop.set()

    screen.draw(Frame(Status.LOADING, "Loading"), time.perf_counter())
    with compiling(show, stop):
        warm_up()
    gc.collect()
    gc.freeze()  # numba leaves a million objects behind, and a collection that walks them is a hitch


def wait_for(child: ChildServer, screen: Screen, stop: threading.Event) -> Address | None:
    while not stop.is_set() and not screen.closed:
        if port := child.port():
            return "127.0.0.1", port
        screen.draw(Frame(Status.LOADING, "Starting the server"), time.perf_counter())
        time.sleep(0.05)
    return None


def connect(address: Address, identity: Identity, name: str, link_name: str) -> Client:
    link = SimulatedLink(UdpPort.towards(address), PROFILES[link_name])
    return Client(link, address, identity, name, time.perf_counter(), link_name)


def run(client: Client, screen: Screen, stop: threading.Event, duration: float | None, lingers: bool) -> str:
    """Returns why the game ended, unless the player ended it. A screen that `lingers` shows that until it is closed."""
    played, last, was_playing, ending = 0.0, time.perf_counter(), False, ""
    while not stop.is_set() and not screen.closed:
        now = time.perf_counter()
        frame = client.advance(now, screen.controls())
        screen.draw(frame, now)
        if frame.status == Status.ENDED:
            ending = frame.notice
            if not lingers or duration is not None:
                break
        # The first frame of a round builds its scenery, which is loading too.
        played += now - last if was_playing else 0.0
        last, was_playing = now if was_playing else time.perf_counter(), frame.status == Status.PLAYING
        if was_playing and duration is not None and played >= duration:
            break
        time.sleep(max(now + _MIN_FRAME_SECONDS - time.perf_counter(), 0.0))
    client.leave(time.perf_counter())
    return ending
