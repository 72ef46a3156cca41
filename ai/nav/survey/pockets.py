"""The ways into the billiard moon's pockets, and through to their twins."""

import numpy as np

from ai.nav.clearance import is_clear
from ai.nav.graph import Node
from ai.nav.survey.links import NO_LINK
from ai.nav.survey.survey import Survey, new_edges
from game.core.arrays import dots, lengths, units
from game.core.kernels import Array, new_table
from game.core.vec import ZERO, vec
from game.planet.traces import ray
from game.sim.ai_debug import LinkKind
from game.sim.surface_sites import pocket_mouths

PASSAGE = 18.0  # metres that could be run in the time that the drop and the throw take

_BRINK = 3.8  # no walk comes nearer than this to the middle of a mouth
_RUN_UP = 8.0


def add_pockets(survey: Survey) -> None:
    """A node on each floor. It is elevated, so that it joins no regions and the ground's links leave it alone."""
    mouths, plates = pocket_mouths(survey.planet)
    if not len(mouths):
        return
    _close_ways_across(survey, mouths)
    floors, around = new_table(Node, len(mouths)), survey.nodes
    floors["position"] = [ray(survey.intact, vec(mouth), ZERO).point for mouth in mouths]
    floors["elevated"], floors["conditions"]["needs"][:, 0] = True, plates
    numbers = survey.add_nodes(floors)
    for mouth, floor in zip(mouths, numbers, strict=True):
        apart = lengths(around["position"] - mouth)
        rim = np.flatnonzero((apart > _BRINK) & (apart < _RUN_UP) & ~around["elevated"])
        rim = rim[[is_clear(survey.intact, survey.hull, vec(place), vec(mouth)) for place in around["position"][rim]]]
        survey.add_edges(new_edges(rim, np.full(len(rim), floor), LinkKind.POCKET))
    passages = new_edges(numbers, numbers[dots(mouths[:, np.newaxis], mouths).argmin(axis=1)], LinkKind.POCKET)
    passages["cost"] = PASSAGE
    survey.add_edges(passages)


def _close_ways_across(survey: Survey, mouths: Array) -> None:
    """Links are tested for what is in their way, and a hole is in nobody's."""
    places = units(survey.nodes["position"]) * survey.planet.radius
    for mouth in mouths:
        near = np.flatnonzero((lengths(places - mouth) < 3.0 * _BRINK)[survey.edges["start"]])
        starts = places[survey.edges["start"][near]]
        spans = places[survey.edges["end"][near]] - starts
        along = np.clip(dots(mouth - starts, spans) / np.maximum(dots(spans, spans), 1e-9), 0.0, 1.0)
        survey.edges["link"][near[lengths(starts + spans * along[:, np.newaxis] - mouth) < _BRINK]] = NO_LINK
