"""A server and its clients in one process, on a manual clock, through the simulated link."""

import heapq
import itertools

from msgspec.structs import replace

from ai.director import AiDirector
from game.client.app.autopilot import turn_towards
from game.client.client import Client
from game.client.prediction.controls import Controls
from game.core.vec import tangent, unit, vec
from game.server.expedition.saves import Saves
from game.server.server import Server
from game.server.settings import ServerSettings
from game.sim.limits import TICK
from game.sim.rules.spawning import place_character
from game.tuning.loading import load_rules
from netcode.security.identity import Identity
from netcode.transport.conditioner import PROFILES, MemoryNetwork, SimulatedLink
from tests.support.scenes import TUNING

SERVER = ("127.0.0.1", 1)
RULES = load_rules()
# Most tests have no time for the drop or the flight.
GROUNDED = replace(RULES, expedition=replace(RULES.expedition, drop_height=0.0, flight_seconds=0.0))


class Player:
    """A client, and the hands on it.

    `script(player)` returns the controls for each frame. Without one it is `controls`, whose turns and
    presses count once. `watch(player)` is called after each frame.
    """

    def __init__(self, match, client, link, frame_seconds):
        self.match, self.client, self.link, self.frame_seconds = match, client, link, frame_seconds
        self.controls, self.script, self.watch = Controls(), None, None
        self.frame = None
        self.events = []  # of every frame so far

    @property
    def scene(self):
        return self.frame and self.frame.scene

    @property
    def slot(self):
        return self.scene.slot

    @property
    def character(self):
        """As the server has it."""
        return self.match.world.characters[self.slot]

    def sees(self, slot):
        """That character in the frame on screen, or None."""
        found = self.scene.characters[self.scene.characters["slot"] == slot]
        return found[0] if len(found) else None

    def turn_to(self, point, controls=None):
        """Put the crosshair on `point`. The camera swings round with the turn, so repeat it to converge."""
        controls, viewpoint = controls or self.controls, self.scene.viewpoint
        controls.turn_right, controls.turn_up = turn_towards(viewpoint, point - viewpoint.position)
        return controls

    def advance(self, now):
        if self.script and self.scene:
            controls = self.script(self)
        else:
            controls = self.controls
            self.controls = Controls(controls.forward, controls.right, held=controls.held)
        self.frame = self.client.advance(now, controls)
        if self.scene:
            self.events += list(self.scene.events)
            if self.watch:
                self.watch(self)


class Match:
    def __init__(
        self, tuning=TUNING, controller=None, tick=0, seed=1, rules=GROUNDED, saves=None, services=None, **settings
    ):
        """`settings` are the server's. Set `watch(match)` to be called after each server tick."""
        self.network, self.now, self.watch = MemoryNetwork(), 0.0, None
        port = self.network.port(SERVER)
        self.server = Server(
            port,
            Identity.generate(),
            ServerSettings(seed=seed, **{"biome": "meadow"} | settings),
            tuning,
            rules,
            saves or Saves(),
            controller or AiDirector(),
            tick,
            services,
        )
        self.players, self.paused = [], set()
        self._order = itertools.count()
        self._due = [(0.0, next(self._order), self.server)]

    @property
    def world(self):
        return self.server.world

    def knock(self, name="Alice", link="lan", fps=60.0, identity=None, inbound=None, seed=0, **greeting):
        """Start a client. `link` is a profile or its name; `fps` a rate, or an iterable of frame times.

        `greeting` may hold `password` and `spectate`.
        """
        number = len(self.players)
        profile = PROFILES[link] if isinstance(link, str) else link
        port = SimulatedLink(self.network.port(("127.0.0.1", 1000 + number)), profile, seed * 1000 + number, inbound)
        link_name = link if isinstance(link, str) else "bad"
        client = Client(port, SERVER, identity or Identity.generate(), name, self.now, link_name, **greeting)
        player = Player(self, client, port, itertools.repeat(1 / fps) if isinstance(fps, int | float) else iter(fps))
        self.players.append(player)
        self.schedule(player)
        return player

    def schedule(self, actor):
        """It has `advance(now)`, and an iterator of `frame_seconds`."""
        heapq.heappush(self._due, (self.now + 0.37 * TICK, next(self._order), actor))

    def join(self, *arguments, settle=1.0, **options):
        """Start a client, and run until it plays and its clocks have had `settle` seconds."""
        player = self.knock(*arguments, **options)
        self.run_until(lambda: player.scene, 15.0)
        self.run(settle)
        return player

    def place(self, player, ground, facing):
        """Start a new, unprotected life at `ground`, facing that point. Run on for a round trip before using it."""
        ground = vec(ground)
        place_character(self.world, player.slot, ground, tangent(vec(facing) - ground, unit(ground)))
        player.character.vitals.protection = 0

    def step(self):
        """Run the next server tick or client frame. Those in `paused` miss their turn."""
        self.now, _, actor = heapq.heappop(self._due)
        interval = TICK if actor is self.server else next(actor.frame_seconds)
        heapq.heappush(self._due, (self.now + interval, next(self._order), actor))
        if actor in self.paused:
            return
        if actor is not self.server:
            actor.advance(self.now)
            return
        self.server.tick(self.now)
        if self.watch:
            self.watch(self)

    def run(self, seconds):
        end = self.now + seconds
        while self._due[0][0] <= end:
            self.step()

    def run_until(self, condition, seconds):
        end = self.now + seconds
        while not condition():
            assert self.now < end, f"still waiting after {seconds} s"
            self.step()
