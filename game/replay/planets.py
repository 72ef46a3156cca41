"""Stores a planet as triangles, pieces and sites, so that a replay does not depend on the planet generator."""

import numpy as np

from game.core.arrays import lengths
from game.core.kernels import Array, Table, new_table
from game.core.shapes import Shape
from game.core.text import MAX_NAME, clean
from game.planet.baked import BakedPlanet, biome_of, paving_of, trim_of
from game.planet.breaking.breaks import mend
from game.planet.breaking.pieces import PieceKind
from game.planet.breaking.plates import adjacent_triangles
from game.planet.bvh import build_collision
from game.planet.planet import ExtractionPoints, Mesh, Planet, PlanetSpec, Site, Surface, merged
from game.replay.biomes import pack_biome, unpack_biome
from game.replay.container import Damaged
from game.replay.contents import Geometry, RoundHeader, StoredSite, Triangles
from game.replay.pieces import check_kinds, pieces_from, stored_pieces
from game.sim.limits import MAX_SEATS, MAX_ZONES
from game.tuning.modifiers import MAX_OMENS, Omen

_MAX_TRIANGLES = 1_500_000  # in one mesh; several times the largest planet's
_CORNER_BYTES = 3 * 3 * 4
_NEAREST, _FURTHEST = 1.0, 900.0  # from the centre
_MIN_DOUBLE_AREA = 1e-6
_CRUST, _INTERIOR = [PieceKind.PLATE], [PieceKind.CLIFF]
_PROPS = [PieceKind.PROP, PieceKind.FLOATING, PieceKind.FALLEN]


def geometry_of(planet: Planet) -> Geometry:
    """The planet as it was made. Nothing here depends on what has broken since."""
    points = planet.extraction_points
    return Geometry(
        radius=planet.radius,
        biome=pack_biome(biome_of(planet)),
        surfaces=[surface.name.lower() for surface in Surface],
        terrain=_stored(planet.terrain),
        props=_stored(planet.props),
        trim=_stored(trim_of(planet)),
        paving=_stored(paving_of(planet)),
        zones=[*map(_place, planet.zones)],
        spawns=[*map(_place, planet.spawns)],
        anchors=[*map(_place, planet.anchors)],
        checkpoints=[*map(_place, points.checkpoints)] if points else [],
        ship=_place(points.ship) if points else None,
        pieces=stored_pieces(planet.pieces),
        interior=_stored(planet.interior),
        core=planet.core,
    )


def planet_from(geometry: Geometry, header: RoundHeader) -> BakedPlanet:
    """An intact planet. Everything is checked here, since the kernels that trace through a planet check nothing."""
    surfaces, pieces = np.zeros(256, np.int64), pieces_from(geometry.pieces)
    surfaces[: len(geometry.surfaces)] = [Surface.__members__.get(name.upper(), 0) for name in geometry.surfaces]
    meshes = geometry.terrain, geometry.props, geometry.interior, geometry.trim, geometry.paving
    terrain, props, interior, trim, paving = (_mesh(stored, surfaces) for stored in meshes)
    for mesh, kinds in (terrain, _CRUST), (paving, _CRUST), (props, _PROPS), (trim, _PROPS), (interior, _INTERIOR):
        check_kinds(pieces, mesh.pieces, PieceKind.BEDROCK, *kinds)
    edges = terrain.corners[:, 1:] - terrain.corners[:, :1]
    if not (lengths(np.cross(edges[:, 0], edges[:, 1])) > _MIN_DOUBLE_AREA).any():
        raise Damaged("its planet has no ground")
    if geometry.core or len(pieces) > 1:
        _check_crust(terrain, geometry.core)
    if header.end_tick is not None and not (geometry.ship and geometry.zones):
        raise Damaged("its planet lacks the ship or zones")
    solid, ship = merged(terrain, props, interior), geometry.ship
    planet = BakedPlanet(
        spec=_spec(header),
        radius=geometry.radius,
        terrain=terrain,
        props=props,
        collision=build_collision(solid.corners, solid.surfaces, solid.pieces, len(pieces)),
        zones=_sites(geometry.zones[:MAX_ZONES]),
        spawns=_sites(geometry.spawns),
        checksum=0,
        anchors=_sites(geometry.anchors),
        extraction_points=ExtractionPoints(_sites(geometry.checkpoints), _sites([ship])[0]) if ship else None,
        pieces=pieces,
        interior=interior,
        core=geometry.core,
        biome=unpack_biome(geometry.biome, header.biome),
        trim=Shape(trim.corners, trim.colours, trim.pieces),
        paving=Shape(paving.corners, paving.colours, paving.pieces),
    )
    mend(planet)
    return planet


def _check_crust(terrain: Mesh, core: float) -> None:
    """A planet that breaks has a closed crust of plates round its core. The view traces their outlines."""
    if not (_NEAREST <= core < lengths(terrain.corners).min() and terrain.pieces.all()):
        raise Damaged("its planet's crust does not lie round a core")
    try:
        adjacent_triangles(terrain.corners)
    except ValueError:
        raise Damaged("its planet's crust has a hole") from None


def _spec(header: RoundHeader) -> PlanetSpec:
    omens = (Omen(name=omen.name, title=omen.title, text=omen.text, pay=omen.pay) for omen in header.omens[:MAX_OMENS])
    seats, biome = min(header.seats, MAX_SEATS), clean(header.biome, MAX_NAME)
    return PlanetSpec(header.seed, seats, biome, practice=header.end_tick is None, omens=tuple(omens))


def _stored(mesh: Mesh | Shape) -> Triangles:
    surfaces, pieces = (mesh.surfaces, mesh.pieces) if isinstance(mesh, Mesh) else (np.zeros(0), mesh.tags)
    columns = (mesh.corners, "<f4"), (mesh.colours, "u1"), (surfaces, "u1"), (pieces, "<u4")
    return Triangles(*(column.astype(kind).tobytes() for column, kind in columns))


def _mesh(stored: Triangles, surfaces: Array) -> Mesh:
    count, rest = divmod(len(stored.corners), _CORNER_BYTES)
    if rest or count > _MAX_TRIANGLES:
        raise Damaged("a mesh of its planet has the wrong size")
    columns = stored.colours, stored.surfaces or bytes(count), stored.pieces or bytes(4 * count)
    if [*map(len, columns)] != [4 * count, count, 4 * count]:
        raise Damaged("a mesh of its planet has the wrong size")
    colours, kinds, pieces = map(np.frombuffer, columns, ("u1", "u1", "<u4"))
    corners = np.frombuffer(stored.corners, "<f4").astype(np.float32).reshape(count, 3, 3)
    _check_within_reach(corners)
    return Mesh(corners, colours.reshape(count, 4).copy(), surfaces[kinds], pieces.astype(np.int64))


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
