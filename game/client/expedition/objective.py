"""What the player should do now, in one line, and the facts about the round from which that follows."""

import math
from enum import Enum, auto
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from game.client.expedition.frame import ExpeditionFrame
from game.client.frame import Scene
from game.core.arrays import dots
from game.core.kernels import Array, dtype_of
from game.core.vec import Vec3, cross, dot, length
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import TICK
from game.sim.net_state import Archetype, MoveMode
from game.sim.rules.zone_state import FULL_PROGRESS, NO_TEAM, Zone

_EDGE_WARNING = 20.0  # metres from the collapse
_LAST_CALL_SECONDS = 45.0  # before the checkpoints close, any cargo is worth banking
_CARGO_STEP = 10  # of Figure.cargo


class Tone(Enum):
    PLAIN = auto()
    GOOD = auto()
    URGENT = auto()


class Objective(NamedTuple):
    text: str
    place: Vec3 | None = None  # to go to
    tone: Tone = Tone.PLAIN


class ZoneState(NamedTuple):
    """A Zone, as Python reads it fastest."""

    progress: int
    contested: int
    claimant: int
    owner: int
    dormant: int


class ZoneReport(NamedTuple):
    number: int  # among the planet's zones
    position: Vec3
    distance: float  # over the surface
    owner: int
    claimant: int
    progress: float  # a share
    contested: bool

    @property
    def letter(self) -> str:
        return ascii_uppercase[self.number]


def surface_distance(start: Vec3, end: Vec3, radius: float) -> float:
    return radius * math.atan2(length(cross(start, end)), dot(start, end))


def whereabouts(scene: Scene) -> Vec3:
    shown = scene.characters
    if len(shown) and shown["figure"]["archetype"].item(0) != Archetype.ABSENT:
        return Vec3(*shown["root"][0].tolist())
    return scene.viewpoint.position


def ship_site(journey: ExpeditionFrame) -> Vec3:
    return Vec3(*journey.havens.ship.position.tolist())


def seconds_until(journey: ExpeditionFrame, chapter: RoundPhase) -> float:
    return (journey.timeline.begins(chapter) - journey.tick) * TICK


def past_edge(journey: ExpeditionFrame, place: Vec3) -> float:
    """How many metres `place` lies inside the collapse: below zero on safe ground, and -inf before it starts."""
    timeline = journey.timeline
    if journey.tick < timeline.begins(RoundPhase.COLLAPSE):
        return -math.inf
    safe_distance = timeline.safe_angle(journey.tick) * timeline.radius
    return surface_distance(place, ship_site(journey), timeline.radius) - safe_distance


def standing_checkpoints(journey: ExpeditionFrame) -> list[Vec3]:
    """Those that the collapse has not reached."""
    places = map(Vec3._make, journey.havens.checkpoints["position"].tolist())
    return [place for place in places if past_edge(journey, place) < 0.0]


def open_checkpoints(journey: ExpeditionFrame) -> list[Vec3]:
    return standing_checkpoints(journey) if journey.timeline.checkpoints_open(journey.tick) else []


def marked(scene: Scene) -> Array:
    """For each character, whether it carries so much that it is on every map."""
    figures = scene.characters["figure"]
    if scene.journey is None:
        return np.zeros(len(figures), bool)
    laden: Array = figures["cargo"] >= least_marked(scene.journey)
    if laden.any():
        laden &= (figures["archetype"] == Archetype.PLAYER.value) & (figures["mode"] != MoveMode.DEAD.value)
    return laden


def least_marked(journey: ExpeditionFrame) -> float:
    """In the steps of Figure.cargo."""
    return journey.rules.expedition.banking.marked_from / _CARGO_STEP


def zone_states(scene: Scene) -> list[ZoneState]:
    return _read_zones(scene.zones.tobytes())


@lru_cache(maxsize=1)
def _read_zones(data: bytes) -> list[ZoneState]:
    zones = np.frombuffer(data, dtype_of(Zone))
    return list(map(ZoneState, *(zones[name].tolist() for name in ZoneState._fields)))


def report_zones(scene: Scene) -> list[ZoneReport]:
    """The live ones."""
    here, reports = whereabouts(scene), []
    places = map(Vec3._make, scene.planet.zones["position"].tolist())
    for number, (place, state) in enumerate(zip(places, zone_states(scene), strict=False)):
        done, contested, claimant, owner, dormant = state
        if not dormant:
            distance = surface_distance(here, place, scene.planet.radius)
            reports.append(ZoneReport(number, place, distance, owner, claimant, done / FULL_PROGRESS, bool(contested)))
    return reports


def objective(scene: Scene, zones: list[ZoneReport]) -> Objective:
    """Staying alive comes first, then finishing what is begun, then saving what is won, then winning more."""
    journey, here = scene.journey, whereabouts(scene)
    team = scene.players[scene.slot].team if scene.slot in scene.players else NO_TEAM
    if journey is None:
        return Objective("Shoot the dummies, or run the course")
    return (
        _in_transit(journey)
        or _survival(journey, here)
        or _in_zone(zones, scene.hud.zone, team)
        or _banking(journey, here)
        or _earning(journey, zones, here, team)
    )


def _in_transit(journey: ExpeditionFrame) -> Objective | None:
    if journey.aboard:
        return Objective("You are aboard: watch the planet go", tone=Tone.GOOD)
    return Objective("Steer towards a beam of light") if journey.dropping else None


def _survival(journey: ExpeditionFrame, here: Vec3) -> Objective | None:
    ship, burnt = ship_site(journey), past_edge(journey, here)
    if any(length(meteor.position - here) < journey.rules.expedition.meteors.radius for meteor in journey.meteors):
        return Objective("Meteor! Get out of the red ring", tone=Tone.URGENT)
    if burnt > 0.0:
        return Objective(f"Run! Safe ground is {math.ceil(burnt)} m away", ship, Tone.URGENT)
    if journey.errand is not None:
        deed = "board" if journey.chapter >= RoundPhase.ESCAPE else "bank"
        return Objective(f"Stay in the circle to {deed}", tone=Tone.GOOD)
    if journey.chapter >= RoundPhase.ESCAPE:
        return Objective(f"Board the ship, {_away(journey, here, ship)}", ship, Tone.URGENT)
    if burnt > -_EDGE_WARNING:
        return Objective("The collapse is close: head for the ship's site", ship, Tone.URGENT)
    return None


def _in_zone(zones: list[ZoneReport], number: int | None, team: int) -> Objective | None:
    for zone in zones:
        if zone.number == number and zone.contested:
            return Objective(f"Zone {zone.letter} is contested: drive them out")
        if zone.number == number and zone.owner != team:
            return Objective(f"Stay in the ring to take zone {zone.letter}")
    return None


def _banking(journey: ExpeditionFrame, here: Vec3) -> Objective | None:
    checkpoint = max(open_checkpoints(journey), key=lambda place: dot(place, here) / length(place), default=None)
    if checkpoint is None:
        return None
    banking, way = journey.rules.expedition.banking, _away(journey, here, checkpoint)
    worthwhile = min((step.cargo for step in banking.greed), default=banking.marked_from)
    if journey.cargo >= (1 if seconds_until(journey, RoundPhase.ESCAPE) < _LAST_CALL_SECONDS else worthwhile):
        return Objective(f"Bank {journey.cargo} cargo at the checkpoint, {way}", checkpoint)
    if unsaved := len(journey.statement.purse.unsaved):
        return Objective(f"Save your upgrade{'s' * (unsaved > 1)} at the checkpoint, {way}", checkpoint)
    return None


def _earning(journey: ExpeditionFrame, zones: list[ZoneReport], here: Vec3, team: int) -> Objective:
    wanted = [zone for zone in zones if zone.owner != team or (zone.progress and zone.claimant != team)]
    zone = min(wanted, key=lambda zone: zone.distance, default=None)
    crystal = _nearest_crystal(journey, here) if zone is None or journey.chapter == RoundPhase.LANDING else None
    if crystal and (zone is None or (journey.cargo == 0 and length(crystal - here) < zone.distance)):
        return Objective(f"Gather crystals, {_away(journey, here, crystal)}", crystal)
    if zone is None:
        return Objective("Hunt for cargo: every creature carries some")
    verb = "Defend" if zone.owner == team else "Take"
    return Objective(f"{verb} zone {zone.letter}, {zone.distance:.0f} m away", zone.position)


def _nearest_crystal(journey: ExpeditionFrame, here: Vec3) -> Vec3 | None:
    places = journey.pickups["position"][journey.pickups["value"] > 0]
    if not len(places):
        return None
    nearest = Vec3(*places[dots(places - here, places - here).argmin()].tolist())
    return nearest if past_edge(journey, nearest) < 0.0 else None


def _away(journey: ExpeditionFrame, here: Vec3, place: Vec3) -> str:
    return f"{surface_distance(here, place, journey.timeline.radius):.0f} m away"
