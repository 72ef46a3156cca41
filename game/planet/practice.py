"""The practice range: level ground around the +z pole, with a shooting ground along +y and a course along +x.

Its size and layout come from assets/planets/range.toml, so the places here hold for every seed, biome and seat count.
"""

from functools import cache
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

import assets
from game.core.arrays import units
from game.core.kernels import Table, new_table
from game.core.reading.structs import load
from game.core.shapes import Point2
from game.core.vec import Vec3, vec
from game.planet.biome import Prop
from game.planet.catalogue import PropCatalogue, catalogue_of
from game.planet.layout import PropLayout
from game.planet.planet import Placement, PlanetSpec, Site
from game.planet.rng import Rng
from game.planet.terrain import Clearing
from game.tuning.files import Positive, Section

ALONG_COURSE = -90.0  # degrees from +y to +x
_FACING_SPAWNS = 180.0


class Place(NamedTuple):
    position: Vec3  # on the ground
    heading: Vec3


class _Obstacle(Section, frozen=True):
    move: str
    model: str
    x: float


class _Course(Section, frozen=True):
    run_up: Positive
    obstacles: list[_Obstacle]
    anchors: list[Prop]


class _Level(Section, frozen=True):
    at: Point2
    reach: Positive


class Range(Section, frozen=True):
    radius: Annotated[float, msgspec.Meta(ge=60, le=300)]
    level: Annotated[list[_Level], msgspec.Meta(min_length=1)]
    floors: list[tuple[Point2, Point2]]
    spawns: Annotated[list[Point2], msgspec.Meta(min_length=1)]
    props: list[Prop]
    anchor: Prop
    places: dict[str, Point2]
    course: _Course


@cache
def layout() -> Range:
    return load(assets.ROOT / "planets" / "range.toml", Range)


def plan() -> PropLayout:
    return PropLayout(np.array((0.0, 0.0, layout().radius)), np.array((0.0, 1.0, 0.0)))


def dummy_places() -> dict[str, Place]:
    """Named places on the shooting ground, facing the spawns."""
    places = layout().places | {"under_anchor": layout().anchor.at}
    return {name: place_at(at, _FACING_SPAWNS) for name, at in places.items()}


def dummy_anchor() -> Vec3:
    """Where to aim the cable from the place called `under_anchor`."""
    return anchor_of(layout().anchor)


def range_clearings() -> tuple[Clearing, ...]:
    return tuple(Clearing(units(plan().points(np.array(level.at))), level.reach, 0.0) for level in layout().level)


def range_spawns() -> Table[Site]:
    places = np.array(layout().spawns)
    spawns = new_table(Site, len(places))
    spawns["position"], spawns["heading"] = plan().points(places), plan().headings(places, 0.0)
    return spawns


def build_range(catalogue: PropCatalogue) -> Table[Placement]:
    course = layout().course
    obstacles = [Prop(step.model, (step.x, 0.0), ALONG_COURSE) for step in course.obstacles]
    return plan().place([*layout().props, layout().anchor, *obstacles, *course.anchors], catalogue, Rng(0))


def place_at(at: Point2, degrees: float) -> Place:
    return Place(vec(plan().points(np.array(at))), vec(plan().headings(np.array(at), degrees)))


def anchor_of(prop: Prop) -> Vec3:
    """Where to aim the cable at a prop of the range."""
    catalogue = catalogue_of(PlanetSpec(0).biome, True)  # the range uses only the shared props
    height = catalogue.models[catalogue.variants(prop.model)[0]].anchor or 0.0
    return vec(plan().points(np.array(prop.at), prop.lift + height))
