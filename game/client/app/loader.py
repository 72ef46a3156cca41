"""What a client loads as it starts, on another thread, so that its window stays alive meanwhile."""

import gc
import secrets
import sys
import threading
from collections.abc import Callable

from game.client.app.warm_up import warm_up
from game.client.background import in_background
from game.core.progress import compiling
from game.planet.biome import biome_names
from game.planet.generate import generate
from game.planet.planet import Planet, PlanetSpec

# A frame gives up the GIL dozens of times, and a busy thread keeps it for this long each time. The default is 5 ms.
_SWITCH_SECONDS = 0.0002


class Loader:
    """Generates the title screen's planet, and compiles or loads every kernel before a server could time us out."""

    def __init__(self, with_planet: bool, warm_up_view: Callable[[], None] | None = None) -> None:
        """`warm_up_view` is the view's own warm-up, which runs after the client's."""
        self.planet: Planet | None = None
        self.compiled: float | None = None  # a fraction; None for as long as everything comes from the cache
        self._stop = threading.Event()
        self._work = in_background(lambda: self._prepare(with_planet, warm_up_view))

    @property
    def done(self) -> bool:
        """Raises whatever the work raised."""
        return self._work.done() and self._work.result()

    def close(self) -> None:
        """The interpreter must not end while the compiler runs."""
        self._stop.set()
        self._work.exception()

    def _prepare(self, with_planet: bool, warm_up_view: Callable[[], None] | None) -> bool:
        with compiling(lambda fraction: setattr(self, "compiled", fraction), self._stop):
            if with_planet:
                self.planet = generate(PlanetSpec(secrets.randbits(32), biome=secrets.choice(biome_names())))
            for work in (warm_up, warm_up_view):
                if work and not self._stop.is_set():
                    work()
        gc.collect()
        gc.freeze()  # numba leaves a million objects behind, and a GC pass over them is a hitch
        gc.enable()
        sys.setswitchinterval(_SWITCH_SECONDS)
        return True
