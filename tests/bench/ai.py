"""Whether bots arrive, use cover, flank and differ in skill on every biome, and how the birds fare."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from tests.bench import birds
from tests.bench.ai_travel import expeditions
from tests.bench.by_biome import by_biome
from tests.support.drills.ai_fights import duel, siege
from tests.support.planets import BIOMES, biome_of

_FIRST_SEED = 18_601  # the bots were tuned on seeds below 1,000


class Drills(NamedTuple):
    """What happened on one planet."""

    trips: list
    sieges: list
    duels: list


def run(quick):
    seeds = range(_FIRST_SEED, _FIRST_SEED + len(BIOMES) * (1 if quick else 3))
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        flocks = pool.submit(birds.run, quick)
        planets = list(pool.map(drills_on, seeds, [quick] * len(seeds)))
    drills_in = {biome: [] for biome in BIOMES}
    for seed, drills in zip(seeds, planets, strict=True):
        drills_in[biome_of(seed)].append(drills)
    measured = by_biome(figures, drills_in)
    journeys, sieges, duels = (sum(map(len, column)) for column in zip(*planets, strict=True))
    return measured | {"journeys": journeys, "sieges": sieges, "duels": duels} | flocks.result()


def drills_on(seed, quick):
    travel_seconds, fights = (4.0, 2) if quick else (45.0, 8)
    sieges, duels = (
        [siege(seed, number) for number in range(fights)],
        [duel(seed, number) for number in range(2 * fights)],
    )
    return Drills(expeditions(seed, travel_seconds), sieges, duels)


def figures(planets):
    trips, sieges, duels = ([row for rows in column for row in rows] for column in zip(*planets, strict=True))
    hidden, exposed = sum(fight.hidden for fight in sieges), sum(fight.exposed for fight in sieges)
    return {
        "arrival": sum(trip.arrived for trip in trips) / len(trips),
        "longest_stuck_s": max(trip.longest_stuck for trip in trips),
        "cover_share": hidden / max(hidden + exposed, 1),
        "flank_share": sum(fight.flanked for fight in sieges) / len(sieges),
        "hard_beats_easy": sum(duels) / len(duels),
    }
