"""What clients are told of enemies, over whole rounds of 32 players and all NPCs. docs/benchmarks.md has the method."""

import multiprocessing
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from unittest.mock import patch

import numpy as np

from game.planet.horizon import core_radius, horizon_of
from game.planet.planet import PlanetSpec
from game.server.replication import snapshots
from game.server.settings import ServerSettings
from game.sim.rules.teams import Sides
from tests.support.drills.visibility import play

_ROUNDS = (9201, "meadow", Sides.FREE_FOR_ALL), (9202, "ember", Sides.TEAMS), (9203, "frost", Sides.FREE_FOR_ALL)
_LINKS = "lan", "lan", "bad", "bad"
_CONTROL_SECONDS = 20


def run(quick):
    jobs = [(*round_, 40 if quick else 420) for round_ in _ROUNDS[: 1 if quick else None]]
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        rounds, controls = pool.map(_round, *zip(*jobs, strict=True)), pool.submit(_controls)
        rounds, measured = list(rounds), {}
    for link in dict.fromkeys(_LINKS):
        counts, shares = sum((each[link] for each in rounds), Counter()), [_share(each[link]) for each in rounds]
        measured |= {f"withheld_share_{link}": _share(counts), f"withheld_share_{link}_least": min(shares)}
        for key in (
            "missing_frames",
            "stale_frames",
            "frames",
            "swinging_frames",
            "dropping_frames",
            "following_frames",
        ):
            measured[f"{key}_{link}"] = counts[key]
    return measured | controls.result()


def _round(seed, biome, sides, seconds, links=_LINKS):
    with patch.object(ServerSettings, "first_spec", PlanetSpec(seed, 32, biome)):
        return play(seed, links, seconds, mode=sides)


def _controls():
    """The judges must object to a server that takes the planet for a pebble, or for 10 m larger than it is."""
    counts = {}
    for change in (-np.inf, 10.0):

        def mistaken(planet, change=change):
            horizon = horizon_of(planet)
            return horizon._replace(core=max(core_radius(planet) + change, 1.0), floors=horizon.floors * 0)

        with patch.object(snapshots, "horizon_of", mistaken):
            counts[change] = _round(*_ROUNDS[0], _CONTROL_SECONDS, ["lan"])["lan"]
    return {"control_withheld_share": _share(counts[-np.inf]), "control_missing_frames": counts[10.0]["missing_frames"]}


def _share(counts):
    return counts["withheld"] / counts["unknown"]
