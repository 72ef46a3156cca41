"""Stores a planet as triangles and sites, so that a replay does not depend on the planet generator."""

import numpy as np

from game.core.arrays import lengths
from game.core.kernels import Array, Table, new_table
from game.core.shapes import Shape
from game.core.text import MAX_NAME, clean
from game.planet.baked import BakedPlanet, biome_of, paving_of, trim_of
from game.planet.biome import biome_or_default
from game.planet.bvh import build_collision
from game.planet.planet import ExtractionPoints, Mesh, Planet, PlanetSpec, Site, Surface
from game.replay.config_codec import pack_config, unpack_config
from game.replay.container import Damaged
from game.replay.contents import Geometry, RoundHeader, StoredSite, Triangles
from game.sim.limits import MAX_SEATS, MAX_ZONES

_MAX_TRIANGLES = 1_500_000  # in one mesh; several times the largest planet's
_CORNER_BYTES = 3 * 3 * 4
_NEAREST, _FURTHEST = 1.0, 900.0  # from the centre
_MIN_DOUBLE_AREA = 1e-6


def geometry_of(planet: Planet, extraction_points: ExtractionPoints | None) -> Geometry:
    return Geometry(
        radius=planet.radius,
        biome=pack_config({"palette": biome_of(planet).palette, "sky": biome_of(planet).sky}),
        surfaces=[surface.name.lower() for surface in Surface],
        terrain=_stored(planet.terrain),
        props=_stored(planet.props),
        trim=_stored(trim_of(planet)),
        paving=_stored(paving_of(planet)),
        zones=[*map(_place, planet.zones)],
        spawns=[*map(_place, planet.spawns)],
        anchors=[*map(_place, planet.anchors)],
        checkpoints=[*map(_place, extraction_points.checkpoints)] if extraction_points else [],
        ship=_place(extraction_points.ship) if extraction_points else None,
    )


def planet_from(geometry: Geometry, header: RoundHeader) -> BakedPlanet:
    """Everything is checked here, since the kernels that trace through a planet check nothing."""
    surfaces = np.zeros(256, np.int64)
    surfaces[: len(geometry.surfaces)] = [Surface.__members__.get(name.upper(), 0) for name in geometry.surfaces]
    meshes = geometry.terrain, geometry.props, geometry.trim, geometry.paving
    terrain, props, trim, paving = (_mesh(stored, surfaces) for stored in meshes)
    edges = terrain.corners[:, 1:] - terrain.corners[:, :1]
    if not (lengths(np.cross(edges[:, 0], edges[:, 1])) > _MIN_DOUBLE_AREA).any():
        raise Damaged("its planet has no ground")
    is_range = header.end_tick is None
    if not is_range and not (geometry.ship and geometry.checkpoints and geometry.zones):
        raise Damaged("its planet lacks the ship, checkpoints or zones")
    corners, ship = np.concatenate([terrain.corners, props.corners]), geometry.ship
    return BakedPlanet(
        spec=PlanetSpec(header.seed, min(header.seats, MAX_SEATS), clean(header.biome, MAX_NAME), is_range),
        radius=geometry.radius,
        terrain=terrain,
        props=props,
        collision=build_collision(corners, np.concatenate([terrain.surfaces, props.surfaces])),
        zones=_sites(geometry.zones[:MAX_ZONES]),
        spawns=_sites(geometry.spawns),
        checksum=0,
        anchors=_sites(geometry.anchors),
        biome=unpack_config(geometry.biome, biome_or_default(header.biome)),
        trim=Shape(trim.corners, trim.colours, trim.pieces),
        paving=Shape(paving.corners, paving.colours, paving.pieces),
        extraction_points=ExtractionPoints(_sites(geometry.checkpoints), _sites([ship])[0]) if ship else None,
    )


def _stored(mesh: Mesh | Shape) -> Triangles:
    surfaces = mesh.surfaces.astype(np.uint8).tobytes() if isinstance(mesh, Mesh) else b""
    return Triangles(mesh.corners.astype("<f4").tobytes(), mesh.colours.astype(np.uint8).tobytes(), surfaces)


def _mesh(stored: Triangles, surfaces: Array) -> Mesh:
    count, rest = divmod(len(stored.corners), _CORNER_BYTES)
    if rest or count > _MAX_TRIANGLES or len(stored.colours) != 4 * count or len(stored.surfaces) not in (0, count):
        raise Damaged("a mesh of its planet has the wrong size")
    corners = np.frombuffer(stored.corners, "<f4").astype(np.float32).reshape(count, 3, 3)
    _check_within_reach(corners)
    kinds = np.frombuffer(stored.surfaces or bytes(count), np.uint8)
    return Mesh(
        corners,
        np.frombuffer(stored.colours, np.uint8).reshape(count, 4).copy(),
        surfaces[kinds],
        np.zeros(count, np.int64),
    )


def _place(site: Site) -> StoredSite:
    return StoredSite(tuple(site.position.tolist()), tuple(site.heading.tolist()))


def _sites(places: list[StoredSite]) -> Table[Site]:
    sites = new_table(Site, len(places))
    for index, place in enumerate(places):
        sites[index] = place.position, place.heading
    _check_within_reach(sites["position"])
    if (np.abs(lengths(sites["heading"]) - 1.0) > 0.1).any():
        raise Damaged("a site on its planet faces nowhere")
    return sites


def _check_within_reach(points: Array) -> None:
    with np.errstate(all="ignore"):
        heights = lengths(points)
    if not ((heights >= _NEAREST) & (heights <= _FURTHEST)).all():  # NaN fails too
        raise Damaged("a part of its planet lies nowhere")
