"""One round on one planet: the world, and the way into and out of it for each seat."""

from game.core.hashing import combine
from game.core.kernels import new_row
from game.planet.generate import generate
from game.planet.planet import Recipe
from game.protocol.messages import NewRound, SetSwitches, encode
from game.server.audit import audit_of
from game.server.inbox import Inbox
from game.server.publisher import Publisher
from game.server.seats import Seat
from game.server.settings import Settings
from game.sim.combat.state import Shooter
from game.sim.events import logged
from game.sim.figure import Archetype
from game.sim.limits import ticks
from game.sim.rules.spawning import add_character, remove_character
from game.sim.world import World
from game.tuning.tuning import Tuning

_BIOMES = ("meadow", "frost", "ember")


class Round:
    def __init__(self, number: int, settings: Settings, tuning: Tuning, seats: int, tick: int) -> None:
        self.number, self._practice = number, settings.practice
        seed = settings.seed if number == 0 else combine(settings.seed, number)
        planet = generate(Recipe(seed, seats, _BIOMES[number % len(_BIOMES)], settings.practice))
        end_tick = None if settings.practice else tick + ticks(settings.round_seconds or tuning.match.round_seconds)
        self.world = World(planet, tuning, tick, end_tick)
        self.inbox = Inbox(self.world, number)
        self.publisher = Publisher(self.world, number, self.inbox.buffers)

    @property
    def is_finished(self) -> bool:
        """The results have been shown for long enough."""
        world = self.world
        return world.end_tick is not None and world.tick >= world.end_tick + ticks(world.tuning.match.results_seconds)

    def announcement(self) -> bytes:
        world = self.world
        return encode(NewRound(self.number, world.planet.recipe, world.planet.checksum, world.tick, world.end_tick))

    def has(self, seat: Seat) -> bool:
        return seat.slot in self.world.tallies

    def enter(self, seat: Seat) -> None:
        self.world.combat.shooters[seat.slot] = new_row(Shooter)
        add_character(self.world, seat.slot, Archetype.PLAYER, seat.team)
        if seat.connection:
            self.inbox.open(seat.slot, seat.connection.stats)
            self.publisher.open(seat.slot, seat.connection)
            self.set_switches(seat, SetSwitches())

    def leave(self, seat: Seat) -> None:
        if self.has(seat):
            seat.earlier.add(self.world.tallies[seat.slot])
            self.inbox.close(seat.slot)
            self.publisher.close(seat.slot)
            remove_character(self.world, seat.slot)

    def set_switches(self, seat: Seat, wanted: SetSwitches) -> None:
        if self._practice:
            switches = self.world.combat.shooters[seat.slot].switches
            switches.rewind, switches.strict, switches.audited = wanted.rewind, not wanted.near_miss, True

    def send_audits(self) -> None:
        """They show where the server has others now, which is more than a player could see: practice only."""
        if self._practice and self.world.events.count:
            for event in logged(self.world.events):
                audience = self.publisher.audiences.get(int(event.actor))
                if audience and (audit := audit_of(self.world, event)):
                    audience.connection.send_message(encode(audit))
