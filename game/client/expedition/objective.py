"""What the player should do now, in one line, and the facts about the round from which that follows."""

import math
from enum import Enum, auto
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from game.client.expedition.boss import boss_task, boss_warning
from game.client.expedition.footing import firm_ground, footing_at
from game.client.expedition.frame import ExpeditionFrame
from game.client.expedition.mates import mates_of
from game.client.expedition.pinning import own_pin, pinned_mates
from game.client.frame import Scene
from game.core.arrays import dots
from game.core.kernels import Array, dtype_of
from game.core.scalars import ramp
from game.core.vec import Vec3, cross, dot, length
from game.protocol.expedition import Fuel
from game.sim.expedition.quota import takes_aboard
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import TICK
from game.sim.net_state import Archetype, MoveMode, PinPhase
from game.sim.rules.zone_state import FULL_PROGRESS, NO_TEAM, Zone

_EDGE_WARNING = 20.0  # metres from the front of the collapse
_GROUND_WARNING = 6.0  # seconds
_LAST_CALL_SECONDS = 45.0  # before the checkpoints close, any cargo is worth banking
_LAST_ERRAND_SECONDS = 25.0  # with less before the ship leaves, there is time only to board


class Tone(Enum):
    PLAIN = auto()
    GOOD = auto()
    URGENT = auto()


class Objective(NamedTuple):
    text: str
    place: Vec3 | None = None  # to go to
    tone: Tone = Tone.PLAIN


class ZoneState(NamedTuple):
    """A Zone record as a tuple, which Python reads faster."""

    progress: int
    contested: int
    claimant: int
    owner: int
    dormant: int
    guards: int


class ZoneReport(NamedTuple):
    number: int  # among the planet's zones
    position: Vec3
    distance: float  # over the surface
    owner: int
    claimant: int
    progress: float  # a fraction
    contested: bool
    guards: int = 0

    @property
    def letter(self) -> str:
        return ascii_uppercase[self.number]


def surface_distance(start: Vec3, end: Vec3, radius: float) -> float:
    return radius * math.atan2(length(cross(start, end)), dot(start, end))


def whereabouts(scene: Scene) -> Vec3:
    """The position of the scene's first character, or of the camera if there is none."""
    characters = scene.characters
    if len(characters) and characters["net_state"]["archetype"].item(0) != Archetype.ABSENT:
        return Vec3(*characters["root"][0].tolist())
    return scene.viewpoint.position


def ship_site(expedition: ExpeditionFrame) -> Vec3:
    return Vec3(*expedition.extraction_points.ship.position.tolist())


def seconds_until(expedition: ExpeditionFrame, phase: RoundPhase) -> float:
    tick = expedition.departure if phase == RoundPhase.OVER else expedition.timeline.begins(phase)
    return (tick - expedition.tick) * TICK


def past_edge(expedition: ExpeditionFrame, place: Vec3) -> float:
    """How many metres `place` lies behind the collapse's front: below zero ahead of it, and -inf before it starts."""
    timeline = expedition.timeline
    if expedition.tick < timeline.begins(RoundPhase.COLLAPSE):
        return -math.inf
    safe_distance = timeline.safe_angle(expedition.tick) * timeline.radius
    return surface_distance(place, ship_site(expedition), timeline.radius) - safe_distance


def standing_checkpoints(expedition: ExpeditionFrame) -> list[Vec3]:
    """The checkpoints that the collapse has not reached."""
    places = map(Vec3._make, expedition.extraction_points.checkpoints["position"].tolist())
    return [place for place in places if past_edge(expedition, place) < 0.0]


def may_board(expedition: ExpeditionFrame) -> bool:
    """Whether the ship would take the player now."""
    fuel, timeline = expedition.fuel, expedition.timeline
    if expedition.phase != RoundPhase.ESCAPE or (fuel and fuel.barred):
        return False
    return fuel is None or takes_aboard(timeline, expedition.tick, fuel.shortfall - expedition.cargo)


def open_checkpoints(expedition: ExpeditionFrame) -> list[Vec3]:
    return standing_checkpoints(expedition) if expedition.timeline.checkpoints_open(expedition.tick) else []


def marked(scene: Scene) -> Array:
    """For each character, whether it carries so much that it is on every map."""
    net_states = scene.characters["net_state"]
    if scene.expedition is None:
        return np.zeros(len(net_states), bool)
    laden: Array = net_states["cargo"] >= least_marked(scene.expedition)
    if laden.any():
        laden &= (net_states["archetype"] == Archetype.PLAYER.value) & (net_states["mode"] != MoveMode.DEAD.value)
    return laden


def least_marked(expedition: ExpeditionFrame) -> float:
    """The least cargo that marks a player."""
    return float(expedition.rules.expedition.banking.marked_from)


def zone_states(scene: Scene) -> list[ZoneState]:
    return _read_zones(scene.zones.tobytes())


@lru_cache(maxsize=1)
def _read_zones(data: bytes) -> list[ZoneState]:
    zones = np.frombuffer(data, dtype_of(Zone))
    return list(map(ZoneState, *(zones[name].tolist() for name in ZoneState._fields)))


def report_zones(scene: Scene) -> list[ZoneReport]:
    """A report for each zone that is not dormant."""
    here, reports = whereabouts(scene), []
    places = map(Vec3._make, scene.planet.zones["position"].tolist())
    for number, (place, state) in enumerate(zip(places, zone_states(scene), strict=False)):
        done, contested, claimant, owner, dormant, guards = state
        if not dormant:
            distance = surface_distance(here, place, scene.planet.radius)
            progress = done / FULL_PROGRESS
            reports.append(ZoneReport(number, place, distance, owner, claimant, progress, bool(contested), guards))
    return reports


def objective(scene: Scene, zones: list[ZoneReport]) -> Objective:
    """Staying alive comes first, then finishing what is begun, then saving what is won, then winning more."""
    expedition, here = scene.expedition, whereabouts(scene)
    team = scene.players[scene.slot].team if scene.slot in scene.players else NO_TEAM
    if expedition is None:
        return Objective("Shoot the dummies, or run the course")
    return (
        _in_transit(expedition)
        or _downed(scene, expedition, here)
        or _pinned(scene)
        or _breaking_ground(scene, here)
        or _in_the_way(scene, expedition, here)
        or _pinned_mate(scene, expedition, here)
        or _rescue(scene, expedition, here)
        or _boss(scene, expedition, here)
        or _survival(expedition, here)
        or _in_zone(zones, scene.hud.zone, team)
        or _banking(expedition, here)
        or _fuelling(expedition, here)
        or _earning(expedition, zones, here, team)
    )


def _in_transit(expedition: ExpeditionFrame) -> Objective | None:
    if expedition.aboard:
        if expedition.fuel and (short := expedition.fuel.shortfall):
            return Objective(f"You are aboard, but the ship is {short:,} fuel short", tone=Tone.URGENT)
        return Objective("You are aboard. Open the map for the shop and the star map", tone=Tone.GOOD)
    return Objective("Steer towards a beam of light") if expedition.dropping else None


def _downed(scene: Scene, expedition: ExpeditionFrame, here: Vec3) -> Objective | None:
    seconds, ship = scene.hud.bleed_seconds, ship_site(expedition)
    if seconds is None:
        return None
    if expedition.extraction is not None:
        return Objective("Stay in the circle to board", tone=Tone.GOOD)
    if scene.hud.revival:
        return Objective("Keep still: you are being revived", tone=Tone.GOOD)
    terms, speed = expedition.rules.expedition.ship, scene.tuning.match.downed.crawl_speed
    if may_board(expedition) and length(ship - here) - terms.radius < (seconds - terms.seconds) * speed:
        return Objective(f"Crawl to the ship, {_away(expedition, here, ship)}", ship, Tone.URGENT)
    mate = min(mates_of(scene, downed=False), key=lambda mate: length(mate.place - here), default=None)
    if mate is None:
        return Objective("You are downed. Crawl to cover", tone=Tone.URGENT)
    return Objective(f"You are downed. Crawl to {mate.name}, {_away(expedition, here, mate.place)}", None, Tone.URGENT)


def _rescue(scene: Scene, expedition: ExpeditionFrame, here: Vec3) -> Objective | None:
    """The nearest downed mate whom a sprint reaches in time, unless the player has something more pressing to do."""
    mates = mates_of(scene, downed=True)
    if not mates or expedition.extraction is not None or _under_meteor(expedition, here):
        return None
    sprint, reach = scene.tuning.movement.run.sprint_speed, scene.tuning.match.downed.revive_reach
    is_late = seconds_until(expedition, RoundPhase.OVER) < _LAST_ERRAND_SECONDS
    for mate in sorted(mates, key=lambda mate: length(mate.place - here)):
        distance = surface_distance(here, mate.place, scene.planet.radius)
        if length(mate.place - here) <= reach:
            return Objective(f"Stay by {mate.name} to revive them", tone=Tone.GOOD)
        if distance < sprint * (1.0 if is_late else mate.downed) and past_edge(expedition, mate.place) < 0.0:
            return Objective(f"Revive {mate.name}, {distance:.0f} m away", mate.place, Tone.URGENT)
    return None


def _under_meteor(expedition: ExpeditionFrame, here: Vec3) -> bool:
    radius = expedition.rules.expedition.meteors.radius
    return any(length(meteor.position - here) < radius for meteor in expedition.meteors)


def _pinned(scene: Scene) -> Objective | None:
    phase, _ = own_pin(scene)
    if phase == PinPhase.AWAITING_HELP:
        return Objective("Pinned! Hold on for a team mate", tone=Tone.URGENT)
    return Objective("Pinned! Hold jump to throw it off", tone=Tone.URGENT) if phase == PinPhase.UNAIDED else None


def _pinned_mate(scene: Scene, expedition: ExpeditionFrame, here: Vec3) -> Objective | None:
    if not (mates := pinned_mates(scene)) or _under_meteor(expedition, here):
        return None
    name, place = mates[0]
    return Objective(f"Shoot the creature off {name}, {_away(expedition, here, place)}", place, Tone.URGENT)


def _breaking_ground(scene: Scene, here: Vec3) -> Objective | None:
    footing = footing_at(scene, here)
    if footing.depth:
        is_cabled = scene.characters["net_state"]["cabled"][:1].any()
        text = "Reel in and climb out: the core burns" if is_cabled else "Falling! Fire the cable at the cliff"
        return Objective(text, firm_ground(scene, here, 0.0), Tone.URGENT)
    if footing.warning or footing.seconds < _GROUND_WARNING:
        text = f"This ground falls in {math.ceil(footing.seconds)} s: get off it"
        return Objective(text, firm_ground(scene, here, footing.seconds), Tone.URGENT)
    return None


def _in_the_way(scene: Scene, expedition: ExpeditionFrame, here: Vec3) -> Objective | None:
    warning = boss_warning(expedition, scene.boss, here) if scene.boss else ""
    return Objective(warning, tone=Tone.URGENT) if warning else None


def _boss(scene: Scene, expedition: ExpeditionFrame, here: Vec3) -> Objective | None:
    """A crew must beat it. To a rival it is worth less than their life, or a heavy load."""
    if scene.boss is None or expedition.extraction is not None or _under_meteor(expedition, here):
        return None
    distance = surface_distance(here, scene.boss.foot, scene.planet.radius)
    if expedition.fuel is None:
        is_laden = expedition.cargo >= least_marked(expedition)
        if is_laden or seconds_until(expedition, RoundPhase.OVER) < _LAST_CALL_SECONDS:
            return None
    if past_edge(expedition, here) > 0.0:
        return None
    text, place = boss_task(expedition, scene.boss, here, distance)
    return Objective(text, place) if text else None


def _survival(expedition: ExpeditionFrame, here: Vec3) -> Objective | None:
    ship, burnt = ship_site(expedition), past_edge(expedition, here)
    if _under_meteor(expedition, here):
        return Objective("Meteor! Get out of the red ring", tone=Tone.URGENT)
    if expedition.extraction is not None:
        verb = "bank" if expedition.phase < RoundPhase.ESCAPE else "board" if may_board(expedition) else "unload"
        return Objective(f"Stay in the circle to {verb}", tone=Tone.GOOD)
    if expedition.fuel and expedition.phase >= RoundPhase.ESCAPE and not may_board(expedition):
        return _grounded(expedition, expedition.fuel, here)
    if expedition.phase >= RoundPhase.ESCAPE:
        return Objective(f"Board the ship, {_away(expedition, here, ship)}", ship, Tone.URGENT)
    if burnt > 0.0:
        return Objective(f"Run! Safe ground is {math.ceil(burnt)} m away", ship, Tone.URGENT)
    if burnt > -_EDGE_WARNING:
        return Objective("The collapse is close: head for the ship's site", ship, Tone.URGENT)
    return None


def _grounded(expedition: ExpeditionFrame, fuel: Fuel, here: Vec3) -> Objective:
    """The ship has landed, and takes nobody aboard."""
    ship, short = ship_site(expedition), fuel.shortfall - expedition.cargo
    if fuel.barred:
        return Objective("The ship cannot leave while the boss lives", tone=Tone.URGENT)
    crystal = _nearest_crystal(expedition, here)
    if crystal and (not expedition.cargo or seconds_until(expedition, RoundPhase.OVER) > _LAST_ERRAND_SECONDS):
        return Objective(
            f"{short:,} fuel short: gather crystals, {_away(expedition, here, crystal)}", crystal, Tone.URGENT
        )
    if expedition.cargo:
        return Objective(f"Unload your cargo at the ship, {_away(expedition, here, ship)}", ship, Tone.URGENT)
    return Objective(f"{short:,} fuel short: every creature carries some", tone=Tone.URGENT)


def _in_zone(zones: list[ZoneReport], number: int | None, team: int) -> Objective | None:
    for zone in zones:
        if zone.number == number and zone.guards and zone.owner != team:
            return Objective(f"Zone {zone.letter} is guarded: defeat {_guards_of(zone)} in the ring")
        if zone.number == number and zone.contested:
            return Objective(f"Zone {zone.letter} is contested: drive them out")
        if zone.number == number and zone.owner != team:
            return Objective(f"Stay in the ring to take zone {zone.letter}")
    return None


def _banking(expedition: ExpeditionFrame, here: Vec3) -> Objective | None:
    checkpoint = max(open_checkpoints(expedition), key=lambda place: dot(place, here) / length(place), default=None)
    if checkpoint is None:
        return None
    banking, way = expedition.rules.expedition.banking, _away(expedition, here, checkpoint)
    worthwhile = min((step.cargo for step in banking.greed), default=banking.marked_from)
    if expedition.fuel and 0 < expedition.fuel.shortfall <= expedition.cargo:
        return Objective(f"Bank your cargo to meet the quota, {way}", checkpoint)
    if expedition.cargo >= (1 if seconds_until(expedition, RoundPhase.ESCAPE) < _LAST_CALL_SECONDS else worthwhile):
        purpose = " as fuel" if expedition.fuel and expedition.fuel.shortfall else ""
        return Objective(f"Bank {expedition.cargo} cargo{purpose} at the checkpoint, {way}", checkpoint)
    if unsaved := len(expedition.inventory_update.inventory.unsaved):
        return Objective(f"Save your upgrade{'s' * (unsaved > 1)} at the checkpoint, {way}", checkpoint)
    return None


def _fuelling(expedition: ExpeditionFrame, here: Vec3) -> Objective | None:
    """Zones give no fuel, so they wait while the crew is behind with its quota."""
    fuel, timeline = expedition.fuel, expedition.timeline
    if fuel is None or not fuel.shortfall:
        return None
    due = fuel.quota * ramp(expedition.tick, timeline.begins(RoundPhase.BANKING), timeline.begins(RoundPhase.ESCAPE))
    if fuel.banked + expedition.cargo > due or (crystal := _nearest_crystal(expedition, here)) is None:
        return None
    return Objective(f"{fuel.shortfall:,} fuel to go: gather crystals, {_away(expedition, here, crystal)}", crystal)


def _earning(expedition: ExpeditionFrame, zones: list[ZoneReport], here: Vec3, team: int) -> Objective:
    wanted = [zone for zone in zones if zone.owner != team or (zone.progress and zone.claimant != team)]
    zone = min(wanted, key=lambda zone: zone.distance, default=None)
    crystal = _nearest_crystal(expedition, here) if zone is None or expedition.phase == RoundPhase.LANDING else None
    if crystal and (zone is None or (expedition.cargo == 0 and length(crystal - here) < zone.distance)):
        return Objective(f"Gather crystals, {_away(expedition, here, crystal)}", crystal)
    if zone is None:
        return Objective("Hunt for cargo: every creature carries some")
    verb = "Defend" if zone.owner == team else "Take"
    held = f" from {_guards_of(zone)}" if zone.guards and zone.owner != team else ""
    return Objective(f"{verb} zone {zone.letter}{held}, {zone.distance:.0f} m away", zone.position)


def _guards_of(zone: ZoneReport) -> str:
    return f"{zone.guards} guard{'s' * (zone.guards > 1)}"


def _nearest_crystal(expedition: ExpeditionFrame, here: Vec3) -> Vec3 | None:
    places = expedition.pickups["position"][expedition.pickups["value"] > 0]
    if not len(places):
        return None
    nearest = Vec3(*places[dots(places - here, places - here).argmin()].tolist())
    return nearest if past_edge(expedition, nearest) < 0.0 else None


def _away(expedition: ExpeditionFrame, here: Vec3, place: Vec3) -> str:
    return f"{surface_distance(here, place, expedition.timeline.radius):.0f} m away"
