"""One player's position in the round: how long it takes to get anywhere, what will still be there, and the stakes."""

import math
from functools import cached_property

from game.client.expedition.frame import ExpeditionFrame
from game.client.expedition.objective import ZoneReport, fuel_carried, ship_site, surface_distance, whereabouts
from game.client.expedition.prizes import zones_owned
from game.client.frame import Scene
from game.core.vec import Vec3, lerp
from game.sim.expedition.cargo import bank_rate
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import TICK, TICK_RATE
from game.sim.rules.zone_state import NO_TEAM
from game.tuning.weapons import HitShape

EDGE_WARNING = 12.0  # metres from the front of the collapse

_HEADWAY = 0.75  # the speed over the ground as a fraction of a sprint, since ways wind and climb
_SPARE_SECONDS = 20.0  # that are left after boarding: enough to lose a fight at the ship, and come back
_USUAL_LOAD = 200  # that a crystal will be banked in
_NEEDED = 3.0  # times the worth of cargo, while a co-op crew lacks it as fuel


class Outlook:
    """Times are in seconds from now."""

    def __init__(self, scene: Scene, expedition: ExpeditionFrame, zones: list[ZoneReport]) -> None:
        self.scene, self.expedition, self.zones = scene, expedition, zones
        self.rules, self.match = expedition.rules.expedition, scene.tuning.match
        self.here, self.ship, self.now = whereabouts(scene), ship_site(expedition), expedition.tick * TICK
        self.team = scene.players[scene.slot].team if scene.slot in scene.players else NO_TEAM
        self.speed = _HEADWAY * scene.tuning.movement.run.sprint_speed
        self.left = (expedition.departure - expedition.tick) * TICK
        self._collapse = self.until(RoundPhase.COLLAPSE)

    def until(self, phase: RoundPhase) -> float:
        return (self.expedition.timeline.begins(phase) - self.expedition.tick) * TICK

    def distance(self, place: Vec3) -> float:
        return surface_distance(self.here, place, self.scene.planet.radius)

    def travel(self, place: Vec3) -> float:
        return self.distance(place) / self.speed

    def away(self, place: Vec3) -> str:
        return f"{self.distance(place):.0f} m away"

    def clearance(self, place: Vec3, when: float) -> float:
        """How many metres `place` will then lie ahead of the collapse's front; infinite before that starts."""
        if when < self._collapse:
            return math.inf
        timeline = self.expedition.timeline
        safe = timeline.safe_angle(self.expedition.tick + when * TICK_RATE) * timeline.radius
        return safe - surface_distance(place, self.ship, timeline.radius)

    def allows(self, place: Vec3, done: float) -> bool:
        """Whether the player can go there, stay until `done`, keep clear of the collapse, and still make the ship."""
        back = surface_distance(place, self.ship, self.scene.planet.radius) / self.speed
        if done + back > self.last_call:
            return False
        if done < self._collapse:
            return True
        # While less than half of the planet has gone, the straight way between two sound places can cross the hole.
        arrival = self.travel(place)
        way = (self.clearance(lerp(self.here, place, part), arrival * part) for part in (0.33, 0.67))
        return self.clearance(place, done) > EDGE_WARNING and min(way) > 0.0

    @property
    def last_call(self) -> float:
        """By when the player should be at the ship. A crew that still lacks fuel has nothing to lose."""
        spare = _SPARE_SECONDS / (4.0 if self.lacks_fuel else 1.0)
        return self.left - self.rules.ship.seconds - spare

    @cached_property
    def shortfall(self) -> int:
        """The fuel that the crew would lack even with all that the player carries."""
        fuel = self.expedition.fuel
        return max(fuel.shortfall - fuel_carried(self.expedition, self.scene.slot), 0) if fuel else 0

    @property
    def lacks_fuel(self) -> bool:
        return self.shortfall > 0

    @cached_property
    def owned(self) -> int:
        return zones_owned(self.scene)

    def rate_gained(self, fewer: int, more: int) -> float:
        """How far the rate at the bank rises between two changes to the number of zones that the side owns."""
        return bank_rate(0, self.owned + more, self.rules) - bank_rate(0, self.owned + fewer, self.rules)

    @cached_property
    def cargo_worth(self) -> float:
        """What one more unit of cargo will pay."""
        rate = bank_rate(max(self.expedition.cargo, _USUAL_LOAD), self.owned, self.rules)
        return rate * (_NEEDED if self.lacks_fuel else 1.0)

    @cached_property
    def load_worth(self) -> float:
        return self.expedition.cargo * bank_rate(self.expedition.cargo, self.owned, self.rules)

    @property
    def wears_crown(self) -> bool:
        return self.expedition.crown.wearer == self.scene.slot

    @property
    def crown_worth(self) -> float:
        crown = self.expedition.crown
        return crown.worth + (_NEEDED * min(crown.fuel, self.expedition.fuel.shortfall) if self.expedition.fuel else 0)

    @property
    def stake(self) -> float:
        """What a death would cost."""
        return self.load_worth * self.rules.cargo.dropped_share + (self.crown_worth if self.wears_crown else 0.0)

    @property
    def fitness(self) -> float:
        """From 0 to 1. The shield counts as full, or the advice would change with every hit."""
        full = self.match.health
        return min((self.scene.hud.health + full.shield) / (full.health + full.shield), 1.0)

    @property
    def shoot(self) -> str:
        """The verb for an attack, since an omen may have taken every gun."""
        has_gun = any(weapon.shape != HitShape.BLADE for weapon in self.scene.tuning.weapons.weapons)
        return "Shoot" if has_gun else "Strike"
