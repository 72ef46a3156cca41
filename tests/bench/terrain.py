"""Planets that differ and that break: prediction, hits, collision and bots, on every biome."""

import itertools
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from unittest.mock import patch

import numpy as np

from game.planet.biome import biome_names
from game.planet.catalogue import catalogue_of
from game.planet.rng import spiral
from tests.bench import terrain_bots, terrain_sites
from tests.support.drills.movement_referee import Referee
from tests.support.drills.terrain_course import run_stunts
from tests.support.drills.terrain_referee import BreakingReferee
from tests.support.drills.terrain_roaming import roam, scheduled_world
from tests.support.drills.terrain_shots import shoot_past

_SEED = 18_001  # no biome or rule was tuned on it
_WALKABLE = 0.64  # the cosine of the steepest slope


def run(quick):
    biomes = biome_names()
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as pool:
        others = [pool.submit(measure, quick) for measure in (terrain_bots.measure, terrain_sites.measure)]
        gone, kinds, roamed, stunted, tallies = zip(*pool.map(_measure, biomes, [quick] * len(biomes)), strict=True)
    roamed, stunted = sum(roamed, Counter()), sum(stunted, Counter())
    seen, causes = sum(tally.seen for tally in tallies), sum((tally.causes for tally in tallies), Counter())
    return {
        "biomes": len(biomes),
        "shared_props_max": max(shared_share(one, other) for one, other in itertools.permutations(kinds, 2)),
        "ground_gone_share": min(gone),
        "corrections_lan": stunted["corrections"],
        "agreement_bad": sum(tally.confirmed for tally in tallies) / seen,
        "inside_geometry": roamed["inside"],
        **others[0].result(),
        **others[1].result(),
        **_controls(biomes[0], kinds[0], quick),
        # What those figures were measured on.
        **{f"stunts_{name}": int(stunted[name]) for name in ("fell", "climbing", "swinging", "caught")},
        "hits_seen": seen,
        "hits_lost_to_starvation": causes["starved"],
        "ticks": roamed["ticks"],
        **{f"ticks_{name}": roamed[name] for name in ("caught", "dropped", "below_ground", "swinging")},
    }


def _measure(biome, quick):
    ticks, stunts, changes, rays = (9_000, 4, 2, 300) if quick else (1_000_000, 48, 48, 5_000)
    world = scheduled_world(_SEED, biome)
    gone, kinds = ground_gone(world.planet, world.end_tick, rays), placed_kinds(world.planet)
    roamed = roam(world, -(-ticks // len(biome_names())), _SEED)
    return gone, kinds, roamed, run_stunts(biome, stunts, _SEED), shoot_past(biome, changes, _SEED)


def ground_gone(planet, tick, rays):
    """The share of rays from the sky that meet walkable terrain at first, and at `tick` no longer meet that."""
    referee, terrain, ups = BreakingReferee(planet), Referee(planet.terrain.corners), spiral(rays)
    hits = [(up, terrain.ray(up * (planet.radius + 40.0), up)) for up in ups]
    ground = [up * (planet.radius + 40.0 - hit.distance) for up, hit in hits if hit and up @ hit.normal > _WALKABLE]
    referee.show(planet, tick)
    return float(np.mean([referee.ray(point * 1.001, point * 0.999) is None for point in ground]))


def placed_kinds(planet):
    """How many props of each kind it has. A kind is a shape, whatever its name and its paint."""
    models = catalogue_of(planet.spec.biome).models
    shapes = [np.round(model.collision.corners, 2).tobytes() for model in models]
    names = catalogue_of(planet.spec.biome).names
    return Counter((names[model], shapes[model]) for model in planet.placements["model"])


def shared_share(one, other):
    names, shapes = (set(column) for column in zip(*other, strict=True))
    return sum(count for (name, shape), count in one.items() if name in names or shape in shapes) / one.total()


def _controls(biome, kinds, quick):
    """Each judge must object to a fault of its kind."""
    with patch("game.client.client.apply_breaks"):
        deaf = run_stunts(biome, 2 if quick else 8, _SEED)
    world = scheduled_world(_SEED, biome)
    return {
        "control_shared_props": shared_share(kinds, kinds),
        "control_ground_gone_share": ground_gone(world.planet, world.end_tick // 2, 300),
        "control_corrections_lan": deaf["corrections"],
        "control_agreement_bad": shoot_past(biome, 1 if quick else 6, _SEED, server_delay=30).agreement,
        "control_inside_geometry": roam(world, 4_000 if quick else 10_000, _SEED, stale_ticks=30)["inside"],
    }
