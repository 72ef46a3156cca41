"""Generates a planet from its spec."""

import zlib

import numpy as np

from game.core.arrays import dots, units
from game.core.errors import BadSettings
from game.core.kernels import Table, joined, new_table
from game.core.vec import ZERO, unit, vec
from game.planet import arenas, practice
from game.planet.biome import biome_path, load_biome
from game.planet.bvh import CollisionWorld, build_collision
from game.planet.catalogue import PropCatalogue, catalogue_of
from game.planet.landforms.kinds import with_landform
from game.planet.planet import Placement, Planet, PlanetSpec, Site
from game.planet.rng import Rng
from game.planet.scatter import hang_anchors, place_fixtures, room_among, scatter_cover
from game.planet.sizes import size_for
from game.planet.sphere_grid import scattered
from game.planet.terrain import Ground
from game.planet.traces import ray

_SPAWNS = 320
_FEWEST_SPAWNS = 16
_SPAWN_SPACING = 0.115  # of the radius: about three candidates for each spawn
_SPAWN_ROOM = 2.0  # metres to the nearest prop
_SPAWN_UNEVENNESS = 0.5  # metres of rise or fall within that room


def generate(spec: PlanetSpec) -> Planet:
    """The same spec gives the same planet on every machine."""
    biome, rng = load_biome(spec.biome), Rng(spec.seed).about(f"planet {spec.biome}")
    catalogue = catalogue_of(spec.biome)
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

    terrain, props = ground.mesh(biome.palette), catalogue.collision_mesh(placements)
    corners = np.concatenate([terrain.corners, props.corners])
    collision = build_collision(corners, np.concatenate([terrain.surfaces, props.surfaces]))
    spawns = practice.range_spawns() if spec.practice else _spawns(ground, zones, placements, catalogue)
    if len(spawns) < _FEWEST_SPAWNS:
        raise BadSettings(f"{biome_path(spec.biome)}: `relief` and `cover` leave too little open ground for spawns.")
    _settle(spawns, collision)
    checksum = zlib.crc32(corners.astype("<f4", copy=False).data)
    anchors = _anchors(placements, catalogue)
    return Planet(spec, ground.radius, terrain, props, collision, zones, spawns, checksum, anchors, placements)


def _spawns(ground: Ground, zones: Table[Site], placements: Table[Placement], catalogue: PropCatalogue) -> Table[Site]:
    """Spawn points on gentle, open ground between the zones, each facing the nearest zone."""
    ups = scattered(ground.rng.about("spawns"), ground.radius, ground.radius * _SPAWN_SPACING)
    ups = ups[ground.unevenness(ups, np.full(len(ups), _SPAWN_ROOM)) < _SPAWN_UNEVENNESS]
    ups = ups[ground.spawn_room(ups) > _SPAWN_ROOM]
    ups = ups[room_among(ups, ground.radius, placements, catalogue) > _SPAWN_ROOM]
    count = min(len(ups), _SPAWNS)
    ups = ups[np.arange(count) * len(ups) // count]
    goals = zones["position"][dots(ups[:, np.newaxis], units(zones["position"])).argmax(axis=1)]
    spawns = new_table(Site, count)
    spawns["position"], spawns["heading"] = ground.points(ups), units(np.cross(np.cross(ups, goals), ups))
    return spawns


def _settle(sites: Table[Site], collision: CollisionWorld) -> None:
    """Move sites from the ideal ground onto its triangles."""
    for position in sites["position"]:
        ideal = vec(position.tolist())
        position[:] = ray(collision, ideal + unit(ideal), ZERO).point


def _anchors(placements: Table[Placement], catalogue: PropCatalogue) -> Table[Site]:
    heights = np.array([model.anchor or 0.0 for model in catalogue.models])[placements["model"]] * placements["scale"]
    anchors = new_table(Site, len(placements))
    anchors["position"] = placements["position"] + units(placements["position"]) * heights[:, np.newaxis]
    anchors["heading"] = placements["heading"]
    return anchors[np.flatnonzero(heights)]
