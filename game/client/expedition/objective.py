"""The objective, and the facts about the round that it rests on. game/client/advice/ chooses it."""

import math
from enum import Enum, auto
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from game.client.expedition.frame import ExpeditionFrame
from game.client.frame import Scene
from game.core.kernels import Array, dtype_of
from game.core.vec import Vec3
from game.sim.expedition.quota import takes_aboard
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import TICK
from game.sim.net_state import Archetype, MoveMode
from game.sim.rules.zone_state import FULL_PROGRESS, Zone


class Tone(Enum):
    PLAIN = auto()
    GOOD = auto()
    URGENT = auto()


class Task(Enum):
    """The kind of thing that an objective asks for."""

    WAIT = auto()
    ESCAPE = auto()  # from a danger
    RESCUE = auto()
    BOSS = auto()
    SEARCH = auto()
    GATHER = auto()
    CAPTURE = auto()
    HOLD = auto()
    HUNT = auto()
    CROWN = auto()
    BANK = auto()
    BOARD = auto()


class Objective(NamedTuple):
    text: str
    place: Vec3 | None = None  # to go to
    tone: Tone = Tone.PLAIN
    task: Task = Task.WAIT
    within: float = 1.0  # metres: whoever is so near to the place is there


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
    """It uses no vector helpers, because the advice calls it for every venture."""
    (a, b, c), (x, y, z) = start, end
    return radius * math.atan2(math.hypot(b * z - c * y, c * x - a * z, a * y - b * x), a * x + b * y + c * z)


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


def fuel_carried(expedition: ExpeditionFrame, slot: int) -> int:
    return expedition.cargo + (expedition.crown.fuel if expedition.crown.wearer == slot else 0)


def may_board(expedition: ExpeditionFrame, slot: int) -> bool:
    """Whether the ship would take the player now."""
    fuel, timeline = expedition.fuel, expedition.timeline
    if expedition.phase != RoundPhase.ESCAPE or (fuel and fuel.barred):
        return False
    return fuel is None or takes_aboard(timeline, expedition.tick, fuel.shortfall - fuel_carried(expedition, slot))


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
