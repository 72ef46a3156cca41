"""Takes a client from one round to the next: it generates the planet in the background, and flies there meanwhile."""

from concurrent.futures import Future

from game.client.background import Background
from game.client.frame import CrewMember, FlightFrame, Scene, ShipPose
from game.client.travel.flight import Flight
from game.client.travel.ship import entry_of
from game.core.vec import Y_AXIS, Z_AXIS, ZERO
from game.planet.generate import generate
from game.planet.planet import Planet, PlanetSpec
from game.protocol.messages import NewRound, Welcome


class Voyage:
    def __init__(self, background: Background) -> None:
        self._background = background
        self._spec: PlanetSpec | None = None  # the newest that was asked for
        self._generating: Future[Planet] | None = None
        self._planet: Planet | None = None
        self._round: int | None = None  # the last that was announced
        self._last: Scene | None = None  # of an expedition, until a flight leaves it
        self._flight: Flight | None = None
        self._cruise: Flight | None = None  # while the crew wait aboard, in the lobby or for a pause to end
        self._is_announced = False  # the round that the flight leads to, so that any scene is of that one
        self._was_shown = False  # the last frame had the planet, so the view has begun to build it

    @property
    def is_flying(self) -> bool:
        return self._flight is not None

    @property
    def has_arrived(self) -> bool:
        return self._flight is None or self._flight.has_arrived

    def planet(self) -> Planet | None:
        """The newest that was asked for, or None while it is being generated. Raises whatever that raised."""
        if self._generating and self._generating.done():
            finished, self._generating = self._generating.result(), None
            self._planet = finished if finished.spec == self._spec else None
            self._start_generating()
        return self._planet

    def open_lobby(self) -> None:
        """Forget the round. Its planet may be the next one too, but this copy of it is shown broken."""
        self._spec = self._planet = self._last = self._flight = None
        self._is_announced = self._was_shown = False

    def cruise(self, destination: PlanetSpec, welcome: Welcome, crew: list[CrewMember], elapsed: float) -> FlightFrame:
        """The ship with the crew on deck, while there is nothing else to show."""
        self._cruise = self._ship_for(destination, welcome)
        self._cruise.crew = crew
        return self._cruise.cruise(elapsed)

    def launch(self, destination: PlanetSpec, welcome: Welcome, crew: list[CrewMember]) -> None:
        """From the lobby."""
        self._flight, self._cruise = self._ship_for(destination, welcome), None
        self._flight.crew = crew
        self._generate(destination)

    def announce(self, round_: NewRound) -> None:
        """It comes at the end of a flight, or without one when the host cuts a round short or a role changes."""
        if round_.round != self._round and self._last and self._last.planet is self._planet:
            self._spec = None  # a restart: this copy of the planet is shown broken
        self._generate(round_.spec)
        if round_.round == self._round:
            self._flight = None
        elif self._last:
            self._flight, self._was_shown = Flight.leaving(self._last, round_.spec), False
        elif self._flight:
            self._flight.head_for(round_.spec)
        self._round, self._last, self._is_announced = round_.round, None, True

    def advance(self, scene: Scene | None, building: bool, elapsed: float) -> tuple[Scene | None, FlightFrame | None]:
        """Returns what to show of the round's `scene`, and of the flight. `building` is from the view."""
        self._cruise = None if scene else self._cruise
        if scene and self._flight and self._is_announced:
            self._last = scene if scene.expedition else None
            frame = self._flight.dive(scene, elapsed)
            self._flight = self._flight if frame else None
            return scene, frame
        if scene and self._flight is None:
            self._follow(scene)
        if self._flight is None:
            return scene, None
        is_loaded, self._was_shown = self._was_shown and not building, self._planet is not None
        return None, self._flight.fly(self._planet, is_loaded and self._was_shown, self._is_announced, elapsed)

    def _ship_for(self, destination: PlanetSpec, welcome: Welcome) -> Flight:
        pose = ShipPose(ZERO, Y_AXIS, Z_AXIS)
        flight = self._cruise or Flight(destination, pose, welcome.tuning, welcome.rules.expedition)
        flight.head_for(destination)
        return flight

    def _follow(self, scene: Scene) -> None:
        expedition = scene.expedition
        self._last, self._is_announced, self._was_shown = scene if expedition else None, False, False
        if expedition and expedition.intermission and (course := expedition.intermission.course):
            self._generate(course.spec)
            if entry_of(expedition) >= 1.0:
                self._flight, self._last = Flight.leaving(scene, course.spec), None

    def _generate(self, spec: PlanetSpec) -> None:
        if spec != self._spec:  # it is the same after taking or leaving a seat
            self._spec, self._planet = spec, None
            self._start_generating()

    def _start_generating(self) -> None:
        """One at a time, however often a server changes its mind."""
        if (spec := self._spec) and not (self._planet or self._generating):
            self._generating = self._background(lambda: generate(spec))
