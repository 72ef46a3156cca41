"""One round on one planet: the world, and the way into and out of it for each seat."""

from game.core.kernels import new_row
from game.planet.biome import load_biome
from game.planet.generate import generate
from game.planet.planet import Recipe
from game.protocol.messages import NewRound, SetSwitches, encode
from game.server.audit import audit_of
from game.server.inbox import Inbox
from game.server.publisher import Publisher
from game.server.saves import Saves
from game.server.seats import Seat
from game.server.settings import Settings
from game.server.steward import Steward
from game.sim.combat.state import Shooter
from game.sim.events import logged
from game.sim.figure import Archetype
from game.sim.limits import ticks
from game.sim.rules.spawning import add_character, remove_character
from game.sim.world import World
from game.tuning.expedition import Rules
from game.tuning.tuning import Tuning


class Round:
    def __init__(
        self, number: int, recipe: Recipe, tick: int, settings: Settings, tuning: Tuning, rules: Rules, saves: Saves
    ) -> None:
        self.number = number
        self.planet_number = number % rules.expedition.planets + 1  # within its expedition
        self._start_tick, self._twist = tick, load_biome(recipe.biome).twist
        end_tick = None if recipe.practice else tick + ticks(settings.round_seconds or tuning.match.round_seconds)
        self.world = World(generate(recipe), self._twist.tuning(tuning), tick, end_tick)
        self.inbox = Inbox(self.world, number)
        self.publisher = Publisher(self.world, number, self.inbox.buffers)
        last_planet = self.planet_number == rules.expedition.planets
        self.steward = None if recipe.practice else Steward(self.world, self._twist.rules(rules), saves, last_planet)

    def next_planet(self, people: set[int]) -> Recipe | None:
        """Where to go, once it is time to."""
        intermission = self.steward and self.steward.intermission
        return intermission.winner() if intermission and intermission.is_over(self.world.tick, people) else None

    def announcement(self) -> bytes:
        world, planet = self.world, self.world.planet
        return encode(
            NewRound(
                self.number, planet.recipe, planet.checksum, world.tick, world.end_tick, self._start_tick, self._twist
            )
        )

    def has(self, seat: Seat) -> bool:
        return seat.slot in self.world.tallies

    def enter(self, seat: Seat) -> None:
        self.world.combat.shooters[seat.slot] = new_row(Shooter)
        add_character(self.world, seat.slot, Archetype.PLAYER, seat.team)
        if seat.connection:
            self.inbox.open(seat.slot, seat.connection.stats)
            self.publisher.open(seat.slot, seat.connection)
            self.set_switches(seat, SetSwitches())
        if self.steward:
            self.steward.enter(seat)

    def leave(self, seat: Seat) -> None:
        if not self.has(seat):
            return
        if self.steward:
            self.steward.leave(seat)
        seat.earlier.add(self.world.tallies[seat.slot])
        seat.expedition_score += self.world.tallies[seat.slot].score
        self.inbox.close(seat.slot)
        self.publisher.close(seat.slot)
        remove_character(self.world, seat.slot)

    def set_switches(self, seat: Seat, wanted: SetSwitches) -> None:
        if self.world.planet.recipe.practice:
            switches = self.world.combat.shooters[seat.slot].switches
            switches.rewind, switches.strict, switches.audited = wanted.rewind, not wanted.near_miss, True

    def publish(self, people: set[int], now: float) -> None:
        if self.steward:
            self.steward.publish(people)
        elif self.world.events.count:
            self._send_audits()
        self.publisher.publish(now)

    def _send_audits(self) -> None:
        """They show where the server has others now, which is more than a player could see: practice only."""
        for event in logged(self.world.events):
            audience = self.publisher.audiences.get(int(event.actor))
            if audience and (audit := audit_of(self.world, event)):
                audience.connection.send_message(encode(audit))
