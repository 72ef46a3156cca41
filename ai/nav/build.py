"""From a planet to its navigation graph."""

from collections.abc import Callable

import numpy as np

from ai.nav.graph import Graph, new_grid
from ai.nav.regions import gates_between, label_regions
from ai.nav.survey.conditions import add_conditions
from ai.nav.survey.ground import add_fallen, add_intact
from ai.nav.survey.launches import add_launches
from ai.nav.survey.links import NO_LINK
from ai.nav.survey.openings import add_breaches, add_leaps
from ai.nav.survey.pockets import add_pockets
from ai.nav.survey.slides import add_slides
from ai.nav.survey.survey import Survey
from game.planet.planet import Planet
from game.sim.ai_debug import LinkKind
from game.tuning.tuning import Tuning

STEPS: tuple[Callable[[Survey], None], ...] = (
    add_intact,
    add_breaches,
    add_leaps,
    add_fallen,
    add_launches,
    add_slides,
    add_pockets,
)
"""Each adds nodes and links, or changes those before it. A biome's idea is one more, which finds nothing elsewhere."""


def build_graph(planet: Planet, tuning: Tuning) -> Graph:
    survey = Survey(planet, tuning)
    for step in STEPS:
        step(survey)
    nodes, edges = survey.nodes, survey.edges
    usable = np.flatnonzero(edges["link"] != NO_LINK)
    # A top from which there is no way down is a trap.
    usable = usable[np.isin(edges["end"][usable], edges["start"][usable][edges["link"][usable] != LinkKind.BOOST])]
    edges = survey.edges = edges[usable[np.argsort(edges["start"][usable], kind="stable")]]
    bounds = np.searchsorted(edges["start"], np.arange(len(nodes) + 1))
    nodes["first_edge"], nodes["end_edge"] = bounds[:-1], bounds[1:]
    add_conditions(survey)
    regions = label_regions(nodes, edges, survey.standing)
    grid = new_grid(nodes["position"].copy(), np.flatnonzero(np.diff(bounds)))
    passages = np.flatnonzero((edges["link"] == LinkKind.POCKET) & nodes["elevated"][edges["start"]])
    return Graph(nodes, edges, grid, regions, gates_between(regions, edges), passages)
