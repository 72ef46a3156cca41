"""Whether the breaking planet ever cuts off a zone, a checkpoint or the ship, while the map still shows it as sound.

Every 10 s, each such site must have a way on foot from more than half of the ground that is left inside the front.
Dormant zones are judged too. The players are taken to have done their worst: every floe and loose square has gone
from the start. In the control, the plates around each zone go at the first quake.
"""

import numpy as np

from game.planet.biome import biome_names
from game.planet.breaking.breaks import BREAK_TICKS, break_pieces, break_tick, of_kind, plates_under
from game.planet.breaking.pieces import PieceKind
from game.planet.planet import PlanetSpec
from game.server.round import new_world
from game.sim.expedition.mode import ExpeditionMode
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import ticks
from tests.support.drills.walkable import Walkable
from tests.support.scenes import TUNING
from tests.support.stepper import RULES

_FIRST_SEED = 18_200  # the schedule was tuned on seeds up to 100
_PLANETS = 100
_LARGER = (16, 32, 128)  # seats, on every tenth planet
_JUDGED_TICKS = ticks(10.0)


def measure(quick):
    biomes = biome_names()
    specs = [
        PlanetSpec(
            _FIRST_SEED + turn,
            _LARGER[turn // 10 % 3] if turn % 10 == 9 else 8,
            biomes[(turn + turn // 10) % len(biomes)],
        )
        for turn in range(len(biomes) if quick else _PLANETS)
    ]
    shares = np.concatenate([shares_with_a_way(_worst_case(spec)) for spec in specs])
    return {
        "stranded_sites": int((shares <= 0.5).sum()),
        "sites_judged": len(shares),
        "least_share_with_a_way": float(shares.min()),
        "control_stranded_sites": int((shares_with_a_way(_moated(specs[0])) <= 0.5).sum()),
    }


def shares_with_a_way(world):
    """For each site and judged tick, the share of sound ground from which it can be walked to."""
    planet, expedition, rules = world.planet, world.expedition, world.expedition.rules.expedition
    ground, points, shares = Walkable(planet, world.packed_tuning.movement.hull), expedition.extraction_points, []
    ground.survey()
    sites = [(place, world.tuning.match.capture.radius, world.end_tick) for place in planet.zones["position"]]
    closing = expedition.timeline.begins(RoundPhase.ESCAPE)
    sites += [(place, rules.banking.radius, closing) for place in points.checkpoints["position"]]
    sites += [(points.ship.position, rules.ship.radius, world.end_tick)]
    insides = [ground.near(place, reach) for place, reach, _ in sites]
    for tick in (*range(world.tick, world.end_tick, _JUDGED_TICKS), world.end_tick - 1):
        areas, sound = ground.areas(tick), (ground.lasts > tick) & expedition.holds(ground.ups, tick)
        sizes = np.bincount(areas[sound], minlength=len(areas))
        for (place, _, until), inside in zip(sites, insides, strict=True):
            if tick < until and expedition.holds(place, tick):
                shares.append(sizes[np.unique(areas[inside])].sum() / max(sizes.sum(), 1))
    return np.array(shares)


def _scheduled(spec):
    world = new_world(spec, TUNING)
    world.begin(ExpeditionMode(), RULES, 0, ticks(TUNING.match.round_seconds))
    return world


def _worst_case(spec):
    world = _scheduled(spec)
    pieces, plates = world.planet.pieces, of_kind(world.planet, PieceKind.PLATE)
    break_pieces(
        world.planet, plates[(pieces["toughness"][plates] > 0.0) | (pieces["loose"][plates] != 0)], BREAK_TICKS
    )
    return world


def _moated(spec):
    world = _scheduled(spec)
    planet, quake = world.planet, world.expedition.timeline.begins(RoundPhase.TREMORS)
    cliffs = planet.pieces[of_kind(planet, PieceKind.CLIFF)]
    around = np.isin(cliffs["support"], plates_under(planet, planet.zones["position"]))
    break_pieces(planet, cliffs["replaces"][around], break_tick(quake))
    return world
