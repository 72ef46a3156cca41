"""Generates a planet from its spec."""

import zlib

import numpy as np

from game.core.arrays import dots, units
from game.core.errors import BadSettings
from game.core.kernels import Array, Table, joined, new_table
from game.core.vec import ZERO, unit, vec
from game.planet import arenas, practice
from game.planet.biome import Biome, biome_path, load_biome
from game.planet.breaking import faults
from game.planet.breaking.breaks import mend
from game.planet.breaking.cliffs import core_under
from game.planet.breaking.cutting import Plan, cut, support_props
from game.planet.bvh import CollisionWorld, build_collision
from game.planet.catalogue import PropCatalogue, catalogue_of
from game.planet.extraction_points import find_extraction_points
from game.planet.landforms.kinds import with_landform
from game.planet.landforms.sphere_grid import clearances, scattered
from game.planet.planet import Mesh, Placement, Planet, PlanetSpec, Site, merged
from game.planet.rng import Rng
from game.planet.scatter import hang_anchors, place_fixtures, room_among, scatter_cover
from game.planet.sizes import size_for
from game.planet.terrain import Ground
from game.planet.traces import ray

FEWEST_SPAWNS = 16
NO_ROOM = "it leaves too little open ground for spawns"

_MOST_TRIANGLES = 25  # of props, on a square metre. The shipped biomes have one or two
_SPAWNS = 320
_ENOUGH_SPAWNS = 200  # with fewer, the next spacing is tried
_SPAWN_SPACINGS = 0.115, 0.055  # of the radius. The first gives about three candidates for each spawn
_SPAWN_ROOM = 2.0  # metres to the nearest prop
_SPAWN_UNEVENNESS = 0.5  # metres of rise or fall within that room
_ZONE_ROOM, _CHECKPOINT_ROOM, _SHIP_ROOM = 11.0, 7.0, 18.0  # metres around each, which quakes leave alone


class UnfitBiome(BadSettings):
    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"{biome_path(name)}: No planet of this biome can be played: {problem}.")
        self.problem = problem


def generate(spec: PlanetSpec) -> Planet:
    """The same spec gives the same planet on every machine."""
    return generate_from(spec, load_biome(spec.biome), catalogue_of(spec.biome, spec.practice))


def generate_from(spec: PlanetSpec, biome: Biome, catalogue: PropCatalogue) -> Planet:
    rng = Rng(spec.seed).about(f"planet {spec.biome}")
    if spec.practice:
        ground = Ground(rng, practice.layout().radius, biome.relief, practice.range_clearings())
        zones = new_table(Site, 0)
        placements = joined(practice.build_range(catalogue), hang_anchors(biome.anchors, ground, [], catalogue))
    else:
        size = size_for(spec.seats)
        hills = Ground(rng, size.radius * biome.size, biome.relief)
        ground = Ground(rng, hills.radius, hills.relief, arenas.zone_clearings(hills, size.zones))
        ground = with_landform(ground, biome.landform)
        zones = arenas.zone_sites(ground)
        overhead = hang_anchors(biome.anchors, ground, arenas.routes(zones), catalogue)
        placements = joined(*arenas.build_arenas(biome.arenas, zones, catalogue, rng), overhead)
        placements = joined(placements, *place_fixtures(ground, catalogue))
    placements = joined(placements, scatter_cover(biome.cover, ground, placements, catalogue))
    triangles = np.array([len(model.collision) for model in catalogue.models])[placements["model"]].sum()
    if triangles > _MOST_TRIANGLES * 4.0 * np.pi * ground.radius**2:
        raise UnfitBiome(spec.biome, f"its props have {triangles:,} triangles. Use simpler ones, or space them out")
    if spec.practice:
        return _range(spec, ground, placements, catalogue)

    spawns = _spawns(ground, zones, placements, catalogue)
    _check_spawns(spawns, spec)
    points = find_extraction_points(spec, ground.radius, spawns, zones, placements)
    sites = joined(zones, points.checkpoints, _as_table(points.ship))
    reaches = np.repeat([_ZONE_ROOM, _CHECKPOINT_ROOM, _SHIP_ROOM], [len(zones), len(points.checkpoints), 1])
    keep = faults.Keep(units(sites["position"]), reaches)
    topples = faults.plan_topples(ground, placements, catalogue, keep)
    chasms = faults.plan_chasms(ground, topples, keep)
    for ups, widths in [topple.footprint() for topple in topples] + [chasm.footprint() for chasm in chasms]:
        spawns = spawns[clearances(units(spawns["position"]), ground.radius, ups, widths) > _SPAWN_ROOM]
    _check_spawns(spawns, spec)
    count = min(len(spawns), _SPAWNS)
    spawns = spawns[np.arange(count) * len(spawns) // count]

    plan = Plan(keep, chasms, topples)
    pieces, terrain, props, interior = cut(ground, ground.mesh(biome.palette), placements, catalogue, biome, plan)
    collision, checksum = _collision(merged(terrain, props, interior), len(pieces))
    planet = Planet(
        spec, ground.radius, terrain, props, collision, zones, spawns, checksum, _anchors(placements, catalogue),
        placements, points, pieces, interior, core_under(ground.radius),
    )  # fmt: skip
    mend(planet)
    support_props(planet)
    for positions in (spawns["position"], points.checkpoints["position"], points.ship.position[np.newaxis]):
        _settle(positions, collision)
    return planet


def _range(spec: PlanetSpec, ground: Ground, placements: Table[Placement], catalogue: PropCatalogue) -> Planet:
    """The practice range is all bedrock."""
    terrain, props = ground.mesh(load_biome(spec.biome).palette), catalogue.collision_mesh(placements)
    collision, checksum = _collision(merged(terrain, props), 1)
    zones, spawns, anchors = new_table(Site, 0), practice.range_spawns(), _anchors(placements, catalogue)
    _settle(spawns["position"], collision)
    return Planet(spec, ground.radius, terrain, props, collision, zones, spawns, checksum, anchors, placements)


def _collision(solid: Mesh, pieces: int) -> tuple[CollisionWorld, int]:
    """And the checksum of its triangles and their pieces."""
    checksum = zlib.crc32(solid.pieces.astype("<i4").data, zlib.crc32(solid.corners.astype("<f4", copy=False).data))
    return build_collision(solid.corners, solid.surfaces, solid.pieces, pieces), checksum


def _check_spawns(spawns: Table[Site], spec: PlanetSpec) -> None:
    if len(spawns) < FEWEST_SPAWNS:
        raise UnfitBiome(spec.biome, NO_ROOM)


def _as_table(site: Site) -> Table[Site]:
    table = new_table(Site, 1)
    table[0] = site
    return table


def _spawns(ground: Ground, zones: Table[Site], placements: Table[Placement], catalogue: PropCatalogue) -> Table[Site]:
    """Spawn points on gentle, open ground between the zones, each facing the nearest zone."""
    for spacing in _SPAWN_SPACINGS:
        ups = scattered(ground.rng.about("spawns"), ground.radius, ground.radius * spacing)
        ups = ups[ground.spawn_room(ups) > _SPAWN_ROOM]
        ups = ups[ground.unevenness(ups, np.full(len(ups), _SPAWN_ROOM)) < _SPAWN_UNEVENNESS]
        ups = ups[room_among(ups, ground.radius, placements, catalogue) > _SPAWN_ROOM]
        if len(ups) >= _ENOUGH_SPAWNS:
            break
    goals = zones["position"][dots(ups[:, np.newaxis], units(zones["position"])).argmax(axis=1)]
    spawns = new_table(Site, len(ups))
    spawns["position"], spawns["heading"] = ground.points(ups), units(np.cross(np.cross(ups, goals), ups))
    return spawns


def _settle(positions: Array, collision: CollisionWorld) -> None:
    """Move sites from the ideal ground onto its triangles."""
    for position in positions:
        ideal = vec(position.tolist())
        position[:] = ray(collision, ideal + unit(ideal), ZERO).point


def _anchors(placements: Table[Placement], catalogue: PropCatalogue) -> Table[Site]:
    heights = np.array([model.anchor or 0.0 for model in catalogue.models])[placements["model"]] * placements["scale"]
    anchors = new_table(Site, len(placements))
    anchors["position"] = placements["position"] + units(placements["position"]) * heights[:, np.newaxis]
    anchors["heading"] = placements["heading"]
    return anchors[np.flatnonzero(heights)]
