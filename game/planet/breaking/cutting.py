"""Cuts a generated planet into its pieces."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.core.arrays import centres, dots, lengths, units
from game.core.kernels import Array, Table, joined, new_table
from game.planet.biome import MAX_RELIEF, Biome
from game.planet.breaking import plates
from game.planet.breaking.breaks import of_kind, plates_under
from game.planet.breaking.cliffs import cliffs_along, molten_core
from game.planet.breaking.fallen import with_fallen
from game.planet.breaking.faults import Chasm, Keep, Topple
from game.planet.breaking.pieces import BEDROCK, Piece, PieceKind
from game.planet.catalogue import PropCatalogue
from game.planet.landforms.sphere_grid import scattered
from game.planet.planet import Mesh, Placement, Planet, merged
from game.planet.terrain import NO_PLATE, Ground, PlateWork

_BATCH = 256  # rays at a time, since they hold the GIL
_PLATE_SPACING = 13.0  # metres, on a planet of 90 m


class Plan(NamedTuple):
    """What decides the cuts, beside the ground."""

    sites: Keep  # each gets a plate of its own, so that it falls whole. The last is the ship's
    chasms: list[Chasm]
    topples: list[Topple]


class Cut(NamedTuple):
    pieces: Table[Piece]  # the props have no `support` yet
    terrain: Mesh
    props: Mesh
    interior: Mesh


def cut(
    ground: Ground, terrain: Mesh, placements: Table[Placement], catalogue: PropCatalogue, biome: Biome, plan: Plan
) -> Cut:
    """It also fills in the `piece` of each placement."""
    middles, adjacent = centres(terrain.corners.astype(np.float64)), plates.adjacent_triangles(terrain.corners)
    ups = units(middles)
    own = ground.plates(ups)
    labels, quakes, along = _labels(ground, ups, own, plan)
    plate_of = plates.plates_from(labels, own == NO_PLATE, adjacent)
    crust = _crust(plate_of, middles, quakes, along)
    _let_features_mark(ground, crust, ups, plate_of, terrain.colours, plan.sites)

    pieces = joined(crust, _standing(placements, catalogue, ground.radius, len(crust)))
    pieces = joined(pieces, _fallen(pieces, placements["piece"], plan.topples))
    props = with_fallen(catalogue.collision_mesh(placements), pieces)

    borders = plates.borders_of(terrain.corners, plate_of, adjacent)
    pairs, cliff_of = np.unique(borders.plates * len(crust) + borders.neighbours, return_inverse=True)
    sides = new_table(Piece, len(pairs))
    sides["kind"], (sides["support"], sides["replaces"]) = PieceKind.CLIFF, np.divmod(pairs, len(crust))
    np.add.at(sides["radius"], cliff_of, lengths(borders.ends - borders.starts) / 2.0)
    sides["centre"] = pieces["centre"][sides["support"]]
    rng, ship = ground.rng.about("cliffs"), plan.sites.ups[-1]
    cliffs = cliffs_along(borders, cliff_of + len(pieces), ground.radius, ship, biome.palette.rock, rng)
    _measure_plates(pieces, borders, cliffs, ground.radius)
    interior = merged(cliffs, molten_core(ground.radius))
    return Cut(joined(pieces, sides), replace(terrain, pieces=plate_of), props, interior)


def support_props(planet: Planet) -> None:
    """Have each prop go with the plate under its foot. A fallen one does too, also where it spans a chasm."""
    pieces, props, fallen = planet.pieces, of_kind(planet, PieceKind.PROP), of_kind(planet, PieceKind.FALLEN)
    pieces["support"][props] = plates_under_many(planet, pieces["centre"][props])
    pieces["support"][fallen] = pieces["support"][pieces["replaces"][fallen]]


def plates_under_many(planet: Planet, places: Array) -> Array:
    """As `plates_under`, for a thread that loads a planet while ticks and frames run."""
    return np.concatenate([plates_under(planet, batch) for batch in np.array_split(places, len(places) // _BATCH + 1)])


def _labels(ground: Ground, ups: Array, own: Array, plan: Plan) -> tuple[Array, Array, Array]:
    """For each triangle: a label that its plate shares, the quake that takes it, and how far along its chasm it is."""
    radius = ground.radius
    seeds = scattered(ground.rng.about("plates"), radius, _PLATE_SPACING * math.sqrt(radius / 90.0))
    seeds = units(seeds + ground.rng.about("plate jitter").directions(len(seeds)) * (3.0 / radius))
    labels = np.where(own == NO_PLATE, plates.nearest_seeds(ups, seeds), own + len(seeds))
    quakes, along = np.zeros(len(ups), np.int64), np.zeros(len(ups))
    kept = np.zeros(len(ups), np.bool_)
    for up, reach in zip(*plan.sites, strict=True):
        # It takes in the plates that lie largely within its reach, or their remains would be slivers.
        inside, sizes = plates.within(ups, up, reach / radius), np.bincount(labels)
        taken = np.bincount(labels[inside], minlength=len(sizes)) > 0.35 * sizes
        taken[labels[inside & (own != NO_PLATE)]] = True  # a feature's plate is never split
        labels[(inside & ~kept) | taken[labels]] = len(sizes)  # nor is that of a site nearby
        kept |= inside
    for chasm in plan.chasms:
        triangles, parts = chasm.parts(ups, radius)
        triangles, parts = triangles[own[triangles] == NO_PLATE], parts[own[triangles] == NO_PLATE]
        labels[triangles] = labels.max() + 1 + parts
        quakes[triangles], along[triangles] = chasm.quake, parts / (len(chasm.joints) - 2)
    return labels, quakes, along


def _crust(plate_of: Array, middles: Array, quakes: Array, along: Array) -> Table[Piece]:
    """The bedrock's row, and then the plates'."""
    counts = np.bincount(plate_of)
    crust, shares = new_table(Piece, len(counts)), 1.0 / np.maximum(counts, 1)
    crust["kind"][1:] = PieceKind.PLATE
    sums = np.stack([np.bincount(plate_of, middles[:, axis]) for axis in range(3)], axis=1)
    crust["centre"] = units(sums) * (np.bincount(plate_of, lengths(middles)) * shares)[:, np.newaxis]
    opens = np.bincount(plate_of, quakes > 0) * shares > 0.5  # smoothing has traded a few triangles at the rims
    crust["quake"][plate_of[quakes > 0]], crust["along"][plate_of[quakes > 0]] = quakes[quakes > 0], along[quakes > 0]
    crust["quake"] *= opens
    return crust


def _let_features_mark(
    ground: Ground, crust: Table[Piece], ups: Array, plate_of: Array, colours: Array, sites: Keep
) -> None:
    samples = np.zeros(len(crust), np.int64)  # one triangle of each plate
    np.maximum.at(samples, plate_of, np.arange(len(plate_of)))
    reserved = [BEDROCK, *(plate_of[dots(ups, up).argmax()] for up in sites.ups)]
    for feature in ground.features:
        labels = feature.plates(ups[samples])
        labels[reserved] = NO_PLATE
        feature.mark_plates(PlateWork(crust, labels, ups, plate_of, colours, sites.ups[-1]))


def _standing(placements: Table[Placement], catalogue: PropCatalogue, radius: float, first: int) -> Table[Piece]:
    """The props' rows, which begin at the piece `first`."""
    floats = lengths(placements["position"]) > radius + MAX_RELIEF
    order = np.argsort(floats, kind="stable")
    props, models, scales = new_table(Piece, len(order)), placements["model"][order], placements["scale"][order]
    props["kind"] = np.where(floats[order], PieceKind.FLOATING, PieceKind.PROP)
    props["toughness"] = np.array([model.toughness for model in catalogue.models])[models]
    props["centre"] = placements["position"][order]
    props["radius"] = np.maximum(catalogue.footprints, catalogue.builds[:, 1])[models] * scales
    props["height"] = catalogue.builds[models, 3] * scales
    placements["piece"] = np.argsort(order) + first
    return props


def _fallen(pieces: Table[Piece], placed: Array, topples: list[Topple]) -> Table[Piece]:
    """Their rows. It also marks the standing props in `pieces` for their quakes."""
    rows = new_table(Piece, len(topples))
    for index, topple in enumerate(topples):
        row, standing = rows[index], pieces[int(placed[topple.placement])]
        standing.quake, standing.along, standing.toughness = topple.quake, index / len(topples), 0.0
        row.kind, row.replaces = PieceKind.FALLEN, placed[topple.placement]
        row.centre[:], row.radius, row.height = topple.pivot, topple.length + topple.width, standing.height
        row.axis[:], row.cosine = units(np.cross(topple.pivot, topple.towards)), topple.cosine
    return rows


def _measure_plates(pieces: Table[Piece], borders: plates.Borders, cliffs: Mesh, radius: float) -> None:
    axes = units(pieces["centre"])[borders.plates]
    rims = units(borders.starts.astype(np.float64)) - axes
    np.maximum.at(pieces["radius"], borders.plates, np.sqrt(dots(rims, rims)) * radius)
    np.maximum.at(pieces["spread"], borders.plates, lengths(rims))
    for corner in (1, 2):  # the third quarter of the cliffs has each ledge and each foot as one of these
        points = cliffs.corners[2 * len(axes) : 3 * len(axes), corner].astype(np.float64)
        np.maximum.at(pieces["spread"], borders.plates, lengths(units(points) - axes))
